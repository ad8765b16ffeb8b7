//! What can be asked of a plan.

use std::path::PathBuf;
use std::time::Duration;

use tercet_stops::plan::Settings;

/// The plan that is wanted, and what to make of it.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How to read the inputs, and the fleet.
    pub settings: Settings,
    /// For the whole job, the reading included.
    pub time_limit: Duration,
    /// The seed of the search.
    pub seed: u64,
    /// 0 is all cores.
    pub threads: usize,
    /// Where to write the plan.
    pub plan_file: Option<PathBuf>,
    /// Where to draw it.
    pub picture_file: Option<PathBuf>,
}
