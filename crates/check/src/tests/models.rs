//! Whole checks of the models themselves, in this process, on many seeds.
//!
//! This shows that the cases catch each form of each mistake, and that no form is taken for another
//! mistake. That the models match real programs is shown by the tests of the command.

use std::any::TypeId;
use std::ops::ControlFlow;

use super::Fake;
use crate::puzzle::diagnose::Diagnosable;
use crate::puzzle::dust::Room;
use crate::puzzle::islands::Maps;
use crate::puzzle::route::Trip;
use crate::puzzle::shrink::READABLE;
use crate::puzzle::{Bug, Modelled};
use crate::{BuiltIn, Options, Report, Verdict};

fn check<P: Diagnosable>(
    seed: u64,
    threads: usize,
    solve: impl Fn(P) -> Vec<i64> + Sync,
) -> Report {
    let program = Fake(|input: &str| {
        solve(P::from_text(input)).iter().map(|answer| format!("{answer}\n")).collect()
    });
    let problem = match TypeId::of::<P>() {
        id if id == TypeId::of::<Maps>() => BuiltIn::Islands,
        id if id == TypeId::of::<Trip>() => BuiltIn::Route,
        _ => BuiltIn::Dust,
    };
    let options = Options { seed, threads, ..Options::default() };
    crate::check(&problem, &program, &options, &mut |_| ControlFlow::Continue(())).unwrap()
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

/// The hints for a program that is one too high wherever `is_wrong`.
fn hints<P: Diagnosable>(seed: u64, is_wrong: impl Fn(&[i64]) -> bool + Sync) -> String {
    let report = check(seed, 2, |case: P| {
        let numbers: Vec<i64> = case.to_string().split_whitespace().flat_map(str::parse).collect();
        case.answers().iter().map(|&answer| answer as i64 + i64::from(is_wrong(&numbers))).collect()
    });
    report.counterexample.unwrap().hints.concat()
}

#[test]
fn what_all_failures_share_is_told() {
    for (hint, expected) in [
        (
            hints::<Room>(1, |numbers| numbers[0] > numbers[1]),
            "had more rows than columns (R > C). The",
        ),
        (hints::<Room>(2, |numbers| numbers[2] > 1), "from the second second on). The"),
        (
            hints::<Room>(3, |numbers| numbers[0] < numbers[1] && numbers[2] % 2 == 0),
            "(C > R); and an even T. The",
        ),
        (
            hints::<Trip>(4, |numbers| numbers[1] + 1 == numbers[0]),
            "had its start at the last planet. The",
        ),
        (
            hints::<Maps>(5, |numbers| numbers.len() as i64 > 4 + numbers[0] * numbers[1]),
            "had two maps or more. The",
        ),
    ] {
        assert!(hint.contains(expected), "{hint:?} lacks {expected:?}");
    }
}

#[test]
fn failures_that_fall_at_random_share_nothing() {
    for seed in 0..6 {
        let is_wrong = |numbers: &[i64]| {
            let hash = numbers
                .iter()
                .fold(seed, |hash, &number| fastrand::Rng::with_seed(hash ^ number as u64).u64(..));
            hash % (2 + seed) == 0
        };
        assert_eq!(hints::<Trip>(seed, is_wrong) + &hints::<Maps>(seed, is_wrong), "");
    }
}
