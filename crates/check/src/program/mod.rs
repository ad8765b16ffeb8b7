//! The program under test.

mod executable;
mod java;
mod language;
#[cfg(unix)]
mod process;
mod source;
#[cfg(unix)]
mod usage;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

pub use executable::{Executable, Prepared};
pub use language::Language;
pub use source::Source;

use crate::Error;

/// The unit of memory limits, as judges count it.
pub const MEGABYTE: u64 = 1 << 20;

/// Something that answers inputs.
pub trait Program: Sync {
    /// Runs once on `input`. Fails with [`Error::Cancelled`] soon after `stop` returns true.
    fn run(
        &self,
        input: &str,
        limits: Limits,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<Run, Error>;

    /// The language, where it is known.
    fn language(&self) -> Option<Language> {
        None
    }

    /// The source, where it is known.
    fn source(&self) -> Option<&Source> {
        None
    }
}

/// How to start a process.
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix starts one"))]
struct Launch {
    command: Vec<OsString>,
    /// Its working folder and the place of its temporary files; `None` keeps the user's.
    folder: Option<PathBuf>,
}

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time, of all threads and children.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
}

/// What one run did.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output.
    pub output: String,
    /// Its standard error; of a long one, the start and the end.
    pub errors: String,
    /// The CPU time used.
    pub time: Duration,
    /// The peak of resident memory, in bytes; 0 if it was too small and brief to be seen.
    pub memory: u64,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// By itself, with exit code 0.
    #[default]
    Finished,
    /// By itself, with another exit code.
    Failed(i32),
    /// By this signal.
    Signalled(i32),
    /// By a signal, with its stack full.
    StackOverflow,
    /// It was stopped for passing a limit.
    OverLimit,
    /// It was stopped for waiting too long.
    Stalled,
    /// It was stopped for printing too much.
    Flooded,
}

impl Run {
    /// Whether a recursion went too deep. A thread can die so and leave the exit code at 0.
    pub(crate) fn overflowed_its_stack(&self) -> bool {
        self.ending == Ending::StackOverflow
            || self.complains_of(&[
                "RecursionError",
                "maximum recursion depth",
                "StackOverflowError",
                "Maximum call stack size",
                "stack overflow",
            ])
    }

    pub(crate) fn complains_of(&self, complaints: &[&str]) -> bool {
        complaints.iter().any(|complaint| self.errors.contains(complaint))
    }
}

#[cfg(not(unix))]
mod process {
    use super::{Launch, Limits, Run};
    use crate::Error;

    pub(super) fn run(
        _: &Launch,
        _: &str,
        _: Limits,
        _: &mut dyn FnMut() -> bool,
    ) -> Result<Run, Error> {
        Err(std::io::Error::other("this needs Linux or macOS; on Windows, use WSL").into())
    }
}
