//! Counting, labelling and measuring the islands of an array.

use bytemuck::Pod;
use numpy::{Element, IntoPyArray, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tercet_islands::{Error, Label, Survey, Value};

use crate::array::AnyArray;
use crate::raster::Raster;
use crate::settings::Settings;
use crate::{errors, work};

#[pyfunction]
pub fn count_islands(
    cells: &AnyArray<'_>,
    mask: Option<&AnyArray<'_>>,
    settings: Settings,
) -> PyResult<u64> {
    let raster = Raster::new(cells, mask, settings.values_matter)?;
    work::released(cells.py(), |signals| {
        let survey = Survey::new(&raster, &settings.options);
        Ok(survey.on_progress(&mut |_| signals.flow()).count().map_err(exception)?.count())
    })
}

/// Counts the islands, and writes their labels into zeroed `image` unless they pass `largest`.
#[pyfunction]
pub fn label_islands(
    cells: &AnyArray<'_>,
    mask: Option<&AnyArray<'_>>,
    settings: Settings,
    image: &AnyArray<'_>,
    largest: u64,
) -> PyResult<u64> {
    let raster = Raster::new(cells, mask, settings.values_matter)?;
    match image.cast::<PyArrayDyn<i32>>() {
        Ok(image) => label_as::<i32, u32>(&raster, &settings, image, largest),
        Err(_) => label_as::<i64, u64>(&raster, &settings, image.cast()?, largest),
    }
}

/// The columns of the command's statistics, in its order, all but `label`.
#[pyfunction]
pub fn measure_islands<'py>(
    cells: &AnyArray<'py>,
    mask: Option<&AnyArray<'py>>,
    settings: Settings,
) -> PyResult<Bound<'py, PyDict>> {
    let py = cells.py();
    let raster = Raster::new(cells, mask, settings.values_matter)?;
    let columns = work::released(py, |signals| {
        let survey = Survey::new(&raster, &settings.options);
        Ok(survey.on_progress(&mut |_| signals.flow()).measure().map_err(exception)?.into_columns())
    })?;

    // Signed, so that a difference of two columns cannot wrap round.
    let signed = |column: Vec<u64>| bytemuck::cast_vec::<u64, i64>(column).into_pyarray(py);
    let axes = if raster.cells.is_volume { 3 } else { 2 };
    let table = PyDict::new(py);
    table.set_item("cells", signed(columns.cells))?;
    let least = ["min_x", "min_y", "min_z"].into_iter().zip(columns.min).take(axes);
    let greatest = ["max_x", "max_y", "max_z"].into_iter().zip(columns.max).take(axes);
    for (name, column) in least.chain(greatest) {
        table.set_item(name, signed(column))?;
    }
    let centroid = ["centroid_x", "centroid_y", "centroid_z"].into_iter().zip(columns.centroid);
    for (name, column) in centroid.take(axes) {
        table.set_item(name, column.into_pyarray(py))?;
    }
    if !raster.cells.is_volume {
        table.set_item("perimeter", signed(columns.perimeter))?;
        table.set_item("holes", signed(columns.holes))?;
    }
    if settings.by_value {
        table.set_item("value", value_bits(&columns.value)?.into_pyarray(py))?;
    }
    Ok(table)
}

fn label_as<Signed: Element + Pod, Unsigned: Label + Pod>(
    raster: &Raster<'_>,
    settings: &Settings,
    image: &Bound<'_, PyArrayDyn<Signed>>,
    largest: u64,
) -> PyResult<u64> {
    let mut borrowed = image.try_readwrite()?;
    let labels: &mut [Unsigned] = bytemuck::cast_slice_mut(borrowed.as_slice_mut()?);
    work::released(image.py(), |signals| {
        let mut flow = |_: &_| signals.flow();
        let survey = Survey::new(raster, &settings.options).on_progress(&mut flow);
        let mut islands = survey.label().map_err(exception)?;
        let count = islands.summary().count();
        if count <= largest {
            islands.write_into(labels).map_err(exception)?;
        }
        Ok(count)
    })
}

/// Each value as the bits of a 64-bit number of its own kind.
fn value_bits(values: &[Value]) -> PyResult<Vec<u64>> {
    let mut bits = errors::with_capacity(values.len())?;
    bits.extend(values.iter().map(|&value| match value {
        Value::Int(int) => int as u64,
        Value::Float(float) => float.to_bits(),
    }));
    Ok(bits)
}

fn exception(error: Error<PyErr>) -> PyErr {
    match error {
        Error::Source(raised) => raised,
        Error::OutOfMemory => errors::out_of_memory(error),
        _ => errors::bad_input(error),
    }
}
