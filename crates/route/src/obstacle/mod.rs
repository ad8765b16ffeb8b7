//! Finds the stops that rule out every route, from which roads exist alone.
//!
//! With revisits the test is complete: a route exists exactly if the stops to visit can be lined up
//! so that each reaches the next. Without, deciding is NP-hard, and the tests here catch the common
//! causes; the proof catches the rest. All take time in proportion to the roads.

mod bottleneck;
mod components;

use std::cmp::Reverse;

use crate::request::Request;
use crate::{Costs, Error, Obstacle};

/// For each stop, the rank of its strongly connected component. Roads lead only to ranks that are
/// the same or lower, so a route serves its stops by falling rank.
pub(crate) struct Ranks(Vec<usize>);

impl Ranks {
    /// Fails if the stops of `request` cannot be lined up.
    pub(crate) fn new(costs: &Costs, request: &Request) -> Result<Self, Error> {
        if costs.is_complete() {
            return Ok(Self(vec![0; costs.stops()]));
        }
        let ranks = Self(components::ranks(costs));
        let obstacle = ranks.obstacle(costs, request).or_else(|| bottleneck::find(costs, request));
        obstacle.map_or(Ok(ranks), |obstacle| Err(Error::NoRoute(obstacle)))
    }

    pub(crate) fn of(&self, stop: usize) -> usize {
        self.0[stop]
    }

    fn obstacle(&self, costs: &Costs, request: &Request) -> Option<Obstacle> {
        if self.0.iter().all(|&rank| rank == 0) {
            return None;
        }
        let mut rising: Vec<usize> = (0..costs.stops()).collect();
        rising.sort_by_key(|&stop| self.of(stop));
        if let Some(start) = request.start {
            let latest = self.latest_before(costs, &rising, &[start]);
            let is_out_of_reach = |rank: usize| rank != self.of(start) && latest[rank].is_none();
            if let Some(stops) = self.stops_where(request, is_out_of_reach) {
                return Some(Obstacle::Unreachable { start, stops });
            }
        }
        if let Some(end) = request.end {
            let mut leads_there = vec![false; costs.stops()];
            leads_there[self.of(end)] = true;
            for &from in &rising {
                costs.for_each_road(from, |to, _| {
                    leads_there[self.of(from)] |= leads_there[self.of(to)]
                });
            }
            if let Some(stops) = self.stops_where(request, |rank| !leads_there[rank]) {
                return Some(Obstacle::NoWayToEnd { stops, end });
            }
        }
        // One stop to visit of each rank, in the only order that a route could take.
        let mut line = request.stops.clone();
        line.sort_by_key(|&stop| Reverse(self.of(stop)));
        line.dedup_by_key(|stop| self.of(*stop));
        let latest = self.latest_before(costs, &rising, &line);
        let gap = (1..line.len()).find(|&step| latest[self.of(line[step])] != Some(step - 1))?;
        let (a, b) = (line[gap - 1], line[gap]);
        Some(Obstacle::Apart { first: a.min(b), second: a.max(b) })
    }

    /// For each rank, the last stop of `line` that has a higher rank and can reach it.
    /// `line` falls in rank, and `rising` holds all stops.
    fn latest_before(&self, costs: &Costs, rising: &[usize], line: &[usize]) -> Vec<Option<usize>> {
        let mut latest = vec![None; costs.stops()];
        for &from in rising.iter().rev() {
            let rank = self.of(from);
            let own = line.binary_search_by(|&stop| rank.cmp(&self.of(stop)));
            let step = own.ok().or(latest[rank]);
            costs.for_each_road(from, |to, _| {
                if self.of(to) != rank {
                    latest[self.of(to)] = latest[self.of(to)].max(step);
                }
            });
        }
        latest
    }

    /// The stops to visit whose rank passes `test`, if there are any.
    fn stops_where(&self, request: &Request, test: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let stops = request.stops.iter().copied().filter(|&stop| test(self.of(stop)));
        Some(stops.collect::<Vec<_>>()).filter(|stops| !stops.is_empty())
    }
}
