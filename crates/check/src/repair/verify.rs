//! Holds an edit to everything: the failures seen, every case of the check, and fresh cases.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::judge::Judge;
use crate::problem::Evidence;
use crate::shrink::varied;
use crate::workers::Job;
use crate::{Error, Problem, Program, Stop, Test, Trial};

const MOST_FAILURES: usize = 100;
/// Fresh cases to try for each case of the check.
const FRESH_PER_CASE: usize = 10;
/// So many must be usable. Once they are, the rest get no more than `FRESH_TIME`.
const FEWEST_FRESH: usize = 100;
const FRESH_TIME: Duration = Duration::from_secs(12);
/// Only inputs up to so many bytes are varied.
const LONGEST_VARIED: usize = 4096;
const BATCH: usize = 100;

pub enum Verified {
    Passed {
        cases: usize,
        fresh_cases: usize,
    },
    Failed(Box<Trial>),
    /// Before every case of the check had been run.
    OutOfTime,
    TooFewFreshCases,
}

pub struct Verifier<'a> {
    problem: &'a dyn Problem,
    evidence: &'a Evidence,
    /// The fresh cases that earlier edits have met.
    used: usize,
}

impl<'a> Verifier<'a> {
    pub fn new(problem: &'a dyn Problem, evidence: &'a Evidence) -> Self {
        Self { problem, evidence, used: 0 }
    }

    /// Runs `program` under the rules of `judge`.
    pub fn verify(&mut self, judge: &mut Judge, program: &dyn Program) -> Result<Verified, Error> {
        let Self { problem, evidence, .. } = *self;
        let failed = evidence.seen.iter().filter(|trial| trial.failed()).take(MOST_FAILURES);
        let failed: Vec<&Trial> =
            [&evidence.shown, &evidence.found].into_iter().chain(failed).collect();
        let known = |at: usize, _: Stop| Ok(failed[at].test.clone());
        let planned = |at: usize, stop: Stop| problem.case(evidence.plan, at, stop);
        let mut cases = 0;
        for (count, test) in [(failed.len(), &known as Job<Test>), (evidence.plan.cases, &planned)]
        {
            cases = 0;
            for first in (0..count).step_by(BATCH) {
                match run(judge, program, BATCH.min(count - first), &|at, stop| {
                    test(first + at, stop)
                })? {
                    Err(failure) => return Ok(Verified::Failed(failure)),
                    Ok(_) if judge.workers.is_past_deadline() => return Ok(Verified::OutOfTime),
                    Ok(passed) => cases += passed,
                }
            }
        }

        let (started, mut fresh_cases) = (Instant::now(), 0);
        let wanted = (FRESH_PER_CASE * evidence.plan.cases).max(FEWEST_FRESH);
        // Some variations are no valid inputs.
        for _ in 0..3 * wanted / BATCH {
            let first = self.used;
            self.used += BATCH;
            match run(judge, program, BATCH, &|at, stop| self.fresh_test(first + at, stop))? {
                Err(failure) => return Ok(Verified::Failed(failure)),
                Ok(passed) => fresh_cases += passed,
            }
            if fresh_cases >= wanted
                || (fresh_cases >= FEWEST_FRESH && started.elapsed() > FRESH_TIME)
            {
                break;
            }
        }
        Ok(match fresh_cases {
            ..FEWEST_FRESH => Verified::TooFewFreshCases,
            _ => Verified::Passed { cases, fresh_cases },
        })
    }

    /// Every other one is a variation of a known input, and half of those of a failure. An edit that
    /// only hides the mistake tends to fail near where the mistake showed.
    fn fresh_test(&self, number: usize, stop: Stop) -> Result<Test, Error> {
        let Self { problem, evidence, .. } = *self;
        let mut rng = Rng::with_seed(evidence.plan.seed ^ Rng::with_seed(number as u64).u64(..));
        let suits = |trial: &&Trial| {
            trial.test.input.len() <= LONGEST_VARIED && (number % 4 == 1 || trial.failed())
        };
        let stock: Vec<&Trial> = evidence.seen.iter().filter(suits).collect();
        if number.is_multiple_of(2) || stock.is_empty() {
            return problem.fresh_case(evidence.plan, number, stop);
        }
        let [input, donor] = [(); 2].map(|()| &stock[rng.usize(..stock.len())].test.input);
        match varied(input, donor, &mut rng) {
            variation if variation == *input => problem.fresh_case(evidence.plan, number, stop),
            variation => problem.test_of(&variation, stop),
        }
    }
}

/// How many of `count` tests were usable and passed, or the first failure.
fn run(
    judge: &mut Judge,
    program: &dyn Program,
    count: usize,
    test: Job<Test>,
) -> Result<Result<usize, Box<Trial>>, Error> {
    let attempts = judge.attempt_with(program, count, test, &Trial::failed)?;
    let mut trials: Vec<Trial> = attempts.into_iter().flatten().collect();
    Ok(trials.pop_if(|last| last.failed()).map_or(Ok(trials.len()), |failure| Err(failure.into())))
}
