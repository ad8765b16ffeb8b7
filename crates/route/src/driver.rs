//! Shares the time between the search for tours and the proof that there is no shorter one.
//!
//! Both run in turns of *counted* work, and trade results only between turns. So the outcome does
//! not depend on the clock or on which thread is quicker, until the time limit cuts in.

use tercet_runtime::threads;
use tercet_runtime::watch::Watch;

use crate::assignment::Assignment;
use crate::problem::{Potentials, Problem, Tour};
use crate::prover::Prover;
use crate::schedule::{Schedule, Turn};
use crate::search::Search;
use crate::{Error, subset};

/// Up to this many inner nodes, the subset programme is quicker than all else.
const QUICK_SUBSETS: usize = 11;
/// With more nodes, setting up either side takes much of a short limit, so a good tour comes first.
const LARGE_MATRIX: usize = 2000;

/// The means of a run.
pub(crate) struct Driver<'a> {
    pub seed: u64,
    pub threads: usize,
    pub watch: &'a Watch,
    /// Is told the cost of the best route, if there is one, and the lower bound, as they move.
    pub post: &'a (dyn Fn(Option<u64>, u64) + Sync),
}

pub(crate) enum Outcome {
    /// A route, and a bound on the cost of all routes.
    Found { tour: Tour, lower_bound: u64 },
    /// It is proven that there is no route.
    Impossible,
}

impl Driver<'_> {
    /// The best route of `problem` that there is time for. The search is offered the `hint`.
    pub(crate) fn solve(&self, problem: &Problem, hint: Option<&Tour>) -> Result<Outcome, Error> {
        if subset::inner_nodes(problem) <= QUICK_SUBSETS {
            return self.solve_by_subsets(problem);
        }
        let mut potentials = Potentials::zero(problem.nodes());
        let (mut bound, mut patched) = (-problem.offset(), None);
        // On symmetric costs the assignment pairs nodes off, and can only show that roads are lacking.
        let is_telling = !(problem.is_symmetric() && problem.is_complete());
        if let Some(matrix) = problem.matrix().filter(|_| is_telling) {
            match Assignment::new(problem, matrix, &self.watch.share(0.25)) {
                Err(_) => return Ok(Outcome::Impossible),
                Ok(_) if problem.is_symmetric() => {}
                Ok(assignment) => {
                    (bound, patched) = (assignment.bound(), assignment.patched(self.watch));
                    potentials = assignment.potentials;
                }
            }
        }
        if let Some(tour) = patched.take_if(|tour| tour.length <= bound && problem.is_route(tour)) {
            return Ok(found(problem, tour, bound));
        }
        let guide = (!problem.is_symmetric()).then_some(&potentials);
        let mut search = Search::new(problem, guide, self.seed, self.watch);
        for tour in patched.iter().chain(hint) {
            search.offer(tour);
        }
        if problem.matrix().is_some() && problem.nodes() > LARGE_MATRIX {
            search.descend(self.threads, self.watch);
        }
        self.alternate(problem, search, Prover::new(problem, &potentials, bound))
    }

    fn alternate(
        &self,
        problem: &Problem,
        mut search: Search,
        mut prover: Prover,
    ) -> Result<Outcome, Error> {
        let mut schedule = Schedule::new(problem.nodes(), self.threads);
        let mut patience = subset::work(problem);
        loop {
            let (best, bound) = (search.best().clone(), prover.bound());
            let tours = std::iter::once(&best).chain(prover.best());
            let route = tours.filter(|tour| problem.is_route(tour)).min_by_key(|tour| tour.length);
            (self.post)(route.map(|tour| cost(problem, tour.length)), cost(problem, bound));
            if prover.rules_out_all_routes() {
                return Ok(Outcome::Impossible);
            } else if route.is_some_and(|tour| tour.length <= bound) || self.watch.must_stop() {
                let route = route.ok_or_else(|| Error::stopped(self.watch))?;
                return Ok(found(problem, route.clone(), bound));
            }
            // A proof that has taken as long as the subset programme would gives way to it.
            if patience.take_if(|work| schedule.proof_work() >= *work).is_some()
                && let Ok(outcome) = self.solve_by_subsets(problem)
            {
                return Ok(outcome);
            }
            let Turn { work, search_threads, proof_threads } =
                schedule.next(prover.width(), prover.stride());
            let mut prove = || prover.run(work, proof_threads, &best, self.watch);
            let mut look = || search.run(work, bound, search_threads, self.watch);
            let sides: [(usize, &mut (dyn FnMut() + Send)); 2] =
                [(proof_threads, &mut prove), (search_threads, &mut look)];
            let busy: Vec<_> = sides.into_iter().filter(|&(threads, _)| threads > 0).collect();
            threads::map(2, busy, |(_, side)| side());
            if search.best().length < best.length {
                schedule.note_gain();
            }
            search.follow(prover.take_hints(), self.threads, self.watch);
            if let Some(tour) = prover.best().filter(|tour| tour.length < search.best().length) {
                search.offer(tour);
            }
        }
    }

    fn solve_by_subsets(&self, problem: &Problem) -> Result<Outcome, Error> {
        Ok(match subset::solve(tercet_runtime::simd::best(), problem, self.watch)? {
            Some(tour) => found(problem, tour, i64::MAX),
            None => Outcome::Impossible,
        })
    }
}

fn found(problem: &Problem, tour: Tour, bound: i64) -> Outcome {
    Outcome::Found { lower_bound: cost(problem, bound.min(tour.length)), tour }
}

/// The cost of a route of this length.
fn cost(problem: &Problem, length: i64) -> u64 {
    (length + problem.offset()).max(0) as u64
}
