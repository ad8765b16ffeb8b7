//! What counts as one island.

use crate::{Error, Rule};

/// The settings of a survey. They all combine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub(crate) connectivity: Option<Connectivity>,
    pub(crate) rule: Rule,
    pub(crate) by_value: bool,
    pub(crate) wrap: Wrap,
    pub(crate) min_cells: u64,
    pub(crate) row_weights: Option<Vec<f64>>,
    pub(crate) threads: usize,
    /// Lets tests choose what results must not depend on.
    pub(crate) forced: Option<crate::tuning::Tuning>,
}

impl Options {
    /// Which cells touch. By default, all that share a corner: 8 in a grid, 26 in a volume.
    #[must_use]
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self { connectivity: Some(connectivity), ..self }
    }

    /// Which cells are land. By default, those that are not zero.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Whether touching cells join only when their values are equal.
    #[must_use]
    pub fn by_value(self, by_value: bool) -> Self {
        Self { by_value, ..self }
    }

    /// Which opposite edges touch.
    #[must_use]
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Islands of fewer cells become sea, in every result.
    #[must_use]
    pub fn min_cells(self, min_cells: u64) -> Self {
        Self { min_cells, ..self }
    }

    /// The weight of one cell in each row `y`, such as its area on the globe, for
    /// [`Island::weight`](crate::Island::weight). Weights are rounded to 2⁻⁵² of the largest, and
    /// then summed exactly.
    #[must_use]
    pub fn row_weights(self, row_weights: Vec<f64>) -> Self {
        Self { row_weights: Some(row_weights), ..self }
    }

    /// The most threads to work on; 0, the default, is one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}

/// The neighbours of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Connectivity {
    /// In a grid, the cells that share a side.
    Four = 4,
    /// In a grid, the cells that share a side or a corner.
    Eight = 8,
    /// In a volume, the cells that share a face.
    Six = 6,
    /// In a volume, the cells that share a face or an edge.
    Eighteen = 18,
    /// In a volume, the cells that share a face, an edge or a corner.
    TwentySix = 26,
}

impl Connectivity {
    /// How many neighbours a cell has.
    pub fn neighbours(self) -> u32 {
        self as u32
    }

    /// Whether this applies to a volume, and not to a grid.
    pub(crate) fn is_for_volume(self) -> bool {
        !matches!(self, Self::Four | Self::Eight)
    }
}

impl TryFrom<u32> for Connectivity {
    type Error = Error;

    fn try_from(neighbours: u32) -> Result<Self, Error> {
        [Self::Four, Self::Eight, Self::Six, Self::Eighteen, Self::TwentySix]
            .into_iter()
            .find(|connectivity| connectivity.neighbours() == neighbours)
            .ok_or(Error::Connectivity(neighbours))
    }
}

/// The opposite edges that touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// None do.
    #[default]
    None,
    /// Left and right, as at the date line.
    X,
    /// Top and bottom.
    Y,
    /// Both pairs, as on a torus.
    Xy,
}

impl Wrap {
    pub(crate) fn x(self) -> bool {
        matches!(self, Self::X | Self::Xy)
    }

    pub(crate) fn y(self) -> bool {
        matches!(self, Self::Y | Self::Xy)
    }
}
