//! Raises the lower bound by the means that suit the size of the problem.
//!
//! A small problem goes straight to branch and cut. On a larger one the first linear programme is
//! slow in coming, so the Held–Karp ascent goes first. On the largest it is all there is.

use std::time::Duration;

use tercet_runtime::watch::Watch;

use crate::bound::Ascent;
use crate::problem::{Potentials, Problem, Tour};
use crate::proof::Proof;

/// With more nodes, the ascent goes first.
const SMALL: usize = 400;
/// With more nodes, there is no branch and cut.
const LARGE: usize = 2000;

pub(crate) struct Prover<'a> {
    problem: &'a Problem,
    stage: Stage<'a>,
    bound: i64,
}

enum Stage<'a> {
    Start(&'a Potentials),
    Ascent(Box<Ascent<'a>>),
    Proof(Box<Proof<'a>>),
    Spent,
}

impl<'a> Prover<'a> {
    /// `potentials` are a first guess, and `bound` is known already.
    pub(crate) fn new(problem: &'a Problem, potentials: &'a Potentials, bound: i64) -> Self {
        Self { problem, stage: Stage::Start(potentials), bound }
    }

    /// Goes on for `work` units of about a microsecond on each of `threads` threads.
    /// `best` is the shortest tour known.
    pub(crate) fn run(&mut self, work: u64, threads: usize, best: &Tour, watch: &Watch) {
        let (problem, nodes) = (self.problem, self.problem.nodes() as u64);
        let ascent_watch = watch.for_strides(Duration::from_micros(2 * nodes));
        let proof_watch = watch.for_strides(Duration::from_nanos(60 * nodes * nodes));
        let may_prove = problem.nodes() <= LARGE && !proof_watch.must_stop();
        let proof = |potentials: &Potentials| {
            Stage::Proof(Box::new(Proof::new(problem, potentials, Some(best))))
        };
        match &self.stage {
            Stage::Start(potentials) if problem.nodes() <= SMALL => self.stage = proof(potentials),
            Stage::Start(_) if ascent_watch.must_stop() => self.stage = Stage::Spent,
            Stage::Start(potentials) => {
                let ascent = Ascent::new(problem, potentials, &ascent_watch);
                self.stage = ascent.map_or(Stage::Spent, |ascent| Stage::Ascent(Box::new(ascent)));
            }
            Stage::Ascent(ascent) if may_prove && ascent.is_warm() => {
                self.stage = proof(&ascent.potentials())
            }
            Stage::Ascent(ascent) if ascent.is_finished() => self.stage = Stage::Spent,
            _ => {}
        }
        match &mut self.stage {
            Stage::Ascent(ascent) => {
                ascent.run(work, &ascent_watch);
                self.bound = self.bound.max(ascent.bound());
            }
            Stage::Proof(proof) => {
                proof.offer(best);
                proof.run(work, threads, &proof_watch);
                self.bound = self.bound.max(proof.bound());
            }
            Stage::Start(_) | Stage::Spent => {}
        }
    }

    /// No route is shorter than this.
    pub(crate) fn bound(&self) -> i64 {
        self.bound
    }

    /// How many threads it can keep busy.
    pub(crate) fn width(&self) -> usize {
        match &self.stage {
            Stage::Start(_) | Stage::Ascent(_) => 1,
            Stage::Proof(proof) => proof.open_branches(),
            Stage::Spent => 0,
        }
    }

    /// About how far [`Prover::run`] goes past the work that it is asked for.
    pub(crate) fn stride(&self) -> u64 {
        if let Stage::Proof(proof) = &self.stage { proof.stride() } else { 0 }
    }

    /// The shortest route that the proof knows of.
    pub(crate) fn best(&self) -> Option<&Tour> {
        if let Stage::Proof(proof) = &self.stage { proof.best() } else { None }
    }

    /// Tours that the search may improve on.
    pub(crate) fn take_hints(&mut self) -> Vec<Tour> {
        if let Stage::Proof(proof) = &mut self.stage { proof.take_hints() } else { Vec::new() }
    }

    pub(crate) fn rules_out_all_routes(&self) -> bool {
        matches!(&self.stage, Stage::Proof(proof) if proof.open_branches() == 0 && proof.best().is_none())
    }
}
