//! Which islands are dropped, as far as each island alone decides that.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Filter {
    /// 0 in place of 1, since cells are counted only if the filter can drop anything.
    pub min_cells: u64,
    pub max_cells: u64,
    /// Whether an island on an edge that does not wrap is dropped.
    pub clears_edge: bool,
    /// Whether one that goes all the way round the world counts as on an edge.
    pub winding_is_edge: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self { min_cells: 0, max_cells: u64::MAX, clears_edge: false, winding_is_edge: false }
    }
}

impl Filter {
    pub fn can_drop(&self) -> bool {
        self.min_cells > 1 || self.max_cells < u64::MAX || self.clears_edge
    }

    #[inline(always)]
    pub fn drops(&self, cells: u64, is_on_edge: bool) -> bool {
        cells < self.min_cells || cells > self.max_cells || self.clears_edge && is_on_edge
    }
}
