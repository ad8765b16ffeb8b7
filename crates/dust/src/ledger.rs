//! The books of a run: the time, the dust left, and when things last happened.

use std::ops::ControlFlow;

use crate::{Error, Options, Progress};

/// The most totals kept for one report.
pub const MAX_UNREPORTED: usize = 1 << 14;

/// The state of a run, apart from its cells.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub second: u64,
    pub total: u64,
    /// One past the last second, so far, at which some cell could spread.
    pub calm_from: u64,
    /// The last second in which dust entered the purifier.
    pub last_purified: u64,
}

impl Clock {
    /// Whether only the wind moves dust from now on.
    pub fn is_calm(&self) -> bool {
        self.calm_from <= self.second
    }
}

/// Keeps a [`Clock`], knows when to end, and reports.
pub struct Ledger<'a> {
    pub clock: Clock,
    options: &'a Options,
    unreported: Vec<u64>,
    progress: &'a mut dyn FnMut(&Progress<'_>) -> ControlFlow<()>,
}

impl<'a> Ledger<'a> {
    pub fn new(
        clock: Clock,
        options: &'a Options,
        progress: &'a mut dyn FnMut(&Progress<'_>) -> ControlFlow<()>,
    ) -> Self {
        Self { clock, options, unreported: Vec::new(), progress }
    }

    /// The most seconds that the run may still take, up to `most`.
    pub fn seconds_left(&self, most: usize) -> usize {
        let left = self.options.seconds.saturating_sub(self.clock.second);
        if self.is_clean_enough() { 0 } else { left.min(most as u64) as usize }
    }

    pub fn is_over(&self) -> bool {
        self.seconds_left(1) == 0
    }

    /// Whether the run goes on, and needs more than the wind.
    pub fn must_spread(&self) -> bool {
        !self.is_over() && !self.clock.is_calm()
    }

    fn is_clean_enough(&self) -> bool {
        self.options.until.is_some_and(|until| self.clock.total <= until)
    }

    /// Books one second.
    pub fn record(&mut self, purified: u64) {
        self.clock.second += 1;
        self.clock.total -= purified;
        if purified > 0 {
            self.clock.last_purified = self.clock.second;
        }
        self.unreported.push(self.clock.total);
    }

    /// Takes back the seconds booked since `second`, in which nothing happened.
    pub fn rewind(&mut self, second: u64) {
        let idle = (self.clock.second - second) as usize;
        self.unreported.truncate(self.unreported.len().saturating_sub(idle));
        self.clock.second = second;
    }

    /// Reports the seconds booked since the last report.
    pub fn report(&mut self) -> Result<(), Error> {
        let Clock { second, total, .. } = self.clock;
        let fraction = self.fraction(second as f64);
        let flow = (self.progress)(&Progress { fraction, second, total, totals: &self.unreported });
        self.unreported.clear();
        if flow.is_break() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Reports that work worth `seconds` is done since the time `before`.
    pub fn report_work(&mut self, before: Clock, seconds: f64) -> ControlFlow<()> {
        let Clock { second, total, .. } = before;
        let fraction = self.fraction(second as f64 + seconds);
        (self.progress)(&Progress { fraction, second, total, totals: &[] })
    }

    fn fraction(&self, second: f64) -> f64 {
        // `min` also turns the NaN of a run of no seconds into 1.
        (second / self.options.seconds as f64).min(1.0)
    }
}
