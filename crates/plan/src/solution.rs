//! A feasible plan in the terms of the model.

use std::cmp::Reverse;

/// The customers that one vehicle serves, in order. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tour {
    pub class: usize,
    pub customers: Vec<usize>,
}

/// Feasible tours, no more of a class than it has vehicles, that serve no customer twice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Solution {
    pub tours: Vec<Tour>,
    pub cost: i64,
}

impl Solution {
    pub(crate) fn served(&self) -> usize {
        self.tours.iter().map(|tour| tour.customers.len()).sum()
    }

    /// Lower is better.
    pub(crate) fn rank(&self) -> (Reverse<usize>, i64) {
        (Reverse(self.served()), self.cost)
    }

    /// Becomes `other`, if that serves more, or as many for less.
    pub(crate) fn keep_better(&mut self, other: Self) {
        if other.rank() < self.rank() {
            *self = other;
        }
    }
}
