//! One chain of simulated annealing on a part.

use fastrand::Rng;
use tercet_runtime::watch::Watch;

use super::insert::Inserter;
use super::recreate::recreate;
use super::ruin::{Hole, ruin};
use super::state::State;
use super::{stretch, tails};

/// Ticks between two looks at the watch, the temperature and the prices.
const BATCH: u64 = 200_000;
/// The share of steps after which no route is overloaded, which the price of overload aims at.
const VALID_SHARE: f64 = 0.4;
/// The most kinds of unused vehicle that a step tries for one customer.
const SPARE_KINDS: usize = 6;

/// Valid routes of a part: the customers for each frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub tours: Vec<Vec<usize>>,
    pub absent: usize,
    pub cost: i64,
}

/// What a chain is to do.
#[derive(Clone, Copy)]
pub(super) struct Stint {
    /// At its start, and at its end.
    pub temperatures: [f64; 2],
    /// In ticks.
    pub work: u64,
    /// Whether to press for customers that are left out, at any cost in travel.
    pub presses: bool,
    /// What a unit of overload costs at first, if overload is allowed on the way.
    pub price: Option<f64>,
}

/// Where a chain has led.
pub(super) struct Outcome<T> {
    /// What to go on from.
    pub current: T,
    pub best: T,
    /// What a unit of overload has come to cost.
    pub price: Option<f64>,
}

pub(super) struct Chain<'a> {
    state: State<'a>,
    inserter: Inserter,
    rng: Rng,
    /// The best valid routes that the chain has passed.
    best: Draft,
    /// The routes that differ from those of `best`, some more than once.
    changed: Vec<usize>,
    /// The customers around which to ruin; all, if there are none.
    pub focus: Vec<usize>,
    holes: Vec<Hole>,
    order: Vec<(i64, usize)>,
    buffers: [Vec<usize>; 2],
}

impl<T> Outcome<T> {
    pub(super) fn map<U>(self, convert: impl Fn(T) -> U) -> Outcome<U> {
        Outcome { current: convert(self.current), best: convert(self.best), price: self.price }
    }
}

impl Draft {
    pub(super) fn of(state: &State) -> Self {
        let tours = state.routes.iter().map(|route| route.customers().collect()).collect();
        Self { tours, absent: state.absent.len(), cost: state.cost }
    }
}

impl<'a> Chain<'a> {
    /// Starts from a `state` that is valid.
    pub(super) fn new(state: State<'a>, rng: Rng) -> Self {
        Self {
            inserter: Inserter::new(&state, SPARE_KINDS),
            best: Draft::of(&state),
            changed: Vec::new(),
            focus: Vec::new(),
            holes: Vec::new(),
            order: Vec::new(),
            buffers: Default::default(),
            state,
            rng,
        }
    }

    pub(super) fn best(&self) -> &Draft {
        &self.best
    }

    pub(super) fn run(mut self, stint: Stint, watch: &Watch) -> Outcome<Draft> {
        let part = self.state.part;
        // With pickups the load is no single sum, so there it is never bent.
        let mut price = stint.price.filter(|_| !part.has_pickups);
        // Pressing finds room for the last few. Among many, it would only swap them without end.
        let is_crowded = self.best.absent > 2 + part.customers.len() / 5;
        let presses = stint.presses && !is_crowded;
        if stint.presses && is_crowded {
            self.inserter.prices.favour_the_modest(part);
        }
        let [first, last] = stint.temperatures;
        while self.state.work < stint.work && !watch.must_stop() {
            let temperature =
                first * (last / first).powf(self.state.work as f64 / stint.work as f64);
            self.inserter.prices.set(price, temperature);
            let (end, mut steps, mut valid) = (self.state.work + BATCH, 0, 0);
            while self.state.work < end {
                self.step(temperature, presses);
                steps += 1;
                valid += i32::from(self.state.invalid == 0);
            }
            if let Some(price) = &mut price {
                *price *= 1.0 + 0.04 * (VALID_SHARE - f64::from(valid) / f64::from(steps));
                // Where the capacity never binds, the price must not sink out of sight.
                *price = price.clamp(0.1 * temperature / part.largest_demand as f64, 1e20);
            }
        }
        // Overload gets ever dearer until the routes are valid, for half as long again at most.
        let mut rising = price;
        while self.state.invalid > 0 && self.state.work < stint.work / 2 * 3 && !watch.must_stop() {
            rising = rising.map(|price| 1.005 * price);
            self.inserter.prices.set(rising, last);
            self.step(last, presses);
        }
        let is_usable = self.state.invalid == 0 && self.state.absent.len() <= self.best.absent;
        let current = if is_usable { Draft::of(&self.state) } else { self.best.clone() };
        Outcome { current, best: self.best, price }
    }

    fn step(&mut self, temperature: f64, presses: bool) {
        let Self { state, rng, inserter, .. } = self;
        let prices = &mut inserter.prices;
        state.work += 150;
        if !ruin(state, rng, &self.focus, &mut self.holes) {
            return state.undo();
        }
        let is_on_time = match rng.u8(..100) {
            // Under windows a stretch is rarely on time elsewhere, but tails often are.
            0..10 if state.part.is_timed => {
                tails::swap(state, rng, &self.holes, prices, &mut self.buffers)
            }
            0..3 => tails::swap(state, rng, &self.holes, prices, &mut self.buffers),
            3..10 => stretch::shift(state, rng, &self.holes, &mut self.buffers[0]),
            _ => true,
        };
        if !is_on_time {
            return state.undo();
        }
        // The step is kept if it ends below a threshold. Drawn now, that lets a lost step end early.
        let (cost, overload, vehicles) = state.change();
        let mut allowance = 1 + (-temperature * (1.0 - rng.f64()).ln()) as i64;
        allowance -= cost + prices.overload(overload) - vehicles * prices.bonus;
        if !state.absent.is_empty() {
            for customer in state.returning() {
                if presses {
                    prices.raise_absence(customer);
                }
                allowance = allowance.saturating_add(prices.absence(customer));
            }
        }
        if recreate(state, inserter, rng, allowance, &mut self.order) {
            self.changed.extend(&state.touched);
            state.commit();
            self.note_best();
        } else {
            state.undo();
        }
    }

    fn note_best(&mut self) {
        let (state, best) = (&self.state, &mut self.best);
        if state.invalid == 0 && (state.absent.len(), state.cost) < (best.absent, best.cost) {
            (best.absent, best.cost) = (state.absent.len(), state.cost);
            for route in self.changed.drain(..) {
                best.tours[route].clear();
                best.tours[route].extend(state.routes[route].customers());
            }
        } else if self.changed.len() > 8 * state.routes.len() + 1000 {
            self.changed.sort_unstable();
            self.changed.dedup();
        }
    }
}
