//! A raster's coordinate system as a file of polygons names it: by a code, or in well-known text.
//!
//! GeoTIFF keys that spell out a system become well-known text of version 1, with GDAL's names.

use super::epsg::{self, Datum, Kind};
use super::keys::{self, GeoTags, USER_DEFINED};

const DATUM: u16 = 2050;
const ELLIPSOID: u16 = 2056;
const PRIME_MERIDIAN_LONGITUDE: u16 = 2061;
const TO_WGS84: u16 = 2062;
const PROJECTION: u16 = 3074;

/// The name of a coordinate system.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Crs {
    /// An authority, such as `EPSG`, and its code.
    Code(&'static str, u16),
    /// Well-known text.
    Text(String),
}

impl std::fmt::Display for Crs {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Code(authority, code) => write!(formatter, "{authority}:{code}"),
            Self::Text(text) => formatter.write_str(text),
        }
    }
}

/// A parameter of a projection: its name, and the keys that writers put it under.
type Parameter = (&'static str, &'static [u16]);

const LATITUDE: Parameter = ("latitude_of_origin", &[3081, 3085, 3089]);
const LONGITUDE: Parameter = ("central_meridian", &[3095, 3080, 3084, 3088]);
const CENTRE_LATITUDE: Parameter = ("latitude_of_center", LATITUDE.1);
const CENTRE_LONGITUDE: Parameter = ("longitude_of_center", LONGITUDE.1);
const FIRST: Parameter = ("standard_parallel_1", &[3078]);
const SECOND: Parameter = ("standard_parallel_2", &[3079]);
const SCALE: Parameter = ("scale_factor", &[3092, 3093]);
const AZIMUTH: Parameter = ("azimuth", &[3094]);
const GRID_ANGLE: Parameter = ("rectified_grid_angle", &[3096, 3094]);
const FALSE_ORIGIN: [Parameter; 2] =
    [("false_easting", &[3082, 3086, 3090]), ("false_northing", &[3083, 3087, 3091])];

impl GeoTags {
    /// `None` if the keys name no system, or one that cannot be put in words.
    pub(super) fn crs(&self) -> Option<Crs> {
        // GeoTIFF leaves the codes past its own to others, and ArcGIS uses them.
        let named = |code| Crs::Code(if code > USER_DEFINED { "ESRI" } else { "EPSG" }, code);
        if let Some(code) = self.listed(keys::PROJECTED_SYSTEM) {
            // Under another unit, the code would put the coordinates elsewhere.
            let own = epsg::find(Kind::Projected, code).map(|(metres, _)| metres);
            let is_in_own_unit = own
                .zip(self.linear_unit())
                .is_none_or(|(own, stated)| (own / stated - 1.0).abs() < 1e-9);
            return is_in_own_unit.then(|| named(code));
        }
        if let Some(text) = self.well_known_text() {
            return Some(Crs::Text(text));
        }
        match (self.code(keys::MODEL_TYPE), self.listed(keys::GEOGRAPHIC_SYSTEM)) {
            (Some(2) | None, Some(code)) if self.code(PROJECTION).is_none() => Some(named(code)),
            (Some(2), None) => self.geographic_text(self.angular_unit()?).map(Crs::Text),
            _ => self.projected_text().map(Crs::Text),
        }
    }

    fn geographic_text(&self, radians: f64) -> Option<String> {
        let codes = [keys::GEOGRAPHIC_SYSTEM, DATUM, ELLIPSOID].map(|key| self.listed(key));
        let datum = (0..2).find_map(|column| Datum::find(column, codes[column]?));
        let of_ellipsoid = || datum.or_else(|| Datum::find(2, codes[2]?)).map(|datum| datum.axes);
        let [radius, inverse_flattening] = self.axes().or_else(of_ellipsoid)?;
        let stated_meridian = self.double(PRIME_MERIDIAN_LONGITUDE);
        let meridian = datum.map(|datum| datum.meridian).or(stated_meridian).unwrap_or(0.0);
        let shift: Vec<String> = self.doubles_of(TO_WGS84).iter().map(f64::to_string).collect();
        let shift = if [3, 7].contains(&shift.len()) {
            format!(",TOWGS84[{}]", shift.join(","))
        } else {
            String::new()
        };
        let name = datum.map_or("unknown", |datum| datum.name);
        let meridian_name = if meridian == 0.0 { "Greenwich" } else { "unknown" };
        let unit = if radians == 1_f64.to_radians() { "degree" } else { "unknown" };
        Some(format!(
            "GEOGCS[\"{name}\",DATUM[\"{name}\",SPHEROID[\"unknown\",{radius},{inverse_flattening}]{shift}],\
             PRIMEM[\"{meridian_name}\",{meridian}],UNIT[\"{unit}\",{radians}]]"
        ))
    }

