//! What a check needs of the program under test.

use super::language::Language;
use super::run::{Limits, Run, Stop};
use super::source::Source;
use crate::Error;

/// Something that answers inputs.
pub trait Program: Sync {
    /// Runs once on `input`. Fails with [`Error::Cancelled`] soon after `stop` returns true.
    fn run(&self, input: &str, limits: Limits, stop: Stop) -> Result<Run, Error>;

    /// The language, where it is known.
    fn language(&self) -> Option<Language> {
        None
    }

    /// Whether it is Python that runs on the usual interpreter, and not on PyPy.
    fn runs_on_cpython(&self) -> bool {
        false
    }

    /// The source, where it is known.
    fn source(&self) -> Option<&Source> {
        None
    }
}
