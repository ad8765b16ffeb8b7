//! What can keep a check from reaching a verdict.

use std::io;

/// A fault of the machine or the request, never of the checked program.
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
    /// The system refused a file or a process.
    #[error("cannot run the program: {0}")]
    Io(#[from] io::Error),
    /// The progress callback asked to stop.
    #[error("the check was cancelled")]
    Cancelled,
}
