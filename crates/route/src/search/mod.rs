//! The search for short tours, which proves nothing.
//!
//! One tour is improved first, by local search with kicks, which gives a good answer soon. Then
//! populations of locally optimal tours breed by edge-assembly crossover. A population that is spent
//! meets the best tour so far, and then makes way for one of twice the size.

mod candidates;
mod crew;
mod crossover;
mod diversity;
mod graph;
mod kicking;
mod local;
mod meter;
mod population;
mod stage;
mod start;
#[cfg(test)]
mod tests;
mod tree;
mod weights;

use fastrand::Rng;

use self::candidates::Candidates;
use self::crew::Crew;
use self::graph::Graph;
use self::meter::{Meter, TICKS_PER_UNIT};
use self::stage::Stage;
use self::tree::Tree;
use self::weights::Weights;
use crate::problem::{Potentials, Problem, Tour};
use crate::watch::Watch;

/// The first tour may take so many ticks after the watch has run out.
const GRACE: u64 = 110_000_000;
/// Only the shortest few of the tours that were offered wait for the next run.
const OFFERS: usize = 4;

/// A search that can be run in slices. The same calls give the same tours, unless the watch stops it.
pub(crate) struct Search<'a> {
    weights: Weights<'a>,
    /// For points that are too many for a matrix.
    tree: Option<Tree>,
    /// Set up by the first run.
    candidates: Option<Candidates>,
    stage: Stage,
    best: Tour,
    /// Tours from elsewhere that are yet to be improved.
    offers: Vec<Tour>,
    rng: Rng,
    /// The ticks by which the last run went past its work.
    debt: u64,
}

impl<'a> Search<'a> {
    /// Starts with a quick first tour, even if the watch has run out. There are at least 5 nodes.
    pub(crate) fn new(
        problem: &'a Problem,
        potentials: Option<&Potentials>,
        seed: u64,
        watch: &Watch,
    ) -> Self {
        let meter = &mut Meter::with_grace(watch, GRACE);
        let places = usize::from(problem.shape().free_node)..problem.nodes();
        let points = problem.points().filter(|_| problem.matrix().is_none());
        let tree = points.map(|points| Tree::new(points, places, meter));
        let weights = Weights::new(problem, potentials);
        Self {
            best: start::nearest(&weights, tree.as_ref(), meter),
            weights,
            tree,
            candidates: None,
            stage: Stage::Start,
            offers: Vec::new(),
            rng: Rng::with_seed(seed),
            debt: 0,
        }
    }

    /// Takes in a tour that was found elsewhere. The next run improves it.
    pub(crate) fn offer(&mut self, tour: &Tour) {
        keep_shorter(&mut self.best, tour);
        self.offers.push(tour.clone());
        self.offers.sort_by_key(|tour| tour.length);
        self.offers.truncate(OFFERS);
    }

    /// Searches on for `work` units on each of `threads` threads, where a unit is counted, not
    /// timed, and takes about a microsecond. It ends early once the best tour is no longer than
    /// `target`, or when the watch says so.
    pub(crate) fn run(&mut self, work: u64, target: i64, threads: usize, watch: &Watch) {
        let budget = work.saturating_mul(TICKS_PER_UNIT).saturating_mul(threads as u64);
        let crew = &mut Crew { threads, watch, spent: self.debt };
        while crew.spent < budget && self.best.length > target && !watch.must_stop() {
            let (weights, tree) = (&self.weights, self.tree.as_ref());
            let Some(candidates) = &self.candidates else {
                self.candidates = Candidates::new(weights, tree, crew);
                match self.candidates {
                    Some(_) => continue,
                    None => break,
                }
            };
            let graph = &Graph { weights, candidates, tree };
            match self.offers.pop() {
                Some(offer) => self.stage.take_in(graph, offer, &mut self.best, crew),
                None => self.stage.advance(
                    graph,
                    budget - crew.spent,
                    &mut self.best,
                    &mut self.rng,
                    crew,
                ),
            }
        }
        self.debt = crew.spent.saturating_sub(budget);
    }

    /// The shortest tour so far.
    pub(crate) fn best(&self) -> &Tour {
        &self.best
    }
}

fn keep_shorter(best: &mut Tour, tour: &Tour) {
    if tour.length < best.length {
        best.clone_from(tour);
    }
}
