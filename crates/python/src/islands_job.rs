//! The whole job on islands, for an array or a file: further measures, outlines and output files.

use std::path::PathBuf;

use bytemuck::cast_vec;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tercet_io::{Input, choose, npy};
use tercet_jobs::islands::{
    CleanedArray, Group, Job, Measuring, Origin, OutlineArrays, Polygons, Report, Request, Settings,
};
use tercet_raster::geo::{Georeference, Transform};

use crate::array::AnyArray;
use crate::file::File;
use crate::islands::{as_dict, only_map, request};
use crate::raster::Raster;
use crate::{errors, settings};

/// An array and its mask.
type Masked<'py> = (AnyArray<'py>, Option<AnyArray<'py>>);

/// `Extras` of `python/tercet/_job.py`.
#[derive(FromPyObject)]
pub struct Extras<'py> {
    groups: Vec<String>,
    values_array: Option<Masked<'py>>,
    values_path: Option<PathBuf>,
    values_band: Option<usize>,
    cell_size: Option<Vec<f64>>,
    unit: Option<String>,
    transform: Option<[f64; 6]>,
    crs: Option<String>,
    out: Option<PathBuf>,
    outlines: Option<PathBuf>,
    result: String,
}

/// Runs on `array`, or else on the path of `file`. Gives the `stats`, the `outlines` with them, or
/// the `cleaned` raster, as `extras.result` says.
#[pyfunction]
pub fn run_islands<'py>(
    py: Python<'py>,
    file: File<'py>,
    array: Option<Masked<'py>>,
    #[pyo3(from_py_with = settings::read)] settings: Settings,
    extras: Extras<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let request = Request {
        measure: extras.result == "stats",
        outline: extras.result == "outlines",
        clean: extras.result == "cleaned",
        measuring: extras.measuring()?,
        cleaned_file: extras.out.clone(),
        outlines_file: extras.outlines.clone(),
        ..request(&file, settings)?
    };
    let mut raster = array.as_ref().map(as_raster).transpose()?;
    if let Some(raster) = &mut raster {
        raster.georeference = extras.georeference()?;
    }
    let values = extras.values_array.as_ref().map(as_raster).transpose()?;
    let values_name = Input::from_bytes("values", []);
    let (stats, findings) =
        file.run_beside(extras.values_path.as_deref(), |input, second, signals| {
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

fn as_raster<'a>((cells, mask): &'a Masked<'_>) -> PyResult<Raster<'a>> {
    Raster::new(cells, mask.as_ref(), true)
}

impl Extras<'_> {
    fn measuring(&self) -> PyResult<Measuring> {
        let refused = |keyword: &str, text: &str, cause: &str| {
            errors::bad_input(format!("{keyword}={text}: {cause}"))
        };
        let mut groups = Vec::new();
        for name in &self.groups {
            let group = choose(Group::NAMES, name);
            groups.push(group.map_err(|cause| refused("measure", &format!("'{name}'"), &cause))?);
        }
        for &size in self.cell_size.iter().flatten() {
            Measuring::check_cell_size(size)
                .map_err(|cause| refused("cell_size", &size.to_string(), cause))?;
        }
        let unit = self
            .unit
            .as_ref()
            .map(|name| name.parse().map_err(|cause| refused("unit", &format!("'{name}'"), cause)));
        Ok(Measuring {
            groups,
            cell_size: self.cell_size.clone(),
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
