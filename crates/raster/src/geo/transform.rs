//! From cells to map coordinates.

/// An affine map from cells to map coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The outer corner of the first cell.
    pub(super) corner: [f64; 2],
    /// The step to the next column.
    pub(super) across: [f64; 2],
    /// The step to the next row.
    pub(super) down: [f64; 2],
}

impl Transform {
    /// The map, unless it leaves a cell no area.
    pub fn new(corner: [f64; 2], across: [f64; 2], down: [f64; 2]) -> Option<Self> {
        let transform = Self { corner, across, down };
        let is_sound = transform.cell_area().is_normal() && corner.iter().all(|at| at.is_finite());
        is_sound.then_some(transform)
    }

    /// The map coordinates of the centre of the cell in column `x` of row `y`.
    pub fn centre(&self, x: f64, y: f64) -> [f64; 2] {
        self.point(x + 0.5, y + 0.5)
    }

    /// The point that is `x` columns and `y` rows from the outer corner.
    #[inline]
    pub fn point(&self, x: f64, y: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + x * self.across[axis] + y * self.down[axis])
    }

    /// The steps to the next column and to the next row.
    pub fn steps(&self) -> [[f64; 2]; 2] {
        [self.across, self.down]
    }

    /// Whether it turns counter-clockwise into clockwise, as it does with north at the top.
    pub fn mirrors(&self) -> bool {
        self.across[0] * self.down[1] < self.across[1] * self.down[0]
    }

    /// The same steps, from the corner that is `x` columns and `y` rows away.
    pub(super) fn shifted(self, x: f64, y: f64) -> Self {
        Self { corner: self.point(x, y), ..self }
    }

    /// In square map units.
    pub(super) fn cell_area(&self) -> f64 {
        (self.across[0] * self.down[1] - self.across[1] * self.down[0]).abs()
    }
}
