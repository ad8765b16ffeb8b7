//! Long work on all cores, which the calling thread reports on and can cancel.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tercet_runtime::threads;
use tercet_runtime::watch::Watch;

/// Why there is no answer.
#[derive(Debug)]
pub enum Failure {
    /// The map cannot be used.
    Bad(tercet_io::Error),
    /// The caller asked to stop.
    Cancelled,
}

impl From<tercet_io::Error> for Failure {
    fn from(error: tercet_io::Error) -> Self {
        Self::Bad(error)
    }
}

/// What is being done, with the fraction that is done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// Reading the map.
    Reading(f64),
    /// Finding the costs between the stops.
    Table(f64),
}

/// Called on the calling thread, several times a second. `Break` cancels.
pub type OnProgress<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// What the workers share.
pub(crate) struct Task {
    pub threads: usize,
    watch: Watch,
    /// The bits of the fraction done.
    done: AtomicU64,
}

impl Task {
    pub fn new(threads: usize) -> Self {
        let threads = threads::resolve(threads);
        Self { threads, watch: Watch::unlimited(), done: AtomicU64::new(0) }
    }

    /// Runs `work`, and tells the caller of it as this `stage`.
    pub fn run<T: Send>(
        &self,
        stage: fn(f64) -> Progress,
        on_progress: OnProgress<'_>,
        work: impl Fn() -> Result<T, Failure> + Sync,
    ) -> Result<T, Failure> {
        let mut is_cancelled = false;
        let mut report = || {
            let flow = on_progress(stage(f64::from_bits(self.done.load(Relaxed))));
            is_cancelled |= flow.is_break();
            flow
        };
        let outcome = self.watch.supervise(&mut report, work);
        if is_cancelled { Err(Failure::Cancelled) } else { outcome }
    }

    /// Notes the fraction `done`, and fails if the caller has asked to stop.
    pub fn reach(&self, done: f64) -> Result<(), Failure> {
        // Floats that are not negative have the order of their bits.
        self.done.fetch_max(done.to_bits(), Relaxed);
        if self.watch.is_cancelled() { Err(Failure::Cancelled) } else { Ok(()) }
    }
}
