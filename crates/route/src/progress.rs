//! How far a run has come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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

/// Where the stages post their figures for the next report.
pub(crate) struct Board {
    cost: AtomicU64,
    lower_bound: AtomicU64,
}

impl Board {
    pub(crate) fn new() -> Self {
        Self { cost: u64::MAX.into(), lower_bound: 0.into() }
    }

    /// Makes the cost of a route, and a lower bound, known.
    pub(crate) fn post(&self, cost: Option<u64>, lower_bound: u64) {
        self.cost.fetch_min(cost.unwrap_or(u64::MAX), Relaxed);
        self.lower_bound.fetch_max(lower_bound, Relaxed);
    }

    pub(crate) fn progress(&self) -> Progress {
        let cost = self.cost.load(Relaxed);
        let lower_bound = self.lower_bound.load(Relaxed).min(cost);
        Progress { cost: (cost != u64::MAX).then_some(cost), lower_bound }
    }
}
