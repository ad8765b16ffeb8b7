//! Walks and stops as GeoJSON.

use std::io::{self, Write};

use serde::Serialize;
use tercet_io::write_json;

use crate::Map;

/// Writes a feature on each line, so that a long route is never held whole.
pub(crate) struct Features<'a> {
    out: &'a mut dyn Write,
    map: &'a Map,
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

impl<'a> Features<'a> {
    pub fn start(out: &'a mut dyn Write, map: &'a Map) -> io::Result<Self> {
        writeln!(out, r#"{{"type":"FeatureCollection","features":["#)?;
        Ok(Self { out, map, is_empty: true })
    }

    pub fn line(&mut self, stops: &[usize], properties: &impl Serialize) -> io::Result<()> {
        let mut walk: Vec<[f64; 2]> = stops.iter().map(|&stop| self.position(stop)).collect();
        if let [only] = walk[..] {
            walk.push(only);
        }
        let parts = if self.map.on_globe { cut_at_date_line(&walk) } else { vec![walk] };
        let geometry = match &parts[..] {
            [whole] => Geometry::LineString(whole),
            parts => Geometry::MultiLineString(parts),
        };
        self.add(&Feature { geometry, properties })
    }

    pub fn point(&mut self, stop: usize, properties: &impl Serialize) -> io::Result<()> {
        self.add(&Feature { geometry: Geometry::Point(self.position(stop)), properties })
    }

    pub fn finish(self) -> io::Result<()> {
        writeln!(self.out, "\n]}}")
    }

    fn add(&mut self, feature: &impl Serialize) -> io::Result<()> {
        if !std::mem::take(&mut self.is_empty) {
            writeln!(self.out, ",")?;
        }
        write_json(self.out, feature)
    }

    fn position(&self, stop: usize) -> [f64; 2] {
        match self.map.positions[stop] {
            [x, y] if self.map.on_globe && x.abs() > 180.0 => [x - 360_f64.copysign(x), y],
            position => position,
        }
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
