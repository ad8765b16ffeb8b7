//! Every way in which a command can end badly, and its exit code.

use std::fmt::Display;

use crate::console;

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

    /// Tells the user, and returns the exit code.
    pub fn report(self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::No(reason) => {
                if !reason.is_empty() {
                    console::remark(&reason);
                }
                1
            }
            Self::Bad(cause) => {
                console::remark(&format!("error: {cause}"));
                2
            }
            Self::Interrupted => crate::interrupt::exit_code(),
        }
    }
}

impl From<tercet_io::Error> for Failure {
    fn from(error: tercet_io::Error) -> Self {
        Self::bad(error)
    }
}
