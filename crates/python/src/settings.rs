//! The options of a survey, as Python hands them over.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyFloat;
use tercet_islands::{Connectivity, Options, Rule, Value, Wrap};

use crate::errors;

/// What `Settings` of `python/tercet/_settings.py` means to the engine.
pub struct Settings {
    pub options: Options,
    pub by_value: bool,
    /// Whether more is asked of a value than that it is not zero.
    pub values_matter: bool,
}

struct Number(Value);

impl FromPyObject<'_, '_> for Settings {
    type Error = PyErr;

    fn extract(settings: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        macro_rules! field {
            ($name:literal) => {
                settings.getattr(intern!(settings.py(), $name))?.extract()?
            };
        }
        let mut rule = Rule::default();
        if let Some(Number(value)) = field!("above") {
            rule = rule.above(value);
        }
        if let Some(Number(value)) = field!("below") {
            rule = rule.below(value);
        }
        if let Some(Number(value)) = field!("nodata") {
            rule = rule.nodata(value);
        }
        if let Some::<Vec<Number>>(values) = field!("equals") {
            rule = rule.equals(values.into_iter().map(|Number(value)| value));
        }
        let wrap = match (field!("wrap_x"), field!("wrap_y")) {
            (false, false) => Wrap::None,
            (true, false) => Wrap::X,
            (false, true) => Wrap::Y,
            (true, true) => Wrap::Xy,
        };
        let neighbours: u32 = field!("connectivity");
        let by_value: bool = field!("by_value");
        let values_matter = by_value || rule != Rule::default();
        let options = Options::default()
            .connectivity(Connectivity::try_from(neighbours).map_err(errors::bad_input)?)
            .rule(rule)
            .by_value(by_value)
            .wrap(wrap)
            .min_cells(field!("min_cells"))
            .threads(field!("threads"));
        Ok(Self { options, by_value, values_matter })
    }
}

impl FromPyObject<'_, '_> for Number {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(match number.cast::<PyFloat>() {
            Ok(float) => Value::Float(float.value()),
            Err(_) => Value::Int(number.extract()?),
        }))
    }
}
