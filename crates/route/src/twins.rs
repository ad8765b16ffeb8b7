//! Merges nodes that are one place, such as two parcels for one address.
//!
//! Twins have the same costs to and from all other nodes, and none between them. Some best tour
//! visits them in a row, unless passing their place is a shortcut between two other nodes. Left
//! apart, each would double the equally good tours that a proof has to rule out.

use std::collections::HashMap;

use crate::problem::{Problem, Tour};
use crate::watch::Watch;
use crate::{Error, NO_ROAD};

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
        let mut groups = Vec::new();
        for group in twins(problem, watch) {
            if group.len() == 1
                || is_closed
                || !(watch.must_stop() || is_shortcut(problem, group[0] as usize))
            {
                groups.push(group);
            } else {
                groups.extend(group.into_iter().map(|node| vec![node]));
            }
        }
        if groups.len() == problem.nodes() {
            return Ok(None);
        }
        groups.sort_unstable();
        let node = |group: usize| groups[group][0] as usize;
        let merged = match problem.points() {
            Some(points) => Problem::from_points(
                groups.len(),
                problem.shape(),
                points.select((0..groups.len()).map(node)),
            ),
            None => Problem::from_costs(
                groups.len(),
                problem.shape(),
                &Watch::unlimited(),
                |from, to| {
                    let cost = problem.cost(node(from), node(to));
                    if cost < problem.missing() { cost as u64 } else { NO_ROAD }
                },
            ),
        };
        Ok(Some(Self { problem: merged?, groups }))
    }

    /// The nodes of the original problem along `tour`.
    pub(crate) fn expand(&self, tour: &Tour) -> Vec<u32> {
        tour.nodes.iter().flat_map(|&group| &self.groups[group as usize]).copied().collect()
    }
}

/// The groups of twins. The nodes that stand for the ends of the route stay alone.
fn twins(problem: &Problem, watch: &Watch) -> Vec<Vec<u32>> {
    let nodes = problem.nodes();
    let ends = 1 + usize::from(problem.shape().fixed_edge);
    let cost = |from: usize, to: usize| if from == to { 0 } else { problem.cost(from, to) };
    let are_twins = |a: usize, b: usize| {
        cost(a, b) == 0
            && (0..nodes)
                .all(|other| cost(a, other) == cost(b, other) && cost(other, a) == cost(other, b))
    };
    let mut groups: Vec<Vec<u32>> = Vec::new();
    let mut alike: HashMap<[i64; 4], Vec<usize>> = HashMap::new();
    for node in 0..nodes {
        if node < ends || problem.matrix().is_none() || watch.must_stop() {
            groups.push(vec![node as u32]);
            continue;
        }
        let row_sum = (0..nodes).map(|to| cost(node, to)).sum();
        let known = alike
            .entry([row_sum, cost(0, node), cost(1, node), cost(nodes - 1, node)])
            .or_default();
        match known.iter().find(|&&group| are_twins(groups[group][0] as usize, node)) {
            Some(&group) => groups[group].push(node as u32),
            None => {
                known.push(groups.len());
                groups.push(vec![node as u32]);
            }
        }
    }
    groups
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
