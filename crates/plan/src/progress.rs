//! How far a run has come.

/// The figures of the best plan so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub(crate) cost: Option<u64>,
    pub(crate) lower_bound: u64,
    pub(crate) unserved: usize,
}

impl Progress {
    /// Its cost, once there is a plan.
    pub fn cost(&self) -> Option<u64> {
        self.cost
    }

    /// No plan that serves at least as many stops costs less than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// How many stops it leaves out.
    pub fn unserved(&self) -> usize {
        self.unserved
    }
}
