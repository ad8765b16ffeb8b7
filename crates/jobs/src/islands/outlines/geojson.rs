//! Outlines as GeoJSON, one feature a line.
//!
//! RFC 7946 knows only WGS 84. Any other system is named in the member `crs` of the 2008
//! specification, as GDAL does, so that coordinates stay exact and still open in place.

use std::io::{self, Write};

use serde_json::json;
use tercet_raster::geo::Crs;

use super::{Polygons, Spool};
use crate::islands::stats::{Entry, Formatter, Stats};

/// Text is passed on in pieces of about this size, so that a huge polygon is never held as text.
const PIECE_BYTES: usize = 1 << 16;

pub(super) fn write(out: &mut dyn Write, spool: &mut Spool, stats: &Stats) -> io::Result<()> {
    let name = match &spool.crs {
        None | Some(Crs::Code("EPSG", 4326)) => None,
        Some(Crs::Code(authority, code)) => Some(format!("urn:ogc:def:crs:{authority}::{code}")),
        Some(Crs::Text(text)) => Some(text.clone()),
    };
    let mut text = br#"{"type":"FeatureCollection","#.to_vec();
    if let Some(name) = name {
        write!(text, r#""crs":{},"#, json!({"type": "name", "properties": {"name": name}}))?;
    }
    text.extend(br#""features":["#);
    let (mut polygons, mut formatter) = (Polygons::default(), Formatter::default());
    for island in 0..spool.islands() {
        text.extend(if island == 0 { &b"\n"[..] } else { b",\n" });
        text.extend(br#"{"type":"Feature","properties":"#);
        for (index, (heading, column)) in stats.columns.iter().enumerate() {
            let opening = if index == 0 { "{\"" } else { ",\"" };
            // Headings and units are plain words, which need no escapes.
            let (quote, entry) = match column.entry(island) {
                Entry::Word(word) => ("\"", word),
                Entry::Float(float) if !float.is_finite() => ("", "null"),
                entry => ("", formatter.format(entry)),
            };
            for part in [opening, heading, "\":", quote, entry, quote] {
                text.extend(part.as_bytes());
            }
        }
        polygons.clear();
        spool.append_to(island, &mut polygons)?;
        write_geometry(&polygons, &mut text, out)?;
    }
    text.extend(b"\n]}\n");
    out.write_all(&text)
}

/// Ends a feature whose properties are still open.
fn write_geometry(polygons: &Polygons, text: &mut Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    let has_parts = polygons.polygon_ends.len() > 1;
    text.extend(br#"},"geometry":{"type":""#);
    text.extend(if has_parts {
        &br#"MultiPolygon","coordinates":["#[..]
    } else {
        br#"Polygon","coordinates":"#
    });
    let mut float = zmij::Buffer::new();
    for polygon in 0..polygons.polygon_ends.len() {
        text.push(b'[');
        for ring in polygons.rings_of(polygon) {
            text.push(b'[');
            for [x, y] in &polygons.points[polygons.points_of(ring..ring + 1)] {
                if text.len() >= PIECE_BYTES {
                    out.write_all(text)?;
                    text.clear();
                }
                text.push(b'[');
                text.extend(float.format(*x).as_bytes());
                text.push(b',');
                text.extend(float.format(*y).as_bytes());
                text.extend(b"],");
            }
            end_list(text);
        }
        end_list(text);
    }
    text.pop();
    text.extend(if has_parts { &b"]}}"[..] } else { b"}}" });
    Ok(())
}

/// Turns the comma after a list's last item into its end, and one after the list.
fn end_list(text: &mut Vec<u8>) {
    text.pop();
    text.extend(b"],");
}
