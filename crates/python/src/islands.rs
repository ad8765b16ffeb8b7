//! Counting, labelling and measuring the islands of an array or of a file.

use bytemuck::{Pod, cast_vec};
use numpy::{Element, IntoPyArray, PyArrayDyn, PyArrayMethods, PyReadonlyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tercet_io::{Input, choose, counted, message};
use tercet_islands::{Label, Options, Shapes, Survey, Value};
use tercet_jobs::islands::{
    Column, Findings, Job, LabelArray, Measuring, Origin, Request, Settings, Stats, shape_columns,
};
use tercet_raster::Format;

use crate::array::AnyArray;
use crate::file::File;
use crate::raster::{Masked, Raster};
use crate::{errors, settings, work};

#[pyfunction]
pub(crate) fn count_islands(
    cells: &AnyArray<'_>,
    mask: Option<&AnyArray<'_>>,
    #[pyo3(from_py_with = settings::read)] settings: Settings,
) -> PyResult<u64> {
    let (raster, options) = (Raster::of_engine(cells, mask, &settings)?, settings.options());
    work::released(cells.py(), |signals| {
        let survey = Survey::new(&raster, &options);
        Ok(survey.on_progress(&mut |_| signals.flow()).count().map_err(errors::exception)?.count())
    })
}

/// Counts the islands, and writes their labels into zeroed `image` unless they pass `largest`.
#[pyfunction]
pub(crate) fn label_islands(
    cells: &AnyArray<'_>,
    mask: Option<&AnyArray<'_>>,
    #[pyo3(from_py_with = settings::read)] settings: Settings,
    image: &AnyArray<'_>,
    largest: u64,
) -> PyResult<u64> {
    let (raster, options) = (Raster::of_engine(cells, mask, &settings)?, settings.options());
    match image.cast::<PyArrayDyn<i32>>() {
        Ok(image) => label_as::<i32, u32>(&raster, &options, image, largest),
        Err(_) => label_as::<i64, u64>(&raster, &options, image.cast()?, largest),
    }
}

#[pyfunction]
pub(crate) fn measure_islands<'py>(
    cells: &AnyArray<'py>,
    mask: Option<&AnyArray<'py>>,
    #[pyo3(from_py_with = settings::read)] settings: Settings,
) -> PyResult<Bound<'py, PyDict>> {
    let (raster, options) = (Raster::of_engine(cells, mask, &settings)?, settings.options());
    let stats = work::released(cells.py(), |signals| {
        let survey = Survey::new(&raster, &options);
        let measures =
            survey.on_progress(&mut |_| signals.flow()).measure().map_err(errors::exception)?;
        Stats::unplaced(measures.into_columns(), raster.cells.is_volume, settings.by_value)
            .map_err(errors::exception)
    })?;
    as_dict(cells.py(), stats)
}

/// The count of a raster, its shape, if asked its labels, laid flat, and Otsu's threshold.
type Surveyed<'py> = (u64, Vec<u64>, Option<Bound<'py, PyAny>>, Bound<'py, PyAny>);

/// Runs the whole job on `array`, or else on the one raster at the path of `file`.
#[pyfunction]
pub(crate) fn survey<'py>(
    py: Python<'py>,
    file: File<'py>,
    array: Option<Masked<'py>>,
    settings: &Bound<'py, PyAny>,
    label: bool,
) -> PyResult<Surveyed<'py>> {
    let request = Request { label, ..request(&file, settings)? };
    let raster = array
        .as_ref()
        .map(Raster::of_job)
        .transpose()?
        .map(|raster| raster.for_islands(&request.settings));
    let Findings { summary, labels, threshold, .. } = file.run(|input, signals| {
        let origin = Origin { input, array: raster.as_ref().map(|raster| raster as _) };
        only_map(input, Job::open(origin, None, &request)?.run(&mut |_| signals.flow())?.maps)
    })?;
    let threshold = match threshold {
        Some(Value::Int(int)) => int.into_bound_py_any(py)?,
        other => other.map(Value::to_f64).into_bound_py_any(py)?,
    };
    let shape = summary.depth().into_iter().chain([summary.height(), summary.width()]);
    let labels = labels.map(|labels| match labels {
        LabelArray::Narrow(labels) => cast_vec::<u32, i32>(labels).into_pyarray(py).into_any(),
        LabelArray::Wide(labels) => cast_vec::<u64, i64>(labels).into_pyarray(py).into_any(),
    });
    Ok((summary.count(), shape.collect(), labels, threshold))
}

pub(crate) fn only_map(input: &Input, mut maps: Vec<Findings>) -> tercet_jobs::Result<Findings> {
    let error = input.error(format!("it holds {}", counted(maps.len(), "map")));
    match maps.len() {
        0 => Err(error.into()),
        1 => Ok(maps.remove(0)),
        _ => Err(error.hint(message!("{page} picks one")).into()),
    }
}

