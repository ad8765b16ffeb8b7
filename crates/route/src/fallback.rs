//! A route and a bound that need no table of ways, for when there is no time or memory for one.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use crate::closure::Dijkstra;
use crate::obstacle::Ranks;
use crate::request::Request;
use crate::watch::Watch;
use crate::{Costs, NO_ROAD};

/// How long a first route may take when the time is up.
const GRACE: Duration = Duration::from_millis(100);

/// The walk that always goes on to the nearest stop from which the rest can still be reached.
/// Without revisits it may run into a dead end.
pub(crate) fn walk(
    costs: &Costs,
    request: &Request,
    ranks: &Ranks,
    watch: &Watch,
) -> Option<Vec<usize>> {
    let began = Instant::now();
    let is_late = || began.elapsed() > GRACE && watch.must_stop();
    let mut line: Vec<usize> = request.inner_stops().collect();
    line.sort_by_key(|&stop| Reverse(ranks.of(stop)));
    line.splice(..0, request.start);
    if costs.is_complete() {
        for at in (1..line.len()).take_while(|_| !is_late()) {
            let nearest =
                (at..line.len()).min_by_key(|&next| costs.get(line[at - 1], line[next]))?;
            line.swap(at, nearest);
        }
        line.extend(request.end);
        return Some(line);
    }
    let (mut waiting, mut walk) = (vec![false; costs.stops()], vec![line[0]]);
    line[1..].iter().for_each(|&stop| waiting[stop] = true);
    let (mut taken, mut dijkstra) = (request.marks(costs.stops()), Dijkstra::new(costs));
    let mut go = |is_goal: &dyn Fn(usize) -> bool| {
        let to = dijkstra.extend(&mut walk, is_goal, (!request.revisit).then_some(&mut taken));
        to.filter(|_| !is_late())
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
