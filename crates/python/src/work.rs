//! Work without the GIL that Ctrl-C can still stop.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// A look at the signals takes the GIL, which a busy thread gives up only after milliseconds.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Runs Python's signal handlers now and then, and keeps what they raise.
pub(crate) struct Signals {
    last_look: Instant,
    raised: Option<PyErr>,
}

/// Runs `work` without the GIL. What a signal handler raised meanwhile replaces its result, and a
/// panic becomes an ordinary exception.
pub(crate) fn released<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut Signals) -> PyResult<T> + Send,
) -> PyResult<T> {
    let mut signals = Signals { last_look: Instant::now(), raised: None };
    let outcome = py.detach(|| catch_unwind(AssertUnwindSafe(|| work(&mut signals))));
    if let Some(raised) = signals.raised {
        return Err(raised);
    }
    outcome.unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or_else(|| panic.downcast_ref().copied()).unwrap_or("no cause given");
        Err(PyRuntimeError::new_err(format!("a fault in tercet, not in the input: {cause}")))
    })
}

impl Signals {
    /// The answer for an engine's progress callback.
    pub fn flow(&mut self) -> ControlFlow<()> {
        if self.raised.is_none() && self.last_look.elapsed() >= BETWEEN_LOOKS {
            // A daemon thread cannot attach while the interpreter shuts down.
            self.raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            self.last_look = Instant::now();
        }
        if self.raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Lets Python code say whether to stop. An exception says so too, and is kept as a signal's is.
    pub fn ask(&mut self, question: impl FnOnce(Python<'_>) -> PyResult<bool>) -> bool {
        Python::try_attach(question).unwrap_or(Ok(false)).unwrap_or_else(|raised| {
            self.raised = Some(raised);
            true
        })
    }

    /// As [`flow`](Self::flow), for loops of our own.
    pub fn check(&mut self) -> PyResult<()> {
        let _ = self.flow();
        self.raised.take().map_or(Ok(()), Err)
    }
}
