//! Every way in which a command can end badly.

use std::fmt::Display;

use crate::spelling::as_flags;

/// Why a command did not end with exit code 0.
#[derive(Debug)]
pub enum Failure {
    /// The input is fine and the answer is no. An empty reason means it has been printed.
    No(String),
    /// Bad input, usage or I/O.
    Bad(String),
    /// Ctrl-C.
    Interrupted,
    /// Whoever read the output has seen enough.
    ClosedPipe,
}

impl Failure {
    /// Bad input, usage or I/O, for this reason.
    pub fn bad(cause: impl Display) -> Self {
        Self::Bad(cause.to_string())
    }

    /// The same, with what the user can do about it.
    pub fn hinted(cause: impl Display, hint: impl Display) -> Self {
        Self::Bad(format!("{cause}\n  hint: {hint}"))
    }
}

impl From<tercet_io::Error> for Failure {
    fn from(error: tercet_io::Error) -> Self {
        match error.refusal() {
            Some(std::io::ErrorKind::BrokenPipe) => Self::ClosedPipe,
            _ => Self::Bad(error.message().spell(as_flags)),
        }
    }
}

impl From<tercet_jobs::Failure> for Failure {
    fn from(failure: tercet_jobs::Failure) -> Self {
        match failure {
            tercet_jobs::Failure::Bad(error) | tercet_jobs::Failure::OutOfTime(error) => {
                error.into()
            }
            tercet_jobs::Failure::NoRoute(reason) => Self::No(reason),
            tercet_jobs::Failure::Cancelled => Self::Interrupted,
        }
    }
}
