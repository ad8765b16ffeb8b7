//! Finds the stops that rule out every route, from which roads exist alone.
//!
//! With revisits the test is complete: a route exists exactly if the stops to visit can be lined up
//! so that each reaches the next. Without, deciding is NP-hard, and the tests here catch the common
//! causes; the proof catches the rest. All take time in proportion to the roads.

use crate::costs::Kind;
use crate::request::Request;
use crate::{Costs, Error, NO_ROAD, Obstacle};

const UNSEEN: usize = usize::MAX;

/// For each stop, the rank of its strongly connected component. Roads lead only to ranks that are
/// the same or lower, so a route serves its stops by falling rank.
pub(crate) struct Ranks(Vec<usize>);

impl Ranks {
    /// Fails if the stops of `request` cannot be lined up.
    pub(crate) fn new(costs: &Costs, request: &Request) -> Result<Self, Error> {
        if costs.is_complete() {
            return Ok(Self(vec![0; costs.stops()]));
        }
        let ranks = Self(component_ranks(costs));
        let obstacle = ranks.obstacle(costs, request).or_else(|| bottleneck(costs, request));
        obstacle.map_or(Ok(ranks), |obstacle| Err(Error::NoRoute(obstacle)))
    }

    pub(crate) fn of(&self, stop: usize) -> usize {
        self.0[stop]
    }

    fn obstacle(&self, costs: &Costs, request: &Request) -> Option<Obstacle> {
        let those = |lack: &dyn Fn(usize) -> bool| {
            Some(request.stops.iter().copied().filter(|&stop| lack(stop)).collect::<Vec<_>>())
                .filter(|stops| !stops.is_empty())
        };
        let mut rising: Vec<usize> = (0..costs.stops()).collect();
        rising.sort_by_key(|&stop| self.of(stop));
        // For each rank: the most steps along the line that a way to it has made, if it is reached.
        let mut line = request.stops.clone();
        line.sort_by_key(|&stop| std::cmp::Reverse(self.of(stop)));
        line.dedup_by_key(|stop| self.of(*stop));
        let mut from_start = vec![false; costs.stops()];
        request.start.inspect(|&start| from_start[self.of(start)] = true);
        let mut latest_before = vec![None; costs.stops()];
        for &stop in rising.iter().rev() {
            let rank = self.of(stop);
            let latest = line
                .binary_search_by(|&other| rank.cmp(&self.of(other)))
                .ok()
                .or(latest_before[rank]);
            costs.for_each_road(stop, |to, _| {
                if self.of(to) != rank {
                    from_start[self.of(to)] |= from_start[rank];
                    latest_before[self.of(to)] = latest_before[self.of(to)].max(latest);
                }
            });
        }
        if let Some(start) = request.start
            && let Some(stops) = those(&|stop| !from_start[self.of(stop)])
        {
            return Some(Obstacle::Unreachable { start, stops });
        }
        if let Some(end) = request.end {
            let mut to_end = vec![false; costs.stops()];
            to_end[self.of(end)] = true;
            rising.iter().for_each(|&stop| {
                costs.for_each_road(stop, |to, _| to_end[self.of(stop)] |= to_end[self.of(to)])
            });
            if let Some(stops) = those(&|stop| !to_end[self.of(stop)]) {
                return Some(Obstacle::NoWayToEnd { stops, end });
            }
        }
        let gap =
            (1..line.len()).find(|&step| latest_before[self.of(line[step])] != Some(step - 1))?;
        Some(Obstacle::Apart {
            first: line[gap].min(line[gap - 1]),
            second: line[gap].max(line[gap - 1]),
        })
    }
}

/// The stop that the first road of `from` at or after `*cursor` leads to; the cursor moves past it.
fn next_road(costs: &Costs, from: usize, cursor: &mut usize) -> Option<usize> {
    if let Kind::Roads { starts, roads } = &costs.kind {
        *cursor += 1;
        return roads[starts[from]..starts[from + 1]].get(*cursor - 1).map(|road| road.0);
    }
    let to = (*cursor..costs.stops()).find(|&to| costs.get(from, to) != NO_ROAD)?;
    *cursor = to + 1;
    Some(to)
}

