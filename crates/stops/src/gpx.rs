//! Walks and stops as GPX 1.1, whose schema fixes the order of all elements.

use std::io::{self, Write};

use quick_xml::escape::escape;
use tercet_io::printable;
use tercet_roads::{CREDIT, CREDIT_LINK, Position, Tracks};

use crate::Map;

/// A stop, as a navigator lists it.
#[derive(Clone)]
pub(crate) struct Waypoint {
    pub stop: usize,
    pub name: String,
    /// May be empty.
    pub remark: String,
}

/// What one vehicle drives.
pub(crate) struct Drive {
    pub name: String,
    /// From its start to its end, without the stops that it only passes.
    pub stops: Vec<Waypoint>,
    /// Every stop passed.
    pub walk: Vec<usize>,
}

/// The `waypoints`, a route for each drive, and on roads also a track for each.
pub(crate) fn write(
    out: &mut dyn Write,
    map: &Map,
    tracks: Option<&Tracks>,
    waypoints: &[Waypoint],
    drives: &[Drive],
) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<gpx version="1.1" creator="tercet" xmlns="{NAMESPACE}">"#)?;
    if tracks.is_some() {
        writeln!(out, "<metadata>\n  <desc>{CREDIT}</desc>")?;
        let licence = format!("<license>{CREDIT_LINK}</license>");
        writeln!(out, r#"  <copyright author="OpenStreetMap contributors">{licence}</copyright>"#)?;
        writeln!(out, "</metadata>")?;
    }
    for waypoint in waypoints {
        writeln!(out, "{}", point("wpt", map, waypoint))?;
    }
    for drive in drives {
        writeln!(out, "<rte>\n  <name>{}</name>", text(&drive.name))?;
        for waypoint in &drive.stops {
            writeln!(out, "  {}", point("rtept", map, waypoint))?;
        }
        writeln!(out, "</rte>")?;
    }
    for (tracks, drive) in tracks.into_iter().cycle().zip(drives) {
        writeln!(out, "<trk>\n  <name>{}</name>\n  <trkseg>", text(&drive.name))?;
        for position in tracks.line(&drive.walk) {
            writeln!(out, "    <trkpt {}/>", attributes(position))?;
        }
        writeln!(out, "  </trkseg>\n</trk>")?;
    }
    writeln!(out, "</gpx>")
}

const NAMESPACE: &str = "http://www.topografix.com/GPX/1/1";

fn point(element: &str, map: &Map, Waypoint { stop, name, remark }: &Waypoint) -> String {
    let remark =
        if remark.is_empty() { "".into() } else { format!("<desc>{}</desc>", text(remark)) };
    let (position, name) = (attributes(map.position(*stop)), text(name));
    format!("<{element} {position}><name>{name}</name>{remark}</{element}>")
}

/// The schema has no longitude of 180°.
fn attributes([longitude, latitude]: Position) -> String {
    let longitude = if longitude == 180.0 { -180.0 } else { longitude };
    format!(r#"lat="{latitude}" lon="{longitude}""#)
}

/// XML cannot hold a control code, U+FFFE or U+FFFF, even escaped.
fn text(text: &str) -> String {
    escape(printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")).into_owned()
}
