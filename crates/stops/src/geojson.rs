//! Walks and stops as GeoJSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use tercet_io::write_json;
use tercet_roads::{CREDIT, Tracks};

use crate::{Details, Map};

/// Writes a feature on each line, so that a long route is never held whole.
pub(crate) struct Features<'a> {
    out: &'a mut dyn Write,
    map: &'a Map,
    tracks: Option<&'a Tracks>,
    details: &'a Details,
    /// What the details are called here.
    headings: Vec<String>,
    is_empty: bool,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<'a, Properties> {
    geometry: Geometry<'a>,
    properties: Properties,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
enum Geometry<'a> {
    Point([f64; 2]),
    LineString(&'a [[f64; 2]]),
    MultiLineString(&'a [Vec<[f64; 2]>]),
}

/// The properties of a point.
#[derive(Serialize)]
struct WithDetails<'a, Own> {
    #[serde(flatten)]
    own: Own,
    #[serde(flatten, serialize_with = "as_map")]
    details: Vec<(&'a String, &'a str)>,
}

fn as_map<S: Serializer>(pairs: &[(&String, &str)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl<'a> Features<'a> {
    /// No detail takes one of the `keys` that the features' own properties have.
    pub fn start(
        out: &'a mut dyn Write,
        map: &'a Map,
        tracks: Option<&'a Tracks>,
        details: &'a Details,
        keys: &[&str],
    ) -> io::Result<Self> {
        let credit = tracks.map(|_| format!(r#""attribution":"{CREDIT}","#)).unwrap_or_default();
        writeln!(out, r#"{{"type":"FeatureCollection",{credit}"features":["#)?;
        Ok(Self { out, map, tracks, details, headings: details.headings(keys), is_empty: true })
    }

    /// Along the roads if there are tracks, and else straight from stop to stop.
    pub fn line(&mut self, stops: &[usize], properties: &impl Serialize) -> io::Result<()> {
        let mut walk = self.tracks.map(|tracks| tracks.line(stops)).unwrap_or_default();
        if walk.is_empty() {
            walk = stops.iter().map(|&stop| self.map.position(stop)).collect();
        }
        if let [only] = walk[..] {
            walk.push(only);
        }
        let parts = if self.map.on_globe { cut_at_date_line(&walk) } else { vec![walk] };
        let geometry = match &parts[..] {
            [whole] => Geometry::LineString(whole),
            parts => Geometry::MultiLineString(parts),
        };
        self.separate()?;
        write_json(self.out, &Feature { geometry, properties })
    }

    pub fn point(&mut self, stop: usize, own: &impl Serialize) -> io::Result<()> {
        self.separate()?;
        let details = self.headings.iter().zip(self.details.row(stop)).collect();
        let geometry = Geometry::Point(self.map.position(stop));
        write_json(self.out, &Feature { geometry, properties: WithDetails { own, details } })
    }

    pub fn finish(self) -> io::Result<()> {
        writeln!(self.out, "\n]}}")
    }

    fn separate(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_empty) { Ok(()) } else { writeln!(self.out, ",") }
    }
}

/// Cuts a line of `[longitude, latitude]` wherever the short way to the next point crosses ±180°.
pub fn cut_at_date_line(line: &[[f64; 2]]) -> Vec<Vec<[f64; 2]>> {
    let (mut parts, mut part) = (Vec::new(), Vec::<[f64; 2]>::new());
    for &[x, y] in line {
        if let Some(&[last_x, last_y]) = part.last().filter(|last| (x - last[0]).abs() > 180.0) {
            let (edge, span) = (180_f64.copysign(last_x), 360.0 - (x - last_x).abs());
            let share = if span > 0.0 { (edge - last_x).abs() / span } else { 0.0 };
            let crossing = last_y + (y - last_y) * share;
            part.push([edge, crossing]);
            parts.push(std::mem::replace(&mut part, vec![[-edge, crossing]]));
        }
        part.push([x, y]);
    }
    parts.push(part);
    parts
}
