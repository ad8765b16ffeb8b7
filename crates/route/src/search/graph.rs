//! What every move reads: the costs and the candidate arcs.

use super::candidates::Candidates;
use crate::problem::Problem;

pub(super) struct Graph<'a> {
    pub problem: &'a Problem,
    pub candidates: Candidates,
}

impl Graph<'_> {
    pub(super) fn nodes(&self) -> usize {
        self.problem.nodes()
    }

    #[inline]
    pub(super) fn is_symmetric(&self) -> bool {
        self.problem.is_symmetric()
    }

    #[inline(always)]
    pub(super) fn cost(&self, from: u32, to: u32) -> i64 {
        self.problem.cost(from as usize, to as usize)
    }

    /// How much dearer the arc is when it is run the other way.
    #[inline]
    pub(super) fn skew(&self, from: u32, to: u32) -> i64 {
        self.cost(to, from) - self.cost(from, to)
    }
}
