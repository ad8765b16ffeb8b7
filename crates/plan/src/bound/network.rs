//! The arcs that a feasible tour can take, as far as their two ends alone tell.

use tercet_runtime::watch::Watch;

use crate::model::{Class, Model};
use crate::travel::MISSING;

/// Multipliers are rounded to this many parts of a unit of cost, and all that follows is exact.
pub(super) const SCALE: i64 = 256;

/// A rounded distance is within this of the true one, and so is the difference of two.
pub(super) const ROUNDING: i64 = 1;

const LANDMARKS: usize = 4;

/// Rounds a multiplier. Any value gives a true bound; the limit is about the dearest scaled arc.
pub(super) fn scaled(multiplier: f64) -> i64 {
    ((multiplier * SCALE as f64).round() as i64).clamp(-(1 << 51), 1 << 51)
}

/// The least whole cost that is not below a scaled bound.
pub(super) fn unscaled(bound: i128) -> i64 {
    (bound.max(0) as u128).div_ceil(SCALE as u128).min(MISSING as u128) as i64
}

/// Whether to stop before this row of a scan. A small scan is always finished.
pub(super) fn must_stop(watch: &Watch, row: usize, width: usize) -> bool {
    row * width > 1_000_000 && watch.must_stop()
}

/// Vehicles that can each do whatever one of some classes can. The lists are by customer.
#[derive(Clone)]
pub(super) struct Fleet {
    pub vehicles: usize,
    pub capacity: i64,
    /// The cost of the leg from the start, or [`MISSING`].
    pub first: Vec<i64>,
    /// The earliest arrival by that leg.
    pub arrival: Vec<i64>,
    /// The cost of the leg to the end, or [`MISSING`].
    pub last: Vec<i64>,
    /// The latest start of a service that this leg follows.
    pub deadline: Vec<i64>,
}

impl Fleet {
    pub(super) fn new(model: &Model, classes: &[Class], watch: &Watch) -> Option<Self> {
        let none = vec![MISSING; model.customers];
        let (first, arrival, last) = (none.clone(), none.clone(), none);
        let deadline = vec![-1; model.customers];
        let mut fleet = Self { vehicles: 0, capacity: 0, first, arrival, last, deadline };
        for (row, class) in classes.iter().enumerate() {
            if must_stop(watch, row, model.customers) {
                return None;
            }
            fleet.vehicles += class.vehicles.len();
            fleet.capacity = fleet.capacity.max(class.capacity);
            let (leaves, ends) = (model.nodes[class.start].open, model.nodes[class.end].close);
            for (i, node) in model.nodes[..model.customers].iter().enumerate() {
                let (first, last) = (model.travel(class.start, i), model.travel(i, class.end));
                let (fits, deadline) = (node.demand <= class.capacity, ends - last - node.service);
                if fits && leaves + first <= node.close && model.predecessors[i].is_empty() {
                    fleet.first[i] = fleet.first[i].min(first);
                    fleet.arrival[i] = fleet.arrival[i].min(leaves + first);
                }
                if fits && node.open.max(leaves) <= deadline {
                    fleet.last[i] = fleet.last[i].min(last);
                    fleet.deadline[i] = fleet.deadline[i].max(deadline);
                }
            }
        }
        Some(fleet)
    }
}

/// What holds of a customer on any tour.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub open: i64,
    pub close: i64,
    pub service: i64,
    /// What it adds to the load that leaves the start.
    pub weight: i64,
}

pub(super) struct Network<'a> {
    pub model: &'a Model<'a>,
    pub visits: Vec<Visit>,
    /// All classes as one.
    pub fleet: Fleet,
    pub are_distances: bool,
    /// If the ways are distances, those from a few customers at the rim to each. Else 0.
    bearings: Vec<[i64; LANDMARKS]>,
}

impl<'a> Network<'a> {
    pub(super) fn new(model: &'a Model, watch: &Watch) -> Option<Self> {
        let dawn = model.classes.iter().map(|class| model.nodes[class.start].open).min()?;
        let dusk = model.classes.iter().map(|class| model.nodes[class.end].close).max()?;
        let visits = model.nodes[..model.customers].iter().map(|node| Visit {
            open: node.open.max(dawn),
            close: node.close.min(dusk - node.service),
            service: node.service,
            weight: if node.pickup.is_some() { 0 } else { node.demand },
        });
        let fleet = Fleet::new(model, &model.classes, watch)?;
        Some(Self {
            model,
            visits: visits.collect(),
            fleet,
            are_distances: model.ways.are_distances(),
            bearings: bearings(model),
        })
    }

