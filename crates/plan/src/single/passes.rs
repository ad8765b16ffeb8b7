//! Shares the work between the ascent and ever wider beams, and records what they show.

use std::time::Duration;

use tercet_runtime::watch::Watch;

use super::ascent::Ascent;
use super::beam::{Beam, Outcome};
use super::clock::Clock;
use super::exchange::Exchange;
use super::graph::Graph;
use super::prices::Scale;
use super::tighten::{Halt, tighten};
use super::walks::Walks;
use crate::model::Model;
use crate::prover::{Known, Prover, Turn};
use crate::solution::{Solution, Tour};
use crate::travel::MISSING;

/// The most labels of a whole pass. Each leaves 4 bytes behind.
const MAX_LABELS: usize = 1 << 27;
/// Where one bound takes more work than this, the ascent would get nowhere. Only the exchange runs.
const MAX_WALK_WORK: u64 = 12_000_000;
/// Windows that leave each node more arcs than this are of little help to a beam.
const LOOSE: usize = 80;

/// The sizes of things, which tests make tiny.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub first_width: usize,
    /// A beam holds four times this many labels, of up to 112 bytes. With [`MAX_LABELS`], memory
    /// stays below 1 GB.
    pub max_width: usize,
    /// The size of the ascent's [`Clock`]. A beam, which fills its walks once, takes a finer one.
    pub clock_size: u64,
    /// Until it has converged, the ascent gets this many times the work of the beams.
    pub ascent_share: u64,
}

impl Effort {
    pub(super) const USUAL: Self =
        Self { first_width: 32, max_width: 1 << 20, clock_size: 500_000, ascent_share: 3 };
}

pub(super) struct Passes<'a, const WORDS: usize> {
    model: &'a Model<'a>,
    effort: Effort,
    /// No tour costs this much.
    pub too_dear: i64,
    state: Option<State<WORDS>>,
    /// There is nothing to do until a tour costs less than this.
    spent_at: i64,
    is_too_large: bool,
    /// Whether the exchange takes part.
    is_loose: bool,
    exchange: Option<Exchange>,
    /// The work that the exchange is owed.
    credit: i64,
}

struct State<const WORDS: usize> {
    /// It holds every tour that is cheaper than the best one known.
    graph: Graph,
    scale: Scale,
    ascent: Ascent,
    phase: Phase<WORDS>,
    beam_work: u64,
    /// Of the pass under way, or else the next.
    width: usize,
    is_backward: bool,
}

enum Phase<const WORDS: usize> {
    Ascending,
    Reviewed,
    Passing(Box<Beam<WORDS>>),
}

impl<const WORDS: usize> Prover for Passes<'_, WORDS> {
    fn run(&mut self, known: &mut Known, work: u64, watch: &Watch) -> Turn {
        let mut done = 0;
        while self.ceiling(known) < self.spent_at {
            if done >= work || watch.for_strides(self.stride()).must_stop() {
                return Turn::More;
            }
            done += match self.exchange(known) {
                Some(work) => work,
                None if self.is_too_large => break,
                None => self.step(known, watch),
            };
        }
        Turn::Spent
    }
}

impl<'a, const WORDS: usize> Passes<'a, WORDS> {
    pub(super) fn new(model: &'a Model, mut effort: Effort) -> Self {
        let nodes = model.nodes.len();
        effort.max_width = effort.max_width.min(MAX_LABELS / nodes);
        let costs = |from| (0..nodes).map(move |to| model.travel(from, to));
        let dearest = |from| costs(from).filter(|&cost| cost < MISSING).max();
        let too_dear = 1 + (0..nodes).filter_map(dearest).sum::<i64>();
        Self {
            model,
            effort,
            too_dear,
            state: None,
            spent_at: MISSING,
            is_too_large: false,
            is_loose: false,
            exchange: None,
            credit: 0,
        }
    }

    /// The longest that a step may take: a review of all arcs, or the trimming of a layer.
    fn stride(&self) -> Duration {
        let state = self.state.as_ref().filter(|_| !self.is_too_large);
        let ticks =
            |state: &State<WORDS>| (16 * state.ascent.all.work).max(300 * state.width as u64);
        Duration::from_nanos(state.map_or(0, ticks))
    }

    /// Only tours that cost less are of interest.
    fn ceiling(&self, known: &Known) -> i64 {
        if known.best.served() == self.model.customers { known.best.cost } else { self.too_dear }
    }

    /// Records that no tour of interest costs less than `bound`.
    fn record(&mut self, known: &mut Known, bound: i64) {
        let (customers, ceiling) = (self.model.customers, self.ceiling(known));
        known.raise(customers, bound.min(ceiling));
        if bound >= ceiling {
            self.spent_at = 0;
            if known.best.served() < customers {
                known.most_served = known.most_served.min(customers - 1);
            }
        }
    }

