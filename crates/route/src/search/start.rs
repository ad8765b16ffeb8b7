//! First tours: always on to a near node that is not yet visited.

use fastrand::Rng;

use super::graph::Graph;
use super::meter::Meter;
use super::tree::{Bounds, Query, Site, Tree};
use super::weights::Weights;
use crate::problem::Tour;

/// The chance that a candidate is passed over, so that tours differ.
const PASS_OVER: f32 = 0.5;

/// The nearest-neighbour tour. If the meter stops it, the other nodes follow in a rough order.
pub(super) fn nearest(weights: &Weights, tree: Option<&Tree>, meter: &mut Meter) -> Tour {
    build(weights, tree, 0, meter, |_, _| None)
}

/// A tour like [`nearest`], from a random node and with random slips.
pub(super) fn varied(graph: &Graph, rng: &mut Rng, meter: &mut Meter) -> Tour {
    let first = rng.u32(..graph.nodes() as u32);
    build(graph.weights, graph.tree, first, meter, |last, visited| {
        let mut open =
            graph.candidates.leaving(last).iter().filter(|next| !visited[next.node as usize]);
        let nearest = open.clone().next();
        open.find(|_| rng.f32() >= PASS_OVER).or(nearest).map(|next| next.node)
    })
}

fn build(
    weights: &Weights,
    tree: Option<&Tree>,
    first: u32,
    meter: &mut Meter,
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
    while nodes.len() < problem.nodes() && !meter.must_stop() {
        let last = nodes[nodes.len() - 1];
        let next = suggest(last, &rest.visited).unwrap_or_else(|| rest.nearest(last, meter));
        rest.remove(next);
        nodes.push(next);
        meter.add(40);
    }
    rest.list.retain(|&node| !rest.visited[node as usize]);
    nodes.extend(rest.list);
    problem.tour(nodes)
}

struct Unvisited<'a> {
    weights: &'a Weights<'a>,
    tree: Option<&'a Tree>,
    visited: Vec<bool>,
    /// All unvisited nodes, and some visited ones.
    list: Vec<u32>,
    /// With a tree: the leaf of each node (0 for none), and the unvisited nodes in each cell.
    leaves: Vec<u32>,
    counts: Vec<u32>,
}

impl<'a> Unvisited<'a> {
    fn new(weights: &'a Weights, tree: Option<&'a Tree>) -> Self {
        let nodes = weights.nodes();
        let (mut leaves, mut counts) = (Vec::new(), Vec::new());
        let mut list: Vec<u32> = (0..nodes as u32).collect();
        if let Some(tree) = tree {
            list = tree.sites().iter().map(|site| site.node).collect();
            leaves = vec![0; nodes];
            for leaf in tree.leaves() {
                list[tree.range(leaf)].iter().for_each(|&node| leaves[node as usize] = leaf as u32);
            }
            counts = (0..tree.cells()).map(|cell| tree.range(cell.max(1)).len() as u32).collect();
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
    fn nearest(&mut self, from: u32, meter: &mut Meter) -> u32 {
        if let (Some(tree), Some(points)) = (self.tree, self.weights.problem.points()) {
            let mut query = NearestUnvisited { rest: self, found: None };
            tree.walk(points.position(from as usize), &mut query, meter);
            return query.found.expect("a node is left").1;
        }
        self.list.retain(|&node| !self.visited[node as usize]);
        meter.add(3 * self.list.len());
        let cost = |&next: &u32| self.weights.cost(from, next);
        self.list.iter().copied().min_by_key(cost).expect("a node is left")
    }
}

struct NearestUnvisited<'a> {
    rest: &'a Unvisited<'a>,
    found: Option<(f64, u32)>,
}

impl Query for NearestUnvisited<'_> {
    fn enters(&self, cell: usize, _: &Bounds, distance: f64) -> bool {
        self.rest.counts[cell] > 0 && self.found.is_none_or(|found| distance < found.0)
    }

    fn meet(&mut self, site: &Site, distance: f64) {
        if self.found.is_none_or(|found| distance < found.0)
            && !self.rest.visited[site.node as usize]
        {
            self.found = Some((distance, site.node));
        }
    }
}
