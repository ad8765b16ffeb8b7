//! Running sums that price the reversal of any path of one tour.

use crate::problem::arcs;
use crate::search::graph::Graph;
use crate::search::work::Work;

#[derive(Clone, Default)]
pub(super) struct Skews {
    /// For each node its position, and how much dearer the arcs before it are the other way.
    sums: Vec<(u32, i64)>,
    total: i64,
}

impl Skews {
    pub(super) fn add_up(&mut self, graph: &Graph, tour: Vec<u32>, work: &mut Work) {
        self.sums.resize(tour.len(), (0, 0));
        self.total = 0;
        for (position, (from, to)) in (0..).zip(arcs(&tour)) {
            self.sums[from] = (position, self.total);
            self.total += graph.skew(from as u32, to as u32);
        }
        work.add(3 * tour.len());
    }

    /// How much dearer the path from `first` on to `last` is the other way.
    #[inline]
    pub(super) fn of_path(&self, first: u32, last: u32) -> i64 {
        let (first, last) = (self.sums[first as usize], self.sums[last as usize]);
        last.1 - first.1 + if first.0 > last.0 { self.total } else { 0 }
    }
}
