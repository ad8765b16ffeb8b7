//! What a caller is told during a check.

use std::ops::ControlFlow;

/// What a check is busy with.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// Compiling the source.
    Compiling,
    /// Looking for a failure.
    Searching {
        /// The cases run.
        done: usize,
        /// The cases to run.
        cases: usize,
    },
    /// Finding the mistake.
    Diagnosing,
    /// Making the input smaller.
    Shrinking {
        /// The numbers in the smallest failing input so far.
        numbers: usize,
    },
    /// Running the final input again.
    Confirming,
}

/// Called on the calling thread many times a second. `Break` cancels the check.
pub type OnProgress<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;
