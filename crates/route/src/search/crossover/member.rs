//! A tour of the population, and a change to it.

use crate::problem::{Tour, arcs};
use crate::search::graph::Graph;
use crate::search::work::Work;

#[derive(Clone)]
pub(in crate::search) struct Member {
    pub tour: Tour,
    pub(super) positions: Vec<u32>,
    /// How much dearer the first so many arcs are the other way. Empty on symmetric costs.
    skews: Vec<i64>,
}

/// A tour, told by how it differs from its mother.
pub(in crate::search) struct Child {
    pub gain: i64,
    pub dropped: Vec<[u32; 2]>,
    pub added: Vec<[u32; 2]>,
    /// The mother's paths in their new order.
    pub(super) paths: Vec<Path>,
}

/// The positions from `first` up to `last`, which may wrap around the end.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub first: u32,
    pub last: u32,
    pub reversed: bool,
}

impl Member {
    pub fn new(graph: &Graph, tour: Tour) -> Self {
        let mut member = Self { positions: vec![0; tour.nodes.len()], tour, skews: Vec::new() };
        member.index(graph);
        member
    }

    /// Turns into `child`, in O(n).
    pub fn become_child(&mut self, graph: &Graph, child: &Child, work: &mut Work) {
        work.add(self.nodes() * if graph.is_symmetric() { 1 } else { 4 });
        let mut nodes = Vec::with_capacity(self.nodes());
        for path in &child.paths {
            let start = nodes.len();
            for range in path.ranges(self.nodes()) {
                nodes.extend_from_slice(&self.tour.nodes[range]);
            }
            if path.reversed {
                nodes[start..].reverse();
            }
        }
        self.tour = Tour { nodes, length: self.tour.length - child.gain };
        self.index(graph);
    }

    pub(super) fn nodes(&self) -> usize {
        self.positions.len()
    }

    /// The node that `port` belongs to.
    #[inline]
    pub(super) fn node(&self, port: u32) -> u32 {
        self.tour.nodes[port as usize / 2]
    }

    /// The nodes before and after `node`.
    #[inline]
    pub(super) fn neighbours(&self, node: u32) -> [u32; 2] {
        let port = 2 * self.positions[node as usize];
        [port, port + 1].map(|port| self.node(facing(port, self.nodes())))
    }

    /// How much dearer `path` is against the direction of this tour. Costs must be asymmetric.
    pub(super) fn skew(&self, path: Path) -> i64 {
        let wrap = if path.first > path.last { self.skews[self.nodes()] } else { 0 };
        self.skews[path.last as usize] - self.skews[path.first as usize] + wrap
    }

    fn index(&mut self, graph: &Graph) {
        for (position, &node) in (0..).zip(&self.tour.nodes) {
            self.positions[node as usize] = position;
        }
        if !graph.is_symmetric() {
            let mut sum = 0;
            self.skews.clear();
            self.skews.push(0);
            self.skews.extend(arcs(&self.tour.nodes).map(|(from, to)| {
                sum += graph.skew(from as u32, to as u32);
                sum
            }));
        }
    }
}

impl Path {
    /// Its positions in a tour of so many `nodes`, in the tour's order.
    pub(super) fn ranges(self, nodes: usize) -> [std::ops::Range<usize>; 2] {
        let (first, end) = (self.first as usize, self.last as usize + 1);
        if first < end { [first..end, 0..0] } else { [first..nodes, 0..end] }
    }

    pub(super) fn len(self, nodes: usize) -> usize {
        self.ranges(nodes).into_iter().map(|range| range.len()).sum()
    }

    /// The port by which a tour leaves it.
    pub(super) fn exit(self) -> u32 {
        if self.reversed { 2 * self.first } else { 2 * self.last + 1 }
    }
}

/// The port that `port` is linked to in the mother, who has so many `nodes`.
#[inline]
pub(super) fn facing(port: u32, nodes: usize) -> u32 {
    let last = 2 * nodes as u32 - 1;
    debug_assert!(port <= last);
    match port {
        0 => last,
        _ if port == last => 0,
        _ if port % 2 == 1 => port + 1,
        _ => port - 1,
    }
}
