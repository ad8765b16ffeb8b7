//! The whole job on islands, for an array or a file: further measures, outlines and output files.

use std::ops::ControlFlow;
use std::path::PathBuf;

use bytemuck::cast_vec;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tercet_io::{Input, choose, npy};
use tercet_jobs::islands::{
    Batch, CleanedArray, Event, Group, Inputs, Job, Measuring, Origin, OutlineArrays, Polygons,
    Report, Request, named_for,
};
use tercet_raster::geo::{Georeference, Transform};

use crate::file::File;
use crate::islands::{as_dict, only_map, request};
use crate::raster::{Masked, Raster};
use crate::{errors, work};

/// `Extras` of `python/tercet/_job.py`.
#[derive(FromPyObject)]
pub(crate) struct Extras<'py> {
    groups: Vec<String>,
    values_array: Option<Masked<'py>>,
    values_path: Option<PathBuf>,
    values_band: Option<usize>,
    unit: Option<String>,
    transform: Option<[f64; 6]>,
    crs: Option<String>,
    stats: Option<PathBuf>,
    labels: Option<PathBuf>,
    draw: Option<PathBuf>,
    overlay: bool,
    out: Option<PathBuf>,
    outlines: Option<PathBuf>,
    result: String,
}

/// Runs on `array`, or else on the path of `file`. Gives the `stats`, the `outlines` with them, or
/// the `cleaned` raster, as `extras.result` says.
#[pyfunction]
pub(crate) fn run_islands<'py>(
    py: Python<'py>,
    file: File<'py>,
    array: Option<Masked<'py>>,
    settings: &Bound<'py, PyAny>,
    extras: Extras<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let (mut request, mut values_path) =
        (extras.added_to(request(&file, settings)?)?, extras.values_path.clone());
    if let Some(path) = file.get::<PathBuf>("path")? {
        (request, values_path) =
            named_for(&path, &request, values_path.as_deref()).map_err(errors::exception)?;
    }
    let raster = array.as_ref().map(Raster::of_job).transpose()?;
    let mut raster = raster.map(|raster| raster.for_islands(&request.settings));
    if let Some(raster) = &mut raster {
        raster.georeference = extras.georeference()?;
    }
    let values = extras.values_array.as_ref().map(Raster::of_job).transpose()?;
    let values_name = Input::from_bytes("values", []);
    let (stats, findings) = file.run_beside(values_path.as_deref(), |input, second, signals| {
        let first = Origin { input, array: raster.as_ref().map(|raster| raster as _) };
        let in_memory =
            values.as_ref().map(|array| Origin { input: &values_name, array: Some(array) });
        let job = Job::open(first, second.map(Origin::from).or(in_memory), &request)?;
        let Report { maps, stats } = job.run(&mut |_| signals.flow())?;
        Ok((stats, (!request.measure).then(|| only_map(input, maps)).transpose()?))
    })?;

    let results = PyDict::new(py);
    results.set_item("stats", stats.map(|stats| as_dict(py, stats)).transpose()?)?;
    let (outlines, cleaned) =
        findings.map_or((None, None), |found| (found.outlines, found.cleaned));
    if let Some(OutlineArrays { polygons, island_ends, crs }) = outlines {
        let Polygons { points, ring_ends, polygon_ends } = polygons;
        let ends = [ring_ends, polygon_ends, island_ends]
            .map(|ends| cast_vec::<_, isize>(ends).into_pyarray(py));
        let crs = crs.map(|crs| crs.to_string());
        results.set_item("outlines", (points.into_flattened().into_pyarray(py), ends, crs))?;
    }
    if let Some(CleanedArray { shape, sample_type, bytes, masked }) = cleaned {
        let axes: Vec<u64> =
            [shape.depth, shape.height, Some(shape.width)].into_iter().flatten().collect();
        let dtype = npy::type_code(sample_type);
        let masked = masked.map(|masked| masked.into_pyarray(py));
        results.set_item("cleaned", (bytes.into_pyarray(py), dtype, axes, shape.bands, masked))?;
    }
    Ok(results)
}

/// The headings of the table of many files, and the name and the stats of each that could be done.
type Parts<'py> = (Vec<&'static str>, Vec<(String, Bound<'py, PyDict>)>);

/// Runs on the files and folders at `paths`, read as `file` says. A bad one is a warning, unless all are.
#[pyfunction]
pub(crate) fn run_batch<'py>(
    py: Python<'py>,
    file: File<'py>,
    paths: Vec<PathBuf>,
    settings: &Bound<'py, PyAny>,
    extras: Extras<'py>,
) -> PyResult<Parts<'py>> {
    let request = extras.added_to(request(&file, settings)?)?;
    let (values, text) = (extras.values_path.as_deref(), file.text_options()?);
    let (mut notes, mut first_failure) = (Vec::new(), None);
    let table = work::released(py, |signals| {
        let inputs = Inputs { paths: &paths, values, text, spelling: errors::as_keywords };
        let mut on_event = |event: Event<'_>| {
            match event {
                Event::Note(note) => notes.push(note.to_owned()),
                Event::Failed(error) => {
                    notes.push(format!("left out {}", error.message().spell(errors::as_keywords)));
                    first_failure.get_or_insert(error);
                }
                Event::Done(..) => {}
            }
            ControlFlow::Continue(())
        };
        let batch = Batch::open(inputs, &request).map_err(errors::exception)?;
        batch.run(&mut |_| signals.flow(), &mut on_event).map_err(errors::exception)
    })?;
    if let Some(error) = first_failure.filter(|_| table.parts.is_empty()) {
        return Err(errors::exception(error));
    }
    file.warn(&notes)?;
    let headings = table.headings();
    let parts = table.parts.into_iter().map(|(name, stats)| Ok((name, as_dict(py, stats)?)));
    Ok((headings, parts.collect::<PyResult<_>>()?))
}

impl Extras<'_> {
    fn added_to(&self, request: Request) -> PyResult<Request> {
        Ok(Request {
            measure: self.result == "stats",
            outline: self.result == "outlines",
            clean: self.result == "cleaned",
            measuring: self.measuring(request.measuring.cell_size)?,
            stats_file: self.stats.clone(),
            labels_file: self.labels.clone(),
            picture_file: self.draw.clone(),
            overlay: self.overlay,
            cleaned_file: self.out.clone(),
            outlines_file: self.outlines.clone(),
            ..request
        })
    }

    fn measuring(&self, cell_size: Option<Vec<f64>>) -> PyResult<Measuring> {
        let mut groups = Vec::new();
        for name in &self.groups {
            let group = choose(Group::NAMES, name);
            groups.push(group.map_err(|cause| errors::bad_word("measure", name, cause))?);
        }
        let unit = self
            .unit
            .as_ref()
            .map(|name| name.parse().map_err(|cause| errors::bad_word("unit", name, cause)));
        Ok(Measuring {
            groups,
            cell_size,
            unit: unit.transpose()?,
            values_band: self.values_band.map(|band| band - 1),
        })
    }

    fn georeference(&self) -> PyResult<Option<Georeference>> {
        let Some([a, b, c, d, e, f]) = self.transform else { return Ok(None) };
        let transform = Transform::new([c, f], [a, d], [b, e]);
        let transform = transform.ok_or_else(|| {
            errors::bad_input("transform must be finite, and leave a cell some area")
        })?;
        let place = Georeference::stated(transform, self.crs.as_deref());
        place.map(Some).ok_or_else(|| {
            errors::bad_input("crs must be a known code such as 'EPSG:4326', or well-known text")
        })
    }
}
