//! The search for short tours, which proves nothing.
//!
//! One tour is improved first, by local search with kicks, which gives a good answer soon. Then
//! populations of locally optimal tours breed by edge-assembly crossover. A population that is spent
//! meets the best tour so far, and then makes way for one of twice the size.

mod candidates;
mod crossover;
mod diversity;
mod graph;
mod kicking;
mod local;
mod population;
mod stage;
mod start;
#[cfg(test)]
mod tests;
mod weights;
mod work;
mod workers;

use fastrand::Rng;
use tercet_runtime::watch::Watch;

use self::candidates::Candidates;
use self::graph::Graph;
use self::stage::Stage;
use self::weights::Weights;
use self::work::{TICKS_PER_UNIT, TREE_TICKS, Work};
use self::workers::Workers;
use crate::kdtree::{KdTree, Leaves};
use crate::problem::{Potentials, Problem, Tour};

/// The first tour may take so many ticks after the watch has run out.
const GRACE: u64 = 110_000_000;
/// Only the shortest few of the tours that were offered wait for the next run.
const OFFERS: usize = 4;
/// So many hints make a population.
const HINTS: usize = 24;

/// A search that can be run in slices. The same calls give the same tours, unless the watch stops it.
pub(crate) struct Search<'a> {
    weights: Weights<'a>,
    /// For points that are too many for a matrix.
    tree: Option<KdTree>,
    /// Set up by the first run.
    candidates: Option<Candidates>,
    stage: Stage,
    best: Tour,
    /// Tours from elsewhere that are yet to be improved.
    offers: Vec<Tour>,
    /// Rough tours from elsewhere that are yet to breed.
    hints: Vec<Tour>,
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
        // On a matrix that takes less time than its making did, and is always finished.
        let cells = problem.matrix().map_or(0, <[i64]>::len) as u64;
        let work = &mut Work::with_grace(watch, GRACE + 2 * cells);
        let places = usize::from(problem.shape().free_node)..problem.nodes();
        let points = problem.points().filter(|_| problem.matrix().is_none());
        let tree = points.map(|points| {
            let sites = places.map(|node| points.site(node)).collect();
            KdTree::new(sites, Leaves::AtOneDepth, |sorted| {
                work.add(TREE_TICKS * sorted);
                work.must_stop()
            })
        });
        let weights = Weights::new(problem, potentials);
        Self {
            best: start::nearest(&weights, tree.as_ref(), work),
            weights,
            tree,
            candidates: None,
            stage: Stage::Start,
            offers: Vec::new(),
            hints: Vec::new(),
            rng: Rng::with_seed(seed),
            debt: 0,
        }
    }

    /// Takes in a tour that was found elsewhere. The next run improves it.
    pub(crate) fn offer(&mut self, tour: &Tour) {
        self.best.keep_shorter(tour);
        self.offers.push(tour.clone());
        self.offers.sort_by_key(|tour| tour.length);
        self.offers.truncate(OFFERS);
    }

    /// Chooses the candidates and improves one tour as far as they allow, whatever work that takes.
    pub(crate) fn descend(&mut self, threads: usize, watch: &Watch) {
        // Each of the two is one step, which a run never cuts short.
        for _ in 0..2 {
            self.run(1, i64::MIN, threads, watch);
            self.debt = 0;
        }
    }

    /// Searches on for `work` units on each of `threads` threads, where a unit is counted, not
    /// timed, and takes about a microsecond. It ends early once the best tour is no longer than
    /// `target`, or when the watch says so.
    pub(crate) fn run(&mut self, work: u64, target: i64, threads: usize, watch: &Watch) {
        let budget = work.saturating_mul(TICKS_PER_UNIT).saturating_mul(threads as u64);
        let workers = &mut Workers { threads, watch, spent: self.debt, rng: &mut self.rng };
        while workers.spent < budget && self.best.length > target && !watch.must_stop() {
            let (weights, tree) = (&self.weights, self.tree.as_ref());
            let Some(candidates) = &self.candidates else {
                self.candidates = Candidates::new(weights, tree, workers);
                if self.candidates.is_none() {
                    break;
                }
                continue;
            };
            let graph = &Graph { weights, candidates, tree };
            let left = budget - workers.spent;
            match self.offers.pop() {
                Some(offer) => self.stage.take_in(graph, offer, &mut self.best, workers),
                None => self.stage.advance(graph, left, &mut self.best, workers),
            }
        }
        self.debt = workers.spent.saturating_sub(budget);
    }

    /// Takes in rough tours from elsewhere. Whenever there are enough, they breed among themselves.
    pub(crate) fn follow(&mut self, hints: Vec<Tour>, threads: usize, watch: &Watch) {
        self.hints.extend(hints);
        if let Some(candidates) = self.candidates.as_ref().filter(|_| self.hints.len() >= HINTS) {
            let graph = &Graph { weights: &self.weights, candidates, tree: self.tree.as_ref() };
            let workers = &mut Workers { threads, watch, spent: 0, rng: &mut self.rng };
            stage::breed_to_the_end(
                graph,
                std::mem::take(&mut self.hints),
                &mut self.best,
                workers,
            );
        }
    }

    /// The shortest tour so far.
    pub(crate) fn best(&self) -> &Tour {
        &self.best
    }
}
