//! What a caller is told during a check.

use std::ops::ControlFlow;

/// What a check is busy with.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// Compiling the problem's helpers.
    Preparing,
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
        /// The length of the smallest failing input so far.
        bytes: usize,
    },
    /// Running the final input again.
    Confirming,
    /// Asking the compiler and the sanitizers.
    FollowingLeads,
    /// Trying edits of the source.
    Repairing {
        /// The edits tried.
        done: usize,
        /// The edits to try.
        edits: usize,
    },
    /// Running an edit that holds so far on every case.
    Verifying,
}

/// Called on the calling thread many times a second. `Break` cancels the check.
pub type OnProgress<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;
