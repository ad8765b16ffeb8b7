//! What a caller asks of a run, and what it is told meanwhile.

/// When a run ends, and how many threads it may use. No result depends on the threads.
///
/// By default it uses all cores and runs to second `u64::MAX`, which takes only as long as the
/// room needs to settle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    pub(crate) seconds: u64,
    pub(crate) until: Option<u64>,
    pub(crate) threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { seconds: u64::MAX, until: None, threads: 0 }
    }
}

impl Options {
    /// Ends the run at this second, counted from the first room.
    #[must_use]
    pub fn seconds(self, seconds: u64) -> Self {
        Self { seconds, ..self }
    }

    /// Ends the run sooner, at the first second at which at most `total` is left.
    #[must_use]
    pub fn until(self, total: u64) -> Self {
        Self { until: Some(total), ..self }
    }

    /// Uses at most this many threads; 0 means all cores. A small room uses one.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    pub(crate) fraction: f64,
    pub(crate) second: u64,
    pub(crate) total: u64,
    pub(crate) totals: &'a [u64],
}

impl Progress<'_> {
    /// The share of the work that is done, from 0 to 1. A room that settles ends its run sooner.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// The last second that is complete; 0 while placements are tried.
    pub fn second(&self) -> u64 {
        self.second
    }

    /// The dust left at [`second`](Self::second).
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Each second since the last report, and the dust left after it.
    ///
    /// The reports of [`Run::advance`](crate::Run::advance) together give each of its seconds once,
    /// in order, up to the one at which the room settles.
    pub fn totals(&self) -> impl Iterator<Item = (u64, u64)> {
        let before = self.second - self.totals.len() as u64;
        (before..self.second).map(|second| second + 1).zip(self.totals.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_reach_the_last_second_that_can_be_counted() {
        let progress = Progress { fraction: 1.0, second: u64::MAX, total: 4, totals: &[7, 4] };
        assert!(progress.totals().eq([(u64::MAX - 1, 7), (u64::MAX, 4)]));
    }
}
