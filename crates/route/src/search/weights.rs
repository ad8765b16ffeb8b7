//! The costs as moves see them: less the potentials of their ends.
//!
//! Every tour pays the potentials alike, so the gain of a move is the same as on the true costs.
//! But its *partial* gains, which steer the search, say much more.

use crate::costs::MAX_TOTAL;
use crate::problem::{Potentials, Problem};

pub(super) struct Weights<'a> {
    pub problem: &'a Problem,
    nodes: usize,
    symmetric: bool,
    /// Empty for many points.
    matrix: &'a [i64],
    /// What it costs to leave and to enter each node. Empty for none.
    prices: Vec<[i64; 2]>,
}

impl<'a> Weights<'a> {
    /// Potentials count on asymmetric costs only, and not if sums of them might overflow.
    pub(super) fn new(problem: &'a Problem, potentials: Option<&Potentials>) -> Self {
        let (nodes, symmetric) = (problem.nodes(), problem.is_symmetric());
        let pairs = potentials.iter().flat_map(|prices| prices.leave.iter().zip(&prices.enter));
        let mut prices: Vec<[i64; 2]> = pairs.map(|(&leave, &enter)| [leave, enter]).collect();
        let limit = MAX_TOTAL / 4 / nodes as u64;
        if symmetric || prices.as_flattened().iter().any(|price| price.unsigned_abs() > limit) {
            prices = Vec::new();
        }
        Self { problem, nodes, symmetric, matrix: problem.matrix().unwrap_or_default(), prices }
    }

    #[inline]
    pub(super) fn nodes(&self) -> usize {
        self.nodes
    }

    #[inline]
    pub(super) fn is_symmetric(&self) -> bool {
        self.symmetric
    }

    #[inline(always)]
    pub(super) fn cost(&self, from: u32, to: u32) -> i64 {
        let (from, to) = (from as usize, to as usize);
        let Some(&cost) = self.matrix.get(from * self.nodes + to) else {
            return self.distance(from, to);
        };
        match (self.prices.get(from), self.prices.get(to)) {
            (Some([leave, _]), Some([_, enter])) => cost - leave - enter,
            _ => cost,
        }
    }

    /// How much dearer the arc is when it is run the other way.
    #[inline]
    pub(super) fn skew(&self, from: u32, to: u32) -> i64 {
        self.cost(to, from) - self.cost(from, to)
    }

    /// Kept out of line, or the metrics would swell every loop that reads a matrix.
    #[inline(never)]
    fn distance(&self, from: usize, to: usize) -> i64 {
        self.problem.cost(from, to)
    }
}
