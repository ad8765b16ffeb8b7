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
    let (by_value, min_cells, threads) =
        (field!("by_value"), field!("min_cells"), field!("threads"));
    Ok(Settings { land, connectivity, by_value, wrap, min_cells, threads })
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
