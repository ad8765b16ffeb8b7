//! Rounds a point to a tour, for the search to improve.
//!
//! On nearly symmetric costs the best tour often runs long stretches the other way than the second
//! best. The search seldom comes upon that, but the points of the proof show it.

use super::model::Model;
use super::point::Point;
use crate::partition::Partition;
use crate::problem::Tour;

/// Takes edges by falling value while they form paths, and goes from each path to the nearest.
pub(super) fn tour_near(model: &Model, point: &Point) -> Tour {
    let mut flows = point.seen_in(&model.undirected()).flows().to_vec();
    flows.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (mut links, mut paths) = (vec![Vec::new(); model.nodes], Partition::new(model.nodes));
    for (a, b) in flows.iter().map(|flow| flow.0.nodes()) {
        if links[a].len() < 2 && links[b].len() < 2 && paths.join(a, b) {
            links[a].push(b);
            links[b].push(a);
        }
    }
    let mut ends: Vec<usize> = (0..model.nodes).filter(|&node| links[node].len() < 2).collect();
    let (mut nodes, mut is_seen) = (Vec::new(), vec![false; model.nodes]);
    let mut next = ends.first().copied();
    while let Some(node) = next {
        nodes.push(node as u32);
        is_seen[node] = true;
        next = links[node].iter().copied().find(|&other| !is_seen[other]).or_else(|| {
            ends.retain(|&end| !is_seen[end]);
            ends.iter().copied().min_by_key(|&end| model.problem.cost(node, end))
        });
    }
    let back = model.problem.tour(nodes.iter().rev().copied().collect());
    std::cmp::min_by_key(model.problem.tour(nodes), back, |tour| tour.length)
}
