//! What makes an island, as Python hands it over.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyFloat;
use tercet_islands::{Value, Wrap};
use tercet_jobs::islands::{Land, Settings};

use crate::errors;

/// Reads `Settings` of `python/tercet/_settings.py`.
pub fn read(settings: &Bound<'_, PyAny>) -> PyResult<Settings> {
    macro_rules! field {
        ($name:literal) => {
            settings.getattr(intern!(settings.py(), $name))?.extract()?
        };
    }
    let value = |number: Option<Number>| number.map(|Number(value)| value);
    let equals: Option<Vec<Number>> = field!("equals");
    let land = Land {
        above: value(field!("above")),
        below: value(field!("below")),
        equals: equals.map(|numbers| numbers.into_iter().map(|Number(value)| value).collect()),
        nodata: value(field!("nodata")),
        band: None,
    };
    let wrap = match (field!("wrap_x"), field!("wrap_y")) {
        (false, false) => Wrap::None,
        (true, false) => Wrap::X,
        (false, true) => Wrap::Y,
        (true, true) => Wrap::Xy,
    };
    let connectivity = match field!("connectivity") {
        0_u32 => None,
        neighbours => Some(neighbours.try_into().map_err(errors::bad_input)?),
    };
    Ok(Settings {
        land,
        connectivity,
        wrap,
        by_value: field!("by_value"),
        fill_holes: field!("fill_holes"),
        sieve: field!("sieve"),
        min_cells: field!("min_cells"),
        max_cells: field!("max_cells"),
        clear_edge: field!("clear_edge"),
        largest: field!("largest"),
        threads: field!("threads"),
    })
}

struct Number(Value);

impl FromPyObject<'_, '_> for Number {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(match number.cast::<PyFloat>() {
            Ok(float) => Value::Float(float.value()),
            Err(_) => Value::Int(number.extract()?),
        }))
    }
}
