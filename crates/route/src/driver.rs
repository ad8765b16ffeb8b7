//! Shares the time between the search for tours and the proof that there is no shorter one.
//!
//! Both run in slices of *counted* work, and trade results only between slices. So the outcome does
//! not depend on the clock or on which thread is quicker, until the time limit cuts in.

use tercet_runtime::threads;

use crate::assignment::Assignment;
use crate::bound::Ascent;
use crate::problem::{Potentials, Problem, Tour};
use crate::proof::{self, Proof};
use crate::search::Search;
use crate::watch::Watch;
use crate::{Error, subset};

/// Up to this many inner nodes, the subset programme is quicker than all else.
const QUICK_SUBSETS: usize = 11;
/// The work of a slice in microseconds: from the shortest, an eighth of the work so far.
const SLICES: std::ops::RangeInclusive<u64> = 200..=100_000;
/// A shorter slice does not pay for starting a thread.
const SLICE_FOR_THREADS: u64 = 1000;
/// On one thread, the search first gets this many microseconds for each pair of nodes.
const HEAD_START: f64 = 0.1;
/// It goes on until it has had this many times the work that its last gain took.
const PERSISTENCE: f64 = 2.0;
/// With so many nodes, it then gets as much as the proof.
const EVEN_SHARES: f64 = 400.0;
const LEAST_SHARE: f64 = 0.1;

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

