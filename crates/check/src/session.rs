//! The course of one check.

use std::collections::HashSet;
use std::time::Duration;

use tercet_io::{counted, grouped};

use crate::judge::{Attempt, Judge, Rules, judgeable, usable};
use crate::problem::{Evidence, Plan};
use crate::trial::{fingerprint, judged_lines};
use crate::workers::Workers;
use crate::{Counterexample, Error, Limits, OnProgress, Problem, Program, Progress, Report};
use crate::{Stop, Trial, Verdict, hints, leads, repair};

/// Cases are made and run so many at a time, since each may be large.
const BATCH: usize = 64;
/// Passed trials are kept as evidence up to this count, and this size of their texts.
const KEPT: (usize, usize) = (512, 64 << 20);
/// Of so many cases one may be unusable: among the first `EARLY_CASES`, and among all. With more,
/// the problem is at fault as a whole. Its author has tried the first seeds, but seldom later ones.
const CASES_PER_FAULT: (usize, usize) = (50, 10);
const EARLY_CASES: usize = 100;

/// The settings of a check.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How many cases to run, in place of the problem's choice.
    pub cases: Option<usize>,
    /// What the cases follow from.
    pub seed: u64,
    /// CPU time for one case, in place of the problem's limit.
    pub time_limit: Option<Duration>,
    /// Bytes of memory for one case, in place of the problem's limit.
    pub memory_limit: Option<u64>,
    /// How many runs may go on at once; 0 means one for each core.
    pub threads: usize,
    /// One input to check, in place of the cases.
    pub input: Option<String>,
    /// Whether that input is shrunk if it fails. A case always is.
    pub shrinks_input: bool,
    /// How long to look for an edit that mends a failure.
    pub repair: Option<Duration>,
}

/// Looks for an input of `problem` on which `program` fails.
pub fn check(
    problem: &dyn Problem,
    program: &dyn Program,
    options: &Options,
    on_progress: OnProgress,
) -> Result<Report, Error> {
    let usual = problem.limits(program.language());
    let limits = Limits {
        time: options.time_limit.unwrap_or(usual.time),
        memory: options.memory_limit.unwrap_or(usual.memory),
        ..usual
    };
    let is_lenient = options.time_limit.is_none() && options.memory_limit.is_none();
    let rules = Rules { jury: problem.jury(), limits, is_lenient };
    let progress = Progress::Searching { done: 0, cases: 1 };
    let workers = Workers::new(options.threads, progress, on_progress);
    let mut judge = Judge { rules, program, workers };
    let mut report = Report {
        limits,
        cases: 0,
        time: Duration::ZERO,
        memory: 0,
        set_aside: Vec::new(),
        left_out: None,
        distinct_inputs: 0,
        counterexample: None,
    };
    let cases = match problem.count(options.cases) {
        Err(Error::NoCases) if options.input.is_some() => 0,
        count => count?,
    };
    let plan = Plan { seed: options.seed, cases };
    let (seen, number) = match &options.input {
        Some(input) => {
            let test = judge.workers.alone(|stop| problem.given_test(input, stop))?;
            let trial = judge.run(&test)?;
            count_in(&mut report, &trial);
            (vec![trial], None)
        }
        None => {
            report.left_out = problem.left_out(plan);
            search(problem, &mut judge, plan, &mut report)?
        }
    };
    if let Some(mut evidence) = Evidence::of(plan, seen, number) {
        evidence.shrinks = options.input.is_none() || options.shrinks_input;
        problem.examine(&mut judge, &mut evidence)?;
        report.counterexample = Some(conclude(problem, &mut judge, evidence, options)?);
    }
    Ok(report)
}

/// Runs the cases up to a failure. Returns trials that end with it, and the number of its case.
fn search(
    problem: &dyn Problem,
    judge: &mut Judge,
    plan: Plan,
    report: &mut Report,
) -> Result<(Vec<Trial>, Option<usize>), Error> {
    let (mut kept, mut kept_bytes, mut next) = (Vec::new(), 0, 0);
    let mut inputs = HashSet::new();
    while next < plan.cases {
        for attempt in run_batch(problem, judge, plan, next)? {
            next += 1;
            let trial = match attempt {
                Ok(trial) => trial,
                Err(reason) => {
                    set_aside(report, reason, next, plan)?;
                    continue;
                }
            };
            count_in(report, &trial);
            inputs.insert(fingerprint(&trial.test.input));
            report.distinct_inputs = inputs.len();
            if trial.failed() {
                kept.push(trial);
                return Ok((kept, Some(next - 1)));
            }
            let bytes = trial.test.input.len() + trial.test.expected.len() + trial.run.output.len();
            if kept.len() < KEPT.0 && kept_bytes + bytes <= KEPT.1 {
                kept_bytes += bytes;
                kept.push(trial);
            }
        }
    }
    Ok((kept, None))
}

