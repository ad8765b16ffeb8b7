//! Where a raster lies on a map, and how large its cells are.

mod area;
mod keys;
mod sidecar;
mod system;
mod transform;

use tercet_io::Input;

pub use self::area::CellArea;
pub(crate) use self::keys::{GeoTags, IN_DOUBLES, IN_TEXT};
pub use self::system::MapUnit;
use self::system::System;
pub use self::transform::Transform;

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
            let placed = sidecar::world_file(input).filter(|_| system.is_some())?;
            return Some(Self { transform: Some(placed), system, tags: tags.placed(placed) });
        }
        let system = system.or_else(|| System::from_wkt(&sidecar::projection(input)?));
        Some(Self { transform, system, tags })
    }

    /// The georeference that a world file gives.
    pub(crate) fn from_world_file(input: &Input) -> Option<Self> {
        Some(Self::beside(input, sidecar::world_file(input)?))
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