    fn prepare(&mut self, known: &mut Known, watch: &Watch) -> u64 {
        match tighten(Graph::new(self.model, self.ceiling(known)), watch) {
            Ok(graph) => {
                let scale = Scale::new(&graph);
                let ascent = Ascent::new(&graph, scale, self.effort.clock_size);
                self.is_too_large = ascent.all.work > MAX_WALK_WORK;
                self.is_loose = graph.horizon() == 0 || graph.arcs().count() > LOOSE * graph.nodes;
                let (phase, width) = (Phase::Ascending, self.effort.first_width);
                self.state = Some(State {
                    graph,
                    scale,
                    ascent,
                    phase,
                    beam_work: 0,
                    width,
                    is_backward: false,
                });
            }
            Err(Halt::NoTour) => self.record(known, MISSING),
            Err(Halt::Stopped) => {}
        }
        let nodes = self.model.nodes.len() as u64;
        nodes * nodes * (100 + nodes)
    }

    /// Does a small piece of work, and returns how much.
    fn step(&mut self, known: &mut Known, watch: &Watch) -> u64 {
        let ceiling = self.ceiling(known);
        let Some(state) = &mut self.state else { return self.prepare(known, watch) };
        let (scale, limit) = (state.scale, state.scale.limit_below(ceiling));
        let before = state.ascent.work + state.beam_work;
        let outcome = state.step(limit, self.effort);
        let (work, mut bound) = (state.ascent.work + state.beam_work - before, state.ascent.bound);
        if let Some(outcome) = outcome {
            if let Some(mut customers) = outcome.customers {
                if state.is_backward {
                    customers.reverse();
                }
                offer(self.model, known, customers);
            }
            if state.width == self.effort.max_width && state.is_backward {
                self.spent_at = ceiling;
            }
            state.width = (2 * state.width).min(self.effort.max_width);
            state.is_backward = !state.is_backward;
            bound = bound.max(outcome.bound);
        }
        self.record(known, if bound > limit { MISSING } else { scale.least_cost(bound) });
        self.credit += (work / 2) as i64;
        work
    }

    /// Takes some steps of the exchange, if it applies and it is its turn. Returns the work done.
    fn exchange(&mut self, known: &mut Known) -> Option<u64> {
        let graph = &self.state.as_ref()?.graph;
        let is_due = self.credit > 0 || self.is_too_large;
        if !is_due || !self.is_loose || known.best.served() < self.model.customers {
            return None;
        }
        self.exchange.take_if(|exchange| known.best.cost < exchange.least);
        let fresh = || Exchange::new(graph.clone(), &known.best.tours[0].customers);
        let exchange = self.exchange.get_or_insert_with(fresh);
        for _ in 0..20 {
            if let Some(customers) = exchange.step() {
                offer(self.model, known, customers.to_vec());
            }
        }
        self.credit -= exchange.work as i64;
        Some(std::mem::take(&mut exchange.work))
    }
}

fn offer(model: &Model, known: &mut Known, customers: Vec<usize>) {
    let cost = model.evaluate(0, &customers).expect("a tour that keeps every rule");
    known.best.keep_better(Solution { tours: vec![Tour { class: 0, customers }], cost });
}

impl<const WORDS: usize> State<WORDS> {
    /// Goes on with the present phase. Returns the outcome of a pass that ends.
    fn step(&mut self, limit: i64, effort: Effort) -> Option<Outcome> {
        let is_due = self.ascent.work < effort.ascent_share * self.beam_work;
        match &mut self.phase {
            Phase::Ascending if is_due && !self.ascent.volume.has_converged() => {
                self.ascent.step(&mut self.graph, limit);
            }
            Phase::Ascending => {
                self.ascent.review(&mut self.graph, limit);
                self.phase = Phase::Reviewed;
            }
            Phase::Reviewed => {
                let (graph, prices) = match self.is_backward {
                    true => (self.graph.reversed(), self.ascent.prices.reversed()),
                    false => (self.graph.clone(), self.ascent.prices.clone()),
                };
                let walks = Walks::new(Clock::new(&graph, 4 * effort.clock_size));
                self.phase = Phase::Passing(Box::new(Beam::new(graph, prices, walks, self.width)));
            }
            Phase::Passing(beam) => {
                let (work, outcome) = beam.advance(limit);
                self.beam_work += work;
                return outcome.inspect(|_| self.phase = Phase::Ascending);
            }
        }
        None
    }
}
