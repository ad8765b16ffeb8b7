//! Costs and ways from a map.

use std::path::PathBuf;

use tercet_roads::Mode;

/// The map that gives the costs, if any. The reading's `cost` says whether they are distances.
#[derive(Clone, Debug, Default)]
pub struct Roads {
    /// An OpenStreetMap PBF file.
    pub map: Option<PathBuf>,
    /// The means of travel; else a car.
    pub by: Option<Mode>,
}
