//! The labels that pricing has settled, and the routes that they stand for.

use super::graph::{Graph, Limits, Walk};
use super::network::SCALE;
use super::pairs::Open;
use crate::travel::MISSING;

/// A route so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    pub clock: i64,
    /// Scaled, less the duals of its customers.
    pub cost: i64,
    /// Before this customer.
    pub load: i64,
    /// 0 until it is worked out, as most labels are beaten before that.
    pub memory: u32,
    /// Its place among the settled labels. The first of a route has none there.
    pub parent: u32,
    pub customer: u16,
    pub length: u16,
    /// After this customer.
    pub open: Open,
}

impl Label {
    #[inline]
    pub(super) fn state(&self, graph: &Graph) -> usize {
        graph.pairs.state(self.open, self.customer.into())
    }
}

/// A whole route.
#[derive(Clone, Copy)]
pub(super) struct End {
    /// Scaled, less the duals of its customers.
    pub cost: i64,
    pub load: i64,
    label: usize,
}

/// A settled label. Every start of a tour has one that is no worse, and remembers only customers on it.
pub(super) struct Head {
    pub clock: i64,
    pub cost: i64,
    /// The least cost of this head and the earlier ones at its customer.
    pub least_cost: i64,
    /// Before its customer.
    pub load: i64,
    /// A bit for each customer.
    pub memory: u128,
}

pub(super) struct Labels {
    pub fleet: usize,
    /// In the order of their clocks.
    pub settled: Vec<Label>,
    /// False if a route may have been missed.
    pub is_exact: bool,
}

impl Labels {
    /// The routes found.
    pub(super) fn ends(&self, graph: &Graph) -> impl Iterator<Item = End> {
        let fleet = &graph.fleets[self.fleet];
        self.settled.iter().enumerate().filter_map(move |(index, label)| {
            let i = usize::from(label.customer);
            let is_on_time = graph.limits == Limits::Load || label.clock <= fleet.deadline[i];
            (fleet.last[i] < MISSING && is_on_time && label.open == 0).then(|| End {
                cost: label.cost + fleet.last[i] * SCALE,
                load: label.load + graph.visits[i].weight,
                label: index,
            })
        })
    }

    /// The cheapest route that ends after each customer, the cheapest of these first.
    pub(super) fn cheapest_ends(&self, graph: &Graph) -> Vec<End> {
        let mut cheapest: Vec<Option<End>> = vec![None; graph.visits.len()];
        for end in self.ends(graph) {
            let own = &mut cheapest[usize::from(self.settled[end.label].customer)];
            *own = own.filter(|own| own.cost <= end.cost).or(Some(end));
        }
        let mut ends: Vec<End> = cheapest.into_iter().flatten().collect();
        ends.sort_by_key(|end| end.cost);
        ends
    }

    /// For each of at most 128 customers, in the order of their clocks.
    pub(super) fn heads(&self, graph: &Graph) -> Vec<Vec<Head>> {
        let mut heads: Vec<Vec<Head>> = graph.visits.iter().map(|_| Vec::new()).collect();
        for &Label { clock, cost, load, memory, customer, .. } in &self.settled {
            let (own, neighbours) =
                (&mut heads[usize::from(customer)], &graph.neighbours[usize::from(customer)]);
            let remembered = neighbours.iter().enumerate().filter(|(at, _)| memory >> at & 1 == 1);
            let memory = remembered.map(|(_, other)| 1 << other).sum();
            let least_cost = own.last().map_or(cost, |last| last.least_cost.min(cost));
            own.push(Head { clock, cost, least_cost, load, memory });
        }
        heads
    }

    pub(super) fn walk(&self, end: &End) -> Walk {
        let label = |index: u32| self.settled.get(index as usize);
        let labels = std::iter::successors(label(end.label as u32), |own| label(own.parent));
        let mut customers: Vec<usize> = labels.map(|own| own.customer.into()).collect();
        customers.reverse();
        Walk { fleet: self.fleet, customers }
    }
}
