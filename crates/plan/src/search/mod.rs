//! The search: simulated annealing by ruin and recreate, and then breeding.
//!
//! A step takes strings of customers out of neighbouring routes, and puts each back where it adds
//! least (Christiaens and Vanden Berghe 2020). Windows and precedence always hold. Customers may be
//! left out, missing roads taken and vehicles overloaded, each at a price.
//!
//! A round with time enough cools several lineages, and then crosses them. Otherwise it cools one, and
//! if that is large, threads anneal its parts.

mod breed;
mod candidates;
mod chain;
mod curve;
mod insert;
mod legs;
mod links;
mod part;
mod place;
mod prices;
mod recreate;
mod round;
mod route;
mod ruin;
mod schedule;
mod split;
mod state;
mod stretch;
mod tails;
#[cfg(test)]
mod tests;
mod whole;

use std::collections::VecDeque;

use fastrand::Rng;
use tercet_runtime::threads;
use tercet_runtime::watch::Watch;

use crate::model::Model;
use crate::solution::Solution;
use chain::{Outcome, Stint};
use round::{Round, STEP};
use schedule::typical_leg;
use whole::Whole;

/// Past this many customers, even one thread does better on parts.
const MAX_WHOLE: usize = 1200;
/// The customers of a part: when there are many, and at least.
const PART: usize = 400;
const SMALLEST_PART: usize = 125;
/// Breeding takes at least so many lineages.
const FEWEST_TO_BREED: usize = 3;
/// The share of legs in which lineages must differ when breeding begins. It shrinks to none.
const FIRST_RADIUS: f64 = 0.15;
/// The steps of a turn for each customer: of a child, and at least of a part, which takes a few to set up.
const CHILD_STEPS: u64 = 6;
const PART_STEPS: u64 = 15;
/// In how many turns a lineage cools, if they are then neither too short nor too long, in ticks.
const TEMPERATURES: u64 = 100;
const SHORTEST_TURN: u64 = 1_000_000;
const LONGEST_TURN: u64 = 100_000_000;

/// One line of descent.
#[derive(Clone)]
struct Lineage {
    current: Solution,
    /// What a unit of overload costs, if this one may overload its vehicles on the way.
    price: Option<f64>,
}

pub(crate) struct Search<'a> {
    whole: Whole<'a>,
    threads: usize,
    rng: Rng,
    round: Round,
    /// They take turns. There are none before the first round.
    lineages: VecDeque<Lineage>,
    breeds: bool,
}

impl<'a> Search<'a> {
    /// The model must have a customer.
    pub(crate) fn new(model: &'a Model<'a>, seed: u64, threads: usize) -> Self {
        let (whole, rng) = (Whole::new(model, &curve::order(model)), Rng::with_seed(seed));
        Self {
            whole,
            threads,
            rng,
            round: Round::before_first(model.customers),
            lineages: VecDeque::new(),
            breeds: false,
        }
    }

    pub(crate) fn first_solution(&self) -> Solution {
        self.completed(&Solution::default())
    }

    /// `start`, with as many of the other customers as fit.
    pub(crate) fn completed(&self, start: &Solution) -> Solution {
        self.whole.construct(&self.whole.gathered(start))
    }

    /// The ticks that the next call of [`Self::run`] takes on each thread, roughly.
    pub(crate) fn turn(&self) -> u64 {
        let step_for_each = STEP * self.whole.model.customers as u64;
        let turns = TEMPERATURES * self.threads.max(self.lineages.len()) as u64;
        let cooling = (self.round.work / turns).min(LONGEST_TURN);
        if self.round.progress() > self.cooling_share() {
            (CHILD_STEPS * step_for_each).max(SHORTEST_TURN)
        } else if self.parts(self.threads) > 1 {
            cooling.max(PART_STEPS * step_for_each / self.threads as u64)
        } else {
            cooling.max(SHORTEST_TURN)
        }
    }

    /// Goes on for a [turn](Self::turn) on `threads` threads, and improves `best` if it can.
    pub(crate) fn run(&mut self, best: &mut Solution, threads: usize, watch: &Watch) {
        if self.round.progress() >= 1.0 {
            self.begin_round(best, watch);
        }
        let (progress, cooling) = (self.round.progress(), self.cooling_share());
        if progress > cooling {
            self.breed(best, (progress - cooling) / (1.0 - cooling), threads, watch);
        } else {
            self.cool(best, progress / cooling, threads, watch);
        }
    }

