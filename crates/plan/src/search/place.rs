//! The cheapest place in a route for a customer, or for two that go together.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::part::Part;
use super::route::Route;

/// Where to insert: before the visit `at`, and for the second of a pair before `second_at`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub route: usize,
    pub at: usize,
    pub second_at: usize,
}

/// The best place that has been met.
pub(super) struct Choice<'a> {
    pub place: Option<Place>,
    /// What it adds to the objective. A place must be cheaper to be taken.
    pub cost: i64,
    /// Ticks spent.
    pub work: u64,
    /// One place in this many is overlooked: a blink, which varies the greedy choice.
    pub blink: Option<(u32, &'a mut Rng)>,
}

impl Choice<'_> {
    #[inline(always)]
    fn offer(&mut self, cost: i64, place: Place) {
        if self.blink.as_mut().is_none_or(|(rate, rng)| rng.u32(..*rate) > 0) {
            (self.cost, self.place) = (cost, Some(place));
        }
    }

    /// Tries `customer` before each of the visits `range`, at a `surcharge`. Heeds only the windows.
    #[inline(always)]
    pub(super) fn try_single(
        &mut self,
        part: &Part,
        (index, route): (usize, &Route),
        customer: usize,
        range: RangeInclusive<usize>,
        surcharge: i64,
    ) {
        let (to, from, own) =
            (part.legs.to(customer), part.legs.from(customer), &part.customers[customer]);
        let (mut first, last) = range.into_inner();
        if part.is_timed {
            while first <= last && route.visits[first].latest < own.open + own.service {
                first += 1;
            }
        }
        let mut at = first;
        for pair in route.visits.get(first - 1..=last).unwrap_or_default().windows(2) {
            if pair[0].leave > own.close {
                break;
            }
            let (there, onward) = (to.get(pair[0].node), from.get(pair[1].node));
            let cost = surcharge + there + onward - pair[1].leg;
            if cost < self.cost {
                let start = (pair[0].leave + there).max(own.open);
                if !part.is_timed
                    || (start <= own.close && start + own.service + onward <= pair[1].latest)
                {
                    self.offer(cost, Place { route: index, at, second_at: at });
                }
            }
            at += 1;
        }
        self.work += 15 + 2 * (at - first) as u64;
    }

    /// Tries `first` and, later on the same route, `second`. Heeds windows and loads.
    pub(super) fn try_pair(
        &mut self,
        part: &Part,
        (index, route): (usize, &Route),
        [first, second]: [usize; 2],
    ) {
        let (one, two) = (&part.customers[first], &part.customers[second]);
        let (to_one, from_one) = (part.legs.to(first), part.legs.from(first));
        let (to_two, from_two) = (part.legs.to(second), part.legs.from(second));
        let from_start = one.demand + if two.pickup.is_some() { 0 } else { two.demand };
        // Without pickups, the load is largest at the start, and only that is tested.
        let load = |at: usize| {
            route.loads.get(at).copied().unwrap_or(if at == 0 { route.peak } else { 0 })
        };
        let visits = &route.visits;
        for at in 1..visits.len() {
            let before = &visits[at - 1];
            if before.leave > one.close || load(at - 1) + from_start > route.capacity {
                break;
            }
            self.work += 4;
            let there = to_one.get(before.node);
            let start = (before.leave + there).max(one.open);
            if start > one.close {
                continue;
            }
            // The vehicle leaves `here` at `time`, having travelled `added` more than before.
            let (mut here, mut time, mut added) = (first, start + one.service, there);
            for (second_at, next) in visits.iter().enumerate().skip(at) {
                if time > two.close || load(second_at - 1) + two.demand > route.capacity {
                    break;
                }
                self.work += 6;
                let (there, onward) = (to_two.get(here), from_two.get(next.node));
                let cost = added + there + onward - next.leg;
                let start = (time + there).max(two.open);
                let is_on_time = start <= two.close && start + two.service + onward <= next.latest;
                if cost < self.cost && (is_on_time || !part.is_timed) {
                    self.offer(cost, Place { route: index, at, second_at });
                }
                let leg = if second_at == at { from_one.get(next.node) } else { next.leg };
                added += leg - next.leg;
                let is_late = part.is_timed && time + leg > next.latest;
                if second_at + 1 == visits.len() || is_late || added >= self.cost {
                    break;
                }
                let passed = &part.customers[next.node];
                (here, time) = (next.node, (time + leg).max(passed.open) + passed.service);
            }
        }
    }
}

/// The visits before which `customer` keeps its precedence and, with pickups, the capacity.
pub(super) fn allowed(part: &Part, route: &Route, customer: usize) -> RangeInclusive<usize> {
    let (mut first, mut last) = (1, route.len() + 1);
    let Some(links) = &part.links else { return first..=last };
    if links.group(customer).len() > 1 {
        for (other, at) in route.customers().zip(1..) {
            if links.precedes(other, customer) {
                first = at + 1;
            } else if links.precedes(customer, other) {
                last = at;
                break;
            }
        }
    }
    if part.has_pickups {
        let own = &part.customers[customer];
        let loaded_at = own.pickup.map_or(0, |pickup| route.position(pickup));
        let is_full = |&at: &usize| route.loads[at] + own.demand > route.capacity;
        last = (loaded_at..last).find(is_full).unwrap_or(last);
    }
    first..=last
}
