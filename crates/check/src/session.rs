//! The course of one check.

use crate::diagnose::{Diagnosable, Harness};
use crate::judge::{Judge, judged_lines};
use crate::puzzle::{Cases, Seen, suite};
use crate::{Counterexample, Error, Limits, OnProgress, Program, Progress, Report, Trial, Verdict};
use crate::{hints, shrink};

/// Enough for every planned case of a puzzle, and for a hundred random ones or more.
pub const DEFAULT_CASES: usize = 300;

/// Cases are made, run and forgotten so many at a time.
const BATCH: usize = 512;

/// The settings of a check.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// How many cases to run.
    pub cases: usize,
    /// What the cases follow from.
    pub seed: u64,
    /// What each run may use.
    pub limits: Limits,
    /// How many runs may go on at once; 0 means one for each core.
    pub threads: usize,
}

pub(crate) fn check<P: Diagnosable>(
    program: &dyn Program,
    options: &Options,
    on_progress: OnProgress,
) -> Result<Report, Error> {
    let mut judge = Judge {
        program,
        limits: options.limits,
        threads: tercet_runtime::threads::resolve(options.threads),
        on_progress,
        progress: Progress::Compiling,
        deadline: None,
    };
    let mut report = Report::default();
    while report.cases < options.cases {
        let mut passed = search::<P>(&mut judge, options, report.cases)?;
        report.cases += passed.len();
        let failure = passed.pop_if(|last| last.trial.failed());
        for Seen { trial, .. } in &passed {
            report.time = report.time.max(trial.run.time);
            report.memory = report.memory.max(trial.run.memory);
        }
        if let Some(failure) = failure {
            let harness = Harness::new(&mut judge, options.seed, passed, failure);
            report.counterexample = Some(examine(harness, report.cases - 1)?);
            break;
        }
    }
    Ok(report)
}

/// Runs a batch of cases from number `first` on, up to a failure.
fn search<P: Cases>(
    judge: &mut Judge,
    options: &Options,
    first: usize,
) -> Result<Vec<Seen<P>>, Error> {
    judge.progress = Progress::Searching { done: first, cases: options.cases };
    let case = |offset| suite::case::<P>(options.seed, first + offset);
    let count = BATCH.min(options.cases - first);
    let mut trials = judge.run_until(count, &|offset| case(offset).test(), &Trial::failed)?;
    // Runs side by side slow each other down, so a slow one gets a second chance alone.
    if let Some(last) = trials.last_mut().filter(|last| last.verdict == Verdict::TimeLimit) {
        *last = judge.run(&last.test)?;
    }
    Ok(trials.into_iter().enumerate().map(|(at, trial)| Seen { case: case(at), trial }).collect())
}

/// Names and shrinks the failure of case `number`.
fn examine<P: Diagnosable>(
    mut harness: Harness<P>,
    number: usize,
) -> Result<Counterexample, Error> {
    let first = harness.failure.clone();
    let mut findings = harness.diagnose()?;
    let mut shown = shrink::shrink(&mut harness)?;

    harness.judge.progress = Progress::Confirming;
    let mut dissent = None;
    if !first.trial.verdict.is_exhaustion() {
        dissent = find_dissent(harness.judge, &shown.trial)?;
    } else if shown.case != first.case || first.trial.verdict == Verdict::MemoryLimit {
        let again = harness.judge.run(&shown.trial.test)?;
        // A case that passes now was too close to the limit to serve as proof.
        shown = if again.failed() { Seen { trial: again, ..shown } } else { first.clone() };
    }
    if dissent.is_some() {
        findings.clear();
    }
    let mut hints = hints::about(&shown.trial, &harness.trials(), harness.judge.program);
    if findings.is_empty() && dissent.is_none() {
        hints.append(&mut harness.hints);
    }
    Ok(Counterexample {
        kind: suite::kind_of::<P>(number).0.name,
        numbers_at_first: first.case.numbers(),
        explanation: shown.case.explain(&shown.trial),
        trial: shown.trial,
        findings,
        hints,
        dissent,
    })
}

/// Repeats `trial`, and returns a run that went differently.
fn find_dissent(judge: &mut Judge, trial: &Trial) -> Result<Option<Trial>, Error> {
    const REPEATS: usize = 6;
    let differs = |again: &Trial| {
        let is_comparable = trial.answers().is_some() || again.answers().is_some();
        let is_the_same = judged_lines(&again.run.output).eq(judged_lines(&trial.run.output));
        again.verdict != trial.verdict || (is_comparable && !is_the_same)
    };
    Ok(judge.run_until(REPEATS, &|_| trial.test.clone(), &differs)?.pop().filter(differs))
}
