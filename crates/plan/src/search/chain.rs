//! One chain of simulated annealing on a part.

use fastrand::Rng;
use tercet_runtime::watch::Watch;

use super::part::Part;
use super::prices::Prices;
use super::recreate::Inserter;
use super::ruin::{Hole, ruin};
use super::state::State;
use super::tails;

/// Steps between two looks at the watch and at the price of overload.
const BATCH: usize = 100;
/// The most ticks between two such looks.
const BATCH_WORK: u64 = 3_000_000;

/// Valid routes of a part: the customers for each frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub tours: Vec<Vec<usize>>,
    pub absent: usize,
    pub cost: i64,
}

/// What a stint of a chain is to do.
#[derive(Clone, Copy)]
pub(super) struct Stint {
    pub temperature: f64,
    /// In ticks.
    pub work: u64,
    /// Whether to press for customers that are left out, at any cost in travel.
    pub presses: bool,
    /// What a unit of overload costs at first.
    pub price: f64,
}

pub(super) struct Chain<'a> {
    state: State<'a>,
    prices: Prices,
    /// The best valid routes that the chain has passed.
    pub best: Draft,
    rng: Rng,
    inserter: Inserter,
    holes: Vec<Hole>,
    buffers: [Vec<usize>; 2],
    /// The routes that differ from those of `best`, some more than once.
    changed: Vec<usize>,
    is_pressing: bool,
}

impl Draft {
    /// Lower is better.
    pub(super) fn rank(&self) -> (usize, i64) {
        (self.absent, self.cost)
    }
}

impl<'a> Chain<'a> {
    /// Starts from `tours`, which must be valid.
    pub(super) fn new(part: &'a Part<'a>, tours: &[Vec<usize>], rng: Rng) -> Self {
        let state = State::new(part, tours);
        Self {
            prices: Prices::new(part),
            best: draft_of(&state),
            inserter: Inserter::new(&state),
            holes: Vec::new(),
            buffers: Default::default(),
            changed: Vec::new(),
            is_pressing: false,
            state,
            rng,
        }
    }

    /// Gives an empty chain its first routes.
    pub(super) fn construct(&mut self) {
        self.inserter.construct(&mut self.state, &self.prices);
        self.best = draft_of(&self.state);
    }

    /// Returns the valid routes to go on from, the best ones, and the price that overload has reached.
    pub(super) fn run(mut self, stint: Stint, watch: &Watch) -> (Draft, Draft, f64) {
        // With pickups the load is no single sum, so there it is never bent.
        let bends = !self.state.part.has_pickups && knob!(SOFT, 1.0) > 0.0;
        if bends {
            self.prices.per_overload = stint.price;
        }
        self.is_pressing = stint.presses;
        while self.state.work < stint.work && !watch.must_stop() {
            let (mut valid, end) = (0, self.state.work + BATCH_WORK);
            let mut steps = 0;
            while steps < BATCH && self.state.work < end {
                self.step(stint.temperature);
                valid += usize::from(self.state.invalid == 0);
                steps += 1;
            }
            if bends {
                let share = valid as f64 / steps as f64;
                let least =
                    stint.temperature / self.state.part.largest_demand as f64 * knob!(FLOOR, 0.1);
                self.prices
                    .scale_overload(1.0 + knob!(ADAPT, 0.05) * (knob!(VALID, 0.3) - share), least);
            }
        }
        let price = if bends { self.prices.per_overload } else { stint.price };
        self.settle(stint, watch);
        let is_usable = self.state.invalid == 0 && self.state.absent.len() <= self.best.absent;
        (if is_usable { draft_of(&self.state) } else { self.best.clone() }, self.best, price)
    }

    /// Makes overload ever dearer until the routes are valid, for half as long as the stint at most.
    fn settle(&mut self, stint: Stint, watch: &Watch) {
        while self.state.invalid > 0 && self.state.work < stint.work / 2 * 3 && !watch.must_stop() {
            self.prices.scale_overload(knob!(SETTLE, 1.005), 0.0);
            self.step(stint.temperature);
        }
    }

    fn step(&mut self, temperature: f64) {
        let Self { state, rng, prices, .. } = self;
        state.work += 100;
        if !ruin(state, rng, &mut self.holes) {
            return state.undo();
        }
        let share = if state.part.is_timed { knob!(TAILS, 0.1) } else { knob!(TAILS0, 0.05) };
        if rng.f64() < share
            && !tails::swap(state, rng, &self.holes, prices.per_overload, &mut self.buffers)
        {
            return state.undo();
        }
        let (cost, overload) = state.change();
        let mut allowance =
            1 + (-temperature * (1.0 - rng.f64()).ln()) as i64 - cost - prices.overload(overload);
        if !state.absent.is_empty() {
            for customer in state.returning() {
                if self.is_pressing {
                    prices.raise_absence(customer);
                }
                allowance = allowance.saturating_add(prices.absence(customer));
            }
        }
        if self.inserter.recreate(state, rng, prices, allowance) {
            self.changed.extend(&state.touched);
            state.commit();
            self.note_best();
        } else {
            state.undo();
        }
    }

    fn note_best(&mut self) {
        let state = &self.state;
        if state.invalid == 0 && (state.absent.len(), state.cost) < self.best.rank() {
            (self.best.absent, self.best.cost) = (state.absent.len(), state.cost);
            for route in self.changed.drain(..) {
                self.best.tours[route].clear();
                self.best.tours[route].extend(state.routes[route].customers());
            }
        } else if self.changed.len() > 8 * state.routes.len() + 200 {
            self.changed.sort_unstable();
            self.changed.dedup();
        }
    }
}

fn draft_of(state: &State) -> Draft {
    let tours = state.routes.iter().map(|route| route.customers().collect()).collect();
    Draft { tours, absent: state.absent.len(), cost: state.cost }
}
