//! The tags and keys of GeoTIFF 1.1 (OGC 19-008r4).

use std::f64::consts::PI;

use super::Transform;
use super::system::{Distortion, Ellipsoid, System, Table, metres_of};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const ANGULAR_UNIT_SIZE: u16 = 2055;
const MAJOR_AXIS: u16 = 2057;
const MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

const USER_DEFINED: u16 = 32767;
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
    /// Keys that name a system by its well-known text.
    pub(super) fn from_wkt(wkt: &str) -> Self {
        let text = format!("{WKT_PREFIX}{}|\0", wkt.trim().replace(['\n', '|'], "")).into_bytes();
        let keys = [
            [1, 1, 0, 3],
            [MODEL_TYPE, INLINE, 1, USER_DEFINED],
            [RASTER_TYPE, INLINE, 1, 1],
            [PROJECTED_CITATION, IN_TEXT, text.len() as u16 - 1, 0],
        ];
        Self { keys: keys.concat(), text, ..Self::default() }
    }

    /// The same keys, at this place.
    pub(super) fn placed(self, transform: Transform) -> Self {
        let shift = self.origin_in_cell();
        match transform.shifted(shift, shift) {
            Transform { corner: [x, y], across: [across, 0.0], down: [0.0, down @ ..0.0] } => {
                Self {
                    pixel_scale: vec![across, -down, 0.0],
                    tie_points: vec![0.0, 0.0, 0.0, x, y, 0.0],
                    ..self
                }
            }
            Transform { corner, across, down } => {
                let [x, y] = [0, 1].map(|axis| [across[axis], down[axis], 0.0, corner[axis]]);
                Self { transformation: [x, y, [0.0; 4], [0.0, 0.0, 0.0, 1.0]].concat(), ..self }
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
        let text = String::from_utf8_lossy(&self.text[..self.text.len().min(1 << 16)]);
        match self.code(MODEL_TYPE) {
            Some(1) => self.projected(&text),
            Some(2) => self.geographic(),
            _ if text.contains(WKT_PREFIX) => System::from_wkt(&text),
            _ if self.code(PROJECTED_SYSTEM).or(self.code(LINEAR_UNIT)).is_some() => {
                self.projected(&text)
            }
            _ => self.code(GEOGRAPHIC_SYSTEM).and_then(|_| self.geographic()),
        }
    }

    /// How far into the first cell the stored coordinates start.
    fn origin_in_cell(&self) -> f64 {
        if self.code(RASTER_TYPE) == Some(PIXEL_IS_POINT) { 0.5 } else { 0.0 }
    }

    fn projected(&self, text: &str) -> Option<System> {
        let system = self.code(PROJECTED_SYSTEM);
        let metres = match self.code(LINEAR_UNIT) {
            Some(USER_DEFINED) => self.double(LINEAR_UNIT_SIZE)?,
            Some(unit) => metres_of(Table::Units, unit)?,
            None => system.and_then(|code| metres_of(Table::ProjectedSystems, code)).unwrap_or(1.0),
        };
        let by_method = match self.code(PROJECTION_METHOD) {
            Some(7) => Some(Distortion::Mercator),
            Some(15) => Some(Distortion::PolarStereographic),
            Some(17) => Some(Distortion::Equirectangular),
            _ => None,
        };
        let distortion = system.and_then(Distortion::of_code).or(Distortion::named_in(text));
        Some(System::Projected { metres, distortion: distortion.or(by_method) })
    }

    fn geographic(&self) -> Option<System> {
        let radians = match self.code(ANGULAR_UNIT) {
            None | Some(9102 | 9122) => PI / 180.0,
            Some(9101) => 1.0,
            Some(9103) => PI / 180.0 / 60.0,
            Some(9104) => PI / 180.0 / 3600.0,
            Some(9105 | 9106) => PI / 200.0,
            Some(_) => self.double(ANGULAR_UNIT_SIZE)?,
        };
        let stated = self.double(MAJOR_AXIS).and_then(|major| {
            let from_minor = || self.double(MINOR_AXIS).map(|minor| major / (major - minor));
            Ellipsoid::new(major, self.double(INVERSE_FLATTENING).or_else(from_minor)?)
        });
        // The Earth's other ellipsoids give areas within a few parts in 10,000 of this one.
        Some(System::Geographic { radians, ellipsoid: stated.unwrap_or(Ellipsoid::WGS84) })
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.value(key, INLINE)
    }

    fn double(&self, key: u16) -> Option<f64> {
        self.doubles.get(usize::from(self.value(key, IN_DOUBLES)?)).copied()
    }

    fn value(&self, key: u16, place: u16) -> Option<u16> {
        let mut entries = self.keys.as_chunks::<4>().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [key, place]).map(|entry| entry[3])
    }
}
