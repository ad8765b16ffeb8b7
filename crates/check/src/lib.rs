//! Finds an input on which a puzzle solution fails, shrinks it, and names the mistake.
//!
//! | Module | Job |
//! |---|---|
//! | `puzzle` | For each puzzle: its cases, how they shrink, and models of its mistakes |
//! | `program` | Compiling a source file, and running it under limits |
//! | `judge` | Runs cases in parallel, and gives each run its verdict |
//! | `session` | The course of a check: search, `diagnose`, `shrink`, confirm, `hints` |
//!
//! Cases follow from the seed alone, and the first failure in their order counts, so a report does
//! not depend on the number of threads.
//!
//! Internal to tercet: any release may change this crate.

mod diagnose;
mod error;
mod hints;
mod judge;
mod mistake;
mod problem;
mod program;
mod progress;
mod puzzle;
mod report;
mod session;
mod shrink;
#[cfg(test)]
mod tests;

pub use error::Error;
pub use judge::{Test, Trial, Verdict};
pub use mistake::{Finding, Mistake};
pub use problem::{Problem, Validity};
pub use program::{Ending, Executable, Language, Limits, MEGABYTE, Prepared, Program, Run, Source};
pub use progress::{OnProgress, Progress};
pub use report::{Counterexample, Report};
pub use session::{DEFAULT_CASES, Options};
