//! One vehicle's problem as a path through all nodes, in either direction.

use std::ops::{Index, IndexMut};

use super::set::{Set, converse};
use crate::model::{Model, UNLIMITED};
use crate::travel::MISSING;

/// A value for each pair of nodes.
#[derive(Clone)]
pub(super) struct Square<T> {
    side: usize,
    cells: Vec<T>,
}

impl<T: Copy> Square<T> {
    pub(super) fn new(side: usize, cell: impl Fn(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(side * side);
        (0..side).for_each(|from| cells.extend((0..side).map(|to| cell(from, to))));
        Self { side, cells }
    }

    pub(super) fn transposed(&self) -> Self {
        Self::new(self.side, |from, to| self[to][from])
    }
}

impl<T> Index<usize> for Square<T> {
    type Output = [T];

    fn index(&self, row: usize) -> &[T] {
        &self.cells[row * self.side..][..self.side]
    }
}

impl<T> IndexMut<usize> for Square<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[row * self.side..][..self.side]
    }
}

/// A tour is a path from `start` to `end` through all nodes. Nodes are numbered as in the model.
#[derive(Clone)]
pub(super) struct Graph {
    pub nodes: usize,
    pub start: usize,
    pub end: usize,
    /// The heads of the arcs that leave each node.
    pub next: Vec<Set>,
    pub cost: Square<i64>,
    /// Service and travel. All times are zero if no window closes.
    pub duration: Square<i64>,
    /// No path from one node to another takes less time.
    pub quickest: Square<i64>,
    pub open: Vec<i64>,
    pub close: Vec<i64>,
    /// The nodes that come before each node, and those that come after it.
    pub before: Vec<Set>,
    pub after: Vec<Set>,
    /// What the load gains at each node.
    pub gain: Vec<i64>,
    pub capacity: i64,
}

impl Graph {
    /// Holds all tours of `model` that cost at most `ceiling`.
    pub(super) fn new(model: &Model, ceiling: i64) -> Self {
        let (class, nodes) = (&model.classes[0], model.nodes.len());
        let (start, end) = (class.start, class.end);
        let cost = Square::new(nodes, |from, to| {
            let is_arc = from != to && from != end && to != start;
            if is_arc { model.travel(from, to) } else { MISSING }
        });
        let heads = |from: usize| Set::of((0..nodes).filter(|&to| cost[from][to] <= ceiling));
        let next: Vec<Set> = (0..nodes).map(heads).collect();

        let is_timed = model.nodes.iter().any(|node| node.close < UNLIMITED);
        let timed = |time: i64| if is_timed { time } else { 0 };
        let duration = Square::new(nodes, |from, to| match next[from].has(to) {
            true => timed(model.nodes[from].service + cost[from][to]),
            false => MISSING,
        });
        let last_open = model.nodes.iter().map(|node| node.open).max().unwrap_or(0);
        let horizon = last_open + ceiling + model.nodes.iter().map(|n| n.service).sum::<i64>();

        let (mut before, mut gain) = (vec![Set::EMPTY; nodes], vec![0; nodes]);
        for (customer, node) in model.nodes[..model.customers].iter().enumerate() {
            before[customer] = Set::of(model.predecessors[customer].iter().copied()).with(start);
            gain[node.pickup.unwrap_or(start)] += node.demand;
            gain[customer] -= node.demand;
        }
        before[end] = Set::of(0..model.customers).with(start);
        Self {
            nodes,
            start,
            end,
            next,
            cost,
            quickest: duration.clone(),
            duration,
            open: model.nodes.iter().map(|node| timed(node.open)).collect(),
            close: model.nodes.iter().map(|node| timed(node.close.min(horizon))).collect(),
            after: converse(&before),
            before,
            gain,
            capacity: class.capacity,
        }
    }

    /// The graph whose tours are these, read backwards while time runs back.
    pub(super) fn reversed(&self) -> Self {
        let mirror = |times: &[i64]| times.iter().map(|time| self.horizon() - time).collect();
        Self {
            nodes: self.nodes,
            start: self.end,
            end: self.start,
            next: converse(&self.next),
            cost: self.cost.transposed(),
            duration: self.duration.transposed(),
            quickest: self.quickest.transposed(),
            open: mirror(&self.close),
            close: mirror(&self.open),
            before: self.after.clone(),
            after: self.before.clone(),
            gain: self.gain.iter().map(|gain| -gain).collect(),
            capacity: self.capacity,
        }
    }

    pub(super) fn horizon(&self) -> i64 {
        self.close[self.end]
    }

    pub(super) fn arcs(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.nodes).flat_map(|from| self.next[from].iter().map(move |to| (from, to)))
    }
}