/// What raises the lower bound.
enum Prover<'a> {
    Exact(Box<Proof<'a>>),
    Bound(Box<Ascent<'a>>),
    Idle,
}

/// The work that each side has had, in microseconds.
#[derive(Default)]
struct Ledger {
    search: u64,
    proof: u64,
    /// The work of the search when it last found a shorter tour.
    search_at_last_gain: u64,
}

impl Driver<'_> {
    /// The best route of `problem` that there is time for.
    pub(crate) fn solve(&self, problem: &Problem) -> Result<Outcome, Error> {
        if subset::inner_nodes(problem) <= QUICK_SUBSETS {
            return self.solve_by_subsets(problem);
        }
        let mut potentials = Potentials::zero(problem.nodes());
        let (mut bound, mut patched) = (-problem.rebate(), None);
        if let Some(matrix) =
            problem.matrix().filter(|_| !(problem.is_symmetric() && problem.is_complete()))
        {
            match Assignment::new(problem, matrix, &self.watch.share(0.25)) {
                Err(_) => return Ok(Outcome::Impossible),
                Ok(_) if problem.is_symmetric() => {}
                Ok(assignment) => {
                    (bound, patched) = (assignment.bound(), assignment.patched());
                    potentials = assignment.potentials;
                }
            }
        }
        if let Some(tour) = patched.take_if(|tour| tour.length <= bound && problem.is_route(tour)) {
            return Ok(found(problem, tour, bound));
        }
        let guide = (!problem.is_symmetric()).then_some(&potentials);
        let mut search = Search::new(problem, guide, self.seed, self.watch);
        patched.inspect(|tour| search.offer(tour));
        self.alternate(problem, &potentials, search, bound)
    }

    fn alternate(
        &self,
        problem: &Problem,
        potentials: &Potentials,
        mut search: Search,
        mut bound: i64,
    ) -> Result<Outcome, Error> {
        let (mut prover, mut ledger) = (None, Ledger::default());
        let mut patience = subset::work(problem);
        loop {
            let best = Some(search.best()).filter(|tour| problem.is_route(tour));
            (self.post)(best.map(|tour| cost(problem, tour.length)), cost(problem, bound));
            if best.is_some_and(|tour| tour.length <= bound) || self.watch.must_stop() {
                let tour = best.ok_or_else(|| self.watch.reason())?;
                return Ok(found(problem, tour.clone(), bound));
            }
            // A proof that has taken as long as the subset programme would gives way to it.
            if patience.take_if(|work| ledger.proof >= *work).is_some()
                && let Ok(outcome) = self.solve_by_subsets(problem)
            {
                return Ok(outcome);
            }
            let length = search.best().length;
            let work = ((ledger.search + ledger.proof) / 8).clamp(*SLICES.start(), *SLICES.end());
            let together = self.threads > 1 && work >= SLICE_FOR_THREADS;
            if prover.as_ref().is_some_and(Prover::is_finished)
                || !(together || ledger.is_turn_of_proof(problem))
            {
                search.run(work, bound, if together { self.threads } else { 1 }, self.watch);
                ledger.search += work;
            } else {
                let prover = prover.get_or_insert_with(|| {
                    Prover::new(problem, potentials, search.best(), &mut bound, self.watch)
                });
                prover.offer(search.best());
                if together {
                    let mut prove = || prover.run(work, self.watch);
                    let mut look = || search.run(work, bound, self.threads - 1, self.watch);
                    threads::map(2, [&mut prove as &mut (dyn FnMut() + Send), &mut look], |job| {
                        job()
                    });
                    ledger.search += work;
                } else {
                    prover.run(work, self.watch);
                }
                ledger.proof += work;
                bound = bound.max(prover.bound());
                if let Prover::Exact(proof) = prover {
                    match proof.best() {
                        Some(tour) if tour.length < search.best().length => search.offer(tour),
                        None if proof.is_finished() => return Ok(Outcome::Impossible),
                        _ => {}
                    }
                }
            }
            if search.best().length < length {
                ledger.search_at_last_gain = ledger.search;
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
    (length + problem.rebate()).max(0) as u64
}

impl Ledger {
    /// On one thread the search goes first, and on for as long as it keeps gaining. Beyond that,
    /// the larger the problem, the less likely a proof, and the more of the time the search gets.
    fn is_turn_of_proof(&self, problem: &Problem) -> bool {
        let nodes = problem.nodes() as f64;
        let head_start = HEAD_START * nodes * nodes + PERSISTENCE * self.search_at_last_gain as f64;
        let share = (nodes / EVEN_SHARES).powi(2).clamp(LEAST_SHARE, 3.0);
        let (search, proof) = (self.search as f64, self.proof as f64);
        search
            >= (head_start + share * proof).min(HEAD_START * nodes.min(300.0).powi(2) + 4.0 * proof)
    }
}

impl<'a> Prover<'a> {
    /// Raises `bound` if the first result would otherwise be long in coming.
    fn new(
        problem: &'a Problem,
        potentials: &Potentials,
        tour: &Tour,
        bound: &mut i64,
        watch: &Watch,
    ) -> Self {
        const SLOW_START: usize = 300;
        let ascent = (problem.nodes() > SLOW_START)
            .then(|| Ascent::new(problem, potentials, watch))
            .flatten();
        *bound = ascent.iter().map(Ascent::bound).fold(*bound, i64::max);
        match ascent {
            _ if watch.must_stop() => Self::Idle,
            Some(ascent) if problem.nodes() > proof::MAX_NODES => Self::Bound(Box::new(ascent)),
            _ => Self::Exact(Box::new(Proof::new(problem, potentials, Some(tour)))),
        }
    }

    fn offer(&mut self, tour: &Tour) {
        if let Self::Exact(proof) = self {
            proof.offer(tour);
        }
    }

    fn run(&mut self, work: u64, watch: &Watch) {
        match self {
            Self::Exact(proof) => proof.run(work, watch),
            Self::Bound(ascent) => ascent.run(work, watch),
            Self::Idle => {}
        }
    }

    fn bound(&self) -> i64 {
        match self {
            Self::Exact(proof) => proof.bound(),
            Self::Bound(ascent) => ascent.bound(),
            Self::Idle => i64::MIN,
        }
    }

    fn is_finished(&self) -> bool {
        match self {
            Self::Exact(proof) => proof.is_finished(),
            Self::Bound(ascent) => ascent.is_finished(),
            Self::Idle => true,
        }
    }
}
