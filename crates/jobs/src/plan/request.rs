//! What can be asked of a plan.

use std::time::Duration;

use tercet_stops::plan::Settings;

use super::Initial;
use crate::travel::{Outputs, Roads};

/// The plan that is wanted, and what to make of it.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How to read the inputs, and the fleet.
    pub settings: Settings,
    /// Routes for the search to start from.
    pub initial: Vec<Initial>,
    /// For the whole job, the reading included; on a map, from when the costs are known.
    pub time_limit: Duration,
    /// The seed of the search.
    pub seed: u64,
    /// 0 is all cores.
    pub threads: usize,
    /// The map that gives the costs, if any.
    pub roads: Roads,
    /// The files to write.
    pub outputs: Outputs,
}
