//! As much of a coordinate system as areas need.

use std::str::FromStr;

const FOOT: f64 = 0.3048;
const US_FOOT: f64 = 1200.0 / 3937.0;

/// What map coordinates count, for a user to say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapUnit(pub(super) System);

impl FromStr for MapUnit {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Ok(Self(match name {
            "degree" | "degrees" => System::DEGREES,
            "m" | "metre" | "metres" | "meter" | "meters" => System::in_units_of(1.0),
            "km" => System::in_units_of(1000.0),
            "ft" | "foot" | "feet" => System::in_units_of(FOOT),
            "us-ft" => System::in_units_of(US_FOOT),
            _ => return Err("it must be degrees, m, km, ft or us-ft"),
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum System {
    /// Longitude and latitude, in units of so many radians.
    Geographic { radians: f64, ellipsoid: Ellipsoid },
    /// A plane, in units of so many metres.
    Projected { metres: f64, distortion: Option<Distortion> },
}

/// A projection whose areas are far from those on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Distortion {
    WebMercator,
    Mercator,
    Equirectangular,
    PolarStereographic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ellipsoid {
    /// The radius at the equator, in metres.
    pub radius: f64,
    pub flattening: f64,
}

impl Ellipsoid {
    pub const WGS84: Self = Self { radius: 6_378_137.0, flattening: 1.0 / 298.257_223_563 };

    /// An inverse flattening of 0 stands for a sphere.
    pub fn new(radius: f64, inverse_flattening: f64) -> Option<Self> {
        let flattening = if inverse_flattening == 0.0 { 0.0 } else { 1.0 / inverse_flattening };
        (radius > 0.0 && (0.0..0.5).contains(&flattening)).then_some(Self { radius, flattening })
    }
}

impl System {
    pub const DEGREES: Self =
        Self::Geographic { radians: 1_f64.to_radians(), ellipsoid: Ellipsoid::WGS84 };

    pub fn in_units_of(metres: f64) -> Self {
        Self::Projected { metres, distortion: None }
    }

    /// Reads version 1 of well-known text, which is what `.prj` files hold.
    pub fn from_wkt(wkt: &str) -> Option<Self> {
        let wkt = wkt.trim_start().to_uppercase();
        let start = ["PROJCS[", "GEOGCS["].iter().filter_map(|name| wkt.find(name)).min()?;
        let wkt = &wkt[start..];
        // A system's own unit is its last, unless that of heights follows.
        let wkt = ["VERTCS[", "VERT_CS["]
            .iter()
            .fold(wkt, |wkt, name| wkt.split(name).next().unwrap_or(wkt));
        let numbers_after = |name: &str| -> Option<Vec<f64>> {
            let (_, fields) = wkt.rsplit_once(name)?.1.split_once("\",")?;
            Some(fields.split([',', ']']).map_while(|field| field.trim().parse().ok()).collect())
        };
        let unit = numbers_after("UNIT[")?.first().copied().filter(|&unit| unit > 0.0)?;
        if wkt.starts_with("PROJCS") {
            return Some(Self::Projected { metres: unit, distortion: Distortion::named_in(wkt) });
        }
        let &[radius, inverse_flattening] = &numbers_after("SPHEROID[")?[..] else { return None };
        Some(Self::Geographic {
            radians: unit,
            ellipsoid: Ellipsoid::new(radius, inverse_flattening)?,
        })
    }
}

impl Distortion {
    /// The projection that a description of a system names.
    pub fn named_in(text: &str) -> Option<Self> {
        let text = text.to_uppercase().replace(['_', '-'], " ");
        let names = |words: &[&str]| words.iter().any(|word| text.contains(word));
        Some(match () {
            () if names(&["PSEUDO MERCATOR", "WEB MERCATOR", "MERCATOR AUXILIARY"]) => {
                Self::WebMercator
            }
            () if names(&["MERCATOR"]) && !names(&["TRANSVERSE", "OBLIQUE"]) => Self::Mercator,
            () if names(&["EQUIRECTANGULAR", "EQUIDISTANT CYL", "PLATE CARREE"]) => {
                Self::Equirectangular
            }
            () if names(&["POLAR STEREO", "STEREOGRAPHIC NORTH", "STEREOGRAPHIC SOUTH"]) => {
                Self::PolarStereographic
            }
            () => return None,
        })
    }

    /// The projection of a system with this EPSG code.
    pub fn of_code(code: u16) -> Option<Self> {
        Some(match code {
            3785 | 3857 => Self::WebMercator,
            2934 | 3000..=3002 | 3349 | 3388 | 3395 | 3752 | 3832 | 3994 | 5329..=5331 | 5641 => {
                Self::Mercator
            }
            3786 | 4087 | 4088 | 32662 | 32663 => Self::Equirectangular,
            3031
            | 3032
            | 3411..=3413
            | 3976
            | 3995
            | 3996
            | 5041
            | 5042
            | 5936..=5940
            | 32661
            | 32761 => Self::PolarStereographic,
            _ => return None,
        })
    }
}

/// The metres in the unit with this EPSG code, or in the unit of the projected system that has it.
pub(super) fn metres_of(table: Table, code: u16) -> Option<f64> {
    let mut lines = include_str!("epsg-units.txt").lines().filter(|line| !line.starts_with('#'));
    lines.find_map(|line| {
        let mut words = line.split(' ');
        let (unit, metres) = (words.next()?.parse() == Ok(code), words.next()?.parse().ok()?);
        let holds = |range: &str| {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            first.parse().is_ok_and(|first: u16| first <= code)
                && last.parse().is_ok_and(|last: u16| code <= last)
        };
        let is_listed = if table == Table::Units { unit } else { words.any(holds) };
        is_listed.then_some(metres)
    })
}

/// A list of EPSG codes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Units,
    ProjectedSystems,
}
