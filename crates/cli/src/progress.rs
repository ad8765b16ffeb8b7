//! A line of progress on standard error, shown only on a terminal and only once work takes long.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const QUIET_TIME: Duration = Duration::from_millis(300);
const BAR: &str = "{msg} [{bar:30}] {percent}%, {eta} left";
const STATUS: &str = "{elapsed} {wide_msg}";
const STEPS: u64 = 1_000_000;

/// The line on show, which must make way for notes.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Owns the line of progress, and clears it when dropped.
pub struct ProgressLine {
    /// `None` when standard error is no terminal.
    started: Option<Instant>,
}

impl ProgressLine {
    pub fn new() -> Self {
        Self { started: io::stderr().is_terminal().then(Instant::now) }
    }

    /// Shows a bar with the time left if the `fraction` done is known, and else the time so far.
    pub fn show(&self, fraction: Option<f64>, message: impl FnOnce() -> String) {
        let Some(elapsed) = self.started.map(|started| started.elapsed()) else { return };
        if elapsed < QUIET_TIME {
            return;
        }
        let position = (fraction.unwrap_or(0.0) * STEPS as f64) as u64;
        let mut shown = shown();
        let bar = shown.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(if fraction.is_some() { BAR } else { STATUS })
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::new(STEPS).with_style(style.progress_chars("=> "));
            let bar = bar.with_elapsed(elapsed).with_position(position);
            bar.reset_eta();
            bar
        });
        bar.set_position(position);
        bar.set_message(message());
    }

    pub fn clear(&self) {
        if self.started.is_none() {
            return;
        }
        if let Some(bar) = shown().take() {
            bar.finish_and_clear();
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.clear();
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
