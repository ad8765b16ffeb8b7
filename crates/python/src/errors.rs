//! The package's exceptions and its warning, which `python/tercet/_errors.py` defines.

use std::ffi::CString;
use std::fmt::Display;
use std::io::{self, ErrorKind};

use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError};
use pyo3::{PyErr, PyResult, Python, import_exception};
use tercet_io::{Part, samples};
use tercet_jobs::Failure;

import_exception!(tercet._errors, InputError);
import_exception!(tercet._errors, InputTypeError);
import_exception!(tercet._errors, NoFileError);
import_exception!(tercet._errors, NoRouteError);
import_exception!(tercet._errors, OutOfTimeError);
import_exception!(tercet._errors, TercetWarning);

pub(crate) const NO_ROOM_FOR_ARRAY: &str = "not enough memory for this array";

/// How Python writes the options and the names in a message.
pub(crate) fn as_keywords(part: &Part) -> String {
    match part {
        Part::Text(text) => text.clone(),
        Part::Name(number) if number.parse::<i128>().is_ok() => number.clone(),
        Part::Name(name) => format!("'{}'", tercet_io::printable(name)),
        Part::Setting(option) => format!("{option}="),
        Part::Choice(option, number) if number.parse::<i128>().is_ok() => {
            format!("{option}={number}")
        }
        Part::Choice(option, value) => format!("{option}='{value}'"),
        Part::Switch(option, is_on) => {
            format!("{option}={}", if *is_on { "True" } else { "False" })
        }
        Part::Columns(columns) => {
            let entry = |(role, column): &(_, String)| {
                format!("'{role}': {}", as_keywords(&Part::Name(column.clone())))
            };
            format!("column={{{}}}", columns.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        Part::Plan => "tercet.plan_routes".into(),
        Part::Subject(option) => (*option).to_owned(),
    }
}

pub(crate) fn exception(failure: impl Into<Failure>) -> PyErr {
    match failure.into() {
        Failure::Bad(error) => {
            let message = error.message().spell(as_keywords);
            match error.refusal() {
                None => bad_input(message),
                Some(ErrorKind::NotFound) => NoFileError::new_err(message),
                // PyO3 picks the exception by the kind, `MemoryError` included.
                Some(kind) => io::Error::new(kind, message).into(),
            }
        }
        Failure::NoRoute(reason) => NoRouteError::new_err(reason),
        Failure::OutOfTime(error) => OutOfTimeError::new_err(error.message().spell(as_keywords)),
        // What the signal handler raised takes its place.
        Failure::Cancelled => PyKeyboardInterrupt::new_err(()),
    }
}

pub(crate) fn warn(py: Python<'_>, note: &str) -> PyResult<()> {
    warn_through(py, note, 1)
}

/// Blames whoever called the public function, from which so many `frames` of Python lead here.
pub(crate) fn warn_through(py: Python<'_>, note: &str, frames: i32) -> PyResult<()> {
    let note = CString::new(tercet_io::printable(note).as_bytes())?;
    PyErr::warn(py, &py.get_type::<TercetWarning>(), &note, frames + 1)
}

pub(crate) fn bad_input(cause: impl ToString) -> PyErr {
    InputError::new_err(cause.to_string())
}

/// For a `keyword` whose `text` means nothing.
pub(crate) fn bad_word(keyword: &str, text: &str, cause: impl Display) -> PyErr {
    bad_input(format!("{keyword}='{text}': {cause}"))
}

pub(crate) fn out_of_memory(cause: impl ToString) -> PyErr {
    PyMemoryError::new_err(cause.to_string())
}

/// So many zeros, or `MemoryError`.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> PyResult<Vec<T>> {
    samples::zeroed(len).map_err(|_| out_of_memory(NO_ROOM_FOR_ARRAY))
}

/// The `items`, or `MemoryError`.
pub(crate) fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> PyResult<Vec<T>> {
    samples::collected(items).map_err(|_| out_of_memory(NO_ROOM_FOR_ARRAY))
}
