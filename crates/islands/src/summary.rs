//! The count, which every survey gives.

use crate::Connectivity;

/// How many islands there are, and in what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub(crate) count: u64,
    pub(crate) land_cells: u64,
    pub(crate) width: u64,
    pub(crate) height: u64,
    pub(crate) depth: Option<u64>,
    pub(crate) connectivity: Connectivity,
}

impl Summary {
    /// The number of islands.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The cells of all islands together.
    pub fn land_cells(&self) -> u64 {
        self.land_cells
    }

    /// The cells in a row.
    pub fn width(&self) -> u64 {
        self.width
    }

    /// The rows of the grid, or of a plane of the volume.
    pub fn height(&self) -> u64 {
        self.height
    }

    /// The planes, if the raster is a volume.
    pub fn depth(&self) -> Option<u64> {
        self.depth
    }

    /// All cells, land and sea.
    pub fn cells(&self) -> u64 {
        self.width.saturating_mul(self.height).saturating_mul(self.depth.unwrap_or(1))
    }

    /// The connectivity that was used.
    pub fn connectivity(&self) -> Connectivity {
        self.connectivity
    }
}
