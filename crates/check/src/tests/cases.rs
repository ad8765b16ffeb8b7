//! Whatever is generated or shrunk is valid, and the models without a bug are right.

use fastrand::Rng;
use tercet_io::Input;

use crate::puzzle::dust::Room;
use crate::puzzle::islands::Maps;
use crate::puzzle::route::Trip;
use crate::puzzle::{Cases, Modelled, Puzzle, suite};
use crate::{BuiltIn, DEFAULT_CASES};

#[track_caller]
fn assert_valid(problem: BuiltIn, case: &impl Puzzle) {
    let text = case.to_string();
    assert_eq!(text.split_whitespace().count(), case.numbers());
    let validity = problem.validate(&Input::from_bytes("case", text));
    assert!(validity.as_ref().is_ok_and(|is| is.is_laid_out_as_on_a_judge), "{validity:?}\n{case}");
}

fn cases_are_valid_and_answered<P: Cases + Modelled>(problem: BuiltIn) {
    let planned: usize = P::KINDS.iter().map(|kind| kind.count).sum();
    assert!((200..=DEFAULT_CASES).contains(&planned));
    for seed in [1, u64::MAX] {
        for number in 0..DEFAULT_CASES {
            let case = suite::case::<P>(seed, number);
            assert_valid(problem, &case);
            let answers = case.answers().into_iter().map(|answer| answer as i64).collect();
            assert_eq!(case.predict(&[]), Some(answers), "{case}");
        }
    }
}

fn shrinking_stays_valid<P: Cases>(problem: BuiltIn) {
    let (mut rng, mut steps) = (Rng::with_seed(7), 0);
    for number in (0..DEFAULT_CASES).step_by(3) {
        let mut case = suite::case::<P>(3, number);
        for pass in P::PASSES.iter().cycle().take(3 * P::PASSES.len()) {
            let Some(smaller) = rng.choice(pass(&case)) else { continue };
            assert!(smaller.numbers() <= case.numbers());
            assert_valid(problem, &smaller);
            (case, steps) = (smaller, steps + 1);
        }
    }
    assert!(steps >= 300, "only {steps} steps");
}

#[test]
fn every_case_is_valid_and_its_plain_model_agrees_with_the_engine() {
    cases_are_valid_and_answered::<Maps>(BuiltIn::Islands);
    cases_are_valid_and_answered::<Trip>(BuiltIn::Route);
    cases_are_valid_and_answered::<Room>(BuiltIn::Dust);
}

#[test]
fn every_way_of_shrinking_keeps_a_case_valid() {
    shrinking_stays_valid::<Maps>(BuiltIn::Islands);
    shrinking_stays_valid::<Trip>(BuiltIn::Route);
    shrinking_stays_valid::<Room>(BuiltIn::Dust);
}

#[test]
fn the_cases_reach_the_limits() {
    fn inputs<P: Cases>() -> Vec<String> {
        (0..DEFAULT_CASES).map(|number| suite::case::<P>(1, number).to_string()).collect()
    }
    for (inputs, starts) in [
        (inputs::<Maps>(), ["1 1\n", "50 1\n", "1 50\n", "50 50\n"]),
        (inputs::<Trip>(), ["2 0\n0 0\n", "2 1\n", "10 0\n", "10 9\n"]),
        (inputs::<Room>(), ["6 6 1\n", "6 50 1000\n", "50 6 1000\n", "50 50 1000\n"]),
    ] {
        for start in starts {
            assert!(inputs.iter().any(|input| input.starts_with(start)), "{start:?}");
        }
    }
    assert!((0..DEFAULT_CASES).any(|number| suite::case::<Maps>(1, number).answers() == [625]));
}