/// Tarjan (1972), without recursion.
fn component_ranks(costs: &Costs) -> Vec<usize> {
    let mut ranks = vec![UNSEEN; costs.stops()];
    // For a stop on `open`, the earliest place there that it is known to reach.
    let mut lows = vec![UNSEEN; costs.stops()];
    let (mut open, mut path, mut rank) = (Vec::new(), Vec::new(), 0);
    for root in 0..costs.stops() {
        let mut entering = Some(root).filter(|&root| lows[root] == UNSEEN);
        loop {
            if let Some(stop) = entering.take() {
                lows[stop] = open.len();
                path.push((stop, open.len(), 0));
                open.push(stop);
            }
            let Some(&mut (stop, place, ref mut cursor)) = path.last_mut() else { break };
            match next_road(costs, stop, cursor) {
                Some(to) if lows[to] == UNSEEN => entering = Some(to),
                Some(to) if ranks[to] == UNSEEN => lows[stop] = lows[stop].min(lows[to]),
                Some(_) => {}
                None => {
                    path.pop();
                    if lows[stop] == place {
                        open.drain(place..).for_each(|member| ranks[member] = rank);
                        rank += 1;
                    } else if let Some(&(parent, ..)) = path.last() {
                        lows[parent] = lows[parent].min(lows[stop]);
                    }
                }
            }
        }
    }
    ranks
}

/// Without revisits: a stop that is the only link to a part of the map which holds stops to visit,
/// and which the route would have to leave again. Directions are ignored.
fn bottleneck(costs: &Costs, request: &Request) -> Option<Obstacle> {
    let start =
        request.start.or(request.end).filter(|_| !request.revisit && request.stops.len() > 2)?;
    let mut neighbours = vec![Vec::new(); costs.stops()];
    let mut roads = 0;
    for from in 0..costs.stops() {
        costs.for_each_road(from, |to, _| {
            neighbours[from].push(to as u32);
            neighbours[to].push(from as u32);
            roads += 1;
        });
        if roads > MAX_ROADS_FOR_BOTTLENECKS {
            return None;
        }
    }
    let wanted = request.marks(costs.stops());
    // The stops in the order of a depth-first search, and how many before each are to be visited.
    let (mut order, mut wanted_before) = (vec![start], vec![0, 1]);
    let mut places = vec![UNSEEN; costs.stops()];
    places[start] = 0;
    let mut path = vec![(start, 0)];
    // The places of the last part found in which the route must end.
    let mut last_part: Option<std::ops::Range<usize>> = None;
    while let Some(&mut (stop, ref mut low)) = path.last_mut() {
        match neighbours[stop].pop().map(|to| to as usize) {
            Some(to) if places[to] != UNSEEN => *low = places[to].min(*low),
            Some(to) => {
                places[to] = order.len();
                path.push((to, order.len()));
                wanted_before.push(wanted_before[order.len()] + usize::from(wanted[to]));
                order.push(to);
            }
            None => {
                let (low, part) = (*low, places[stop]..order.len());
                path.pop();
                let (gate, gate_low) = path.last_mut()?;
                *gate_low = low.min(*gate_low);
                let inside = wanted_before[part.end] - wanted_before[part.start];
                if low < places[*gate] || inside == 0 {
                    continue;
                }
                let may_end_here = match (request.start, request.end) {
                    _ if request.is_round_trip() => *gate == start && last_part.is_none(),
                    (Some(_), Some(end)) => part.contains(&places[end]),
                    _ => last_part.is_none_or(|last| part.contains(&last.start)),
                };
                if !may_end_here {
                    let mut stops: Vec<usize> =
                        order[part].iter().copied().filter(|&stop| wanted[stop]).collect();
                    stops.sort_unstable();
                    return Some(Obstacle::Bottleneck { gate: *gate, stops });
                }
                last_part = Some(part);
            }
        }
    }
    None
}

/// More roads than this are not copied for a test that only a sparse map fails.
const MAX_ROADS_FOR_BOTTLENECKS: usize = 4_000_000;
