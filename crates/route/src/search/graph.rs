//! What every move reads.

use super::candidates::Candidates;
use super::weights::Weights;
use crate::kdtree::KdTree;

#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub weights: &'a Weights<'a>,
    pub candidates: &'a Candidates,
    /// For points that are too many for a matrix.
    pub tree: Option<&'a KdTree>,
}

impl Graph<'_> {
    #[inline]
    pub(super) fn nodes(&self) -> usize {
        self.weights.nodes()
    }

    #[inline]
    pub(super) fn is_symmetric(&self) -> bool {
        self.weights.is_symmetric()
    }

    #[inline(always)]
    pub(super) fn cost(&self, from: u32, to: u32) -> i64 {
        self.weights.cost(from, to)
    }

    #[inline]
    pub(super) fn skew(&self, from: u32, to: u32) -> i64 {
        self.weights.skew(from, to)
    }
}
