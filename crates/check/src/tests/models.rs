//! Whole checks of the models themselves, in this process, on many seeds.
//!
//! This shows that the cases catch each form of each mistake, and that no form is taken for another
//! mistake. That the models match real programs is shown by the tests of the command.

use std::ops::ControlFlow;

use crate::diagnose::Diagnosable;
use crate::puzzle::{Bug, Maps, Modelled, Room, Trip};
use crate::shrink::READABLE;
use crate::{
    DEFAULT_CASES, Error, Limits, Options, Problem, Program, Report, Run, Verdict, session,
};

/// A program that prints what a function makes of its input.
struct Fake<F>(F);

impl<F: Fn(&str) -> Vec<i64> + Sync> Program for Fake<F> {
    fn run(&self, input: &str, _: Limits, _: &mut dyn FnMut() -> bool) -> Result<Run, Error> {
        let output = self.0(input).iter().map(|answer| format!("{answer}\n")).collect();
        Ok(Run { output, ..Run::default() })
    }
}

fn check<P: Diagnosable>(
    seed: u64,
    threads: usize,
    solve: impl Fn(P) -> Vec<i64> + Sync,
) -> Report {
    let program = Fake(|input: &str| {
        let numbers: Vec<i32> =
            input.split_whitespace().map(|word| word.parse().unwrap()).collect();
        solve(P::from_numbers(&numbers))
    });
    let options =
        Options { cases: DEFAULT_CASES, seed, limits: Problem::Dust.limits(None), threads };
    session::check::<P>(&program, &options, &mut |_| ControlFlow::Continue(())).unwrap()
}

/// Where a model predicts nothing, its fake is right.
fn with_bugs<P: Diagnosable>(case: &P, bugs: &[P::Bug]) -> Vec<i64> {
    case.predict(bugs).or_else(|| case.predict(&[])).unwrap()
}

/// Checks each of `bugs` on a seed of its own, for `rounds` rounds, and returns how many ran.
fn are_named<P: Diagnosable>(bugs: &[P::Bug], rounds: usize) -> usize {
    let mut missed = Vec::new();
    for (seed, bug) in (0..).zip(bugs.iter().cycle().take(rounds * bugs.len())) {
        let report = check(seed, 1, |case: P| with_bugs(&case, std::slice::from_ref(bug)));
        let found = report.counterexample.map(|failure| {
            let named: Vec<_> = failure.findings.iter().map(|finding| finding.mistake).collect();
            (named, failure.trial.test.input.split_whitespace().count())
        });
        if !found
            .as_ref()
            .is_some_and(|(named, size)| *named == [bug.finding().mistake] && *size <= READABLE)
        {
            missed.push(format!("seed {seed}, {bug:?}: {found:?}"));
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
    rounds * bugs.len()
}

fn every<T>(step: usize, all: Vec<T>) -> Vec<T> {
    all.into_iter().step_by(step).collect()
}

#[test]
fn the_bugs_of_islands_are_caught_shrunk_and_named() {
    assert!(are_named::<Maps>(&Bug::common(), 10) >= 100);
    assert!(are_named::<Maps>(&Bug::rare(), 1) >= 50);
}

#[test]
fn the_bugs_of_route_are_caught_shrunk_and_named() {
    assert!(are_named::<Trip>(&Bug::common(), 5) >= 50);
    assert!(are_named::<Trip>(&Bug::rare(), 1) >= 20);
}

#[test]
fn the_bugs_of_dust_are_caught_shrunk_and_named() {
    assert!(are_named::<Room>(&every(2, Bug::common()), 1) >= 30);
    assert!(are_named::<Room>(&every(53, Bug::rare()), 1) >= 20);
}

#[test]
fn a_mistake_that_only_resembles_a_model_is_not_named() {
    fn half_the_time<P: Diagnosable>() {
        for (seed, bug) in (0..6).zip(P::Bug::common()) {
            let report = check(seed, 1, |case: P| {
                let coin = case.to_string().bytes().map(usize::from).sum::<usize>() % 2;
                with_bugs(&case, &std::slice::from_ref(&bug)[..coin])
            });
            assert_eq!(report.counterexample.unwrap().findings, [], "{bug:?}");
        }
    }
    half_the_time::<Maps>();
    half_the_time::<Trip>();
    half_the_time::<Room>();
}

#[test]
fn two_mistakes_are_both_named() {
    let bugs = <Trip as Modelled>::Bug::common();
    let pair = [bugs[2], bugs[bugs.len() - 1]];
    let failure = check(1, 1, |case: Trip| with_bugs(&case, &pair)).counterexample.unwrap();
    let named: Vec<_> = failure.findings.iter().map(|finding| finding.mistake.id()).collect();
    assert_eq!(named, ["returns-to-start", "no-revisits"]);
}

#[test]
fn a_report_does_not_depend_on_the_threads() {
    let wrong_on_many =
        |case: Maps| with_bugs(&case, &[]).into_iter().map(|count| count % 7).collect();
    let [one, many] = [1, 5].map(|threads| check(9, threads, wrong_on_many));
    assert_eq!((one.verdict(), one.cases), (Verdict::WrongAnswer, many.cases));
    assert_eq!(one.counterexample.unwrap().trial.test, many.counterexample.unwrap().trial.test);
}
