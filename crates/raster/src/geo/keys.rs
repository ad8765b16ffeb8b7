//! The tags and keys of GeoTIFF 1.1 (OGC 19-008r4).

use std::borrow::Cow;

use super::Transform;
use super::distortion::Areas;
use super::epsg::{self, Kind};
use super::system::{Ellipsoid, System};
use super::wkt;

pub(super) const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
pub(super) const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const ANGULAR_UNIT_SIZE: u16 = 2055;
const MAJOR_AXIS: u16 = 2057;
const MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
pub(super) const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
pub(super) const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const PARALLELS: [u16; 2] = [3078, 3079];
const SCALE_FACTORS: [u16; 2] = [3092, 3093];

pub(super) const USER_DEFINED: u16 = 32767;
const PIXEL_IS_POINT: u16 = 2;
/// Where a key's value is: in the key itself, or in the tag with this number.
const INLINE: u16 = 0;
pub(crate) const IN_DOUBLES: u16 = 34736;
pub(crate) const IN_TEXT: u16 = 34737;
/// GDAL and ArcGIS keep well-known text in a citation, after these words.
const WKT_PREFIX: &str = "ESRI PE String = ";

/// The values of the six tags, as stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GeoTags {
    pub pixel_scale: Vec<f64>,
    pub tie_points: Vec<f64>,
    pub transformation: Vec<f64>,
    pub keys: Vec<u16>,
    pub doubles: Vec<f64>,
    pub text: Vec<u8>,
}

impl GeoTags {
    /// Keys that name a system by its well-known text, or by a code such as `EPSG:4326`.
    pub(super) fn of_system(name: &str) -> Self {
        let upper = name.trim().to_uppercase();
        let code = upper.strip_prefix("EPSG:").or(upper.strip_prefix("ESRI:"));
        let code = code.and_then(|code| code.parse().ok());
        let mut text = Vec::new();
        let (model, key) = match code {
            Some(code) if epsg::find(Kind::Geographic, code).is_some() => {
                (2, [GEOGRAPHIC_SYSTEM, INLINE, 1, code])
            }
            Some(code) => (1, [PROJECTED_SYSTEM, INLINE, 1, code]),
            None => {
                text = format!("{WKT_PREFIX}{}|\0", name.trim().replace(['\n', '|'], "")).into();
                (USER_DEFINED, [PROJECTED_CITATION, IN_TEXT, (text.len() - 1) as u16, 0])
            }
        };
        let keys = [[1, 1, 0, 3], [MODEL_TYPE, INLINE, 1, model], [RASTER_TYPE, INLINE, 1, 1], key];
        Self { keys: keys.concat(), text, ..Self::default() }
    }

    /// The same place, in the system that `other` names.
    pub(super) fn in_system_of(self, other: Self) -> Self {
        Self { keys: other.keys, doubles: other.doubles, text: other.text, ..self }
    }

    /// The same keys, at this place.
    pub(super) fn placed(self, transform: Transform) -> Self {
        let shift = self.origin_in_cell();
        let keys = Self::default().in_system_of(self);
        match transform.shifted(shift, shift) {
            Transform { corner: [x, y], across: [across, 0.0], down: [0.0, down @ ..0.0] } => {
                Self {
                    pixel_scale: vec![across, -down, 0.0],
                    tie_points: vec![0.0, 0.0, 0.0, x, y, 0.0],
                    ..keys
                }
            }
            Transform { corner, across, down } => {
                let [x, y] = [0, 1].map(|axis| [across[axis], down[axis], 0.0, corner[axis]]);
                Self { transformation: [x, y, [0.0; 4], [0.0, 0.0, 0.0, 1.0]].concat(), ..keys }
            }
        }
    }

    pub(super) fn transform(&self) -> Option<Transform> {
        let transform =
            match (&self.pixel_scale[..], &self.tie_points[..], &self.transformation[..]) {
                // Like GDAL, take the rows to run south whatever the sign of the scale.
                (&[across, down, ..], &[column, row, _, x, y, ..], _) => {
                    Transform::new([x, y], [across, 0.0], [0.0, -down.abs()])?
                        .shifted(-column, -row)
                }
                (_, _, &[across_x, down_x, _, x, across_y, down_y, _, y, ..]) => {
                    Transform::new([x, y], [across_x, across_y], [down_x, down_y])?
                }
                _ => return None,
            };
        Some(transform.shifted(-self.origin_in_cell(), -self.origin_in_cell()))
    }

    pub(super) fn system(&self) -> Option<System> {
        let text = self.citations();
        let in_words = text.split_once(WKT_PREFIX).and_then(|(_, wkt)| wkt::system(wkt));
        match self.code(MODEL_TYPE) {
            Some(1) => self.projected(&text, in_words),
            Some(2) => self.geographic(),
            _ if text.contains(WKT_PREFIX) => in_words,
            _ if self.code(PROJECTED_SYSTEM).or(self.code(LINEAR_UNIT)).is_some() => {
                self.projected(&text, None)
            }
            _ => self.code(GEOGRAPHIC_SYSTEM).and_then(|_| self.geographic()),
        }
    }

