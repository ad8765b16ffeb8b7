//! A line of progress on standard error, shown only on a terminal and only once work takes long.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const QUIET_TIME: Duration = Duration::from_millis(300);
const STEPS: u64 = 1_000_000;

/// The line on show, which must make way for notes.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Owns the line of progress, and clears it when dropped.
pub struct ProgressLine {
    /// `None` when standard error is no terminal.
    started: Option<Instant>,
    template: &'static str,
}

impl ProgressLine {
    /// A bar with the time left, for work of a known length.
    pub fn bar() -> Self {
        Self::new("{msg} [{bar:30}] {percent}%, {eta} left")
    }

    /// A status with the time so far, for work that may end at any moment.
    pub fn status() -> Self {
        Self::new("{elapsed} {wide_msg}")
    }

    fn new(template: &'static str) -> Self {
        Self { started: io::stderr().is_terminal().then(Instant::now), template }
    }

    /// Shows that `fraction` of the work, from 0 to 1, is done. A status ignores it.
    pub fn show(&self, fraction: f64, message: impl FnOnce() -> String) {
        let Some(elapsed) = self.started.map(|started| started.elapsed()) else { return };
        if elapsed < QUIET_TIME {
            return;
        }
        let position = (fraction * STEPS as f64) as u64;
        let mut shown = shown();
        let bar = shown.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(self.template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(STEPS).with_style(style.progress_chars("=> "));
            let bar = bar.with_elapsed(elapsed).with_position(position);
            bar.reset_eta();
            bar
        });
        bar.set_position(position);
        bar.set_message(message());
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some(bar) = shown().take() {
            bar.finish_and_clear();
        }
    }
}

/// Clears the line while `print` writes to the terminal.
pub fn hidden_during(print: impl FnOnce()) {
    match &*shown() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}
