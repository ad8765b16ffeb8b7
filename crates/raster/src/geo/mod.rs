//! Where a raster lies on a map, and how large its cells are.

mod area;
mod keys;
mod sidecar;
mod system;

use tercet_io::Input;

pub use self::area::CellArea;
pub(crate) use self::keys::{GeoTags, IN_DOUBLES, IN_TEXT};
pub(crate) use self::sidecar::from_world_file;
pub use self::system::MapUnit;
use self::system::System;

/// The place of a raster.
#[derive(Clone, Debug, PartialEq)]
pub struct Georeference {
    /// `None` if the raster has only control points.
    transform: Option<Transform>,
    /// `None` if nothing says what the coordinates mean.
    system: Option<System>,
    /// The same facts as a GeoTIFF stores them.
    pub(crate) tags: GeoTags,
}

impl Georeference {
    /// From cells to map coordinates, unless the raster has only control points.
    pub fn transform(&self) -> Option<Transform> {
        self.transform
    }

    /// The georeference of a GeoTIFF, if the tags hold one.
    pub(crate) fn from_tags(input: &Input, tags: GeoTags) -> Option<Self> {
        let (transform, system) = (tags.transform(), tags.system());
        if transform.is_none() && tags.tie_points.is_empty() {
            // The tags may name a system and leave the place to a world file.
            let placed = from_world_file(input).filter(|_| system.is_some())?.transform?;
            return Some(Self { transform: Some(placed), system, tags: tags.placed(placed) });
        }
        let system = system.or_else(|| System::from_wkt(&sidecar::projection(input)?));
        Some(Self { transform, system, tags })
    }

    /// A raster at this place, in the system of the `.prj` file beside it.
    pub(crate) fn beside(input: &Input, transform: Transform) -> Self {
        let wkt = sidecar::projection(input);
        let system = wkt.as_deref().and_then(System::from_wkt);
        let tags = wkt.filter(|_| system.is_some()).map(|wkt| GeoTags::from_wkt(&wkt));
        Self {
            transform: Some(transform),
            system,
            tags: tags.unwrap_or_default().placed(transform),
        }
    }
}

/// An affine map from cells to map coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The outer corner of the first cell.
    corner: [f64; 2],
    /// The step to the next column.
    across: [f64; 2],
    /// The step to the next row.
    down: [f64; 2],
}

impl Transform {
    /// The map, unless it leaves a cell no area.
    pub(crate) fn new(corner: [f64; 2], across: [f64; 2], down: [f64; 2]) -> Option<Self> {
        let transform = Self { corner, across, down };
        let is_sound = transform.cell_area().is_normal() && corner.iter().all(|at| at.is_finite());
        is_sound.then_some(transform)
    }

    /// The map coordinates of the centre of the cell in column `x` of row `y`.
    pub fn centre(&self, x: f64, y: f64) -> [f64; 2] {
        self.point(x + 0.5, y + 0.5)
    }

    /// The point that is `x` columns and `y` rows from the outer corner.
    fn point(&self, x: f64, y: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.corner[axis] + x * self.across[axis] + y * self.down[axis])
    }

    /// The same steps, from the corner that is `x` columns and `y` rows away.
    fn shifted(self, x: f64, y: f64) -> Self {
        Self { corner: self.point(x, y), ..self }
    }

    /// In square map units.
    fn cell_area(&self) -> f64 {
        (self.across[0] * self.down[1] - self.across[1] * self.down[0]).abs()
    }
}
