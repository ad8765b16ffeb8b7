//! What a check found.

use std::time::Duration;

use crate::{Finding, Limits, Trial, Verdict};

/// The outcome of a check.
#[derive(Debug)]
pub struct Report {
    /// What each run was allowed.
    pub limits: Limits,
    /// How many cases were run, the failing one included.
    pub cases: usize,
    /// How many different inputs the cases had.
    pub distinct_inputs: usize,
    /// The most CPU time of a passed case.
    pub time: Duration,
    /// The most memory of a passed case, in bytes.
    pub memory: u64,
    /// Why each case that could not be used was set aside.
    pub set_aside: Vec<String>,
    /// Which cases of weight were not asked for, as a sentence.
    pub left_out: Option<String>,
    /// The proof that the program is wrong, if there is one.
    pub counterexample: Option<Counterexample>,
}

/// An input on which the program fails, and why it does.
#[derive(Debug)]
pub struct Counterexample {
    /// The shrunk input, and the run on it.
    pub trial: Trial,
    /// The input that it was shrunk from.
    pub original: String,
    /// That case's number, from 1, and its kind; `None` for an input that the user gave.
    pub case: Option<(usize, String)>,
    /// Why the input could not be shrunk, as a sentence.
    pub unshrunk: Option<&'static str>,
    /// How the right answer comes about, where that can be shown.
    pub explanation: Option<String>,
    /// The mistakes that account for all that the program did, the main one first.
    pub findings: Vec<Finding>,
    /// Observations that prove no mistake, but may lead to one.
    pub hints: Vec<String>,
    /// Another run on the same input that went differently.
    pub dissent: Option<Trial>,
    /// The search for an edit, if one was asked for and the source is known.
    pub repair: Option<RepairSearch>,
}

/// How the search for an edit ended.
#[derive(Debug)]
pub enum RepairSearch {
    /// An edit passed everything.
    Found(Repair),
    /// None of so many edits passed.
    Exhausted(usize),
    /// The time was up.
    OutOfTime {
        /// How many edits had been tried.
        tried: usize,
        /// How many there are.
        edits: usize,
    },
    /// An edit passed every case, but too few fresh ones could be run on it.
    TooFewFreshCases,
    /// The source is past this limit, in bytes.
    SourceTooLong(usize),
}

/// A change to one line, after which the program passed every case that it was given.
#[derive(Debug)]
pub struct Repair {
    /// The number of the line, from 1.
    pub line: usize,
    /// The whole line as it is.
    pub before: String,
    /// The whole line as it should be.
    pub after: String,
    /// How many cases of the check were passed.
    pub cases: usize,
    /// How many other inputs were, all different, which had no part in the choice of the edit.
    pub fresh_cases: usize,
}

impl Report {
    /// What a judge would say.
    pub fn verdict(&self) -> Verdict {
        self.counterexample.as_ref().map_or(Verdict::Accepted, |failure| failure.trial.verdict)
    }
}
