//! What a check needs of a problem, be it one of the puzzles or a folder of files.

use crate::judge::{Judge, Jury};
use crate::{Error, Finding, Language, Limits, Stop, Test, Trial};

/// Enough for every planned case of a puzzle, and for a hundred random ones or more.
pub const DEFAULT_CASES: usize = 300;

/// A source of tests. A call that makes one fails with [`Error::Unusable`] if only that one is
/// lost.
pub trait Problem: Sync {
    /// What decides whether an output is right.
    fn jury(&self) -> &dyn Jury;

    /// What a judge allows a program in `language`.
    fn limits(&self, language: Option<Language>) -> Limits;

    /// How many cases a check runs, when so many are `asked` for.
    fn count(&self, asked: Option<usize>) -> Result<usize, Error>;

    /// Which cases of weight `plan` has no room for, as a sentence.
    fn left_out(&self, plan: Plan) -> Option<String>;

    /// Case `number` of `plan`, from 0.
    fn case(&self, plan: Plan, number: usize, stop: Stop) -> Result<Test, Error>;

    /// Where that case comes from, in a few words.
    fn kind(&self, plan: Plan, number: usize) -> String;

    /// One of an endless run of cases that are made apart from those of `plan`.
    fn fresh_case(&self, plan: Plan, number: usize, stop: Stop) -> Result<Test, Error>;

    /// The test of an `input` that the user vouches for, unless the problem knows better.
    fn given_test(&self, input: &str, stop: Stop) -> Result<Test, Error> {
        self.test_of(input, stop)
    }

    /// The test of any text that is sure to be an input.
    fn test_of(&self, text: &str, stop: Stop) -> Result<Test, Error>;

    /// Adds a smaller failure to `evidence`, and what can be said of its cause.
    fn examine(&self, judge: &mut Judge, evidence: &mut Evidence) -> Result<(), Error>;

    /// How the answer that `trial` missed comes about, where that can be shown.
    fn explain(&self, _trial: &Trial) -> Option<String> {
        None
    }
}

/// The cases of one check.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub seed: u64,
    pub cases: usize,
}

/// All that is known of a failing program.
pub struct Evidence {
    pub plan: Plan,
    /// The failure as it was found.
    pub found: Trial,
    /// Its case; `None` for an input that the user gave.
    pub number: Option<usize>,
    /// Whether a smaller input is wanted.
    pub shrinks: bool,
    /// The failure to show.
    pub shown: Trial,
    /// Other trials, good and bad, and `found`.
    pub seen: Vec<Trial>,
    /// The mistakes that account for all of them.
    pub findings: Vec<Finding>,
    /// What was noticed, for when no mistake is named.
    pub hints: Vec<String>,
    /// Why the input could not be shrunk, as a sentence.
    pub unshrunk: Option<&'static str>,
}

impl Evidence {
    /// `None` unless the last of the trials `seen` failed. `number` is its case.
    pub fn of(plan: Plan, seen: Vec<Trial>, number: Option<usize>) -> Option<Self> {
        let found = seen.last().filter(|last| last.failed())?.clone();
        Some(Self {
            plan,
            shown: found.clone(),
            found,
            number,
            shrinks: true,
            seen,
            findings: Vec::new(),
            hints: Vec::new(),
            unshrunk: None,
        })
    }
}
