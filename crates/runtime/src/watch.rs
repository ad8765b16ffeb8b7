//! The time limit and the cancelling of a search.
//!
//! The stages poll a [`Watch`]. The calling thread only reports.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use crate::supervise::{supervise, with_heartbeat};

/// What all threads of one run share. No decision but "stop" may depend on it, or runs would differ.
pub struct Watch {
    deadline: Option<Instant>,
    cancelled: Arc<AtomicBool>,
}

impl Watch {
    /// A watch that runs out after `time_limit`.
    pub fn new(time_limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time_limit), cancelled: Arc::default() }
    }

    /// A watch that runs out after this share of the time that is left.
    pub fn share(&self, share: f64) -> Self {
        let now = Instant::now();
        let deadline =
            self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        Self { deadline, cancelled: Arc::clone(&self.cancelled) }
    }

    /// A watch for work that goes up to `stride` without a look at it: it runs out early enough that
    /// the limit is overrun by a tenth of a second at most.
    pub fn for_strides(&self, stride: Duration) -> Self {
        let margin = stride.saturating_sub(Duration::from_millis(100));
        let deadline =
            self.deadline.map(|end| end.checked_sub(margin).unwrap_or_else(Instant::now));
        Self { deadline, cancelled: Arc::clone(&self.cancelled) }
    }

    /// Whether a job that `began` then, and of which the share `done` is done, should be given up.
    /// Its pace is judged only after a tenth of its time, so that a hiccup does not end it.
    pub fn is_behind(&self, began: Instant, done: f64) -> bool {
        let allowed = self.deadline.map(|end| end.saturating_duration_since(began));
        self.must_stop()
            || allowed.is_some_and(|allowed| {
                began.elapsed().div_duration_f64(allowed) > (2.0 * done).max(0.1)
            })
    }

    /// Whether at least this much time is left.
    pub fn allows(&self, time: Duration) -> bool {
        self.left().is_none_or(|left| left >= time)
    }

    /// The time that is left, if there is a limit.
    pub fn left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// Whether to stop before row `row` of a large table. A small table is always finished.
    pub fn must_stop_at(&self, row: usize) -> bool {
        row >= 1200 && self.must_stop()
    }

    /// A watch that never runs out.
    pub fn unlimited() -> Self {
        Self::new(Duration::MAX)
    }

    /// Whether the run must end now. It reads the clock, so ask every 10 µs to 5 ms of work.
    pub fn must_stop(&self) -> bool {
        self.is_cancelled() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Whether the report has asked the run to end.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Runs `work` on a thread of its own, and `report` on this one until the work is done.
    pub fn supervise<T: Send>(
        &self,
        report: &mut dyn FnMut() -> ControlFlow<()>,
        work: impl Fn() -> T + Sync,
    ) -> T {
        let cancelled = &*self.cancelled;
        let worker = |result: SyncSender<T>| drop(result.send(work()));
        let result = supervise(cancelled, std::iter::once(worker), |inbox| {
            if inbox.started == 0 {
                return Some(work());
            }
            for result in with_heartbeat(inbox.messages) {
                if result.is_some() {
                    return result;
                } else if !cancelled.load(Relaxed) && report().is_break() {
                    cancelled.store(true, Relaxed);
                }
            }
            None
        });
        result.expect("the worker sends its result, or its panic has been passed on")
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    #[test]
    fn a_panic_in_the_report_stops_endless_work() {
        let watch = Watch::unlimited();
        let endless = || {
            while !watch.must_stop() {
                std::thread::yield_now();
            }
        };
        let supervised =
            AssertUnwindSafe(|| watch.supervise(&mut || panic!("in the report"), endless));
        assert!(catch_unwind(supervised).is_err());
    }
}
