//! How far a check came.

use tercet_check::{Limits, Report, Verdict};

pub enum Outcome {
    /// The compiler's message.
    NotCompiled(String),
    Checked(Box<Report>, Limits),
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NotCompiled(_) => Verdict::CompileError,
            Self::Checked(report, _) => report.verdict(),
        }
    }
}
