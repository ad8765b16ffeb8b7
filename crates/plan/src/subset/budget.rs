//! The work that one try may take.

use tercet_runtime::watch::Watch;

use crate::prover::Turn;

/// Ticks between two looks at the watch.
const STRIDE: u64 = 500_000;

pub(super) struct Budget<'a> {
    left: u64,
    unwatched: u64,
    watch: &'a Watch,
}

impl<'a> Budget<'a> {
    pub(super) fn new(work: u64, watch: &'a Watch) -> Self {
        Self { left: work, unwatched: 0, watch }
    }

    /// Fails once the work or the time is used up.
    pub(super) fn spend(&mut self, work: u64) -> Result<(), Turn> {
        self.left = self.left.checked_sub(work).ok_or(Turn::More)?;
        self.unwatched += work;
        if self.unwatched > STRIDE {
            self.unwatched = 0;
            if self.watch.must_stop() {
                return Err(Turn::More);
            }
        }
        Ok(())
    }
}
