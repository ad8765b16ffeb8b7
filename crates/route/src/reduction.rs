//! Turns a request for a route into a closed tour, and the tour back into a sequence of stops.
//!
//! In general one node, the depot, stands for both ends: arcs leave it as they leave the start and
//! enter it as they enter the end, at no cost where that is free. That would spoil symmetric costs,
//! so there both ends keep a node, and a fixed edge joins them.

use crate::assignment::{Assignment, Crowd};
use crate::closure::Ways;
use crate::costs::Kind;
use crate::problem::{Problem, Shape, is_symmetric};
use crate::request::Request;
use crate::watch::Watch;
use crate::{Costs, Error, Obstacle};

/// A closed-tour problem whose routes are those of a request.
pub(crate) struct Reduction {
    pub problem: Problem,
    /// The stop of each node; `None` for a node 0 that is no single stop.
    stops: Vec<Option<usize>>,
}

impl Reduction {
    pub(crate) fn new(ways: &Ways, request: &Request, watch: &Watch) -> Result<Self, Error> {
        let (start, end, all) = (request.start, request.end, &request.stops);
        let inner = all.iter().map(|&stop| Some(stop)).filter(|&stop| stop != start && stop != end);
        let points = match ways.direct() {
            Some(Costs { kind: Kind::Points(points), .. }) => Some(points),
            _ => None,
        };
        let symmetric =
            || points.is_some() || is_symmetric(all.len(), |a, b| ways.cost(all[a], all[b]));
        // With two stops and both ends fixed, the depot would be the only node.
        let has_only_ends = all.len() == 2 && start.is_some() && end.is_some() && start != end;
        if has_only_ends {
            let problem = Problem::from_costs(2, Shape::default(), watch, |from, _| {
                if from == 0 {
                    start.zip(end).map_or(0, |(start, end)| ways.cost(start, end))
                } else {
                    0
                }
            })?;
            return Ok(Self { problem, stops: vec![start, end] });
        }
        if all.len() < 3 || !symmetric() {
            let stops: Vec<_> = std::iter::once(None).chain(inner).collect();
            let cost = |from: usize, to: usize| match (stops[from].or(start), stops[to].or(end)) {
                (Some(from), Some(to)) => ways.cost(from, to),
                _ => 0,
            };
            return Ok(Self {
                problem: Problem::from_costs(stops.len(), Shape::default(), watch, cost)?,
                stops,
            });
        }
        let mut stops = match (start, end) {
            _ if start == end => vec![start],
            (Some(_), Some(_)) => vec![start, end],
            _ => vec![None, start.or(end)],
        };
        let shape = Shape { free_node: stops[0].is_none(), fixed_edge: stops.len() == 2 };
        stops.extend(inner);
        let stop = |node: usize| stops[node].unwrap_or(all[0]);
        let problem = match points {
            Some(points) => {
                Problem::from_points(stops.len(), shape, points.select((0..stops.len()).map(stop)))
            }
            None => {
                Problem::from_costs(stops.len(), shape, watch, |a, b| ways.cost(stop(a), stop(b)))
            }
        };
        Ok(Self { problem: problem?, stops })
    }

    /// Why the problem has no route, which is known. A free start or end is left unnamed.
    pub(crate) fn obstacle(&self, request: &Request, watch: &Watch) -> Obstacle {
        let assignment =
            self.problem.matrix().map(|matrix| Assignment::new(&self.problem, matrix, watch));
        let Some(Err(Crowd { nodes, exits })) = assignment else { return Obstacle::NeedsRevisit };
        let named = |nodes: Vec<usize>, depot: Option<usize>| {
            let mut stops: Vec<usize> =
                nodes.into_iter().filter_map(|node| self.stops[node].or(depot)).collect();
            stops.sort_unstable();
            stops
        };
        let has_depot = !self.problem.shape().free_node;
        let (start, end) = (request.start.filter(|_| has_depot), request.end.filter(|_| has_depot));
        Obstacle::TooFewExits { stops: named(nodes, start), exits: named(exits, end) }
    }

    /// The stops of the route along `tour`, from its start to its end, which may be the start again.
    pub(crate) fn sequence(&self, request: &Request, tour: &[u32]) -> Vec<usize> {
        let mut nodes = tour.to_vec();
        nodes.rotate_left(tour.iter().position(|&node| node == 0).unwrap_or(0));
        if self.problem.shape().fixed_edge && (nodes[1] == 1) != (self.stops[1] == request.start) {
            nodes[1..].reverse();
        }
        let stops = nodes.iter().filter_map(|&node| self.stops[node as usize]);
        let inner = stops.filter(|&stop| Some(stop) != request.start && Some(stop) != request.end);
        request.start.into_iter().chain(inner).chain(request.end).collect()
    }
}
