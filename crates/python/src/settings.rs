//! What makes an island, as Python hands it over.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyFloat;
use tercet_islands::{Value, Wrap};
use tercet_jobs::islands::{Land, Measuring, Settings, Side};

use crate::errors;

/// Reads `Settings` of `python/tercet/_settings.py`.
pub(crate) fn read(settings: &Bound<'_, PyAny>) -> PyResult<Settings> {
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
        otsu: match field!("otsu") {
            0_i8 => None,
            side => Some(if side > 0 { Side::Above } else { Side::Below }),
        },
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
        split: field!("split"),
        min_cells: field!("min_cells"),
        max_cells: field!("max_cells"),
        clear_edge: field!("clear_edge"),
        largest: field!("largest"),
        threads: field!("threads"),
    })
}

/// The `cell_size` among those settings.
pub(crate) fn cell_size(settings: &Bound<'_, PyAny>) -> PyResult<Option<Vec<f64>>> {
    let sizes: Option<Vec<f64>> =
        settings.getattr(intern!(settings.py(), "cell_size"))?.extract()?;
    for &size in sizes.iter().flatten() {
        Measuring::check_cell_size(size)
            .map_err(|cause| errors::bad_input(format!("cell_size={size}: {cause}")))?;
    }
    Ok(sizes)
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
