//! The cheapest place in a route for a customer, or for two that go together.

use std::ops::Range;

use fastrand::Rng;

use super::legs::Line;
use super::part::Part;
use super::route::Route;
use crate::model::Node;

/// Of 256 places, so many are overlooked.
const BLINKS: u8 = 3;

/// Where to insert: before the visit `at`, and for the second of a pair before `second_at`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub route: usize,
    pub at: usize,
    pub second_at: usize,
}

/// What the test of each place needs to know of a customer.
#[derive(Clone, Copy)]
pub(super) struct Newcomer<'a> {
    to: Line<'a>,
    from: Line<'a>,
    open: i64,
    close: i64,
    service: i64,
    is_timed: bool,
}

impl<'a> Newcomer<'a> {
    #[inline(always)]
    pub(super) fn new(part: &'a Part, customer: usize) -> Self {
        let Node { open, close, service, .. } = part.customers[customer];
        let (to, from) = (part.legs.to(customer), part.legs.from(customer));
        Self { to, from, open, close, service, is_timed: part.is_timed }
    }
}

/// The best place that has been met.
pub(super) struct Choice<'a> {
    pub place: Option<Place>,
    /// What it adds to the objective. A place must be cheaper to be taken.
    pub cost: i64,
    /// Ticks spent.
    pub work: u64,
    /// With it, some places are overlooked: blinks, which vary the greedy choice.
    rng: Option<&'a mut Rng>,
}

impl<'a> Choice<'a> {
    pub(super) fn new(ceiling: i64, rng: Option<&'a mut Rng>) -> Self {
        Self { place: None, cost: ceiling, work: 0, rng }
    }

    #[inline(always)]
    fn offer(&mut self, cost: i64, place: Place) {
        if self.rng.as_mut().is_none_or(|rng| rng.u8(..) >= BLINKS) {
            (self.cost, self.place) = (cost, Some(place));
        }
    }

    /// Tries the `newcomer` before each of the visits `range`, at a `surcharge`. Heeds only the windows.
    #[inline(always)]
    pub(super) fn try_single(
        &mut self,
        newcomer: &Newcomer,
        (index, route): (usize, &Route),
        range: Range<usize>,
        surcharge: i64,
    ) {
        let Newcomer { to, from, open, close, service, is_timed } = *newcomer;
        let mut first = range.start;
        while is_timed && first < range.end && route.visits[first].latest < open + service {
            first += 1;
        }
        let mut at = first;
        for pair in route.visits.get(first - 1..range.end).unwrap_or_default().windows(2) {
            if pair[0].leave > close {
                break;
            }
            let (there, onward) = (to.get(pair[0].node), from.get(pair[1].node));
            let cost = surcharge + there + onward - pair[1].leg;
            if cost < self.cost {
                let start = (pair[0].leave + there).max(open);
                if !is_timed || (start <= close && start + service + onward <= pair[1].latest) {
                    self.offer(cost, Place { route: index, at, second_at: at });
                }
            }
            at += 1;
        }
        self.work += 25 + 3 * (at - first) as u64;
    }

    /// Tries `first` and, later on the same route, `second`. Heeds windows and loads.
    pub(super) fn try_pair(
        &mut self,
        part: &Part,
        (index, route): (usize, &Route),
        [first, second]: [usize; 2],
        surcharge: i64,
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
            self.work += 8;
            let there = to_one.get(before.node);
            let start = (before.leave + there).max(one.open);
            if start > one.close {
                continue;
            }
            // The vehicle leaves `here` at `time`, having travelled `added` more than before.
            let (mut here, mut time, mut added) = (first, start + one.service, surcharge + there);
            for (second_at, next) in visits.iter().enumerate().skip(at) {
                if time > two.close || load(second_at - 1) + two.demand > route.capacity {
                    break;
                }
                self.work += 9;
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
pub(super) fn allowed(part: &Part, route: &Route, customer: usize) -> Range<usize> {
    let (mut first, mut last) = (1, route.len() + 1);
    let Some(links) = &part.links else { return first..last + 1 };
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
    first..last + 1
}
