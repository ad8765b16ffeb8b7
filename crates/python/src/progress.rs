//! A search's figures for the caller's `on_progress`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use tercet_jobs::{Failure, Progress};

use crate::errors::{self, OutOfTimeError};
use crate::work::Signals;

/// New figures wait at least so long after a call...
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// ...and old ones so long, so that the caller can still end a search that stands still.
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

/// The cost and the lower bound as exact decimals, and how many stops are left out.
type Figures = (Option<String>, String, usize);

/// Calls `Reporter` of `python/tercet/_progress.py`, whose answer is whether to stop.
pub(crate) struct Listener {
    callback: Option<Py<PyAny>>,
    last: Option<(Instant, Figures)>,
    wants_to_stop: bool,
}

impl Listener {
    pub fn new(callback: Option<Py<PyAny>>) -> Self {
        Self { callback, last: None, wants_to_stop: false }
    }

    /// The answer for a job's callback. A wish to stop ends the search, but not the writing of files.
    pub fn flow(&mut self, progress: Progress<'_>, signals: &mut Signals) -> ControlFlow<()> {
        signals.flow()?;
        let Some(callback) = &self.callback else { return ControlFlow::Continue(()) };
        let Some(figures) = figures(progress) else { return ControlFlow::Continue(()) };
        let is_due = self.last.as_ref().is_none_or(|(then, last)| {
            then.elapsed() >= if figures == *last { LONGEST_PAUSE } else { SHORTEST_PAUSE }
        });
        if is_due && !self.wants_to_stop {
            self.wants_to_stop = signals.ask(|py| callback.call1(py, figures.clone())?.extract(py));
            self.last = Some((Instant::now(), figures));
        }
        if self.wants_to_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn exception(&self, failure: Failure) -> PyErr {
        match failure {
            Failure::Cancelled if self.wants_to_stop => OutOfTimeError::new_err(
                "on_progress ended the search before a route was found; one may exist",
            ),
            _ => errors::exception(failure),
        }
    }
}

fn figures(progress: Progress<'_>) -> Option<Figures> {
    match progress {
        Progress::Route(route, stops) => {
            let text = |cost| stops.scale.to_text(cost);
            Some((route.cost().map(text), text(route.lower_bound()), 0))
        }
        Progress::Plan(plan, problem) => {
            let text = |ticks| problem.stops.scale.to_text(problem.units.cost(ticks));
            Some((plan.cost().map(text), text(plan.lower_bound()), plan.unserved()))
        }
        _ => None,
    }
}
