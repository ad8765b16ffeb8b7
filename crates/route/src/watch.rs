//! The time limit, cancellation and progress.
//!
//! The stages poll a [`Watch`] and post their figures to it. The calling thread only reports.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use tercet_runtime::supervise::{supervise, with_heartbeat};

use crate::Error;

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    cost: Option<u64>,
    lower_bound: u64,
}

impl Progress {
    /// The cost of the best route so far, once there is one.
    pub fn cost(&self) -> Option<u64> {
        self.cost
    }

    /// No route costs less than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }
}

/// What all threads of one run share. No decision but "stop" may depend on it, or runs would differ.
pub(crate) struct Watch {
    deadline: Option<Instant>,
    board: Arc<Board>,
}

struct Board {
    cancelled: AtomicBool,
    cost: AtomicU64,
    lower_bound: AtomicU64,
}

impl Watch {
    pub(crate) fn new(time_limit: Duration) -> Self {
        let board = Board { cancelled: false.into(), cost: u64::MAX.into(), lower_bound: 0.into() };
        Self { deadline: Instant::now().checked_add(time_limit), board: Arc::new(board) }
    }

    /// A watch that runs out after this share of the time that is left.
    pub(crate) fn share(&self, share: f64) -> Self {
        let now = Instant::now();
        let deadline =
            self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        Self { deadline, board: Arc::clone(&self.board) }
    }

    /// A watch for work that goes up to `stride` without a look at it: it runs out early enough that
    /// the limit is overrun by a tenth of a second at most.
    pub(crate) fn for_strides(&self, stride: Duration) -> Self {
        let margin = stride.saturating_sub(Duration::from_millis(100));
        let deadline =
            self.deadline.map(|end| end.checked_sub(margin).unwrap_or_else(Instant::now));
        Self { deadline, board: Arc::clone(&self.board) }
    }

    /// Whether a job that `began` then, and of which the share `done` is done, should be given up.
    /// Its pace is judged only after a tenth of its time, so that a hiccup does not end it.
    pub(crate) fn is_behind(&self, began: Instant, done: f64) -> bool {
        let allowed = self.deadline.map(|end| end.saturating_duration_since(began));
        self.must_stop()
            || allowed.is_some_and(|allowed| {
                began.elapsed().div_duration_f64(allowed) > (2.0 * done).max(0.1)
            })
    }

    /// Whether at least this much time is left.
    pub(crate) fn allows(&self, time: Duration) -> bool {
        self.deadline.is_none_or(|end| end.saturating_duration_since(Instant::now()) >= time)
    }

    /// Whether to stop before row `row` of a large table. A small table is always finished.
    pub(crate) fn must_stop_at(&self, row: usize) -> bool {
        row >= 1200 && self.must_stop()
    }

    /// A watch that never runs out.
    pub(crate) fn unlimited() -> Self {
        Self::new(Duration::MAX)
    }

    /// Whether the run must end now. It reads the clock, so ask every 10 µs to 5 ms of work.
    pub(crate) fn must_stop(&self) -> bool {
        self.board.cancelled.load(Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// The error of a run that had to stop before it found a route.
    pub(crate) fn reason(&self) -> Error {
        if self.board.cancelled.load(Relaxed) { Error::Cancelled } else { Error::OutOfTime }
    }

    /// Makes the cost of a route, and a lower bound, known to the next report.
    pub(crate) fn post(&self, cost: Option<u64>, lower_bound: u64) {
        self.board.cost.fetch_min(cost.unwrap_or(u64::MAX), Relaxed);
        self.board.lower_bound.fetch_max(lower_bound, Relaxed);
    }

    /// Runs `work` on a thread of its own, and `report` on this one until the work is done.
    pub(crate) fn supervise<T: Send>(
        &self,
        report: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
        work: impl Fn() -> T + Sync,
    ) -> T {
        let cancelled = &self.board.cancelled;
        let worker = |result: SyncSender<T>| drop(result.send(work()));
        let result = supervise(cancelled, std::iter::once(worker), |inbox| {
            if inbox.started == 0 {
                return Some(work());
            }
            for result in with_heartbeat(inbox.messages) {
                if result.is_some() {
                    return result;
                } else if !cancelled.load(Relaxed) && report(&self.progress()).is_break() {
                    cancelled.store(true, Relaxed);
                }
            }
            None
        });
        result.expect("the worker sends its result, or its panic has been passed on")
    }

    fn progress(&self) -> Progress {
        let cost = self.board.cost.load(Relaxed);
        let lower_bound = self.board.lower_bound.load(Relaxed).min(cost);
        Progress { cost: (cost != u64::MAX).then_some(cost), lower_bound }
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
            AssertUnwindSafe(|| watch.supervise(&mut |_| panic!("in the report"), endless));
        assert!(catch_unwind(supervised).is_err());
    }
}
