//! Every tour that a plan below some cost can hold, under all the rules.
//!
//! Tours grow backwards from their end. The labels of exact pricing bound what the rest can cost.

use std::collections::HashMap;

use super::graph::{Graph, Limits};
use super::labels::Head;
use super::network::{Network, SCALE};
use super::priced::Priced;

/// A set of customers.
pub(super) type Set = u128;

fn set_of(customers: &[usize]) -> Set {
    customers.iter().fold(0, |set, &customer| set | 1 << customer)
}

pub(super) fn members(set: Set) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// The cheapest way for a class to serve a set.
#[derive(Clone)]
pub(super) struct Candidate {
    pub class: usize,
    pub set: Set,
    pub cost: i64,
    pub order: Box<[u8]>,
}

/// The end of a tour, from the node `first` on.
#[derive(Clone, Copy)]
struct Tail {
    first: usize,
    set: Set,
    /// The predecessors that are yet to be put in front.
    owed: Set,
    /// The latest start of the first service.
    latest: i64,
    /// The load on arrival.
    load: i64,
    /// In the graph's weights.
    weight: i64,
    cost: i64,
    /// The scaled duals of its customers.
    worth: i64,
    rest: usize,
    /// The tail kept before it with the same set and first node, or 0.
    rival: usize,
    is_beaten: bool,
}

/// The tours of one class.
pub(super) struct Enumeration {
    pub class: usize,
    fleet: usize,
    /// No tour that is wanted costs more beyond its duals.
    limit: i128,
    serves_all: bool,
    heads: Vec<Vec<Head>>,
    /// The short ones come first, so a tail has met all its rivals before it is extended.
    tails: Vec<Tail>,
    extended: usize,
    /// The last one kept for each set and first node, among those of the length being made.
    rivals: HashMap<(Set, usize), usize>,
    places: HashMap<Set, usize>,
    pub found: Vec<Candidate>,
}