pub(crate) fn request(file: &File<'_>, settings: &Bound<'_, PyAny>) -> PyResult<Request> {
    let measuring = Measuring { cell_size: settings::cell_size(settings)?, ..Measuring::default() };
    let mut settings = settings::read(settings)?;
    settings.land.band = file.get("band")?.map(|band: usize| band - 1);
    let reading = tercet_raster::Request {
        format: file.parse("format", |name| choose(Format::NAMES, name))?,
        page: file.get("page")?,
        stack: file.get("stack")?.unwrap_or(false),
        frame: file.get("frame")?,
        array: file.get("array")?,
        keeps_empty_sides: file
            .parse("empty_sides", |name| choose(tercet_raster::Request::EMPTY_SIDES, name))?,
        ..Default::default()
    };
    let map_unit = file.parse("map_unit", str::parse)?;
    Ok(Request { settings, measuring, reading, map_unit, ..Request::default() })
}

fn label_as<Signed: Element + Pod, Unsigned: Label + Pod>(
    raster: &Raster<'_>,
    options: &Options,
    image: &Bound<'_, PyArrayDyn<Signed>>,
    largest: u64,
) -> PyResult<u64> {
    let mut borrowed = image.try_readwrite()?;
    let labels: &mut [Unsigned] = bytemuck::cast_slice_mut(borrowed.as_slice_mut()?);
    work::released(image.py(), |signals| {
        let mut flow = |_: &_| signals.flow();
        let survey = Survey::new(raster, options).on_progress(&mut flow);
        let mut islands = survey.label().map_err(errors::exception)?;
        let count = islands.summary().count();
        if count <= largest {
            islands.write_into(labels).map_err(errors::exception)?;
        }
        Ok(count)
    })
}

pub(crate) fn as_dict(py: Python<'_>, stats: Stats) -> PyResult<Bound<'_, PyDict>> {
    let rows = stats.rows();
    columns_as_dict(py, stats.columns, rows)
}

/// The columns of the group `shape`, for islands of so many `cells` that are given as runs. Each run
/// is its label, its row, and its first column and the one past its last.
#[pyfunction]
pub(crate) fn shapes_of_runs<'py>(
    cells: Vec<u64>,
    runs: PyReadonlyArray2<'py, u64>,
    size: (u64, u64, Option<u64>),
    #[pyo3(from_py_with = settings::read)] settings: Settings,
) -> PyResult<Bound<'py, PyDict>> {
    let (all, (width, height, depth)) = (runs.as_slice()?, size);
    let columns = work::released(runs.py(), |signals| {
        let mut shapes = Shapes::new(&cells, [width, height], depth, settings.wrap)
            .map_err(errors::exception)?;
        for &[label, row, start, end] in all.as_chunks().0 {
            shapes.add(label, row, start as usize..end as usize).map_err(errors::exception)?;
            signals.check()?;
        }
        shape_columns(&shapes.finish(), depth.is_some()).map_err(errors::exception)
    })?;
    columns_as_dict(runs.py(), columns, cells.len())
}

fn columns_as_dict<'py>(
    py: Python<'py>,
    columns: Vec<(&str, Column)>,
    rows: usize,
) -> PyResult<Bound<'py, PyDict>> {
    let table = PyDict::new(py);
    for (heading, column) in columns {
        let array = match column {
            // Signed, so that a difference of two columns cannot wrap round.
            Column::Whole(numbers) => cast_vec::<u64, i64>(numbers).into_pyarray(py).into_any(),
            Column::Float(numbers) => numbers.into_pyarray(py).into_any(),
            Column::Word(word) => py.import("numpy")?.call_method1("full", (rows, word))?,
            Column::Value(values) => as_array(py, &values)?,
        };
        table.set_item(heading, array)?;
    }
    Ok(table)
}

/// The values as the first of int64, uint64 and float64 that holds them all.
fn as_array<'py>(py: Python<'py>, values: &[Value]) -> PyResult<Bound<'py, PyAny>> {
    let whole = |value: &Value| if let Value::Int(int) = *value { Some(int) } else { None };
    let all_fit =
        |fits: fn(i128) -> bool| values.iter().all(|value| whole(value).is_some_and(fits));
    let ints = values.iter().map(|value| whole(value).unwrap_or(0));
    Ok(if all_fit(|int| i64::try_from(int).is_ok()) {
        errors::collected(ints.map(|int| int as i64))?.into_pyarray(py).into_any()
    } else if all_fit(|int| u64::try_from(int).is_ok()) {
        errors::collected(ints.map(|int| int as u64))?.into_pyarray(py).into_any()
    } else {
        errors::collected(values.iter().map(|value| value.to_f64()))?.into_pyarray(py).into_any()
    })
}
