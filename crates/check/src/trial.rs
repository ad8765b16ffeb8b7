//! A test, a run on it, and its verdict.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::{Ending, Limits, Run};

/// What a judge would say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    CompileError,
}

impl Verdict {
    /// The name in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
            Self::RuntimeError => "runtime_error",
            Self::CompileError => "compile_error",
        }
    }

    /// Whether time or memory ran out: such a run is slow to repeat, and a close one may not
    /// repeat.
    pub(crate) fn is_exhaustion(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }

    /// The verdict on a run whose output does not matter; `None` if it ended well.
    pub(crate) fn on_conduct(run: &Run, limits: Limits) -> Option<Self> {
        let was_refused_memory = run.ending != Ending::Finished
            && run.complains_of(&[
                "MemoryError",
                "bad_alloc",
                "out of memory",
                "memory allocation",
            ]);
        Some(match run.ending {
            Ending::Flooded => Self::WrongAnswer,
            _ if run.memory > limits.memory || was_refused_memory => Self::MemoryLimit,
            _ if run.time > limits.time => Self::TimeLimit,
            Ending::OverLimit | Ending::Stalled => Self::TimeLimit,
            Ending::Failed(_) | Ending::Signalled(_) | Ending::StackOverflow => Self::RuntimeError,
            Ending::Finished => return None,
        })
    }
}

/// An input and its right output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    /// In the judge's format.
    pub input: String,
    /// A right output.
    pub expected: String,
}

/// Equal for equal inputs, and all but never for others.
pub(crate) fn fingerprint(input: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(input)
}

/// A test, and what the program made of it.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The input and the right output.
    pub test: Test,
    /// What the program did.
    pub run: Run,
    /// What a judge would say to that.
    pub verdict: Verdict,
    /// What a special checker said of a wrong answer; often nothing.
    pub remark: String,
}

impl Trial {
    pub(crate) fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether both fail in the same way, as far as can be seen from outside.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let manner = |trial: &Self| {
            (trial.verdict, trial.run.overflowed_its_stack(), trial.run.ending == Ending::Flooded)
        };
        manner(self) == manner(other)
    }

    /// The numbers that the program printed, if it finished and printed one a line.
    pub(crate) fn answers(&self) -> Option<Vec<i64>> {
        let finished = matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        finished.then(|| judged_lines(&self.run.output).map(|line| line.parse().ok()).collect())?
    }
}

/// The lines of `output` without the white space that judges ignore.
pub(crate) fn judged_lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end)
}
