//! The routes of one fleet that undercut the duals most, by setting labels in the order of their
//! clock, which is the time or else the load.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::fronts::{Fronts, Merit};
use super::graph::{Graph, Limits, NEAR_ARCS};
use super::labels::{Label, Labels};
use super::network::SCALE;
use super::pairs::Open;
use crate::travel::MISSING;

/// With more labels, about 200 MB, pricing gives up.
const MAX_LABELS: usize = 4_000_000;
const BUCKETS: i64 = 1024;
const NO_PARENT: u32 = u32::MAX;

/// The arcs from a customer that can beat a ceiling with a label that costs `floor` or more.
#[derive(Clone)]
struct Shortlist {
    floor: i64,
    arcs: Vec<Step>,
}

/// An arc from one state to another.
#[derive(Clone, Copy)]
struct Step {
    /// Scaled, less the dual of the head.
    cost: i64,
    /// The latest start of the service before it.
    latest: i64,
    state: u32,
    to: u16,
    open: Open,
}

pub(super) struct Pricing {
    pub labels: Labels,
    /// The labels to come, by spans of the clock. Only those of the present span are in order.
    buckets: Vec<Vec<Label>>,
    bucket_bits: u32,
    present: usize,
    queue: BinaryHeap<Reverse<Label>>,
    waiting: usize,
    fronts: Fronts,
    /// For each level of load and each state.
    shortlists: Vec<Vec<Shortlist>>,
    /// How far below its label a shortlist's floor is set.
    margin: i64,
    /// How many of the arcs from a customer are tried.
    breadth: usize,
    /// Whether labels are compared without their memories, and by their levels of load alone.
    is_coarse: bool,
}

impl Pricing {
    /// With a `tolerance` above 0 it is quicker, and may miss routes.
    pub(super) fn new(graph: &Graph, duals: &[i64], fleet: usize, tolerance: i64) -> Self {
        let (customers, own) = (duals.len(), &graph.fleets[fleet]);
        let most_load = if graph.limits == Limits::Both { own.capacity } else { 0 };
        let fronts = Fronts::new(graph.pairs.states(), most_load, tolerance);
        let shortlist = Shortlist { floor: i64::MAX, arcs: Vec::new() };
        let span = if graph.limits == Limits::Load { own.capacity } else { graph.day };
        let mut pricing = Self {
            labels: Labels { fleet, settled: Vec::new(), is_exact: tolerance == 0 },
            buckets: vec![Vec::new(); BUCKETS as usize + 1],
            bucket_bits: (span / BUCKETS).checked_ilog2().map_or(0, |log| log + 1),
            present: 0,
            queue: BinaryHeap::new(),
            waiting: 0,
            shortlists: vec![vec![shortlist; graph.pairs.states()]; fronts.ceilings.len()],
            fronts,
            margin: 2 * duals.iter().map(|dual| dual.abs()).sum::<i64>() / customers as i64,
            breadth: if tolerance > 0 { NEAR_ARCS } else { customers },
            is_coarse: tolerance > 0 && graph.limits != Limits::Time,
        };
        for i in (0..customers).filter(|&i| own.first[i] < MISSING) {
            let Some(open) = graph.pairs.after(0, i) else { continue };
            let clock = match graph.limits {
                Limits::Load => graph.visits[i].weight,
                _ => own.arrival[i].max(graph.visits[i].open),
            };
            let (cost, customer) = (own.first[i] * SCALE - duals[i], i as u16);
            let parent = NO_PARENT;
            let label =
                Label { clock, cost, load: 0, memory: 1, parent, customer, length: 1, open };
            pricing.offer(graph, label);
        }
        pricing
    }

    pub(super) fn is_done(&self) -> bool {
        self.waiting == 0 && self.queue.is_empty()
    }

    /// Settles some labels, and returns the work.
    pub(super) fn advance(&mut self, graph: &Graph, duals: &[i64]) -> u64 {
        while self.fronts.work < 100_000 && !self.is_done() {
            let Some(Reverse(label)) = self.queue.pop() else {
                self.present += 1;
                let bucket = std::mem::take(&mut self.buckets[self.present]);
                self.waiting -= bucket.len();
                bucket.into_iter().for_each(|label| self.enqueue(graph, label));
                continue;
            };
            let (state, merit) = (label.state(graph), self.merit(graph, &label));
            let is_kept = match graph.is_earliest(label.customer.into(), label.clock) {
                true => self.fronts.holds(state, &merit),
                false => self.fronts.admit(state, merit),
            };
            if is_kept {
                self.labels.settled.push(label);
                self.extend(graph, duals, &label);
            }
        }
        if self.labels.settled.len() + self.waiting + self.queue.len() > MAX_LABELS {
            (self.queue, self.waiting, self.labels.is_exact) = (BinaryHeap::new(), 0, false);
        }
        std::mem::take(&mut self.fronts.work)
    }

