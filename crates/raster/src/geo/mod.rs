//! Where a raster lies on a map, and how large its cells are.

mod area;
mod crs;
mod distortion;
mod epsg;
mod graticule;
mod keys;
mod length;
mod sidecar;
mod system;
mod transform;
mod wkt;

use tercet_io::quoted;

pub use self::area::CellArea;
pub use self::crs::Crs;
pub(crate) use self::keys::{GeoTags, IN_DOUBLES, IN_TEXT};
pub use self::length::SideLengths;
pub use self::system::MapUnit;
use self::system::System;
pub use self::transform::Transform;
use crate::beside::Beside;

/// The place of a raster.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Georeference {
    /// `None` if the raster has only control points.
    transform: Option<Transform>,
    /// `None` if nothing says what the coordinates mean.
    system: Option<System>,
    /// The same facts as a GeoTIFF stores them.
    pub(crate) tags: GeoTags,
}

/// Which source GDAL believes first, where several speak.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precedence {
    /// The `.aux.xml` file, then the raster's own, then the world file and the `.prj`.
    Auxiliary,
    /// The world file for the place, and the `.aux.xml` file for the system.
    WorldFile,
    /// The raster's own file and the `.prj`.
    Header,
}

impl Georeference {
    /// From cells to map coordinates, unless the raster has only control points.
    pub fn transform(&self) -> Option<Transform> {
        self.transform
    }

    /// The name of its coordinate system, if it has one that can be named.
    pub fn crs(&self) -> Option<Crs> {
        self.tags.crs()
    }

    /// Whether both are known to be in different coordinate systems.
    pub fn differs_in_system(&self, other: &Self) -> bool {
        let units = self.system.zip(other.system).map(|systems| match systems {
            (System::Projected { metres: one, .. }, System::Projected { metres: other, .. })
            | (
                System::Geographic { radians: one, .. },
                System::Geographic { radians: other, .. },
            ) => one / other,
            _ => 0.0,
        });
        units.is_some_and(|ratio| (ratio - 1.0).abs() > 1e-9)
            || matches!((self.crs(), other.crs()), (Some(one @ Crs::Code(..)), Some(other @ Crs::Code(..))) if one != other)
    }

    /// A place that a user gives, in a system such as `EPSG:4326` or in well-known text. `None` if
    /// that system is not understood.
    pub fn stated(transform: Transform, system: Option<&str>) -> Option<Self> {
        let Some(name) = system else { return Some(Self::at(transform)) };
        Some(Self::from_tags(understood(name)?.placed(transform)))
    }

    /// What the tags of a TIFF say, which may be nothing.
    pub(crate) fn from_tags(tags: GeoTags) -> Self {
        Self { transform: tags.transform(), system: tags.system(), tags }
    }

    /// A raster at this place, in no known system.
    pub(crate) fn at(transform: Transform) -> Self {
        Self {
            transform: Some(transform),
            system: None,
            tags: GeoTags::default().placed(transform),
        }
    }

    /// With what the files beside the raster add or override, `stated` being the place and the
    /// system of its `.aux.xml` file. `None` if nothing gives a place.
    pub(crate) fn completed(
        self,
        beside: &mut Beside<'_>,
        stated: (Option<Transform>, Option<&str>),
        precedence: Precedence,
    ) -> Option<Self> {
        let has_points = !self.tags.tie_points.is_empty();
        let mut own =
            || self.transform.or_else(|| (!has_points).then(|| sidecar::world_file(beside))?);
        let transform = match precedence {
            Precedence::Auxiliary => stated.0.or_else(own),
            _ => own().or(stated.0),
        };
        if transform.is_none() && !has_points {
            return None;
        }
        let input = beside.input;
        let noted = |name: &str, file: &str| {
            let tags = understood(name);
            if tags.is_none() {
                input
                    .note(format_args!("ignored the system {} of its {file}", quoted(name.trim())));
            }
            tags
        };
        let auxiliary = || noted(stated.1?, ".aux.xml");
        let mut projection = || noted(&sidecar::projection(beside)?, ".prj");
        let keys = match precedence {
            Precedence::Header => projection().or_else(auxiliary),
            _ if self.system.is_some() => auxiliary(),
            _ => auxiliary().or_else(projection),
        };
        let is_changed = keys.is_some() || transform != self.transform;
        let mut tags = self.tags;
        if let Some(keys) = keys {
            tags = tags.in_system_of(keys);
        }
        if let Some(transform) = transform.filter(|_| is_changed) {
            tags = tags.placed(transform);
        }
        Some(Self { transform, system: tags.system(), tags })
    }
}

/// The keys for a system that is named by a code or in well-known text, unless its unit is unknown.
fn understood(name: &str) -> Option<GeoTags> {
    let tags = (name.len() <= sidecar::LONGEST).then(|| GeoTags::of_system(name));
    tags.filter(|tags| tags.system().is_some())
}
