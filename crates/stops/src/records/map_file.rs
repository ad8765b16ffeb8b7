//! The waypoints of GPX, and the placemarks of KML and KMZ.

use std::io::{BufReader, Cursor, Read};

use tercet_io::{Input, Result, grouped, quoted};
use zip::ZipArchive;

use super::collect::{Collector, Records};
use super::xml::{Element, root_name, walk};
use crate::document::{Document, MAX_DOCUMENT_BYTES};
use crate::limits::{MAX_FIELDS, past_the_limit};
use crate::{Format, ReadOptions};

/// Reads the `format` that the user names, else the one that the outermost element does.
pub(crate) fn read(
    input: &Input,
    options: &ReadOptions,
    format: Option<Format>,
) -> Result<Records> {
    let document = Document::read(input)?;
    let collector = match (format, root_name(&document).as_deref()) {
        (Some(Format::Gpx), _) | (None, Some("gpx")) => read_gpx(&document),
        (Some(Format::Kml), _) | (None, Some("kml" | "Document" | "Folder")) => read_kml(&document),
        (_, root) => {
            walk(&document, |_, _| Ok(()))?;
            let cause = format!("XML of the kind {} is not supported", quoted(root.unwrap_or("")));
            Err(input.error(cause).hint("give GPX or KML, or ask the server for JSON"))
        }
    };
    collector?.finish_map(options, true)
}

/// The KML in `input`, if that is a KMZ archive. As in Google Earth, the first one counts.
pub(crate) fn unpack_kmz(input: &Input) -> Result<Option<Input>> {
    if input.head(4)? != b"PK\x03\x04" {
        return Ok(None);
    }
    let damaged = |error: &dyn std::fmt::Display| {
        input.error(format!("the zip archive is damaged or cut short: {error}"))
    };
    let archive = ZipArchive::new(BufReader::new(input.reader_at(0)));
    let mut archive = archive.map_err(|error| damaged(&error))?;
    let is_kml =
        |name: &str| name.to_lowercase().ends_with(".kml") && !name.starts_with("__MACOSX");
    let kmls: Vec<usize> = (0..archive.len())
        .filter(|&index| {
            archive.name_for_index(index).is_some_and(|name| name.is_ok_and(|name| is_kml(&name)))
        })
        .collect();
    let Some(&first) = kmls.first() else { return Ok(None) };
    if kmls.len() > 1 {
        input.note(format_args!("read only the first of its {} KML files", kmls.len()));
    }
    let (part, mut bytes) = (archive.by_index(first).map_err(|error| damaged(&error))?, Vec::new());
    part.take(MAX_DOCUMENT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| damaged(&error))?;
    if bytes.len() > MAX_DOCUMENT_BYTES {
        let limit = grouped(MAX_DOCUMENT_BYTES);
        return Err(input.error(format!("it unpacks past the limit of {limit} bytes")));
    }
    Ok(Some(input.unpacked(Cursor::new(bytes))))
}

/// The waypoints or, if there are none, the points of the routes.
fn read_gpx<'a>(document: &Document<'a>) -> Result<Collector<'a>> {
    let mut stop = "rtept";
    walk(document, |_, element| {
        if element.name() == "wpt" {
            stop = "wpt";
        }
        Ok(())
    })?;
    let mut collector = Collector::for_map(document.input);
    walk(document, |around, element| {
        match element.name() {
            name if name == stop => {
                let (x, y) = (element.attribute("lon"), element.attribute("lat"));
                if !collector.set_position(&x, &y)? {
                    let cause = format!("lat={} lon={} is not a position", quoted(&y), quoted(&x));
                    return Err(document.error_at(element.offset, cause));
                }
                collector.end_row()?;
            }
            "rte" if stop == "wpt" => collector.leave_out("route"),
            "trk" => collector.leave_out("track"),
            name if is_in(around, stop) && !element.text.trim().is_empty() => {
                collector.set(name, &element.text)?;
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(collector)
}

fn read_kml<'a>(document: &Document<'a>) -> Result<Collector<'a>> {
    let mut collector = Collector::for_map(document.input);
    // Of the current placemark. A point beside other shapes is where its label stands.
    let (mut fields, mut points, mut shape) = (Vec::new(), Vec::new(), None);
    walk(document, |around, element| {
        let is_in_placemark = around.iter().any(|outer| outer.name() == "Placemark");
        let text = element.text.trim();
        match element.name() {
            "Placemark" => {
                match (&points[..], shape) {
                    ([], Some(shape)) => collector.leave_out(shape),
                    ([_, _, ..], _) => collector.leave_out("multipoint"),
                    _ => {
                        fields.push(("id".into(), element.attribute("id")));
                        add_placemark(document, &mut collector, &fields, points.pop())?;
                    }
                }
                (fields, points, shape) = (Vec::new(), Vec::new(), None);
            }
            "NetworkLink" => collector.leave_out("network link"),
            _ if !is_in_placemark => {}
            "coordinates" if is_in(around, "Point") && !text.is_empty() && points.len() < 2 => {
                points.push((text.to_owned(), element.offset));
            }
            "LineString" | "Track" => shape = Some("line"),
            "Polygon" | "LinearRing" => shape = Some("polygon"),
            "Model" => shape = Some("model"),
            "name" if is_in(around, "Placemark") => fields.insert(0, ("name".into(), text.into())),
            name @ ("description" | "address") => fields.push((name.into(), text.into())),
            "SimpleData" => fields.push((element.attribute("name"), text.to_owned())),
            "value" if is_in(around, "Data") => {
                fields.push((around[around.len() - 1].attribute("name"), text.into()));
            }
            _ => {}
        }
        if fields.len() > MAX_FIELDS {
            return Err(document.error_at(element.offset, past_the_limit(MAX_FIELDS, "fields")));
        }
        Ok(())
    })?;
    Ok(collector)
}

/// `point` is the text `longitude,latitude[,height]`, and where that stands.
fn add_placemark(
    document: &Document<'_>,
    collector: &mut Collector<'_>,
    fields: &[(String, String)],
    point: Option<(String, usize)>,
) -> Result<()> {
    if let Some((text, offset)) = point {
        match text.splitn(4, ',').collect::<Vec<_>>()[..] {
            [x, y] | [x, y, _] if collector.set_position(x, y)? => {}
            _ => {
                let cause = format!("{} is not a longitude and a latitude", quoted(&text));
                return Err(document.error_at(offset, cause));
            }
        }
    }
    for (heading, value) in fields.iter().filter(|(_, value)| !value.is_empty()) {
        collector.set(heading, value)?;
    }
    collector.end_row()
}

fn is_in(around: &[Element<'_>], name: &str) -> bool {
    around.last().is_some_and(|parent| parent.name() == name)
}