    #[inline]
    fn merit(&self, graph: &Graph, label: &Label) -> Merit {
        let load = if graph.limits == Limits::Both { label.load } else { 0 };
        match self.is_coarse {
            true => Merit { cost: label.cost, load: self.fronts.rounded(load), memory: 1 },
            false => Merit { cost: label.cost, load, memory: label.memory },
        }
    }

    #[inline]
    fn recall(&self, graph: &Graph, label: &mut Label) {
        if label.memory == 0 {
            let parent = &self.labels.settled[label.parent as usize];
            label.memory =
                graph.recall(parent.customer.into(), parent.memory, label.customer.into());
        }
    }

    #[inline]
    fn offer(&mut self, graph: &Graph, mut label: Label) {
        self.fronts.work += 25;
        // No label comes before one that waits for the opening, so that one can beat others at once.
        if graph.is_earliest(label.customer.into(), label.clock) {
            self.recall(graph, &mut label);
            if !self.fronts.admit(label.state(graph), self.merit(graph, &label)) {
                return;
            }
        }
        let since_dawn =
            if graph.limits == Limits::Load { label.clock } else { label.clock - graph.dawn };
        let bucket = (since_dawn >> self.bucket_bits).min(BUCKETS) as usize;
        if bucket > self.present {
            self.buckets[bucket].push(label);
            self.waiting += 1;
        } else {
            self.enqueue(graph, label);
        }
    }

    #[inline]
    fn enqueue(&mut self, graph: &Graph, mut label: Label) {
        let state = label.state(graph);
        if !graph.is_earliest(label.customer.into(), label.clock) {
            let level = self.fronts.level(self.merit(graph, &label).load);
            if label.cost >= self.fronts.ceilings[level][state] {
                return;
            }
            self.recall(graph, &mut label);
            if self.fronts.beat(state, &self.merit(graph, &label)) {
                return;
            }
        }
        self.queue.push(Reverse(label));
        self.fronts.work += 150;
    }

    /// Offers the labels that follow the one settled last.
    fn extend(&mut self, graph: &Graph, duals: &[i64], label: &Label) {
        // Only a cycle that uses up no limit gets this far, and it might go on for ever.
        if usize::from(label.length) > duals.len() + 300 {
            self.labels.is_exact = false;
            return;
        }
        let (from, capacity) =
            (usize::from(label.customer), graph.fleets[self.labels.fleet].capacity);
        let load = label.load + graph.visits[from].weight;
        let level = if graph.limits == Limits::Both { self.fronts.level(load) } else { 0 };
        let is_late = |arc: &Step| graph.limits != Limits::Load && label.clock > arc.latest;
        let list = &mut self.shortlists[level][label.state(graph)];
        let mut arcs = std::mem::take(&mut list.arcs);
        if label.cost < list.floor {
            list.floor = label.cost - self.margin;
            let ceilings = &self.fronts.ceilings[level];
            let all = graph.arcs[from].iter().take(self.breadth).filter_map(|arc| {
                let open = graph.pairs.after(label.open, arc.to)?;
                let (state, to) = (graph.pairs.state(open, arc.to) as u32, arc.to as u16);
                Some(Step { cost: arc.cost - duals[arc.to], latest: arc.latest, state, to, open })
            });
            arcs.clear();
            arcs.extend(all.filter(|arc| {
                list.floor + arc.cost < ceilings[arc.state as usize] && !is_late(arc)
            }));
            self.fronts.work += 5 * graph.arcs[from].len().min(self.breadth) as u64;
        }
        self.fronts.work += 5 * arcs.len() as u64;
        let floor = list.floor;
        arcs.retain(|arc| {
            let (cost, ceiling) =
                (label.cost + arc.cost, self.fronts.ceilings[level][arc.state as usize]);
            if cost >= ceiling || is_late(arc) {
                return floor + arc.cost < ceiling && !is_late(arc);
            }
            let visit = &graph.visits[usize::from(arc.to)];
            let fits = graph.limits == Limits::Time || load + visit.weight <= capacity;
            if fits && !graph.remembers(from, label.memory, arc.to.into()) {
                let clock = match graph.limits {
                    Limits::Load => load + visit.weight,
                    _ => (label.clock + visit.close - arc.latest).max(visit.open),
                };
                let (parent, customer) = (self.labels.settled.len() as u32 - 1, arc.to);
                let (length, open) = (label.length + 1, arc.open);
                self.offer(
                    graph,
                    Label { clock, cost, load, memory: 0, parent, customer, length, open },
                );
            }
            true
        });
        self.shortlists[level][label.state(graph)].arcs = arcs;
    }
}