    fn projected_text(&self) -> Option<String> {
        let metres = self.linear_unit().unwrap_or(1.0);
        let (method, parameters) = self.projection(metres)?;
        let parameters: String = parameters
            .iter()
            .map(|(name, value)| format!(",PARAMETER[\"{name}\",{value}]"))
            .collect();
        // GDAL keeps the angles of a projection in degrees, whatever the unit of its datum.
        let base = self.geographic_text(1_f64.to_radians())?;
        let unit = if metres == 1.0 { "metre" } else { "unknown" };
        Some(format!(
            "PROJCS[\"unknown\",{base},PROJECTION[\"{method}\"]{parameters},UNIT[\"{unit}\",{metres}]]"
        ))
    }

    fn projection(&self, metres: f64) -> Option<(&'static str, Vec<(&'static str, f64)>)> {
        if let Some(utm @ (16001..=16060 | 16101..=16160)) = self.code(PROJECTION) {
            let northing = if utm > 16100 { 1e7 } else { 0.0 };
            let values =
                [0.0, f64::from(utm % 100) * 6.0 - 183.0, 0.9996, 5e5 / metres, northing / metres];
            let names = [LATITUDE, LONGITUDE, SCALE].into_iter().chain(FALSE_ORIGIN);
            return Some((
                "Transverse_Mercator",
                names.map(|(name, _)| name).zip(values).collect(),
            ));
        }
        let has_parallel = self.double(FIRST.1[0]).is_some();
        let (method, parameters) = method(self.code(keys::PROJECTION_METHOD)?, has_parallel)?;
        let values = parameters.iter().chain(&FALSE_ORIGIN).map(|&(name, keys)| {
            let usual = if name == SCALE.0 { 1.0 } else { 0.0 };
            (name, keys.iter().find_map(|&key| self.double(key)).unwrap_or(usual))
        });
        Some((method, values.collect()))
    }
}

/// The name and the parameters of a method of projection, by its code in GeoTIFF.
fn method(code: u16, has_parallel: bool) -> Option<(&'static str, &'static [Parameter])> {
    const ORIGIN: &[Parameter] = &[LATITUDE, LONGITUDE];
    const SCALED: &[Parameter] = &[LATITUDE, LONGITUDE, SCALE];
    const CENTRE: &[Parameter] = &[CENTRE_LATITUDE, CENTRE_LONGITUDE];
    const CONE: &[Parameter] = &[CENTRE_LATITUDE, CENTRE_LONGITUDE, FIRST, SECOND];
    const OBLIQUE: &[Parameter] = &[CENTRE_LATITUDE, CENTRE_LONGITUDE, AZIMUTH, GRID_ANGLE, SCALE];
    Some(match code {
        1 => ("Transverse_Mercator", SCALED),
        3 => ("Hotine_Oblique_Mercator", OBLIQUE),
        7 if has_parallel => ("Mercator_2SP", &[FIRST, LONGITUDE]),
        7 => ("Mercator_1SP", SCALED),
        8 => ("Lambert_Conformal_Conic_2SP", &[LATITUDE, LONGITUDE, FIRST, SECOND]),
        9 => ("Lambert_Conformal_Conic_1SP", SCALED),
        10 => ("Lambert_Azimuthal_Equal_Area", CENTRE),
        11 => ("Albers_Conic_Equal_Area", CONE),
        12 => ("Azimuthal_Equidistant", CENTRE),
        13 => ("Equidistant_Conic", CONE),
        14 => ("Stereographic", SCALED),
        15 => ("Polar_Stereographic", SCALED),
        16 => ("Oblique_Stereographic", SCALED),
        17 => ("Equirectangular", &[LATITUDE, LONGITUDE, FIRST]),
        18 => ("Cassini_Soldner", ORIGIN),
        19 => ("Gnomonic", ORIGIN),
        20 => ("Miller_Cylindrical", &[CENTRE_LONGITUDE]),
        21 => ("Orthographic", ORIGIN),
        22 => ("Polyconic", ORIGIN),
        23 => ("Robinson", &[CENTRE_LONGITUDE]),
        24 => ("Sinusoidal", &[CENTRE_LONGITUDE]),
        25 => ("VanDerGrinten", &[LONGITUDE]),
        26 => ("New_Zealand_Map_Grid", ORIGIN),
        27 => ("Transverse_Mercator_South_Orientated", SCALED),
        28 => ("Cylindrical_Equal_Area", &[FIRST, LONGITUDE]),
        9815 => ("Hotine_Oblique_Mercator_Azimuth_Center", OBLIQUE),
        _ => return None,
    })
}
