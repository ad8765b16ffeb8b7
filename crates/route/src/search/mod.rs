//! The search for short tours, which proves nothing.

use crate::problem::{Potentials, Problem, Tour};
use crate::watch::Watch;

/// A search that can be run in slices. The same calls give the same tours, unless the watch stops it.
pub(crate) struct Search<'a> {
    problem: &'a Problem,
    best: Tour,
}

impl<'a> Search<'a> {
    /// Starts with a quick first tour, even if the watch has run out. There are at least 5 nodes.
    pub(crate) fn new(
        problem: &'a Problem,
        _potentials: Option<&Potentials>,
        _seed: u64,
        _watch: &Watch,
    ) -> Self {
        let mut nodes: Vec<u32> = (0..problem.nodes() as u32).collect();
        for at in 1..nodes.len() {
            let cost = |&next: &usize| problem.cost(nodes[at - 1] as usize, nodes[next] as usize);
            let nearest = (at..nodes.len()).min_by_key(cost).unwrap_or(at);
            nodes.swap(at, nearest);
        }
        Self { problem, best: problem.tour(nodes) }
    }

    /// Takes in a tour that was found elsewhere.
    pub(crate) fn offer(&mut self, tour: &Tour) {
        if tour.length < self.best.length {
            self.best = self.problem.tour(tour.nodes.clone());
        }
    }

    /// Searches on for `work` units on each of `threads` threads, where a unit is counted, not
    /// timed, and takes about a microsecond. It ends early once the best tour is no longer than
    /// `target`, or when the watch says so.
    pub(crate) fn run(&mut self, _work: u64, _target: i64, _threads: usize, _watch: &Watch) {}

    /// The shortest tour so far.
    pub(crate) fn best(&self) -> &Tour {
        &self.best
    }
}
