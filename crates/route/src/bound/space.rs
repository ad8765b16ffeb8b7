//! Finds the cheapest edges at a node among *all* its edges, under prices on the nodes: by scanning
//! a row of the matrix, or for points with a k-d tree.

use super::prices::Prices;
use crate::kdtree::{Bounds, KdTree, Leaves, Query, Site};
use crate::problem::Problem;

/// The label of a cell whose points have several.
const MIXED: u32 = u32::MAX;

/// All nodes but node 0, each with a label.
pub(super) struct Space<'a> {
    pub problem: &'a Problem,
    /// Near ones are together.
    pub nodes: Vec<u32>,
    labels: Vec<u32>,
    tree: Option<KdTree>,
    /// For each cell of the tree, the highest price of entering one of its nodes, and their label.
    cells: Vec<(i64, u32)>,
}

impl<'a> Space<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let count = problem.nodes();
        let tree = problem.points().map(|points| {
            let sites = (1..count).map(|node| points.site(node)).collect();
            KdTree::new(sites, Leaves::AtAnyDepth, |_| false)
        });
        let nodes = tree.as_ref().map_or_else(|| (1..count as u32).collect(), KdTree::nodes);
        Self { problem, nodes, labels: Vec::new(), tree, cells: Vec::new() }
    }

    /// Sets the prices and the labels for the searches that follow.
    pub(super) fn prepare(&mut self, prices: &Prices, labels: Vec<u32>) {
        if let Some(tree) = &self.tree {
            self.cells = tree.summarise(
                |site, _| (prices.enter[site.node as usize], labels[site.node as usize]),
                |a, b| (a.0.max(b.0), if a.1 == b.1 { a.1 } else { MIXED }),
            );
        }
        self.labels = labels;
    }

    /// Calls `found(to, weight)` for nodes with another label than `from` and a weight below `bar`,
    /// until none is left. Each call returns the new bar. The result is the work in nanoseconds.
    pub(super) fn search(
        &self,
        prices: &Prices,
        from: usize,
        bar: i64,
        found: impl FnMut(usize, i64) -> i64,
    ) -> u64 {
        let mut query = Cheaper { space: self, prices, from, label: self.labels[from], bar, found };
        let (Some(tree), Some(points)) = (&self.tree, self.problem.points()) else {
            for &to in &self.nodes {
                query.weigh(to as usize);
            }
            return 3 * self.nodes.len() as u64;
        };
        let (position, leave) = (points.position(from), prices.leave[from]);
        let least_weight = |cell: usize, Bounds { low, high }: &Bounds| {
            let nearest = [0, 1, 2].map(|axis| position[axis].max(low[axis]).min(high[axis]));
            points.least_cost(position, nearest) * prices.scale - self.cells[cell].0 - leave
        };
        40 * tree.walk_by(1, &least_weight, &mut query) as u64
    }
}

/// The state of one [`Space::search`].
struct Cheaper<'a, Found> {
    space: &'a Space<'a>,
    prices: &'a Prices,
    from: usize,
    label: u32,
    bar: i64,
    found: Found,
}

impl<Found: FnMut(usize, i64) -> i64> Cheaper<'_, Found> {
    #[inline(always)]
    fn weigh(&mut self, to: usize) {
        let Self { space, prices, from, .. } = *self;
        if space.labels[to] != self.label {
            let (weight, _) = prices.weight(from, to, prices.costs(space.problem, from, to));
            if weight < self.bar {
                self.bar = (self.found)(to, weight);
            }
        }
    }
}

impl<Found: FnMut(usize, i64) -> i64> Query<i64> for Cheaper<'_, Found> {
    fn enters(&self, cell: usize, _: &Bounds, least_weight: i64) -> bool {
        least_weight < self.bar && self.space.cells[cell].1 != self.label
    }

    fn meet(&mut self, site: &Site) {
        self.weigh(site.node as usize);
    }
}