    fn begin_round(&mut self, best: &Solution, watch: &Watch) {
        let model = self.whole.model;
        self.round = self.round.next(self.threads, watch);
        let affordable =
            schedule::lineages(self.round.steps_for_each(model.customers), model.customers);
        self.breeds =
            affordable >= FEWEST_TO_BREED.max(self.threads) && model.customers <= MAX_WHOLE;
        let count =
            if self.breeds { affordable } else { (self.threads / self.parts(self.threads)).max(1) };
        // Bending the capacity helps on some fleets and hinders on others, so every second lineage does.
        let demand =
            model.nodes.iter().map(|node| node.demand).sum::<i64>() as f64 / model.customers as f64;
        let price = (demand > 0.0).then(|| 10.0 * typical_leg(model, best) / demand);
        let start = self.whole.gathered(best);
        let lineage = |index: usize| Lineage {
            current: start.clone(),
            price: price.filter(|_| index % 2 == 1),
        };
        self.lineages = (0..count).map(lineage).collect();
    }

    /// The share of the round that comes before the breeding.
    fn cooling_share(&self) -> f64 {
        if self.breeds { 0.5 } else { 1.0 }
    }

    /// Anneals the lineages whose turn it is, at the temperature of this `progress` from 0 to 1.
    fn cool(&mut self, best: &mut Solution, progress: f64, threads: usize, watch: &Watch) {
        let (model, parts) = (self.whole.model, self.parts(threads));
        let count = (threads / parts).clamp(1, self.lineages.len());
        let work = self.turn() * threads.min(parts) as u64 / parts as u64;
        self.round.spend(work * (parts * count) as u64);

        let steps = self.round.steps_for_each(model.customers) * self.cooling_share()
            / self.lineages.len() as f64;
        let temperature = typical_leg(model, best)
            * schedule::temperature(steps, self.whole.part.is_timed, progress);
        // Later on, all who are left out count alike, so that the travel can fall.
        let presses = progress < 0.6;
        let jobs: Vec<(Lineage, Rng)> =
            self.lineages.drain(..count).map(|lineage| (lineage, self.rng.fork())).collect();
        let outcomes = threads::map(count, jobs, |(Lineage { current, price }, rng)| {
            let stint = Stint { temperatures: [temperature; 2], work, presses, price };
            let fuller = (current.served() < best.served()).then(|| self.whole.gathered(best));
            let start = fuller.filter(|best| current.served() < best.served()).unwrap_or(current);
            self.whole.anneal(&start, stint, parts, threads / count, rng, watch)
        });
        for Outcome { current, best: found, price } in outcomes {
            best.keep_better(found);
            self.lineages.push_back(Lineage { current, price });
        }
    }

    /// Makes a child on each thread, anneals it briefly, and lets it take the place of a lineage.
    fn breed(&mut self, best: &mut Solution, progress: f64, threads: usize, watch: &Watch) {
        let (model, work, size) = (self.whole.model, self.turn(), self.lineages.len());
        self.round.spend(work * threads as u64);
        let temperatures =
            schedule::CHILD_TEMPERATURES.map(|share| share * typical_leg(model, best));
        let jobs: Vec<Rng> = (0..threads).map(|_| self.rng.fork()).collect();
        let outcomes = threads::map(threads, jobs, |mut rng| {
            let first = rng.usize(..size);
            let (base, donor) =
                (&self.lineages[first], &self.lineages[(first + rng.usize(1..size)) % size]);
            let child = breed::cross(model, &base.current, &donor.current, &mut rng);
            let stint = Stint { temperatures, work, presses: rng.bool(), price: base.price };
            self.whole.educate(&child, [&base.current, &donor.current], stint, rng, watch)
        });
        for Outcome { best: child, price, .. } in outcomes {
            let members = self.lineages.iter().map(|lineage| &lineage.current);
            if let Some(index) =
                breed::displaced(model, members, &child, FIRST_RADIUS * (1.0 - progress))
            {
                self.lineages[index] = Lineage { current: child.clone(), price };
            }
            best.keep_better(child);
        }
    }

    /// Into how many parts to split a solution for `threads` threads.
    fn parts(&self, threads: usize) -> usize {
        let customers = self.whole.model.customers;
        let most = (customers / SMALLEST_PART).max(1);
        if customers > MAX_WHOLE {
            customers.div_ceil(PART).next_multiple_of(threads).min(most)
        } else if self.breeds {
            1
        } else {
            threads.min(most)
        }
    }
}
