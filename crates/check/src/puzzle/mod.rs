//! What a check needs to know of a puzzle.
//!
//! In each puzzle's folder, `mod` is the input, its limits and how it shrinks ([`Puzzle`]), `cases`
//! makes inputs ([`Cases`]), and `bugs` lists the causes of wrong answers. It predicts those
//! answers ([`Modelled`]), for route with `searches`; for dust, `model` does. `experiments` tells
//! the mistakes that have no model, of which dust has none.
//!
//! `built_in` makes a `Problem` of each, and `examination` lists what a failure goes through.

pub mod built_in;
mod common_traits;
pub mod diagnose;
pub mod dust;
mod examination;
mod grid;
pub mod islands;
pub mod route;
pub mod shrink;
pub mod suite;

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;

use fastrand::Rng;
use tercet_io::Input;

use crate::{Finding, Test, Trial};

/// One input of a puzzle, always within its limits. It displays in the judge's format.
pub trait Puzzle: Clone + Debug + Display + Eq + Hash + Sync + 'static {
    /// The ways to shrink, boldest first.
    const PASSES: &[Pass<Self>];

    /// What some inputs have and others lack, each as the end of "All failures had …".
    const TRAITS: &[Trait<Self>];

    /// How many numbers the text has.
    fn numbers(&self) -> usize;

    /// The right output, from the engine.
    fn answers(&self) -> Vec<u64>;

    /// How the answer that `trial` missed comes about, unless that is too much to show.
    fn explain(&self, trial: &Trial) -> Option<String>;

    /// Reads a user's input, and fails where it leaves the limits.
    fn validate(input: &Input) -> tercet_io::Result<Size>;

    /// The case whose text has `numbers`.
    fn from_numbers(numbers: &[i32]) -> Self;

    /// The case that displays as `text`.
    fn from_text(text: &str) -> Self {
        let numbers: Vec<i32> = text.split_whitespace().flat_map(str::parse).collect();
        Self::from_numbers(&numbers)
    }

    fn test(&self) -> Test {
        let expected = self.answers().iter().map(|answer| format!("{answer}\n")).collect();
        Test { input: self.to_string(), expected }
    }
}

/// The inputs that a check makes of a puzzle.
pub trait Cases: Puzzle {
    /// The kinds of cases, in the order of a check. The last one fills up the count.
    const KINDS: &[Kind<Self>];

    /// A small input on which different mistakes tend to give different answers.
    fn probe(rng: &mut Rng) -> Self;
}

/// A plain solver of a puzzle, into which bugs can be put.
pub trait Modelled: Puzzle {
    type Bug: Bug;

    /// What the solver prints with `bugs` in it; `None` if programs would differ on that.
    fn predict(&self, bugs: &[Self::Bug]) -> Option<Vec<i64>>;

    /// Whether two models both predict an output, and not the same.
    fn divides(&self, one: &[Self::Bug], other: &[Self::Bug]) -> bool {
        self.predict(one).is_some_and(|one| self.predict(other).is_some_and(|other| one != other))
    }
}

/// A property of an input, in words and as a test.
pub type Trait<P> = (&'static str, fn(&P) -> bool);

/// Lists inputs that are simpler than the given one, boldest first.
pub type Pass<P> = fn(&P) -> Vec<P>;

/// One form of a mistake, as a change to the plain solver.
pub trait Bug: Clone + Debug + Sync {
    /// The forms that are also tried in pairs. Of a pair, the earlier is the main mistake.
    fn common() -> Vec<Self>;

    /// The forms that are only tried alone.
    fn rare() -> Vec<Self>;

    /// Its mistake, and what a program with this bug does, as a sentence.
    fn finding(&self) -> Finding;
}

/// A family of cases.
pub struct Kind<P> {
    pub name: &'static str,
    pub about: &'static str,
    /// How many a check runs.
    pub count: usize,
    /// Makes one. Turns `0..count` go through all that the kind must cover.
    pub make: Make<P>,
}

type Make<P> = fn(&mut Rng, usize) -> P;

impl<P> Kind<P> {
    const fn new(name: &'static str, about: &'static str, count: usize, make: Make<P>) -> Self {
        Self { name, about, count, make }
    }
}

/// A case, and what the program made of it.
#[derive(Clone, Debug)]
pub struct Seen<P> {
    pub case: P,
    pub trial: Trial,
}

/// The size of a valid input.
pub struct Size {
    pub summary: String,
    pub lines: u64,
    pub numbers: u64,
}

/// The complaint, if `value` is not within `limits`.
fn breach(name: &str, value: impl Into<i128>, limits: RangeInclusive<usize>) -> Option<String> {
    let (value, least, most) = (value.into(), limits.start(), limits.end());
    let is_within = usize::try_from(value).is_ok_and(|value| limits.contains(&value));
    (!is_within)
        .then(|| format!("{name} is {value}, but the puzzle's limits are {least} to {most}"))
}

/// The item of `choices` whose turn it is.
fn in_turn<T: Copy>(turn: usize, choices: &[T]) -> T {
    choices[turn % choices.len()]
}

fn one_of<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
