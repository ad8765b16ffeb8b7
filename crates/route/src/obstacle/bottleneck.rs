//! Finds a stop that a route without revisits would have to pass twice: an articulation point
//! (Hopcroft and Tarjan 1973) of the map, with the directions of the roads ignored.

use crate::request::Request;
use crate::{Costs, Obstacle};

const UNSEEN: usize = usize::MAX;
/// More roads than this are not copied for a test that only a sparse map fails.
const MAX_ROADS: usize = 2_000_000;

/// A stop that is the only link to some stops to visit, which the route would have to leave again.
pub(super) fn find(costs: &Costs, request: &Request) -> Option<Obstacle> {
    let start =
        request.start.or(request.end).filter(|_| !request.revisit && request.stops.len() > 2)?;
    if costs.road_count() > MAX_ROADS {
        return None;
    }
    let mut neighbours = vec![Vec::new(); costs.stops()];
    for from in 0..costs.stops() {
        costs.for_each_road(from, |to, _| {
            neighbours[from].push(to as u32);
            neighbours[to].push(from as u32);
        });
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
