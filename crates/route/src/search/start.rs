//! First tours: always on to a near node that is not yet visited.

use fastrand::Rng;

use super::graph::Graph;
use super::weights::Weights;
use super::work::{TREE_TICKS, Work};
use crate::kdtree::{Bounds, KdTree, Position, Query, Site, squared_distance};
use crate::problem::Tour;

/// The chance that a candidate is passed over, so that tours differ.
const PASS_OVER: f32 = 0.5;

/// The nearest-neighbour tour. If the watch stops it, the other nodes follow in a rough order.
pub(super) fn nearest(weights: &Weights, tree: Option<&KdTree>, work: &mut Work) -> Tour {
    build(weights, tree, 0, work, |_, _| None)
}

/// A tour like [`nearest`], from a random node and with random detours.
pub(super) fn varied(graph: &Graph, rng: &mut Rng, work: &mut Work) -> Tour {
    let first = rng.u32(..graph.nodes() as u32);
    build(graph.weights, graph.tree, first, work, |last, visited| {
        let mut open =
            graph.candidates.leaving(last).iter().filter(|next| !visited[next.node as usize]);
        let nearest = open.clone().next();
        open.find(|_| rng.f32() >= PASS_OVER).or(nearest).map(|next| next.node)
    })
}

fn build(
    weights: &Weights,
    tree: Option<&KdTree>,
    first: u32,
    work: &mut Work,
    mut suggest: impl FnMut(u32, &[bool]) -> Option<u32>,
) -> Tour {
    let (problem, mut rest) = (weights.problem, Unvisited::new(weights, tree));
    let mut nodes = Vec::with_capacity(problem.nodes());
    let shape = problem.shape();
    let head = if shape.fixed_edge || shape.free_node { vec![0, 1] } else { vec![first] };
    for node in head {
        rest.remove(node);
        nodes.push(node);
    }
    while nodes.len() < problem.nodes() && !work.must_stop() {
        let last = nodes[nodes.len() - 1];
        let next = suggest(last, &rest.visited).unwrap_or_else(|| rest.nearest(last, work));
        rest.remove(next);
        nodes.push(next);
        work.add(40);
    }
    rest.list.retain(|&node| !rest.visited[node as usize]);
    nodes.extend(rest.list);
    problem.tour(nodes)
}

struct Unvisited<'a> {
    weights: &'a Weights<'a>,
    tree: Option<&'a KdTree>,
    visited: Vec<bool>,
    /// All unvisited nodes, and some visited ones.
    list: Vec<u32>,
    /// With a tree: the leaf of each node (0 for none), and the unvisited nodes in each cell.
    leaves: Vec<u32>,
    counts: Vec<u32>,
}

impl<'a> Unvisited<'a> {
    fn new(weights: &'a Weights, tree: Option<&'a KdTree>) -> Self {
        let nodes = weights.nodes();
        let (mut leaves, mut counts) = (Vec::new(), Vec::new());
        let mut list: Vec<u32> = (0..nodes as u32).collect();
        if let Some(tree) = tree {
            (list, leaves) = (tree.nodes(), vec![0; nodes]);
            let count = |site: &Site, leaf| {
                leaves[site.node as usize] = leaf as u32;
                1
            };
            counts = tree.summarise(count, |a, b| a + b);
        }
        Self { weights, tree, visited: vec![false; nodes], list, leaves, counts }
    }

    fn remove(&mut self, node: u32) {
        self.visited[node as usize] = true;
        let mut cell = self.leaves.get(node as usize).map_or(0, |&leaf| leaf as usize);
        while cell > 0 {
            self.counts[cell] -= 1;
            cell /= 2;
        }
    }

    /// Some node must be left.
    fn nearest(&mut self, from: u32, work: &mut Work) -> u32 {
        if let (Some(tree), Some(points)) = (self.tree, self.weights.problem.points()) {
            let from = points.position(from as usize);
            let mut query = NearestUnvisited { rest: self, from, found: None };
            work.add(TREE_TICKS * tree.walk(from, &mut query));
            return query.found.expect("a node is left").1;
        }
        self.list.retain(|&node| !self.visited[node as usize]);
        work.add(3 * self.list.len());
        let cost = |&next: &u32| self.weights.cost(from, next);
        self.list.iter().copied().min_by_key(cost).expect("a node is left")
    }
}

struct NearestUnvisited<'a> {
    rest: &'a Unvisited<'a>,
    from: Position,
    found: Option<(f64, u32)>,
}

impl Query for NearestUnvisited<'_> {
    fn enters(&self, cell: usize, _: &Bounds, distance: f64) -> bool {
        self.rest.counts[cell] > 0 && self.found.is_none_or(|found| distance < found.0)
    }

    fn meet(&mut self, site: &Site) {
        let distance = squared_distance(site.position, self.from);
        if self.found.is_none_or(|found| distance < found.0)
            && !self.rest.visited[site.node as usize]
        {
            self.found = Some((distance, site.node));
        }
    }
}
