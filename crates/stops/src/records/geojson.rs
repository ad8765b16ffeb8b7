//! The points of GeoJSON (RFC 7946), with the `crs` that its older form may have.

use tercet_io::{Input, Result, message, quoted};

use super::collect::{Collector, Records, said_on_globe};
use super::objects::add_fields;
use crate::ReadOptions;
use crate::json::{Json, Object};
use crate::limits::MAX_RECORDS;

/// Each kind of geometry, and what a note calls it.
const GEOMETRIES: [(&str, &str); 7] = [
    ("Point", "point"),
    ("MultiPoint", "multipoint"),
    ("LineString", "line"),
    ("MultiLineString", "line"),
    ("Polygon", "polygon"),
    ("MultiPolygon", "polygon"),
    ("GeometryCollection", "collection"),
];

/// How the names of the usual systems in degrees end: OGC's own, and the EPSG codes of WGS 84,
/// NAD83, NAD27, ETRS89, GDA, SIRGAS, NZGD, JGD, Korea 2000 and CGCS2000.
const IN_DEGREES: [&str; 19] = [
    "CRS84", "CRS84h", "CRS83", "CRS27", "4326", "4979", "4269", "4617", "6318", "4267", "4258",
    "4283", "7844", "4674", "4167", "4612", "6668", "4737", "4490",
];

pub(crate) fn recognises(object: &Object<'_>) -> bool {
    let has = |field| object.get(field).is_some();
    match object.plain("type").as_str() {
        "FeatureCollection" | "Feature" => true,
        kind => noun_of(kind).is_some() && (has("coordinates") || has("geometries")),
    }
}

/// Reads collections, features or bare geometries.
pub(crate) fn read(input: &Input, options: &ReadOptions, list: &[Json<'_>]) -> Result<Records> {
    let mut map = Features { collector: Collector::for_map(input), crs: None, is_flat: false };
    for &item in list {
        let fields = item.object()?;
        match fields.get("features").or(fields.get("geometries")) {
            Some(features) => {
                map.take_crs(&fields)?;
                for feature in features.elements(MAX_RECORDS, "features")? {
                    map.add(feature)?;
                }
            }
            None => map.add(item)?,
        }
    }
    let on_globe = said_on_globe(options).map_or_else(|| map.is_on_globe(input), Ok)?;
    map.collector.finish_map(options, on_globe)
}

struct Features<'a> {
    collector: Collector<'a>,
    crs: Option<String>,
    /// Whether this is a route that tercet wrote for points on a plane, which names no `crs`.
    is_flat: bool,
}

impl Features<'_> {
    fn add(&mut self, feature: Json<'_>) -> Result<()> {
        let fields = feature.object()?;
        let geometry = match fields.get("geometry") {
            None if noun_of(&fields.plain("type")).is_some() => Some(feature),
            None if fields.plain("type") != "Feature" && fields.get("properties").is_none() => {
                return Err(feature.error("expected a GeoJSON feature"));
            }
            geometry => geometry,
        };
        self.take_crs(&fields)?;
        if let Some(geometry) = geometry {
            let shape = geometry.object()?;
            self.take_crs(&shape)?;
            let kind = shape.plain("type");
            let noun = noun_of(&kind)
                .ok_or_else(|| geometry.error(format!("{} is no geometry", quoted(&kind))))?;
            let coordinates = shape.get("coordinates").unwrap_or(geometry);
            match (kind.as_str(), coordinates.short_array().as_deref()) {
                ("Point", _) => self.set_position(coordinates)?,
                ("MultiPoint", Some(&[only])) => self.set_position(only)?,
                _ => {
                    self.is_flat |= is_flat_route(&fields, coordinates).unwrap_or(false);
                    self.collector.leave_out(noun);
                    return Ok(());
                }
            }
        }
        if let Some(properties) = fields.get("properties") {
            add_fields(&mut self.collector, properties)?;
        }
        // These yield to properties: GeoPandas gives each feature the number of its row as `id`.
        for own in ["name", "id"] {
            if let Some(value) = fields.get(own) {
                self.collector.set(own, &value.to_plain())?;
            }
        }
        self.collector.end_row()
    }

    fn set_position(&mut self, position: Json<'_>) -> Result<()> {
        match position.short_array().as_deref() {
            Some([]) => Ok(()),
            Some([x, y, ..]) if self.collector.set_position(&x.to_plain(), &y.to_plain())? => {
                Ok(())
            }
            _ => Err(position.error(format!("{} is not a position", quoted(position.text())))),
        }
    }

    fn take_crs(&mut self, owner: &Object<'_>) -> Result<()> {
        let Some(crs) = owner.get("crs") else { return Ok(()) };
        let name = ["name", "code", "href"].iter().find_map(|key| crs.at(&["properties", key]));
        let name = name.unwrap_or(crs).to_plain();
        if *self.crs.get_or_insert_with(|| name.clone()) != name {
            return Err(crs.error("the features have more than one crs"));
        }
        Ok(())
    }

    fn is_on_globe(&self, input: &Input) -> Result<bool> {
        let Some(crs) = &self.crs else { return Ok(!self.is_flat) };
        let code = crs.rsplit([':', '/', '#']).next().unwrap_or_default();
        if IN_DEGREES.iter().any(|known| known.eq_ignore_ascii_case(code)) {
            return Ok(true);
        }
        let crs = quoted(crs);
        if self.collector.fits_on_globe() {
            let error = input.error(format!("the crs {crs} may or may not be in degrees"));
            let hint = message!("give {format=places} for degrees, or {format=points} for a plane");
            return Err(error.hint(hint));
        }
        input.note(format_args!(
            "the crs {crs} is not in degrees, so distances are straight lines on that map, in its unit"
        ));
        Ok(false)
    }
}

fn noun_of(kind: &str) -> Option<&'static str> {
    GEOMETRIES.iter().find(|(name, _)| *name == kind).map(|&(_, noun)| noun)
}

/// Whether `line` is a route of ours on a plane. Its cost is then about its length as drawn, where
/// a degree would cost tens of kilometres, or thousands of metres or seconds.
fn is_flat_route(feature: &Object<'_>, line: Json<'_>) -> Option<bool> {
    let proof = feature.get("properties")?;
    let cost: f64 = proof.at(&["lower_bound"]).and(proof.at(&["cost"]))?.text().parse().ok()?;
    let line: Vec<[f64; 2]> = serde_json::from_str(line.text()).ok()?;
    let length: f64 =
        line.windows(2).map(|leg| (leg[0][0] - leg[1][0]).hypot(leg[0][1] - leg[1][1])).sum();
    Some(cost < 10.0 * length || line.iter().any(|[x, y]| x.abs() > 180.0 || y.abs() > 90.0))
}
