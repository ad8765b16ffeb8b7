//! The relaxed routes: which arcs they take, which limits they heed, and what they remember.
//!
//! An ng-route may come back to a customer once it has forgotten it. At each customer it forgets
//! all but that customer's few neighbours.

use tercet_runtime::watch::Watch;

use super::network::{Fleet, Network, SCALE, Visit};
use super::pairs::Pairs;
use crate::model::UNLIMITED;
use crate::travel::MISSING;

/// A memory is the bits of a `u32`, of which the last stands for all that is forgotten.
const FORGOTTEN: u8 = 31;
const FIRST_NEIGHBOURS: usize = 3;
/// Each class is priced on its own, up to this many. More are priced as one.
const MAX_FLEETS: usize = 12;
/// So many of the arcs from a customer, the most promising, come first.
pub(super) const NEAR_ARCS: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub to: usize,
    /// Scaled.
    pub cost: i64,
    /// The latest start of the service before it.
    pub latest: i64,
}

/// The limits that the routes heed. One alone is much quicker than both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limits {
    Time,
    Load,
    Both,
}

/// The customers of a relaxed route, and the index of its fleet.
#[derive(Clone)]
pub(super) struct Walk {
    pub fleet: usize,
    pub customers: Vec<usize>,
}

pub(super) struct Graph {
    pub fleets: Vec<Fleet>,
    /// For each number of customers.
    pub fewest_vehicles: Vec<usize>,
    pub limits: Limits,
    /// If no load can be too much, each weight is 1, so that routes still end.
    pub visits: Vec<Visit>,
    /// The first opening, and about how long after it routes end.
    pub dawn: i64,
    pub day: i64,
    /// From each customer.
    pub arcs: Vec<Vec<Arc>>,
    /// What each customer remembers, itself first.
    pub neighbours: Vec<Vec<usize>>,
    /// For each customer, the place of each other among its neighbours, or [`FORGOTTEN`].
    pub places: Vec<Vec<u8>>,
    /// With any, the routes are only those of plans that serve all customers.
    pub pairs: Pairs,
}

impl Graph {
    /// `tours` is the number in the best plan.
    pub(super) fn new(network: &Network, tours: usize, watch: &Watch) -> Option<Self> {
        let (model, customers) = (network.model, network.visits.len());
        let mut fleets = vec![network.fleet.clone()];
        if model.classes.len() <= MAX_FLEETS {
            let classes = model.classes.chunks(1);
            fleets = classes.map(|class| Fleet::new(model, class, watch)).collect::<Option<_>>()?;
        }
        let mut visits = network.visits.clone();
        let total: i64 = visits.iter().map(|visit| visit.weight).sum();
        let is_roomy = fleets.iter().all(|fleet| fleet.capacity >= total);
        for visit in visits.iter_mut().filter(|_| is_roomy) {
            visit.weight = 1;
        }
        for fleet in &mut fleets {
            fleet.capacity = if is_roomy { customers as i64 } else { fleet.capacity.min(total) };
            fleet.vehicles = fleet.vehicles.min(customers);
        }

        let dawn = visits.iter().map(|visit| visit.open).min()?;
        let closes = visits.iter().map(|visit| visit.close).filter(|&close| close < UNLIMITED / 2);
        let day = closes.max().map_or(0, |close| (close - dawn).max(0));
        let narrow = visits.iter().filter(|visit| visit.close - visit.open < day * 2 / 3).count();
        let is_load_tight = !is_roomy && 5 * network.vehicles_for(total) >= 4 * tours;
        let is_load_first = day == 0 || (is_load_tight && 2 * narrow < customers);
        let mut graph = Self {
            fleets,
            fewest_vehicles: network.fewest_vehicles(),
            limits: if is_load_first { Limits::Load } else { Limits::Time },
            visits,
            dawn,
            day,
            arcs: (0..customers).map(|from| arcs_from(network, from)).collect(),
            neighbours: vec![Vec::new(); customers],
            places: vec![vec![FORGOTTEN; customers]; customers],
            pairs: Pairs::new(customers),
        };
        for i in 0..customers {
            let near = graph.arcs[i].iter().take(NEAR_ARCS);
            let cycles = near.map(|arc| (arc.cost / SCALE + network.arc(arc.to, i), arc.to));
            let mut cycles: Vec<_> = cycles.filter(|cycle| cycle.0 < MISSING).collect();
            cycles.sort_unstable();
            graph.remember(i, i);
            for &(_, other) in cycles.iter().take(FIRST_NEIGHBOURS) {
                graph.remember(i, other);
            }
        }
        Some(graph)
    }