    /// No arc between two customers costs less: points are at least as far apart as their distances
    /// from a third differ.
    #[inline]
    pub(super) fn floor(&self, a: usize, b: usize) -> i64 {
        let gaps = self.bearings[a].iter().zip(&self.bearings[b]).map(|(a, b)| (a - b).abs());
        gaps.fold(2 * ROUNDING, i64::max) - 2 * ROUNDING
    }

    /// The cost of going straight from one customer to another, or [`MISSING`] if no tour can.
    #[inline]
    pub(super) fn arc(&self, from: usize, to: usize) -> i64 {
        self.if_allowed(from, to, self.model.travel(from, to))
    }

    /// The arcs there and back.
    #[inline]
    pub(super) fn arcs(&self, a: usize, b: usize) -> [i64; 2] {
        let there = self.model.travel(a, b);
        let back = if self.are_distances { there } else { self.model.travel(b, a) };
        [self.if_allowed(a, b, there), self.if_allowed(b, a, back)]
    }

    #[inline]
    fn if_allowed(&self, from: usize, to: usize, travel: i64) -> i64 {
        let (tail, head) = (&self.visits[from], &self.visits[to]);
        let is_allowed = (from != to)
            & (tail.open + tail.service + travel <= head.close)
            & (tail.weight + head.weight <= self.fleet.capacity)
            & self.model.predecessors[from].binary_search(&to).is_err();
        if is_allowed { travel } else { MISSING }
    }

    /// The fewest vehicles that carry `weight`, if any customer is served.
    pub(super) fn vehicles_for(&self, weight: i64) -> usize {
        (weight as u64).div_ceil(self.fleet.capacity.max(1) as u64).max(1) as usize
    }

    /// For each number of customers, the fewest vehicles that serve so many.
    pub(super) fn fewest_vehicles(&self) -> Vec<usize> {
        let loads = least_sums(self.visits.iter().map(|visit| visit.weight));
        let needed = loads.iter().skip(1).map(|&load| self.vehicles_for(load));
        [0].into_iter().chain(needed).collect()
    }

    /// For each customer, the `count` cheapest others that it has an arc to or from, the cheapest
    /// first, with the cost of that arc.
    pub(super) fn neighbours(&self, count: usize, watch: &Watch) -> Option<Vec<Vec<(i64, usize)>>> {
        // In the order of their distance from a landmark, a scan to either side ends soon.
        let customers = self.visits.len();
        let mut order: Vec<(i64, usize)> =
            self.bearings.iter().map(|own| own[0]).zip(0..).collect();
        order.sort_unstable();
        let mut lists = vec![Vec::new(); customers];
        for (rank, &(own_key, i)) in order.iter().enumerate() {
            if must_stop(watch, rank, customers) {
                return None;
            }
            let (list, mut worst): (&mut Vec<(i64, usize)>, _) = (&mut lists[i], MISSING);
            for step in 1..customers {
                let sides = [order.get(rank + step), order.get(rank.wrapping_sub(step))];
                let mut is_over = true;
                for &(other_key, j) in sides.into_iter().flatten() {
                    if ((other_key - own_key).abs() - 2 * ROUNDING).max(0) >= worst {
                        continue;
                    }
                    is_over = false;
                    if self.floor(i, j) >= worst {
                        continue;
                    }
                    let [there, back] = self.arcs(i, j);
                    let cost = there.min(back);
                    if cost < worst {
                        list.insert(list.partition_point(|other| other.0 <= cost), (cost, j));
                        list.truncate(count);
                        worst = list.get(count - 1).map_or(MISSING, |last| last.0);
                    }
                }
                if is_over {
                    break;
                }
            }
        }
        Some(lists)
    }
}

/// Each landmark is the customer furthest from those before it.
fn bearings(model: &Model) -> Vec<[i64; LANDMARKS]> {
    let mut bearings = vec![[0; LANDMARKS]; model.customers];
    let mut nearest: Vec<i64> = (0..model.customers).map(|i| model.travel(0, i)).collect();
    for side in (0..LANDMARKS).filter(|_| model.ways.are_distances()) {
        let landmark = (0..model.customers).max_by_key(|&i| nearest[i]).unwrap_or(0);
        for (i, own) in bearings.iter_mut().enumerate() {
            own[side] = model.travel(landmark, i);
            nearest[i] = nearest[i].min(own[side]);
        }
    }
    bearings
}

/// For each number from none to all of the `values`, the least sum of so many, up to [`MISSING`].
pub(super) fn least_sums(values: impl IntoIterator<Item = i64>) -> Vec<i64> {
    let mut values: Vec<i64> = values.into_iter().collect();
    values.sort_unstable();
    let mut sums = vec![0_i64];
    for value in values {
        sums.push(sums[sums.len() - 1].saturating_add(value).min(MISSING));
    }
    sums
}
