//! One run of a program: how it starts, what it may use, and what it did.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// The unit of memory limits, as judges count it.
pub const MEGABYTE: u64 = 1 << 20;

/// Asked many times a second while a process runs. Once it returns true, the run is cancelled.
pub type Stop<'a> = &'a mut dyn FnMut() -> bool;

/// How to start a process.
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix starts one"))]
#[derive(Clone, Default)]
pub(super) struct Launch {
    pub command: Vec<OsString>,
    pub environment: Vec<(&'static str, String)>,
    /// Whether standard error goes into the output, of which no part is dropped.
    pub joins_streams: bool,
    /// Its working folder and the place of its temporary files; `None` keeps the user's.
    pub folder: Option<PathBuf>,
}

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time, of all threads and children.
    pub time: Duration,
    /// Resident memory, in bytes.
    pub memory: u64,
    /// Standard output, in bytes.
    pub output: usize,
}

impl Limits {
    /// So much time and so many megabytes of memory, and 4 MiB of output.
    pub(crate) const fn new(time: Duration, megabytes: u64) -> Self {
        Self { time, memory: megabytes * MEGABYTE, output: 4 << 20 }
    }

    /// The limits with so many times the time and the memory.
    pub(crate) fn scaled(self, time: f64, memory: f64) -> Self {
        Self { time: self.time.mul_f64(time), memory: (self.memory as f64 * memory) as u64, ..self }
    }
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
