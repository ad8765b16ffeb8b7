//! What is known about a problem, and the methods that add to it in turns.

use tercet_runtime::watch::Watch;

use crate::solution::Solution;

/// The best solution so far, and what is proven. Only exact arithmetic may change the bounds.
#[derive(Clone, Debug)]
pub(crate) struct Known {
    pub best: Solution,
    /// No solution serves more customers.
    pub most_served: usize,
    /// For each number of customers, no solution that serves at least so many costs less.
    lower_bounds: Vec<i64>,
}

impl Known {
    pub(crate) fn new(customers: usize) -> Self {
        let lower_bounds = vec![0; customers + 1];
        Self { best: Solution::default(), most_served: customers, lower_bounds }
    }

    /// Records that no solution that serves at least `served` customers costs less than `bound`.
    pub(crate) fn raise(&mut self, served: usize, bound: i64) {
        // The bounds rise with the number served, so the first that is high enough ends the loop.
        for known in self.lower_bounds[served..].iter_mut().take_while(|known| **known < bound) {
            *known = bound;
        }
    }

    /// No solution that serves at least `served` customers costs less.
    pub(crate) fn bound_for(&self, served: usize) -> i64 {
        self.lower_bounds[served]
    }

    /// The bound on solutions that serve as many as the best.
    pub(crate) fn lower_bound(&self) -> i64 {
        self.bound_for(self.best.served())
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.best.served() == self.most_served && self.lower_bound() >= self.best.cost
    }

    /// Adds what another thread has learnt.
    pub(crate) fn merge(&mut self, other: Self) {
        self.best.keep_better(other.best);
        self.most_served = self.most_served.min(other.most_served);
        for (own, other) in self.lower_bounds.iter_mut().zip(other.lower_bounds) {
            *own = other.max(*own);
        }
    }
}

/// What a prover has left to do after a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// More work may raise the bound.
    More,
    /// No work can, unless a better solution is found.
    Spent,
}

/// A method that raises the bound, and may find better solutions on its way.
pub(crate) trait Prover: Send {
    /// Goes on for about `work` ticks of counted work, a tick being about a nanosecond, or until the
    /// `watch` says stop. The clock decides nothing else, so that a run repeats.
    ///
    /// `known.best` may have improved since the last turn. It may also be empty.
    fn run(&mut self, known: &mut Known, work: u64, watch: &Watch) -> Turn;
}
