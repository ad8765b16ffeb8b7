//! What can keep a check from reaching a verdict.

use std::io;

/// A fault of the machine, the request or the problem, never of the checked program.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A compiler or an interpreter is not installed.
    #[error("{language} needs {tool}, which is not on the PATH")]
    MissingTool {
        /// The name of the language.
        language: &'static str,
        /// The names that were looked for.
        tool: String,
    },
    /// The command to check does not exist.
    #[error("cannot run {0}: there is no such program, or it is not executable")]
    MissingCommand(String),
    /// A file cannot be read, or is not what it should be.
    #[error(transparent)]
    File(#[from] tercet_io::Error),
    /// The problem has neither a generator nor a fixed case.
    #[error("the problem has no generator and no fixed case")]
    NoCases,
    /// The problem has nothing that tells the right answer. The text names what was skipped.
    #[error("the problem has no reference solution{0}")]
    NoReference(String),
    /// A helper does not compile for want of `testlib.h`.
    #[error("{0} needs testlib.h, which was not found")]
    NoTestlib(String),
    /// One input cannot be used: it is not valid, or a helper of the problem fails on it.
    #[error("{0}")]
    Unusable(String),
    /// The checker says that it cannot judge the program's output: it may beat the reference's.
    #[error("{0}")]
    Unjudged(String),
    /// A helper does not compile, or fails too often for a check to mean anything.
    #[error("{0}")]
    BrokenProblem(String),
    /// The system refused a file or a process.
    #[error("cannot run the program: {0}")]
    Io(#[from] io::Error),
    /// The progress callback asked to stop.
    #[error("the check was cancelled")]
    Cancelled,
}
