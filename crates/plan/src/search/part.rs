//! Some customers and the vehicles for them, as a small problem of its own.
//!
//! Its nodes are numbered anew, customers first, so that its tables stay in the cache.

use super::legs::Legs;
use super::links::Links;
use crate::model::{Model, Node, UNLIMITED};

/// The neighbours that are kept for each customer.
const NEIGHBOURS: usize = 64;

/// What a route must keep to: that of a vehicle, or a stretch of a long one between fixed nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub start: usize,
    pub end: usize,
    /// When it can leave the start.
    pub open: i64,
    /// When it must be at the end.
    pub close: i64,
    pub capacity: i64,
    /// The vehicle's class. A stretch has none, and is driven even when it serves nobody.
    pub class: Option<usize>,
}

pub(super) struct Part<'a> {
    pub customers: Vec<Node>,
    /// One for each route. Equal ones stand together.
    pub frames: Vec<Frame>,
    pub legs: Legs<'a>,
    /// The part's number for each of its nodes, by the model's.
    pub local: Vec<usize>,
    pub links: Option<Links>,
    /// Whether anything closes. If not, times are not kept.
    pub is_timed: bool,
    /// Whether a load can grow on the way. If not, only the load at the start is kept.
    pub has_pickups: bool,
    /// Whether no detour was found that saves much, so that insertions can be taken to add cost.
    pub is_metric: bool,
    /// At least 1.
    pub largest_demand: i64,
    /// As many for each customer, the nearest first.
    neighbours: Vec<u16>,
}

impl Frame {
    pub(super) fn of_class(model: &Model, class: usize) -> Self {
        let own = &model.classes[class];
        let (open, close) = (model.nodes[own.start].open, model.nodes[own.end].close);
        Self {
            start: own.start,
            end: own.end,
            open,
            close,
            capacity: own.capacity,
            class: Some(class),
        }
    }
}

impl<'a> Part<'a> {
    /// `customers` and `frames` name the model's nodes. The customers must be whole groups, and if
    /// they are many, in the order of the [curve](super::curve).
    pub(super) fn new(model: &'a Model<'a>, customers: &[usize], mut frames: Vec<Frame>) -> Self {
        let (mut origins, mut local) = (Vec::new(), vec![usize::MAX; model.nodes.len()]);
        let ends = frames.iter().flat_map(|frame| [frame.start, frame.end]);
        for node in customers.iter().copied().chain(ends) {
            if local[node] == usize::MAX {
                local[node] = origins.len();
                origins.push(node);
            }
        }
        for frame in &mut frames {
            (frame.start, frame.end) = (local[frame.start], local[frame.end]);
        }
        let is_linked = customers.iter().any(|&customer| !model.predecessors[customer].is_empty());
        let links = is_linked.then(|| Links::new(model, customers, &local));
        let nodes = customers.iter().map(|&customer| model.nodes[customer]);
        let customers: Vec<Node> = nodes
            .map(|node| Node { pickup: node.pickup.map(|pickup| local[pickup]), ..node })
            .collect();
        let closes = customers.iter().map(|node| node.close).chain(frames.iter().map(|f| f.close));
        let mut part = Self {
            is_timed: closes.min() < Some(UNLIMITED),
            has_pickups: customers.iter().any(|node| node.pickup.is_some()),
            is_metric: false,
            largest_demand: customers.iter().fold(1, |largest, node| node.demand.max(largest)),
            legs: Legs::new(model, origins),
            neighbours: Vec::new(),
            customers,
            frames,
            links,
            local,
        };
        part.find_neighbours();
        part.is_metric = !part.legs.has_gaps && part.looks_metric();
        part
    }

    pub(super) fn neighbours(&self, customer: usize) -> &[u16] {
        let count = NEIGHBOURS.min(self.customers.len() - 1);
        &self.neighbours[customer * count..][..count]
    }

    /// The travel from the start of the first route, which orders insertions.
    pub(super) fn remoteness(&self, customer: usize) -> i64 {
        self.legs.get(self.frames[0].start, customer)
    }

    /// Without a table, only those near on the curve are looked at.
    fn find_neighbours(&mut self) {
        let customers = self.customers.len();
        let count = NEIGHBOURS.min(customers.saturating_sub(1));
        let span = if self.legs.has_table() { customers } else { count + 1 };
        let mut others = Vec::with_capacity(span);
        for customer in 0..customers {
            let first = customer.saturating_sub(span / 2).min(customers - span);
            let (from, to) = (self.legs.from(customer), self.legs.to(customer));
            others.clear();
            for other in (first..first + span).filter(|&other| other != customer) {
                let there = self.proximity(customer, other, from.get(other));
                let back = self.proximity(other, customer, to.get(other));
                // One key sorts quicker than a pair. Ties go round, or all would pick the same few.
                let turn = other.wrapping_sub(customer) as u16;
                others.push(there.min(back).min(i64::MAX >> 16) << 16 | i64::from(turn));
            }
            if count < others.len() {
                others.select_nth_unstable(count);
            }
            others[..count].sort_unstable();
            let neighbour = |&key: &i64| (key as u16).wrapping_add(customer as u16);
            self.neighbours.extend(others[..count].iter().map(neighbour));
        }
    }

    /// The travel, with some of the waiting or lateness that it brings at least (Vidal et al. 2013).
    fn proximity(&self, from: usize, to: usize, travel: i64) -> i64 {
        if !self.is_timed {
            return travel;
        }
        let (from, to) = (&self.customers[from], &self.customers[to]);
        let wait = to.open - (from.close + from.service + travel);
        let lateness = from.open + from.service + travel - to.close;
        travel + wait.max(0) / 10 + lateness.max(0)
    }

    fn looks_metric(&self) -> bool {
        let customers = self.customers.len();
        let mut shortcuts = 0;
        for from in 0..customers {
            let to = (from + customers / 2) % customers;
            let detour =
                |&via: &u16| self.legs.get(from, via.into()) + self.legs.get(via.into(), to);
            let is_shortcut = |via| detour(via) + 1 < self.legs.get(from, to) / 4 * 3;
            shortcuts += usize::from(self.neighbours(from).iter().take(4).any(is_shortcut));
        }
        shortcuts <= customers / 20
    }
}
