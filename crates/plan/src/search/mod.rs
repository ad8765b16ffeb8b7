//! The search.

macro_rules! knob {
    ($name:ident, $default:expr) => {{
        static VALUE: std::sync::LazyLock<f64> = std::sync::LazyLock::new(|| {
            std::env::var(stringify!($name)).map_or($default, |v| v.parse().unwrap())
        });
        *VALUE
    }};
}

mod chain;
mod curve;
mod epoch;
mod legs;
mod links;
mod part;
mod place;
mod prices;
mod recreate;
mod round;
mod route;
mod ruin;
mod split;
mod state;
mod tails;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use tercet_runtime::threads;
use tercet_runtime::watch::Watch;

use crate::model::Model;
use crate::solution::Solution;
use chain::Stint;
use epoch::Whole;
use round::Round;

/// Ticks that one step takes, roughly.
const STEP: u64 = 3000;

/// One line of descent of the annealing.
#[derive(Clone)]
struct Lineage {
    current: Solution,
    /// What a unit of overload costs, once that is known.
    price: Option<f64>,
}

pub(crate) struct Search<'a> {
    whole: Whole<'a>,
    threads: usize,
    rng: Rng,
    round: Option<Round>,
    /// They take turns, and the worse ones are dropped as the round goes on.
    lineages: std::collections::VecDeque<Lineage>,
    /// How many there were when the round began.
    first_lineages: usize,
}

impl<'a> Search<'a> {
    /// The model must have a customer.
    pub(crate) fn new(model: &'a Model<'a>, seed: u64, threads: usize) -> Self {
        let whole = Whole::new(model, &curve::order(model));
        Self {
            whole,
            threads,
            rng: Rng::with_seed(seed),
            round: None,
            lineages: Default::default(),
            first_lineages: 0,
        }
    }

    pub(crate) fn first_solution(&self) -> Solution {
        self.whole.construct()
    }

    /// The ticks that the next call of [`Self::run`] takes on each thread, roughly.
    pub(crate) fn turn(&self) -> u64 {
        let (work, customers) =
            (self.round.as_ref().map_or(0, |round| round.work), self.whole.model.customers as u64);
        let epoch =
            work / (knob!(EPOCHS, 100.0) as u64 * self.threads.max(self.lineages.len()) as u64);
        let least = if self.parts(self.threads) > 1 {
            15 * STEP * customers / self.threads as u64
        } else {
            200 * STEP
        };
        epoch.min(100_000_000).max(least)
    }

    /// Anneals for a [turn](Self::turn) on `threads` threads, and improves `best` if it can.
    pub(crate) fn run(&mut self, best: &mut Solution, threads: usize, watch: &Watch) {
        let progress = self.advance(best, watch);
        let (parts, turn) = (self.parts(threads), self.turn());
        let count = (threads / parts).clamp(1, self.lineages.len());
        let work = turn * threads.min(parts) as u64 / parts as u64;

        let model = self.whole.model;
        let scale = typical_leg(model, best);
        let steps = self.round.as_ref().map_or(0, |round| round.work) as f64
            / (STEP * model.customers as u64) as f64;
        let hot = knob!(T0, 1.0) * (steps / 1000.0).min(knob!(TCAP, 1.0)).powf(knob!(TEXP, 0.3));
        let temperature =
            scale * hot * (knob!(T1, 0.02) / hot).min(1.0).powf(progress.powf(knob!(SHAPE, 1.0)));
        let demand = model.nodes.iter().map(|node| node.demand).sum::<i64>().max(1) as f64
            / model.customers as f64;
        let first_price = 10.0 * scale / demand;
        let presses = progress < 0.5;

        let jobs: Vec<(Lineage, Rng)> =
            self.lineages.drain(..count).map(|lineage| (lineage, self.rng.fork())).collect();
        let outcomes = threads::map(count, jobs, |(lineage, rng)| {
            let stint =
                Stint { temperature, work, presses, price: lineage.price.unwrap_or(first_price) };
            let start =
                if lineage.current.served() < best.served() { &*best } else { &lineage.current };
            self.whole.anneal(start, stint, parts, threads / count, rng, watch)
        });
        for outcome in outcomes {
            best.keep_better(outcome.best);
            self.lineages
                .push_back(Lineage { current: outcome.current, price: Some(outcome.price) });
        }
        if let Some(round) = &mut self.round {
            round.spend(work * (parts * count) as u64);
        }
    }

    /// Begins a round if one is due, drops the lineages that are due, and tells the progress.
    fn advance(&mut self, best: &Solution, watch: &Watch) -> f64 {
        let customers = self.whole.model.customers;
        let fewest = (self.threads / self.parts(self.threads)).max(1);
        let round = match self.round.take() {
            Some(round) if round.progress() < 1.0 => round,
            old => {
                let first = || Round::first(customers, self.threads, watch);
                let round = old.map_or_else(first, |old| old.next(self.threads, watch));
                let steps = round.work / (STEP * customers as u64);
                self.first_lineages =
                    ((steps as f64 / knob!(PER, 1e9)) as usize).min(32).max(fewest);
                let price = self.lineages.front().and_then(|lineage| lineage.price);
                self.lineages =
                    vec![Lineage { current: best.clone(), price }; self.first_lineages].into();
                round
            }
        };
        let progress = self.round.insert(round).progress();
        let due = (self.first_lineages as f64)
            .powf(((1.0 - progress) / knob!(DROP, 0.6)).min(1.0))
            .round() as usize;
        while self.lineages.len() > due.max(fewest) {
            let worst = (0..self.lineages.len()).max_by_key(|&at| self.lineages[at].current.rank());
            self.lineages.remove(worst.unwrap_or(0));
        }
        progress
    }

    /// Into how many parts to split a solution for `threads` threads.
    fn parts(&self, threads: usize) -> usize {
        let customers = self.whole.model.customers;
        if customers > knob!(WHOLE, 1200.0) as usize {
            let needed = customers.div_ceil(knob!(SIZE, 400.0) as usize);
            needed.next_multiple_of(threads).min(customers / 100).max(needed)
        } else {
            threads.min(customers / 125).max(1)
        }
    }
}

/// The length by which temperatures are measured: the geometric mean of the mean leg and the mean leg
/// between customers. The first alone would be too long where the depot lies far off.
fn typical_leg(model: &Model, solution: &Solution) -> f64 {
    let (mut inner, mut inner_legs) = (0, 0);
    for pair in solution.tours.iter().flat_map(|tour| tour.customers.windows(2)) {
        inner += model.travel(pair[0], pair[1]);
        inner_legs += 1;
    }
    let mean = solution.cost as f64 / (solution.served() + solution.tours.len()).max(1) as f64;
    let inner = (inner as f64 / f64::from(inner_legs)).max(mean / 30.0);
    (mean.powf(knob!(MIX, 0.5)) * inner.powf(1.0 - knob!(MIX, 0.5))).max(0.1)
}
