//! As much of a coordinate system as areas need.

use std::str::FromStr;

use super::distortion::Areas;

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
    Projected { metres: f64, areas: Areas },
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
        Self::Projected { metres, areas: Areas::True }
    }
}
