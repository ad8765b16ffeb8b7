//! The pace of one cooling.
//!
//! Annealing must know how long it has. The first rounds are short and count their work, so they
//! repeat, and an early end finds a good plan. The last round takes the time that is left.

use std::time::{Duration, Instant};

use tercet_runtime::watch::Watch;

/// The ticks of one step, roughly.
pub(super) const STEP: u64 = 3000;
/// The steps of the first round, for each customer.
const FIRST_STEPS: u64 = 30;
/// How much longer each round is than the one before.
const GROWTH: u64 = 4;
/// A round is the last unless so many of its length are left.
const LAST: u32 = 16;
/// No round is longer, in ticks: an hour.
const MAX_WORK: u64 = 3_600_000_000_000;

pub(super) struct Round {
    /// In ticks, of all threads together. For the last round it is an estimate.
    pub work: u64,
    done: u64,
    /// When the last round began, and how long it has.
    clock: Option<(Instant, Duration)>,
}

impl Round {
    /// A round that is over, and whose next is the first.
    pub(super) fn before_first(customers: usize) -> Self {
        let work = FIRST_STEPS * STEP * customers as u64 / GROWTH;
        Self { work, done: work, clock: None }
    }

    pub(super) fn next(&self, threads: usize, watch: &Watch) -> Self {
        let work = MAX_WORK.min(self.work.saturating_mul(GROWTH));
        match watch.left().filter(|&left| left < Duration::from_nanos(work / threads as u64) * LAST)
        {
            Some(left) => {
                let work = (left.as_nanos() as u64).saturating_mul(threads as u64);
                Self { work, done: 0, clock: Some((Instant::now(), left)) }
            }
            None => Self { work, done: 0, clock: None },
        }
    }

    pub(super) fn steps_for_each(&self, customers: usize) -> f64 {
        self.work as f64 / (STEP * customers as u64) as f64
    }

    pub(super) fn spend(&mut self, work: u64) {
        self.done += work;
    }

    /// From 0 to 1, which is the end.
    pub(super) fn progress(&self) -> f64 {
        match self.clock {
            Some((began, length)) => began.elapsed().div_duration_f64(length).min(1.0),
            None => (self.done as f64 / self.work as f64).min(1.0),
        }
    }
}
