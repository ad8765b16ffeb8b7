//! Finds an input on which a solution fails, shrinks it, and names or repairs the mistake.
//!
//! | Module | Job |
//! |---|---|
//! | `session` | The course of a check: search, examine, confirm, `hints`, `leads`, `repair` |
//! | `problem` | What a check needs of any problem |
//! | `puzzle` | The built-in kind: each puzzle's cases, how they shrink, and models of its mistakes |
//! | `package` | The kind that comes as files: a reference, generators, a validator, a checker |
//! | `shrink` | Makes any text smaller, for as long as a validator takes it |
//! | `judge` | Gives each run its verdict, on the threads of `workers` |
//! | `program` | Compiling a source file, and running it under limits |
//!
//! Cases follow from the seed alone, and the first failure in their order counts, so a report does
//! not depend on the number of threads.
//!
//! Internal to tercet: any release may change this crate.

mod error;
mod hints;
mod judge;
mod leads;
mod mistake;
mod package;
mod problem;
mod program;
mod progress;
mod puzzle;
mod repair;
mod report;
mod session;
mod shrink;
#[cfg(test)]
mod tests;
mod trial;
mod workers;

pub use error::Error;
pub use mistake::{Finding, Mistake};
pub use package::{Files, Package, files_in, read_case};
pub use problem::{DEFAULT_CASES, Problem};
pub use program::{
    Cache, Ending, Executable, Language, Limits, MEGABYTE, Prepared, Program, Run, Source, Stop,
    is_executable,
};
pub use progress::{OnProgress, Progress};
pub use puzzle::built_in::{BuiltIn, Validity};
pub use report::{Counterexample, Repair, RepairSearch, Report};
pub use session::{Options, check};
pub use trial::{Test, Trial, Verdict};