    pub(super) fn fleet_of(&self, class: usize) -> usize {
        if self.fleets.len() == 1 { 0 } else { class }
    }

    /// Makes `other` a neighbour of `customer`, if there is room. Tells whether that is new.
    fn remember(&mut self, customer: usize, other: usize) -> bool {
        let (place, neighbours) =
            (&mut self.places[customer][other], &mut self.neighbours[customer]);
        let is_new = *place == FORGOTTEN && neighbours.len() < usize::from(FORGOTTEN);
        if is_new {
            *place = neighbours.len() as u8;
            neighbours.push(other);
        }
        is_new
    }

    /// Whether no route can be at `customer` with an earlier clock.
    #[inline]
    pub(super) fn is_earliest(&self, customer: usize, clock: i64) -> bool {
        self.limits != Limits::Load && clock == self.visits[customer].open
    }

    /// Whether a route with this `memory` at `from` must not go to `to`.
    #[inline]
    pub(super) fn remembers(&self, from: usize, memory: u32, to: usize) -> bool {
        memory >> self.places[from][to] & 1 == 1
    }

    /// The memory at `to` of a route that had `memory` at `from`.
    #[inline]
    pub(super) fn recall(&self, from: usize, memory: u32, to: usize) -> u32 {
        let (mut left, mut kept) = (memory, 1);
        while left != 0 {
            kept |= 1 << self.places[to][self.neighbours[from][left.trailing_zeros() as usize]];
            left &= left - 1;
        }
        kept & !(1 << FORGOTTEN)
    }

    pub(super) fn allows_cycles_of(&self, customers: &[usize]) -> bool {
        let step = |memory, pair: &[usize]| {
            (!self.remembers(pair[0], memory, pair[1]))
                .then(|| self.recall(pair[0], memory, pair[1]))
        };
        customers.windows(2).try_fold(1, step).is_some()
    }

    /// Forbids the cycles of up to `longest` arcs in a route. Tells whether any was allowed.
    pub(super) fn forbid_cycles(&mut self, customers: &[usize], longest: usize) -> bool {
        let mut has_changed = false;
        for (at, &customer) in customers.iter().enumerate() {
            let rest = &customers[at + 1..];
            let length = rest.iter().take(longest).position(|&other| other == customer);
            for &between in &rest[..length.unwrap_or(0)] {
                has_changed |= self.remember(between, customer);
            }
        }
        has_changed
    }

    pub(super) fn cost(&self, network: &Network, walk: &Walk) -> i64 {
        let (fleet, customers) = (&self.fleets[walk.fleet], &walk.customers);
        let between = customers.windows(2).map(|pair| network.model.travel(pair[0], pair[1]));
        fleet.first[customers[0]]
            + between.sum::<i64>()
            + fleet.last[customers[customers.len() - 1]]
    }

    /// Whether a walk keeps both limits.
    pub(super) fn fits(&self, network: &Network, walk: &Walk) -> bool {
        let (fleet, customers) = (&self.fleets[walk.fleet], &walk.customers);
        let (mut here, mut time) = (customers[0], fleet.arrival[customers[0]]);
        for &next in &customers[1..] {
            let visit = &network.visits[here];
            time = time.max(visit.open) + visit.service + network.model.travel(here, next);
            if time > network.visits[next].close {
                return false;
            }
            here = next;
        }
        let load: i64 = customers.iter().map(|&i| self.visits[i].weight).sum();
        time <= fleet.deadline[here] && load <= fleet.capacity
    }
}

fn arcs_from(network: &Network, from: usize) -> Vec<Arc> {
    let (visits, tail) = (&network.visits, &network.visits[from]);
    let legs =
        (0..visits.len()).map(|to| (to, network.arc(from, to))).filter(|leg| leg.1 < MISSING);
    let arc = |(to, travel): (usize, i64)| Arc {
        to,
        cost: travel * SCALE,
        latest: visits[to].close - travel - tail.service,
    };
    let mut arcs: Vec<Arc> = legs.map(arc).collect();
    if arcs.len() > NEAR_ARCS {
        let wait = |arc: &Arc| (visits[arc.to].open - tail.close - tail.service).max(0);
        arcs.select_nth_unstable_by_key(NEAR_ARCS, |arc| arc.cost / SCALE + wait(arc) / 5);
    }
    arcs
}
