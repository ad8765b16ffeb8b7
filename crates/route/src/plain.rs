//! Plain twins of the fast paths, for tests and benchmarks.
//!
//! Internal to tercet: any release may change this module.

use crate::request::Request;
use crate::{Costs, NO_ROAD, Options};

/// All shortest distances, row by row, by the textbook Floyd–Warshall.
pub fn closure(costs: &Costs) -> Vec<u64> {
    let stops = costs.stops();
    let mut distances = direct(costs);
    for middle in 0..stops {
        for from in 0..stops {
            for to in 0..stops {
                let (there, onward) =
                    (distances[from * stops + middle], distances[middle * stops + to]);
                let distance = &mut distances[from * stops + to];
                *distance = there.saturating_add(onward).min(*distance);
            }
        }
    }
    distances
}

/// The cost of the best route, by the textbook subset programme over all stops.
pub fn shortest(costs: &Costs, options: &Options) -> Option<u64> {
    let request = Request::new(costs, options).ok()?;
    let stops = costs.stops();
    let legs = if request.revisit { closure(costs) } else { direct(costs) };
    let needed: usize = request.stops.iter().map(|stop| 1 << stop).sum();
    // `best[set * stops + last]` is the cheapest way through exactly `set` that ends at `last`.
    let mut best = vec![NO_ROAD; stops << stops];
    for first in (0..stops).filter(|&first| request.start.is_none_or(|start| start == first)) {
        best[(stops << first) + first] = 0;
    }
    let mut shortest = NO_ROAD;
    for set in 1..1_usize << stops {
        for last in 0..stops {
            let cost = best[set * stops + last];
            if cost == NO_ROAD {
                continue;
            }
            for next in (0..stops).filter(|next| set & (1 << next) == 0) {
                let entry = &mut best[(set | (1 << next)) * stops + next];
                *entry = cost.saturating_add(legs[last * stops + next]).min(*entry);
            }
            if set & needed == needed {
                shortest = shortest.min(match request.end {
                    Some(end) if request.is_round_trip() => {
                        cost.saturating_add(legs[last * stops + end])
                    }
                    Some(end) if end != last => NO_ROAD,
                    _ => cost,
                });
            }
        }
    }
    (shortest != NO_ROAD).then_some(shortest)
}

/// The sum of the direct costs along `walk`, or `None` if a road is missing.
pub fn cost_of_walk(costs: &Costs, walk: &[usize]) -> Option<u64> {
    walk.windows(2).map(|road| costs.direct(road[0], road[1])).sum()
}

fn direct(costs: &Costs) -> Vec<u64> {
    let stops = costs.stops();
    (0..stops * stops).map(|cell| costs.get(cell / stops, cell % stops)).collect()
}
