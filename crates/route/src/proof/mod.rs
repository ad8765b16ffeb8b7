//! Branch and cut (Padberg and Rinaldi 1991; Fischetti and Toth 1997 for asymmetric costs).
//!
//! The tours are divided among *branches*. A branch's linear programme is tightened with cuts while
//! that pays, and then the branch is split. It is dropped once a certificate shows that it holds
//! no route cheaper than the best one known. When none is left, that route is optimal.

mod branch;
mod certificate;
mod cut;
mod groups;
mod local;
mod model;
mod parity;
mod passages;
mod point;
mod question;
mod rounding;
mod separation;
mod split;
mod start;
mod subtours;
#[cfg(test)]
mod tests;
mod worker;

use tercet_runtime::threads;
use tercet_runtime::watch::Watch;

use crate::problem::{Potentials, Problem, Tour};
use branch::Branch;
use model::Model;
use worker::Worker;

/// Past this many bytes in waiting branches, the deepest go first, which keeps their number down.
const MEMORY_FOR_BRANCHES: usize = 100 << 20;

/// A proof that can be run in slices. The same calls do the same, unless the watch stops it.
pub(crate) struct Proof<'a> {
    model: Model<'a>,
    /// At least one. Between slices, all know the same best route.
    workers: Vec<Worker<'a>>,
}

impl<'a> Proof<'a> {
    /// `problem` has from 4 to 65,535 nodes. `potentials` and `tour` only guide the start.
    pub(crate) fn new(problem: &'a Problem, potentials: &Potentials, tour: Option<&Tour>) -> Self {
        let model = Model::new(problem);
        let mut worker = Worker::new(model);
        worker.waiting.push(Branch::root(&model, &start::core(&model, potentials, tour)));
        if let Some(tour) = tour {
            worker.offer(tour);
        }
        Self { model, workers: vec![worker] }
    }

    /// Takes note of `tour` if it is a route, and the best so far.
    pub(crate) fn offer(&mut self, tour: &Tour) {
        self.workers.iter_mut().for_each(|worker| worker.offer(tour));
    }

    /// Goes on for `work` units of about a microsecond on each of `threads` threads, or until it is
    /// finished or must stop.
    pub(crate) fn run(&mut self, work: u64, threads: usize, watch: &Watch) {
        self.deal(threads);
        let memory = MEMORY_FOR_BRANCHES / threads;
        threads::map(threads, &mut self.workers[..threads], |worker| {
            worker.run(work, memory, watch)
        });
        // The next deal gives each worker branches that another has made.
        if let [first, others @ ..] = &mut self.workers[..threads] {
            others.iter().for_each(|other| first.learn_from(other));
            others.iter_mut().for_each(|other| other.learn_from(first));
        }
        let routes = self.workers.iter().filter_map(|worker| worker.best.as_ref());
        if let Some(best) = routes.min_by_key(|tour| tour.length).cloned() {
            self.offer(&best);
        }
    }

    /// The branches that are left. With none, the best route is optimal, or there is no route.
    pub(crate) fn open_branches(&self) -> usize {
        self.workers.iter().flat_map(Worker::branches).count()
    }

    /// About how far a slice runs past its work.
    pub(crate) fn stride(&self) -> u64 {
        self.workers[0].stride / 1000
    }

    /// No route is shorter than this, as a [`Tour::length`].
    pub(crate) fn bound(&self) -> i64 {
        let bounds = self.workers.iter().flat_map(Worker::branches).map(|branch| branch.bound);
        bounds.fold(self.workers[0].goal + self.model.unit, i64::min) - self.model.problem.offset()
    }

    pub(crate) fn best(&self) -> Option<&Tour> {
        self.workers[0].best.as_ref()
    }

    /// The tours that were rounded from points since the last call.
    pub(crate) fn take_hints(&mut self) -> Vec<Tour> {
        self.workers.iter_mut().flat_map(|worker| worker.hints.drain(..)).collect()
    }

    /// Deals the waiting branches round to the first `threads` workers, the most promising first.
    fn deal(&mut self, threads: usize) {
        while self.workers.len() < threads {
            self.workers.push(self.workers[0].colleague());
        }
        self.workers[threads..].iter_mut().for_each(Worker::shelve);
        let mut branches: Vec<Branch> =
            self.workers.iter_mut().flat_map(|worker| worker.waiting.drain(..)).collect();
        branches.sort_by(|a, b| a.estimate.total_cmp(&b.estimate));
        let mut hands: Vec<usize> = (0..threads).collect();
        hands.sort_by_key(|&hand| self.workers[hand].branches().count());
        for (branch, &hand) in branches.into_iter().zip(hands.iter().cycle()) {
            self.workers[hand].waiting.push(branch);
        }
    }
}
