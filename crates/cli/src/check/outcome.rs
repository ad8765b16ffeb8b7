//! How far a check came.

use tercet_check::{Counterexample, Repair, RepairSearch, Report, Verdict};

pub enum Outcome {
    /// The compiler's message.
    NotCompiled(String),
    Checked(Box<Report>),
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NotCompiled(_) => Verdict::CompileError,
            Self::Checked(report) => report.verdict(),
        }
    }

    pub fn failure(&self) -> Option<&Counterexample> {
        match self {
            Self::NotCompiled(_) => None,
            Self::Checked(report) => report.counterexample.as_ref(),
        }
    }

    pub fn repair(&self) -> Option<&Repair> {
        match &self.failure()?.repair {
            Some(RepairSearch::Found(repair)) => Some(repair),
            _ => None,
        }
    }
}
