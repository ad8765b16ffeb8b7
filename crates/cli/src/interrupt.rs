//! Ctrl-C.
//!
//! It ends the process at once, unless a [`Deferred`] is alive: then the work is asked to stop, so
//! that it can print what it has, stop its children, restore the terminal or remove its files.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::Failure;

/// The signal that asked to stop, or 0.
static REQUESTED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Takes over Ctrl-C and the request to terminate. Where that fails, they keep their usual effect.
pub fn install() {
    for signal in [SIGINT, SIGTERM] {
        let _ =
            flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&EXITS_AT_ONCE));
        let _ = flag::register_usize(signal, Arc::clone(&REQUESTED), signal as usize);
    }
    // A file that passes its size limit then fails to write, as on a full disk.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// While this lives, the work must poll [`check`] or [`flow`] several times a second.
#[must_use]
pub struct Deferred {
    exited_at_once: bool,
}

/// Makes Ctrl-C a request, until the result is dropped.
pub fn defer() -> Deferred {
    Deferred { exited_at_once: EXITS_AT_ONCE.swap(false, SeqCst) }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        EXITS_AT_ONCE.store(self.exited_at_once, SeqCst);
    }
}

/// What a shell reports for a process ended by the signal that came: 130 for Ctrl-C.
pub fn exit_code() -> u8 {
    128 + (REQUESTED.load(SeqCst) as u8).max(SIGINT as u8)
}

/// Fails if Ctrl-C was pressed.
pub fn check() -> Result<(), Failure> {
    if REQUESTED.load(SeqCst) != 0 { Err(Failure::Interrupted) } else { Ok(()) }
}

/// The answer for an engine's progress callback.
pub fn flow() -> ControlFlow<()> {
    if check().is_err() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
