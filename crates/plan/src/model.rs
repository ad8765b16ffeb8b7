//! The problem as the search and the provers see it.
//!
//! Nodes `0..customers` are the stops to serve. After them come a start and an end for each class
//! of vehicles, which hold its shift as their windows. A route is feasible if, from its start to its
//! end, no travel time is [`MISSING`], each service starts by `close`, each customer follows its
//! predecessors, and the load never passes the capacity.

use std::collections::HashMap;

use tercet_route::shared::Ways;

use crate::Rules;
use crate::travel::{MISSING, Travel};

/// The close of a window that has none, and the capacity of a vehicle that has none. No time or load
/// reaches it, but a time with a [`MISSING`] leg passes it.
pub(crate) const UNLIMITED: i64 = MISSING / 2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub open: i64,
    pub close: i64,
    pub service: i64,
    /// What is delivered here. It is on board from the pickup, or from the start, to here.
    pub demand: i64,
    pub pickup: Option<usize>,
}

/// Vehicles that are alike.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    pub start: usize,
    pub end: usize,
    pub capacity: i64,
    /// Their indexes in the rules.
    pub vehicles: Vec<usize>,
}

pub(crate) struct Model<'a> {
    pub customers: usize,
    pub nodes: Vec<Node>,
    pub classes: Vec<Class>,
    /// For each customer, those that the same vehicle must serve first, its pickup among them.
    pub predecessors: Vec<Vec<usize>>,
    /// For each customer, those that have it as a predecessor.
    pub successors: Vec<Vec<usize>>,
    /// The stop of each customer.
    pub stops: Vec<usize>,
    /// The stops where each class starts and ends.
    pub depots: Vec<(usize, Option<usize>)>,
    pub ways: &'a Ways<'a>,
    travel: Travel<'a>,
}

impl<'a> Model<'a> {
    /// The model of serving `stops`, which must hold the predecessors of each.
    pub(crate) fn new(ways: &'a Ways<'a>, rules: &Rules, stops: Vec<usize>) -> Self {
        let mut customer_of = vec![usize::MAX; rules.stops().len()];
        for (customer, &stop) in stops.iter().enumerate() {
            customer_of[stop] = customer;
        }
        let limit =
            |limit: Option<u64>| limit.map_or(UNLIMITED, |l| l.min(UNLIMITED as u64) as i64);
        let (mut nodes, mut predecessors) = (Vec::new(), Vec::new());
        let mut successors = vec![Vec::new(); stops.len()];
        for (customer, stop) in stops.iter().map(|&stop| &rules.stops()[stop]).enumerate() {
            nodes.push(Node {
                open: stop.open as i64,
                close: limit(stop.close),
                service: stop.service as i64,
                demand: stop.demand as i64,
                pickup: stop.pickup.map(|pickup| customer_of[pickup]),
            });
            let mut before: Vec<usize> = stop.predecessors().map(|s| customer_of[s]).collect();
            before.sort_unstable();
            before.dedup();
            for &other in &before {
                successors[other].push(customer);
            }
            predecessors.push(before);
        }

        let mut places: Vec<Option<usize>> = stops.iter().copied().map(Some).collect();
        let (mut classes, mut class_of) = (Vec::new(), HashMap::new());
        for (index, vehicle) in rules.vehicles().iter().enumerate() {
            let class = *class_of.entry(vehicle).or_insert_with(|| {
                let (start, capacity) = (nodes.len(), limit(vehicle.capacity));
                let (open, close) =
                    (rules.earliest_departure(index) as i64, limit(rules.latest_end(index)));
                nodes.push(Node { open, close: UNLIMITED, service: 0, demand: 0, pickup: None });
                nodes.push(Node { open: 0, close, service: 0, demand: 0, pickup: None });
                places.extend([Some(vehicle.start), vehicle.end]);
                classes.push(Class { start, end: start + 1, capacity, vehicles: Vec::new() });
                classes.len() - 1
            });
            classes[class].vehicles.push(index);
        }
        let ends = |class: &Class| &rules.vehicles()[class.vehicles[0]];
        let depots = classes.iter().map(ends).map(|vehicle| (vehicle.start, vehicle.end)).collect();
        let (customers, travel) = (stops.len(), Travel::new(ways, places));
        Self { customers, nodes, classes, predecessors, successors, stops, depots, ways, travel }
    }

    /// The travel time between two nodes, which is also the cost, or [`MISSING`]. It may be
    /// asymmetric, and need not keep the triangle inequality.
    #[inline(always)]
    pub(crate) fn travel(&self, from: usize, to: usize) -> i64 {
        self.travel.get(from, to)
    }

    /// Whether `node` is the end of a class.
    pub(crate) fn is_end(&self, node: usize) -> bool {
        node >= self.customers && (node - self.customers) % 2 == 1
    }

    /// The customers that precedence connects with `customer`, itself included, or none if they have
    /// been met. They are then marked as met.
    pub(crate) fn unmet_group(&self, customer: usize, is_met: &mut [bool]) -> Vec<usize> {
        if std::mem::replace(&mut is_met[customer], true) {
            return Vec::new();
        }
        let (mut members, mut done) = (vec![customer], 0);
        while let Some(&member) = members.get(done) {
            done += 1;
            for &other in self.predecessors[member].iter().chain(&self.successors[member]) {
                if !std::mem::replace(&mut is_met[other], true) {
                    members.push(other);
                }
            }
        }
        members
    }

    pub(crate) fn vehicles(&self) -> usize {
        self.classes.iter().map(|class| class.vehicles.len()).sum()
    }

    /// The cost of a vehicle of `class` that serves `customers` in order, if that is feasible.
    /// A vehicle that serves none stays put, at no cost. Takes O(n log n).
    pub(crate) fn evaluate(&self, class: usize, customers: &[usize]) -> Option<i64> {
        if customers.is_empty() {
            return Some(0);
        }
        let class = &self.classes[class];
        let mut positions: Vec<(usize, usize)> = customers.iter().copied().zip(1..).collect();
        positions.sort_unstable();
        let position = |customer| {
            positions.binary_search_by_key(&customer, |p| p.0).ok().map(|at| positions[at].1)
        };
        // What the load gains at each position, the start being 0.
        let mut gains = vec![0; customers.len() + 1];
        for (&customer, at) in customers.iter().zip(1..) {
            for &other in &self.predecessors[customer] {
                position(other).filter(|&earlier| earlier < at)?;
            }
            let node = &self.nodes[customer];
            gains[node.pickup.map_or(Some(0), position)?] += node.demand;
            gains[at] -= node.demand;
        }
        let (mut here, mut time) = (class.start, self.nodes[class.start].open);
        let (mut load, mut cost) = (0, 0);
        for (&next, gain) in customers.iter().chain([&class.end]).zip(gains) {
            let (travel, node) = (self.travel(here, next), &self.nodes[next]);
            load += gain;
            time = (time + travel).max(node.open);
            if time > node.close || load > class.capacity {
                return None;
            }
            (here, time, cost) = (next, time + node.service, cost + travel);
        }
        Some(cost)
    }
}
