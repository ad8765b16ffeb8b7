//! The package's exceptions, which `python/tercet/_errors.py` defines.

use pyo3::exceptions::PyMemoryError;
use pyo3::{PyErr, PyResult, import_exception};

import_exception!(tercet._errors, InputError);
import_exception!(tercet._errors, InputTypeError);
import_exception!(tercet._errors, NoRouteError);
import_exception!(tercet._errors, OutOfTimeError);

pub fn bad_input(cause: impl ToString) -> PyErr {
    InputError::new_err(cause.to_string())
}

pub fn out_of_memory(cause: impl ToString) -> PyErr {
    PyMemoryError::new_err(cause.to_string())
}

/// An empty vector with room for `len` items, or `MemoryError`.
pub fn with_capacity<T>(len: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| out_of_memory("not enough memory for this array"))?;
    Ok(items)
}

/// So many zeros, or `MemoryError`.
pub fn zeroed<T: bytemuck::Zeroable>(len: usize) -> PyResult<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| out_of_memory("not enough memory for this array"))
}
