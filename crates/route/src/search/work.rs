//! Counted work, which stands in for time wherever a decision must be repeatable.

use tercet_runtime::watch::Watch;

/// A tick is about a nanosecond, and a unit of work about a microsecond.
pub(super) const TICKS_PER_UNIT: u64 = 1000;
/// What a walk through the k-d tree takes for each cell, and its building for each site of one.
pub(super) const TREE_TICKS: usize = 25;
const TICKS_BETWEEN_POLLS: u64 = 200_000;

/// Counts the work of one job, and looks at the watch now and then.
pub(super) struct Work<'a> {
    watch: &'a Watch,
    ticks: u64,
    next_poll: u64,
}

impl<'a> Work<'a> {
    pub(super) fn new(watch: &'a Watch) -> Self {
        Self::with_grace(watch, TICKS_BETWEEN_POLLS)
    }

    /// A count that lets `grace` ticks pass even if the watch has run out.
    pub(super) fn with_grace(watch: &'a Watch, grace: u64) -> Self {
        Self { watch, ticks: 0, next_poll: grace }
    }

    #[inline]
    pub(super) fn add(&mut self, ticks: usize) {
        self.ticks += ticks as u64;
    }

    pub(super) fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Cheap enough for inner loops. Once true, it stays true.
    #[inline]
    pub(super) fn must_stop(&mut self) -> bool {
        if self.ticks < self.next_poll {
            return false;
        }
        let stop = self.watch.must_stop();
        if !stop {
            self.next_poll = self.ticks + TICKS_BETWEEN_POLLS;
        }
        stop
    }
}
