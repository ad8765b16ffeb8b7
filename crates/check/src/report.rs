//! What a check found.

use std::time::Duration;

use crate::{Finding, Trial, Verdict};

/// The outcome of a check.
#[derive(Debug, Default)]
pub struct Report {
    /// How many cases were run, the failing one included.
    pub cases: usize,
    /// The most CPU time of a passed case.
    pub time: Duration,
    /// The most memory of a passed case, in bytes.
    pub memory: u64,
    /// The proof that the program is wrong, if there is one.
    pub counterexample: Option<Counterexample>,
}

/// An input on which the program fails, and why it does.
#[derive(Debug)]
pub struct Counterexample {
    /// The shrunk input, and the run on it.
    pub trial: Trial,
    /// The kind of the case that first failed.
    pub kind: &'static str,
    /// How many numbers that case had.
    pub numbers_at_first: usize,
    /// How the right answer comes about; `None` for a room that is too large to show.
    pub explanation: Option<String>,
    /// The mistakes that account for all that the program did, the main one first.
    pub findings: Vec<Finding>,
    /// Observations that prove no mistake, but may lead to one.
    pub hints: Vec<String>,
    /// Another run on the same input that went differently.
    pub dissent: Option<Trial>,
}

impl Report {
    /// What a judge would say.
    pub fn verdict(&self) -> Verdict {
        self.counterexample.as_ref().map_or(Verdict::Accepted, |failure| failure.trial.verdict)
    }
}