/// Runs some cases from number `first` on, up to one that fails or is unusable.
fn run_batch(
    problem: &dyn Problem,
    judge: &mut Judge,
    plan: Plan,
    first: usize,
) -> Result<Vec<Attempt>, Error> {
    judge.workers.progress = Progress::Searching { done: first, cases: plan.cases };
    let (rules, program) = (judge.rules, judge.program);
    let attempt = |offset, stop: Stop| {
        let test = problem.case(plan, first + offset, stop);
        usable(test.and_then(|test| rules.try_out(program, test, stop)))
    };
    let is_last = |attempt: &Attempt| attempt.as_ref().map_or(true, Trial::failed);
    let mut attempts =
        judge.workers.map_until(BATCH.min(plan.cases - first), &attempt, &is_last)?;
    // Runs side by side slow each other down, so a slow one gets a second chance alone.
    if let Some(last) = attempts.last_mut()
        && let Ok(Trial { verdict: Verdict::TimeLimit, test, .. }) = last
    {
        *last = usable(judge.run(test))?;
    }
    Ok(attempts)
}

fn count_in(report: &mut Report, trial: &Trial) {
    report.cases += 1;
    if !trial.failed() {
        report.time = report.time.max(trial.run.time);
        report.memory = report.memory.max(trial.run.memory);
    }
}

fn set_aside(report: &mut Report, reason: String, tried: usize, plan: Plan) -> Result<(), Error> {
    report.set_aside.push(reason);
    let (faults, first) = (report.set_aside.len(), &report.set_aside[0]);
    let tolerated = match tried <= EARLY_CASES {
        true => plan.cases.min(EARLY_CASES) / CASES_PER_FAULT.0,
        false => plan.cases / CASES_PER_FAULT.1,
    };
    if faults <= tolerated {
        return Ok(());
    }
    let tried = counted(tried, "case");
    Err(Error::BrokenProblem(match faults {
        1 => first.clone(),
        _ => format!("{first}\n  {} of the first {tried} could not be used", grouped(faults)),
    }))
}

/// Confirms the failure, and gathers all that may help with it.
fn conclude(
    problem: &dyn Problem,
    judge: &mut Judge,
    mut evidence: Evidence,
    options: &Options,
) -> Result<Counterexample, Error> {
    let dissent = confirm(judge, &mut evidence)?;
    if dissent.is_some() {
        evidence.findings.clear();
        evidence.hints.clear();
    }
    let mut hints = hints::about(&evidence.shown, &evidence.seen, judge.program);
    if evidence.findings.is_empty() {
        hints.append(&mut evidence.hints);
        hints.extend(leads::follow(judge, &evidence.shown)?);
    }
    let repair = match (options.repair, judge.program.source()) {
        (Some(time), Some(source)) => {
            Some(repair::search(problem, judge, source, &evidence, time)?)
        }
        _ => None,
    };
    Ok(Counterexample {
        case: evidence.number.map(|number| (number + 1, problem.kind(evidence.plan, number))),
        original: evidence.found.test.input,
        unshrunk: evidence.unshrunk,
        explanation: problem.explain(&evidence.shown),
        trial: evidence.shown,
        findings: evidence.findings,
        hints,
        dissent,
        repair,
    })
}

/// Repeats the failure to show, and returns a run that went differently.
fn confirm(judge: &mut Judge, evidence: &mut Evidence) -> Result<Option<Trial>, Error> {
    const REPEATS: usize = 6;
    judge.workers.progress = Progress::Confirming;
    let Evidence { found, shown, .. } = evidence;
    if found.verdict.is_exhaustion() {
        if shown.test != found.test || found.verdict == Verdict::MemoryLimit {
            // A case that passes now was too close to the limit to serve as proof.
            let again = judgeable(judge.run(&shown.test))?.ok().filter(Trial::failed);
            *shown = again.unwrap_or_else(|| found.clone());
        }
        return Ok(None);
    }
    let differs = |again: &Trial| {
        let is_comparable = shown.answers().is_some() || again.answers().is_some();
        let is_the_same = judged_lines(&again.run.output).eq(judged_lines(&shown.run.output));
        again.verdict != shown.verdict || (is_comparable && !is_the_same)
    };
    let mut repeats = judge.run_until(REPEATS, &|_| shown.test.clone(), &differs)?;
    Ok(repeats.pop().filter(differs))
}
