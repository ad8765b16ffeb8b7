//! The pace of one cooling.
//!
//! Annealing must know how long it has. The first rounds are short and count their work, so they
//! repeat, and an early end finds a good plan. The last round takes the time that is left.

use std::time::{Duration, Instant};

use tercet_runtime::watch::Watch;

/// The work of the first round for each customer, in ticks: some fifty steps.
const FIRST_WORK: u64 = 150_000;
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
    pub(super) fn first(customers: usize, threads: usize, watch: &Watch) -> Self {
        Self::new(FIRST_WORK * customers as u64, threads, watch)
    }

    pub(super) fn next(&self, threads: usize, watch: &Watch) -> Self {
        Self::new(MAX_WORK.min(self.work.saturating_mul(GROWTH)), threads, watch)
    }

    fn new(work: u64, threads: usize, watch: &Watch) -> Self {
        match watch.left().filter(|&left| left < Duration::from_nanos(work / threads as u64) * LAST)
        {
            Some(left) => {
                let work = (left.as_nanos() as u64).saturating_mul(threads as u64);
                Self { work, done: 0, clock: Some((Instant::now(), left)) }
            }
            None => Self { work, done: 0, clock: None },
        }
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
