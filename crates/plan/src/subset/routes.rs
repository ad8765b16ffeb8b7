//! The best route of one class of vehicles through each set of customers.

use tercet_route::shared::ones_of_word;

use super::budget::Budget;
use crate::model::{Class, Model, UNLIMITED};
use crate::prover::Turn;
use crate::travel::MISSING;

/// The most labels, which then take 800 MB.
const MAX_LABELS: usize = 20_000_000;

/// A way from the start through a set of customers. Sets are bits.
#[derive(Clone, Copy)]
struct Label {
    cost: i64,
    /// When it leaves `last`.
    time: i64,
    /// The largest load so far, if no more is delivered from the start.
    peak: i64,
    /// The deliveries that it has picked up and not yet made.
    owed: u32,
    parent: u32,
    last: u32,
}

pub(super) struct Routes {
    /// For each set, or [`MISSING`].
    pub costs: Vec<i64>,
    /// For each set its order, as five bits for each customer, the first one lowest.
    orders: Vec<u128>,
}

impl Label {
    fn dominates(&self, other: &Self) -> bool {
        self.owed == other.owed
            && self.cost <= other.cost
            && self.time <= other.time
            && self.peak <= other.peak
    }
}

impl Routes {
    pub(super) fn new(model: &Model, class: &Class, budget: &mut Budget) -> Result<Self, Turn> {
        let sets = 1_usize << model.customers;
        let rules = Extender::new(model, class);
        let mut routes = Self { costs: vec![MISSING; sets], orders: vec![0; sets] };
        routes.costs[0] = 0;
        let time = model.nodes[class.start].open;
        let mut labels =
            vec![Label { cost: 0, time, peak: 0, owed: 0, parent: 0, last: class.start as u32 }];
        // The labels of a set are `labels[starts[set]..starts[set + 1]]`.
        let (mut starts, mut front) = (vec![0, 1], Vec::new());
        for set in 1..sets {
            for last in members(set) {
                let rest = set ^ 1 << last;
                let parents = starts[rest]..starts[rest + 1];
                budget.spend(4 + 8 * parents.len() as u64)?;
                if rules.predecessors[last] & !rest == 0 {
                    for parent in parents {
                        rules.extend(&labels[parent], parent, last, &mut front);
                    }
                    labels.append(&mut front);
                }
            }
            if labels.len() > MAX_LABELS {
                return Err(Turn::Spent);
            }
            starts.push(labels.len());
            let finished = labels[starts[set]..]
                .iter()
                .filter_map(|label| Some((rules.finish(label)?, label)));
            if let Some((cost, mut label)) = finished.min_by_key(|&(cost, _)| cost) {
                routes.costs[set] = cost;
                for _ in members(set) {
                    routes.orders[set] = routes.orders[set] << 5 | u128::from(label.last);
                    label = &labels[label.parent as usize];
                }
            }
        }
        Ok(routes)
    }

    pub(super) fn order(&self, set: usize) -> Vec<usize> {
        (0..set.count_ones()).map(|at| (self.orders[set] >> (5 * at)) as usize % 32).collect()
    }
}

struct Extender<'a> {
    model: &'a Model<'a>,
    class: &'a Class,
    predecessors: Vec<usize>,
    /// For each customer, those whose demand is picked up there.
    deliveries: Vec<usize>,
    /// Without a close or a capacity, time or load must not keep two labels apart.
    is_timed: bool,
    is_limited: bool,
}

impl<'a> Extender<'a> {
    fn new(model: &'a Model, class: &'a Class) -> Self {
        let customers = &model.nodes[..model.customers];
        let mut deliveries = vec![0; model.customers];
        for (customer, node) in customers.iter().enumerate() {
            if let Some(pickup) = node.pickup {
                deliveries[pickup] |= 1 << customer;
            }
        }
        Self {
            predecessors: model
                .predecessors
                .iter()
                .map(|list| list.iter().map(|other| 1 << other).sum())
                .collect(),
            is_timed: customers
                .iter()
                .chain([&model.nodes[class.end]])
                .any(|node| node.close < UNLIMITED),
            is_limited: customers.iter().map(|node| node.demand).sum::<i64>() > class.capacity,
            model,
            class,
            deliveries,
        }
    }

    /// Adds to the `front` the labels that go on to `next`: one for each choice of what to pick up there.
    #[inline]
    fn extend(&self, label: &Label, parent: usize, next: usize, front: &mut Vec<Label>) {
        let (node, travel) =
            (&self.model.nodes[next], self.model.travel(label.last as usize, next));
        let start = (label.time + travel).max(node.open);
        if start > node.close {
            return;
        }
        let time = if self.is_timed { start + node.service } else { 0 };
        let mut new = Label {
            cost: label.cost + travel,
            time,
            parent: parent as u32,
            last: next as u32,
            ..*label
        };
        if !self.is_limited {
            return keep(new, front);
        } else if node.pickup.is_none() {
            // It has been on board all along.
            new.peak += node.demand;
        } else if label.owed >> next & 1 == 0 {
            return;
        }
        let mut taken = self.deliveries[next];
        loop {
            let owed = label.owed as usize & !(1 << next) | taken;
            let peak =
                new.peak.max(members(owed).map(|customer| self.model.nodes[customer].demand).sum());
            if peak <= self.class.capacity {
                keep(Label { peak, owed: owed as u32, ..new }, front);
            }
            if taken == 0 {
                return;
            }
            taken = (taken - 1) & self.deliveries[next];
        }
    }

    /// The cost of the route that ends after `label`.
    fn finish(&self, label: &Label) -> Option<i64> {
        let travel = self.model.travel(label.last as usize, self.class.end);
        (label.owed == 0 && label.time + travel <= self.model.nodes[self.class.end].close)
            .then_some(label.cost + travel)
    }
}

#[inline]
fn keep(label: Label, front: &mut Vec<Label>) {
    if !front.iter().any(|other| other.dominates(&label)) {
        front.retain(|other| !label.dominates(other));
        front.push(label);
    }
}

fn members(set: usize) -> impl Iterator<Item = usize> {
    ones_of_word(set as u64)
}
