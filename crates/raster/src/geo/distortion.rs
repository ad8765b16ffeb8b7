//! Whether areas on a projected map are those on the ground.

use super::Transform;

/// A map is near equal-area if no area is off by more than this part.
const TOLERANCE: f64 = 0.02;
const EARTH_RADIUS: f64 = 6_378_137.0;

/// What a projection does to areas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Areas {
    True,
    /// Within the tolerance in the zone that it is made for, as UTM is.
    NearlyTrue,
    Distorted,
    WebMercator,
    Unknown,
}

/// Words in the name of a method, as EPSG, GDAL or Esri spell it, less all but letters. The first
/// that is found counts, and a method with none of them distorts.
#[rustfmt::skip]
const METHODS: [(Areas, &[&str]); 4] = [
    (Areas::WebMercator, &["pseudomercator", "webmercator", "mercatorauxiliary"]),
    (Areas::Distorted, &["eckertiii", "wagneriii"]),
    (Areas::True, &[
        "equalarea", "equalearth", "albers", "mollweide", "sinusoidal", "bonne", "homolosine",
        "eckertii", "eckertiv", "eckertvi", "hammer", "behrmann", "craster", "quartic", "tobler",
        "wagneriv", "wagnervii",
    ]),
    (Areas::NearlyTrue, &[
        "transversemercator", "gausskruger", "gaussschreiber", "obliquemercator", "skeworthomorphic",
        "obliquecylindrical", "conformalconic", "conicconformal", "conicnearconformal", "cassini",
        "obliquestereographic", "doublestereographic", "krovak", "laborde", "polyconic", "newzealand",
        "colombiaurban", "igacplano", "guam", "tunisia", "local", "modifiedazimuthal",
    ]),
];

impl Areas {
    pub fn of_method(name: &str) -> Self {
        let name = name.to_lowercase().replace(|at: char| !at.is_alphabetic(), "");
        let found = METHODS.iter().find(|(_, words)| words.iter().any(|word| name.contains(word)));
        found.map_or(Self::Distorted, |&(areas, _)| areas)
    }

    /// For the value of the key `ProjMethodGeoKey`.
    pub fn of_geotiff_method(method: u16) -> Self {
        match method {
            10 | 11 | 24 | 28 => Self::True,
            1..=6 | 8 | 9 | 16 | 18 | 22 | 26 | 27 | 9815 => Self::NearlyTrue,
            _ => Self::Distorted,
        }
    }

    /// The same method with these standard parallels, in degrees, and scale factors. Midway between
    /// two parallels, areas shrink by the square of half the angle between them.
    pub fn given(
        self,
        mut parallels: impl Iterator<Item = f64>,
        mut scales: impl Iterator<Item = f64>,
    ) -> Self {
        let gap = parallels.next().zip(parallels.next()).map_or(0.0, |(one, other)| one - other);
        let is_off = (gap.to_radians() / 2.0).powi(2) > TOLERANCE
            || scales.any(|scale| (scale * scale - 1.0).abs() > TOLERANCE);
        if self == Self::NearlyTrue && is_off { Self::Distorted } else { self }
    }

    /// What to say of the areas of a raster of this `size`, on a map in units of so many `metres`.
    pub fn warning(self, transform: Transform, size: [f64; 2], metres: f64) -> Option<String> {
        let side = |[x, y]: [f64; 2], cells: f64| x.hypot(y) * cells * metres / EARTH_RADIUS;
        // Areas grow by the square of the angle from the line where the scale is true.
        let reach = side(transform.across, size[0]).min(side(transform.down, size[1])) / 2.0;
        Some(match self {
            Self::True => return None,
            Self::NearlyTrue if reach * reach <= TOLERANCE => return None,
            Self::NearlyTrue | Self::Distorted => {
                "which its projection distorts; reproject it to an equal-area system".to_owned()
            }
            Self::Unknown => {
                "which its projection, whose code is not known, may distort".to_owned()
            }
            Self::WebMercator => {
                let northing = transform.point(size[0] / 2.0, size[1] / 2.0)[1] * metres;
                let factor = (northing / EARTH_RADIUS).cosh().powi(2);
                format!(
                    "which is distorted: Web Mercator enlarges it {factor:.2} times at the middle of this raster"
                )
            }
        })
    }
}
