//! Holds an edit to everything: the failures seen, every case of the check, and fresh cases.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::judge::Judge;
use crate::problem::Evidence;
use crate::shrink::varied;
use crate::trial::fingerprint;
use crate::workers::Job;
use crate::{Error, Problem, Program, Stop, Test, Trial};

const MOST_FAILURES: usize = 100;
/// Fresh cases to try for each case of the check.
const FRESH_PER_CASE: usize = 10;
/// So many must be usable. Once they are, the rest get no more than `FRESH_TIME`.
const FEWEST_FRESH: usize = 100;
const FRESH_TIME: Duration = Duration::from_secs(12);
/// A problem may have few inputs at all, but a generator that ignores its seed proves nothing.
const FEWEST_INPUTS: usize = 8;
/// Only inputs up to so many bytes are varied.
const LONGEST_VARIED: usize = 4096;
const BATCH: usize = 100;

pub enum Verified {
    Passed {
        cases: usize,
        fresh_cases: usize,
    },
    Failed(Box<Trial>),
    /// The checker could not judge an output.
    Unjudged,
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
        // However few cases were asked for, the largest must be among these.
        let mut plan = evidence.plan;
        while problem.left_out(plan).is_some() {
            plan.cases += 1;
        }
        let known = |at: usize, _: Stop| Ok(failed[at].test.clone());
        let planned = |at: usize, stop: Stop| problem.case(plan, at, stop);
        let (mut inputs, mut cases) = (HashSet::new(), 0);
        for (count, test) in [(failed.len(), &known as Job<Test>), (plan.cases, &planned)] {
            match run(judge, program, count, test)? {
                Err(failure) => return Ok(failure),
                Ok(_) if judge.workers.is_past_deadline() => return Ok(Verified::OutOfTime),
                Ok(passed) => {
                    cases = passed.len();
                    inputs.extend(passed);
                }
            }
        }

        let (started, known, mut runs) = (Instant::now(), inputs.len(), 0);
        let wanted = (FRESH_PER_CASE * evidence.plan.cases).max(FEWEST_FRESH);
        // Some variations are no valid inputs.
        for _ in 0..3 * wanted / BATCH {
            let first = self.used;
            self.used += BATCH;
            match run(judge, program, BATCH, &|at, stop| self.fresh_test(first + at, stop))? {
                Err(failure) => return Ok(failure),
                Ok(passed) => {
                    runs += passed.len();
                    inputs.extend(passed);
                }
            }
            if runs >= wanted || (runs >= FEWEST_FRESH && started.elapsed() > FRESH_TIME) {
                break;
            }
        }
        Ok(match runs >= FEWEST_FRESH && inputs.len() >= FEWEST_INPUTS {
            true => Verified::Passed { cases, fresh_cases: inputs.len() - known },
            false => Verified::TooFewFreshCases,
        })
    }

    /// Every other one is a variation of a known input, and half of those of a failure. An edit
    /// that only hides the mistake tends to fail near where the mistake showed.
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

/// The fingerprint of each of `count` tests that is usable, if all those are passed.
fn run(
    judge: &mut Judge,
    program: &dyn Program,
    count: usize,
    test: Job<Test>,
) -> Result<Result<Vec<u64>, Verified>, Error> {
    let rules = judge.rules;
    let job =
        |at, stop: Stop| match test(at, stop).and_then(|test| rules.try_out(program, test, stop)) {
            Ok(trial) if trial.failed() => Ok(Err(Verified::Failed(trial.into()))),
            Ok(trial) => Ok(Ok(Some(fingerprint(&trial.test.input)))),
            Err(Error::Unusable(_)) => Ok(Ok(None)),
            Err(Error::Unjudged(_)) => Ok(Err(Verified::Unjudged)),
            Err(error) => Err(error),
        };
    let results = judge.workers.map_until(count, &job, &Result::is_err)?;
    Ok(results.into_iter().filter_map(Result::transpose).collect())
}
