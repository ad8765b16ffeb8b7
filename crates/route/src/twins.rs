//! Merges nodes that are one place, such as two parcels for one address.
//!
//! Twins have the same costs to and from all other nodes, and none between them. Some best tour
//! visits them in a row, unless passing their place is a shortcut between two other nodes. Left
//! apart, each would double the equally good tours that a proof has to rule out.

use std::collections::HashMap;

use tercet_runtime::watch::Watch;

use crate::problem::{Problem, Tour};
use crate::{Error, NO_ROAD};

/// The share of the time that looking for twins may take.
const TIME_SHARE: f64 = 0.1;
/// The most nodes that one is compared with, which keeps the time in O(n²).
const MOST_ALIKE: usize = 8;

/// A problem with one node for each group of twins of another.
pub(crate) struct Merged {
    pub problem: Problem,
    groups: Vec<Vec<u32>>,
}

impl Merged {
    /// `None` if there is nothing to merge. If `is_closed`, it is known that there are no shortcuts.
    pub(crate) fn new(
        problem: &Problem,
        is_closed: bool,
        watch: &Watch,
    ) -> Result<Option<Self>, Error> {
        if problem.matrix().is_none() && !is_closed {
            return Ok(None);
        }
        let mut firsts = first_twins(problem, watch);
        let mut may_merge = HashMap::new();
        for (node, first) in firsts.iter_mut().enumerate().filter(|(node, first)| node != *first) {
            let is_safe = || is_closed || !(watch.must_stop() || is_shortcut(problem, node));
            if !*may_merge.entry(*first).or_insert_with(is_safe) {
                *first = node;
            }
        }
        if firsts.iter().enumerate().all(|(node, &first)| node == first) {
            return Ok(None);
        }
        let mut groups = vec![Vec::new(); problem.nodes()];
        firsts.iter().zip(0..).for_each(|(&first, node)| groups[first].push(node));
        groups.retain(|group| !group.is_empty());
        let node = |group: usize| groups[group][0] as usize;
        let (nodes, shape) = (groups.len(), problem.shape());
        let merged = match problem.points() {
            Some(points) => Problem::from_points(nodes, shape, points.select((0..nodes).map(node))),
            None => Problem::from_costs(nodes, shape, watch, |from, to| {
                let cost = problem.cost(node(from), node(to));
                if cost < problem.missing() { cost as u64 } else { NO_ROAD }
            }),
        };
        Ok(Some(Self { problem: merged?, groups }))
    }

    /// The groups, in the order in which their first twins stand among the original `nodes`.
    pub(crate) fn contract(&self, nodes: &[u32]) -> Vec<u32> {
        let group_of = |node| self.groups.binary_search_by_key(node, |group| group[0]).ok();
        nodes.iter().filter_map(group_of).map(|group| group as u32).collect()
    }

    /// The nodes of the original problem along `tour`.
    pub(crate) fn expand(&self, tour: &Tour) -> Vec<u32> {
        tour.nodes.iter().flat_map(|&group| &self.groups[group as usize]).copied().collect()
    }
}

/// For each node the first of its twins, or itself. Those for the ends of the route stay alone.
fn first_twins(problem: &Problem, watch: &Watch) -> Vec<usize> {
    let nodes = problem.nodes();
    let cost = |from: usize, to: usize| if from == to { 0 } else { problem.cost(from, to) };
    let same_costs = |a: usize, b: usize| {
        (0..nodes).all(|other| cost(a, other) == cost(b, other) && cost(other, a) == cost(other, b))
    };
    // Twins have the same key; points with the same key are at the same place.
    let key = |node: usize| match problem.points() {
        Some(points) => points.position(node).map(|coordinate| coordinate.to_bits() as i64),
        None => [(0..nodes).map(|to| cost(node, to)).sum(), cost(0, node), cost(nodes - 1, node)],
    };
    let watch = watch.share(TIME_SHARE);
    let (mut firsts, mut alike): (Vec<usize>, HashMap<_, Vec<usize>>) =
        ((0..nodes).collect(), HashMap::new());
    let ends = 1 + usize::from(problem.shape().fixed_edge);
    for node in (ends..nodes).take_while(|&node| !watch.must_stop_at(node)) {
        let known = alike.entry(key(node)).or_default();
        let is_twin = |&&first: &&usize| {
            cost(first, node) == 0 && (problem.points().is_some() || same_costs(first, node))
        };
        match known.iter().find(is_twin) {
            Some(&first) => firsts[node] = first,
            None if known.len() < MOST_ALIKE => known.push(node),
            None => {}
        }
    }
    firsts
}

/// Whether some trip between two other nodes is cheaper, or only possible, through `node`.
fn is_shortcut(problem: &Problem, node: usize) -> bool {
    let is_real = |from, to| problem.cost(from, to) < problem.missing();
    let onward: Vec<usize> =
        (0..problem.nodes()).filter(|&to| to != node && is_real(node, to)).collect();
    (0..problem.nodes()).filter(|&from| from != node && is_real(from, node)).any(|from| {
        let first = problem.cost(from, node);
        let is_beaten =
            |to| !is_real(from, to) || first + problem.cost(node, to) < problem.cost(from, to);
        onward.iter().any(|&to| to != from && is_beaten(to))
    })
}
