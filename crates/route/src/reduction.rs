//! Turns a request for a route into a closed tour, and the tour back into a sequence of stops.
//!
//! In general one node, the depot, stands for both ends: arcs leave it as they leave the start and
//! enter it as they enter the end, at no cost where that is free. That would spoil symmetric costs,
//! so there both ends keep a node, and a fixed edge joins them.

use std::collections::HashMap;

use tercet_runtime::watch::Watch;

use crate::assignment::{Assignment, Crowd};
use crate::closure::Ways;
use crate::costs::Kind;
use crate::metric::Points;
use crate::problem::{Problem, Shape, is_symmetric};
use crate::request::Request;
use crate::{Costs, Error, Obstacle};

/// A closed-tour problem whose routes are those of a request.
pub(crate) struct Reduction {
    pub problem: Problem,
    /// The stop of each node; `None` for a node 0 that is no single stop.
    stops: Vec<Option<usize>>,
}

impl Reduction {
    /// There are at least two stops to visit.
    pub(crate) fn new(ways: &Ways, request: &Request, watch: &Watch) -> Result<Self, Error> {
        let all = &request.stops;
        let (points, is_two_way) = match ways.direct() {
            Some(Costs { kind: Kind::Points(points), .. }) => (Some(points), true),
            // Read in place, a large table takes a fraction of the time.
            Some(costs @ Costs { kind: Kind::Matrix(cells), .. }) if all.len() == costs.stops() => {
                (None, is_symmetric(all.len(), watch, |a, b| cells[a * all.len() + b])?)
            }
            _ => (None, is_symmetric(all.len(), watch, |a, b| ways.cost(all[a], all[b]))?),
        };
        if all.len() > 2 && is_two_way {
            Self::with_fixed_edge(ways, points, request, watch)
        } else {
            Self::with_depot(ways, request, watch)
        }
    }

    fn with_depot(ways: &Ways, request: &Request, watch: &Watch) -> Result<Self, Error> {
        let mut stops: Vec<_> =
            std::iter::once(None).chain(request.inner_stops().map(Some)).collect();
        if stops.len() == 1 {
            // A tour needs a second node: the end, from which the end is reached at no cost.
            stops.push(request.end);
        }
        let cost = |from: usize, to: usize| {
            let ends = stops[from].or(request.start).zip(stops[to].or(request.end));
            ends.map_or(0, |(from, to)| ways.cost(from, to))
        };
        let problem = Problem::from_costs(stops.len(), Shape::default(), watch, cost)?;
        Ok(Self { problem, stops })
    }

    /// A free node stands for an end that is open. A round trip needs neither it nor the edge.
    fn with_fixed_edge(
        ways: &Ways,
        points: Option<&Points>,
        request: &Request,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let mut stops = match (request.start, request.end) {
            (start, end) if start == end => vec![start],
            (start @ Some(_), end @ Some(_)) => vec![start, end],
            (start, end) => vec![None, start.or(end)],
        };
        let shape = Shape { free_node: stops[0].is_none(), fixed_edge: stops.len() == 2 };
        stops.extend(request.inner_stops().map(Some));
        let (nodes, stop) = (stops.len(), |node: usize| stops[node].unwrap_or(request.stops[0]));
        let problem = match points {
            Some(points) => Problem::from_points(nodes, shape, points.select((0..nodes).map(stop))),
            None => Problem::from_costs(nodes, shape, watch, |a, b| ways.cost(stop(a), stop(b))),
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

    /// The tour along `order`, which has each stop to visit once, from the start to the end.
    pub(crate) fn nodes_along(&self, order: &[usize]) -> Vec<u32> {
        let node_of: HashMap<Option<usize>, u32> = self.stops.iter().copied().zip(0..).collect();
        let stops = std::iter::once(None).chain(order.iter().copied().map(Some));
        stops.filter_map(|stop| node_of.get(&stop).copied()).collect()
    }

    /// The stops of the route along `tour`, from its start to its end, which may be the start again.
    pub(crate) fn sequence(&self, request: &Request, tour: &[u32]) -> Vec<usize> {
        let mut nodes = tour.to_vec();
        nodes.rotate_left(tour.iter().position(|&node| node == 0).unwrap_or(0));
        if self.problem.shape().fixed_edge && (nodes[1] == 1) != (self.stops[1] == request.start) {
            nodes[1..].reverse();
        }
        let stops = nodes.iter().filter_map(|&node| self.stops[node as usize]);
        let inner = stops.filter(|&stop| request.is_inner(stop));
        request.start.into_iter().chain(inner).chain(request.end).collect()
    }
}
