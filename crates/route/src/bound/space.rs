//! Finds the cheapest edges at a node among *all* its edges, under prices on the nodes: by scanning
//! a row of the matrix, or for points with a k-d tree (Bentley 1975).

use std::ops::Range;

use super::Prices;
use crate::metric::Points;
use crate::problem::Problem;

/// The most points in a leaf.
const LEAF: usize = 8;
/// The label of a cell whose points have several.
const MIXED: u32 = u32::MAX;

/// All nodes but node 0, each with a label.
pub(super) struct Space<'a> {
    problem: &'a Problem,
    labels: Vec<u32>,
    /// The points of each cell are adjacent here.
    order: Vec<u32>,
    /// Parents come first. Empty without points.
    cells: Vec<Cell>,
}

struct Cell {
    range: Range<usize>,
    /// The first child follows its parent. Zero in a leaf.
    second_child: usize,
    corners: [[f64; 3]; 2],
    top_price: i64,
    label: u32,
}

impl<'a> Space<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let nodes = problem.nodes() as u32;
        let mut space =
            Self { problem, labels: Vec::new(), order: (1..nodes).collect(), cells: Vec::new() };
        if let Some(points) = problem.points() {
            let positions: Vec<_> =
                (0..problem.nodes()).map(|node| points.position(node)).collect();
            space.divide(&positions, 0..space.order.len());
        }
        space
    }

    /// The nodes, near ones together.
    pub(super) fn nodes(&self) -> &[u32] {
        &self.order
    }

    /// Sets the prices and the labels for the searches that follow.
    pub(super) fn prepare(&mut self, prices: &Prices, labels: Vec<u32>) {
        let join =
            |a: (i64, u32), b: (i64, u32)| (a.0.max(b.0), if a.1 == b.1 { a.1 } else { MIXED });
        for index in (0..self.cells.len()).rev() {
            let cell = &self.cells[index];
            let summary = if cell.second_child == 0 {
                let nodes = self.order[cell.range.clone()].iter().map(|&node| node as usize);
                nodes.map(|node| (prices.enter[node], labels[node])).reduce(join)
            } else {
                let children = [&self.cells[index + 1], &self.cells[cell.second_child]];
                children.into_iter().map(|child| (child.top_price, child.label)).reduce(join)
            };
            (self.cells[index].top_price, self.cells[index].label) = summary.unwrap_or((0, MIXED));
        }
        self.labels = labels;
    }

    /// Calls `found(to, weight)` for nodes with another label than `from` and a weight below `bar`,
    /// until none is left. Each call returns the new bar. The result is the work in nanoseconds.
    pub(super) fn search(
        &self,
        prices: &Prices,
        from: usize,
        mut bar: i64,
        mut found: impl FnMut(usize, i64) -> i64,
    ) -> u64 {
        let label = self.labels[from];
        let mut scan = |range: Range<usize>, bar: &mut i64| {
            for to in self.order[range]
                .iter()
                .map(|&to| to as usize)
                .filter(|&to| self.labels[to] != label)
            {
                let weight = prices.weight(from, to, prices.costs(self.problem, from, to)).0;
                if weight < *bar {
                    *bar = found(to, weight);
                }
            }
        };
        let Some(points) = self.problem.points() else {
            scan(0..self.order.len(), &mut bar);
            return 3 * self.order.len() as u64;
        };
        let position = points.position(from);
        let least = |index: usize| {
            (self.least_weight(points, prices, position, index) - prices.leave[from], index)
        };
        let (mut stack, mut work) = (Vec::with_capacity(64), 0);
        stack.push((i64::MIN, 0));
        while let Some((weight, index)) = stack.pop() {
            let cell = &self.cells[index];
            if weight >= bar || cell.label == label {
                continue;
            }
            work += 40;
            if cell.second_child == 0 {
                scan(cell.range.clone(), &mut bar);
            } else {
                let (first, second) = (least(index + 1), least(cell.second_child));
                stack.extend([first.max(second), first.min(second)]);
            }
        }
        work
    }

    fn least_weight(
        &self,
        points: &Points,
        prices: &Prices,
        position: [f64; 3],
        cell: usize,
    ) -> i64 {
        let Cell { corners: [low, high], top_price, .. } = &self.cells[cell];
        let nearest = [0, 1, 2].map(|axis| position[axis].max(low[axis]).min(high[axis]));
        points.least_cost(position, nearest) * prices.scale - top_price
    }

    fn divide(&mut self, positions: &[[f64; 3]], range: Range<usize>) {
        let nodes = &mut self.order[range.clone()];
        let (mut low, mut high) = ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);
        for position in nodes.iter().map(|&node| positions[node as usize]) {
            for axis in 0..3 {
                (low[axis], high[axis]) =
                    (low[axis].min(position[axis]), high[axis].max(position[axis]));
            }
        }
        let index = self.cells.len();
        self.cells.push(Cell {
            range: range.clone(),
            second_child: 0,
            corners: [low, high],
            top_price: 0,
            label: MIXED,
        });
        if nodes.len() > LEAF {
            let extent = |axis: usize| high[axis] - low[axis];
            let axis = (0..3).max_by(|&a, &b| extent(a).total_cmp(&extent(b))).unwrap_or(0);
            let (half, along) = (nodes.len() / 2, |node: &u32| positions[*node as usize][axis]);
            nodes.select_nth_unstable_by(half, |a, b| along(a).total_cmp(&along(b)));
            self.divide(positions, range.start..range.start + half);
            self.cells[index].second_child = self.cells.len();
            self.divide(positions, range.start + half..range.end);
        }
    }
}