impl Enumeration {
    /// For the plans that serve at least `served`, and cost less than `target`.
    pub(super) fn new(
        network: &Network,
        graph: &Graph,
        priced: &Priced,
        class: usize,
        served: usize,
        target: i64,
    ) -> Self {
        let (model, fleet) = (network.model, graph.fleet_of(class));
        let first = model.classes[class].end;
        let latest = model.nodes[first].close;
        let end = Tail {
            first,
            set: 0,
            owed: 0,
            latest,
            load: 0,
            weight: 0,
            cost: 0,
            worth: 0,
            rest: 0,
            rival: 0,
            is_beaten: false,
        };
        Self {
            class,
            fleet,
            limit: priced.most_excess(graph, fleet, served, target),
            serves_all: served == model.customers,
            heads: priced.labels[fleet].heads(graph),
            tails: vec![end],
            extended: 0,
            rivals: HashMap::new(),
            places: HashMap::new(),
            found: Vec::new(),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.tails.len()
    }

    /// Extends one tail. Returns the work, unless none is left.
    pub(super) fn advance(
        &mut self,
        network: &Network,
        graph: &Graph,
        duals: &[i64],
    ) -> Option<u64> {
        let (index, tail) = (self.extended, *self.tails.get(self.extended)?);
        self.extended += 1;
        if tail.is_beaten {
            return Some(20);
        }
        self.complete(network, index);
        let mut work = 200;
        for customer in (0..duals.len()).filter(|&customer| tail.set >> customer & 1 == 0) {
            let Some(longer) = self.lengthen(network, graph, index, customer, duals[customer])
            else {
                work += 10;
                continue;
            };
            work += 50;
            if self.has_head(graph, &longer, duals[customer], &mut work) {
                self.keep(longer);
                work += 400;
            }
        }
        Some(work)
    }

    /// The tail with `customer` in front, if that keeps the rules.
    fn lengthen(
        &self,
        network: &Network,
        graph: &Graph,
        rest: usize,
        customer: usize,
        dual: i64,
    ) -> Option<Tail> {
        let (model, tail, visit) = (network.model, &self.tails[rest], &graph.visits[customer]);
        let travel = model.travel(customer, tail.first);
        let latest = visit.close.min(tail.latest - travel - visit.service);
        let before = set_of(&model.predecessors[customer]);
        if latest < visit.open || before & tail.set != 0 {
            return None;
        }
        let mut load = tail.load + model.nodes[customer].demand;
        for &later in &model.successors[customer] {
            let (node, is_in_tail) = (&model.nodes[later], tail.set >> later & 1 == 1);
            if !is_in_tail && self.serves_all {
                return None;
            }
            load -= if is_in_tail && node.pickup == Some(customer) { node.demand } else { 0 };
        }
        let owed = (tail.owed | before) & !(1 << customer);
        let has_time =
            |other: usize| graph.visits[other].open + graph.visits[other].service <= latest;
        (load <= model.classes[self.class].capacity && members(owed).all(has_time)).then(|| Tail {
            first: customer,
            set: tail.set | 1 << customer,
            owed,
            latest,
            load,
            weight: tail.weight + visit.weight,
            cost: tail.cost + travel,
            worth: tail.worth + dual,
            rest,
            rival: 0,
            is_beaten: false,
        })
    }

    /// Whether some label can lead up to `tail` within the limit. Both count the first `dual`.
    fn has_head(&self, graph: &Graph, tail: &Tail, dual: i64, work: &mut u64) -> bool {
        let most_cost = self.limit - i128::from(tail.cost * SCALE - tail.worth + dual);
        let room = graph.fleets[self.fleet].capacity - tail.weight;
        let latest = match graph.limits {
            Limits::Load => room + graph.visits[tail.first].weight,
            _ => tail.latest,
        };
        let heads = &self.heads[tail.first];
        let in_time = heads[..heads.partition_point(|head| head.clock <= latest)].iter().rev();
        let hopeful = in_time.take_while(|head| i128::from(head.least_cost) <= most_cost);
        hopeful.inspect(|_| *work += 3).any(|head| {
            let fits = graph.limits != Limits::Both || head.load <= room;
            fits && i128::from(head.cost) <= most_cost && head.memory & tail.set == 1 << tail.first
        })
    }

    /// Adds a tail, unless a rival beats it.
    fn keep(&mut self, tail: Tail) {
        if self.tails.last().is_some_and(|last| last.set.count_ones() < tail.set.count_ones()) {
            self.rivals.clear();
        }
        let beats = |a: &Tail, b: &Tail| a.cost <= b.cost && a.latest >= b.latest;
        let newest = self.rivals.entry((tail.set, tail.first)).or_default();
        let mut index = *newest;
        while index != 0 {
            let rival = &mut self.tails[index];
            if beats(rival, &tail) {
                return;
            }
            (rival.is_beaten, index) = (rival.is_beaten || beats(&tail, rival), rival.rival);
        }
        let rival = std::mem::replace(newest, self.tails.len());
        self.tails.push(Tail { rival, ..tail });
    }

    /// Puts the start in front of a tail, if that makes a wanted tour.
    fn complete(&mut self, network: &Network, index: usize) {
        let (model, tail) = (network.model, &self.tails[index]);
        let start = model.classes[self.class].start;
        let travel = model.travel(start, tail.first);
        let (cost, is_late) = (tail.cost + travel, model.nodes[start].open + travel > tail.latest);
        if tail.set == 0
            || tail.owed != 0
            || is_late
            || i128::from(cost * SCALE - tail.worth) > self.limit
        {
            return;
        }
        let tails = std::iter::successors(Some(tail), |tail| Some(&self.tails[tail.rest]));
        let order = tails.take_while(|tail| tail.set != 0).map(|tail| tail.first as u8).collect();
        let candidate = Candidate { class: self.class, set: tail.set, cost, order };
        let place = *self.places.entry(tail.set).or_insert(self.found.len());
        match self.found.get_mut(place) {
            None => self.found.push(candidate),
            Some(known) if cost < known.cost => *known = candidate,
            Some(_) => {}
        }
    }
}
