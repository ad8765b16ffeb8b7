//! A route and a bound that need no table of ways, for when there is no time or memory for one.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use crate::closure::{Dijkstra, Step};
use crate::obstacle::Ranks;
use crate::request::Request;
use crate::watch::Watch;
use crate::{Costs, NO_ROAD};

/// How long a first route may take when the time is up.
const GRACE: Duration = Duration::from_millis(120);

/// The walk that always goes on to the nearest stop from which the rest can still be reached.
/// Without revisits it may run into a dead end.
pub(crate) fn walk(
    costs: &Costs,
    request: &Request,
    ranks: &Ranks,
    watch: &Watch,
) -> Option<Vec<usize>> {
    let began = Instant::now();
    let mut line: Vec<usize> =
        request.stops.iter().copied().filter(|&stop| Some(stop) != request.end).collect();
    line.sort_by_key(|&stop| Reverse(ranks.of(stop)));
    let first = request.start.or(line.first().copied())?;
    let mut waiting = vec![false; costs.stops()];
    line.iter().for_each(|&stop| waiting[stop] = stop != first);
    let mut passable = vec![true; costs.stops()];
    request.stops.iter().for_each(|&stop| passable[stop] = request.revisit);
    let (mut walk, mut dijkstra, is_complete) =
        (vec![first], Dijkstra::new(costs), costs.is_complete());
    let mut go = |is_goal: &dyn Fn(usize) -> bool| {
        let from = walk[walk.len() - 1];
        let to = if is_complete {
            request
                .stops
                .iter()
                .copied()
                .filter(|&stop| is_goal(stop))
                .min_by_key(|&to| costs.get(from, to))?
        } else {
            let to = dijkstra.search(from, |stop, _| match stop {
                _ if is_goal(stop) => Step::Finish,
                _ if passable[stop] => Step::Pass,
                _ => Step::Avoid,
            })?;
            for stop in dijkstra.via(to) {
                passable[stop] = request.revisit;
                walk.push(stop);
            }
            to
        };
        walk.push(to);
        (began.elapsed() < GRACE || !watch.must_stop()).then_some(to)
    };
    for &next in &line {
        while waiting[next] {
            let served = go(&|stop| waiting[stop] && ranks.of(stop) == ranks.of(next))?;
            waiting[served] = false;
        }
    }
    if let Some(end) = request.end {
        go(&|stop| stop == end)?;
    }
    Some(walk)
}

/// Each stop but the last is left by some road. If time is short, only some stops are counted.
pub(crate) fn bound(costs: &Costs, request: &Request, watch: &Watch) -> u64 {
    let watch = watch.share(0.2);
    let cheapest_road = |&stop: &usize| {
        let mut cheapest = NO_ROAD;
        costs.for_each_road(stop, |_, cost| cheapest = cheapest.min(cost));
        Some(cheapest).filter(|&cost| cost != NO_ROAD)
    };
    let roads: Vec<u64> =
        request.stops.iter().take_while(|_| !watch.must_stop()).filter_map(cheapest_road).collect();
    let spared = roads.iter().max().filter(|_| !request.is_round_trip());
    roads.iter().sum::<u64>() - spared.unwrap_or(&0)
}