    /// How far into the first cell the stored coordinates start.
    fn origin_in_cell(&self) -> f64 {
        if self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 }
    }

    /// `in_words` is the system that the citation gives, for a projection that has no code.
    fn projected(&self, citation: &str, in_words: Option<System>) -> Option<System> {
        let code = self.listed(PROJECTED_SYSTEM);
        let stated = match (code.and_then(|code| epsg::find(Kind::Projected, code)), in_words) {
            (Some((metres, method)), _) => Some((metres, Areas::of_method(method))),
            (None, Some(System::Projected { metres, areas })) => Some((metres, areas)),
            _ => None,
        };
        let metres = match (self.code(LINEAR_UNIT), stated) {
            (Some(_), _) => self.linear_unit()?,
            (None, Some((metres, _))) => metres,
            (None, None) => code.is_none().then_some(1.0)?,
        };
        let areas = match (stated, self.code(PROJECTION_METHOD)) {
            (Some((_, areas)), _) => areas,
            _ if Areas::of_method(citation) == Areas::WebMercator => Areas::WebMercator,
            (None, Some(method)) => {
                let values =
                    |keys: [u16; 2]| keys.map(|key| self.double(key)).into_iter().flatten();
                Areas::of_geotiff_method(method).given(values(PARALLELS), values(SCALE_FACTORS))
            }
            (None, None) if code.is_some() => Areas::Unknown,
            (None, None) => Areas::NearlyTrue,
        };
        Some(System::Projected { metres, areas })
    }

    fn geographic(&self) -> Option<System> {
        let stated = self.axes().and_then(|[radius, inverse]| Ellipsoid::new(radius, inverse));
        // The Earth's other ellipsoids give areas within a few parts in 10,000 of this one.
        let ellipsoid = stated.unwrap_or(Ellipsoid::WGS84);
        Some(System::Geographic { radians: self.angular_unit()?, ellipsoid })
    }

    /// The metres in the unit of a projection, if a key names it.
    pub(super) fn linear_unit(&self) -> Option<f64> {
        match self.code(LINEAR_UNIT)? {
            USER_DEFINED => self.double(LINEAR_UNIT_SIZE),
            unit => Some(epsg::find(Kind::Linear, unit)?.0),
        }
    }

    /// The radians in the unit of longitude and latitude.
    pub(super) fn angular_unit(&self) -> Option<f64> {
        let listed = |kind, key| Some(epsg::find(kind, self.code(key)?)?.0);
        match self.code(ANGULAR_UNIT) {
            None => listed(Kind::Geographic, GEOGRAPHIC_SYSTEM).or(Some(1_f64.to_radians())),
            Some(_) => listed(Kind::Angular, ANGULAR_UNIT).or(self.double(ANGULAR_UNIT_SIZE)),
        }
    }

    /// The radius and the inverse flattening that the keys state. That of a sphere is 0.
    pub(super) fn axes(&self) -> Option<[f64; 2]> {
        let major = self.double(MAJOR_AXIS)?;
        let from_minor = |minor| if minor == major { 0.0 } else { major / (major - minor) };
        Some([major, self.double(INVERSE_FLATTENING).or(self.double(MINOR_AXIS).map(from_minor))?])
    }

    pub(super) fn well_known_text(&self) -> Option<String> {
        let text = self.citations();
        let words = text.split_once(WKT_PREFIX)?.1.split(['|', '\0']).next()?;
        wkt::system(words).map(|_| words.to_owned())
    }

    pub(super) fn code(&self, key: u16) -> Option<u16> {
        self.value(key, INLINE)
    }

    /// The code under a key, unless it says that there is none.
    pub(super) fn listed(&self, key: u16) -> Option<u16> {
        self.code(key).filter(|&code| code != USER_DEFINED && code != 0)
    }

    pub(super) fn double(&self, key: u16) -> Option<f64> {
        self.doubles.get(usize::from(self.value(key, IN_DOUBLES)?)).copied()
    }

    pub(super) fn doubles_of(&self, key: u16) -> &[f64] {
        let within = |&[_, _, count, first]: &[u16; 4]| {
            self.doubles.get(first.into()..)?.get(..count.into())
        };
        self.entry(key, IN_DOUBLES).and_then(within).unwrap_or_default()
    }

    /// As much of the text as a key, which counts in 16 bits, can point into.
    fn citations(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.text[..self.text.len().min(1 << 16)])
    }

    fn value(&self, key: u16, place: u16) -> Option<u16> {
        self.entry(key, place).map(|entry| entry[3])
    }

    fn entry(&self, key: u16, place: u16) -> Option<&[u16; 4]> {
        self.keys.as_chunks::<4>().0.iter().skip(1).find(|entry| entry[..2] == [key, place])
    }
}
