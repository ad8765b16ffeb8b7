//! Finds the format, and reads it.

use tercet_io::npy::Array;
use tercet_io::{Input, Lines, Result, message, split_words};
use tercet_table::is_workbook;
use tercet_table::puzzle::RouteText;

use crate::document::{Document, Syntax, find_start};
use crate::finish::finish_matrix;
use crate::json::Json;
use crate::limits::{MAX_RECORDS, check_table_size};
use crate::records::{geojson, map_file, objects, read_records};
use crate::response::{google, osrm, refusal, valhalla};
use crate::{CostList, Format, ReadOptions, Stops, Trips, matrix, sheet, tsplib};

/// Reads all of `input`.
pub fn read(input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    let (stops, mut trips) = read_any(input, options)?;
    if let Trips::Matrix(costs) = &mut trips
        && stops.format != Format::Table
        && options.undirected
    {
        matrix::make_two_way(costs, stops.count);
    }
    let has_a_choice =
        matches!(stops.format, Format::Edges | Format::Osrm | Format::Google | Format::Valhalla);
    if options.cost.is_some() && !has_a_choice {
        let cause =
            message!("{cost} is for an edge list or a matrix response, and this is neither");
        return Err(input.error(cause));
    }
    Ok((stops, trips))
}

fn read_any(input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    // A format says either what the rows hold, which is for the reader of rows, or what the file is.
    let (format, options) = match options.format {
        Some(Format::Table | Format::Edges | Format::Places | Format::Points) => (None, options),
        format => (format, &ReadOptions { format: None, ..options.clone() }),
    };
    let read_map = |input| read_records(input, options, map_file::read(input, options, format)?);
    match format {
        Some(Format::Puzzle) => return read_puzzle(input),
        Some(Format::Tsplib) => return tsplib::read(input, options),
        None if input.head(16)?.get(6..15) == Some(b"OSMHeader") => {
            let error = input.error("this is a map of roads, and holds neither stops nor costs");
            return Err(error.hint(message!("give a sheet of stops, and the map with {roads}")));
        }
        None if Array::recognises(input)? => return matrix::read_array(input, options),
        None if options.format == Some(Format::Table) || is_workbook(input)? => {
            return sheet::read(input, options);
        }
        _ => {}
    }
    if let Some(kml) = &map_file::unpack_kmz(input)? {
        return read_records(kml, options, map_file::read(kml, options, format)?);
    }
    match (format, find_start(input)?.map(|(syntax, _)| syntax)) {
        (Some(Format::Gpx | Format::Kml), _) | (None, Some(Syntax::Xml)) => read_map(input),
        (Some(Format::Json | Format::Osrm), Some(Syntax::Rows)) => sheet::read(input, options),
        (Some(_), _) | (None, Some(Syntax::Objects)) => read_json(input, options, format),
        _ if options.format.is_some() => sheet::read(input, options),
        _ if tsplib::recognises(input)? => tsplib::read(input, options),
        _ if options.purpose.has_costs_elsewhere() => sheet::read(input, options),
        _ if RouteText::recognises(input)? && !is_table_of_two(input)? => read_puzzle(input),
        _ => sheet::read(input, options),
    }
}

/// Reads one object, or a list of them, as the `format` that the user names or its fields show.
fn read_json(
    input: &Input,
    options: &ReadOptions,
    format: Option<Format>,
) -> Result<(Stops, Trips)> {
    let document = Document::read(input)?;
    let values = Json::all_of(&document)?;
    let is_one_object = matches!(values[..], [only] if only.is_object());
    let mut list = match values[..] {
        [only] if only.is_array() => only.elements(MAX_RECORDS, "records")?,
        _ => values,
    };
    let first = list.first().ok_or_else(|| input.error("the JSON is empty"))?.object()?;
    if list.len() == 1 {
        refusal::check_error(&first)?;
    }
    let has = |field| is_one_object && first.get(field).is_some();
    let format = format.filter(|&format| format != Format::Json).unwrap_or_else(|| match () {
        () if has("durations") || has("distances") => Format::Osrm,
        () if has("sources_to_targets") => Format::Valhalla,
        () if is_one_object && google::has_rows(&first) => Format::Google,
        () if geojson::recognises(&first) => Format::GeoJson,
        () if google::are_trips(&list) => Format::Google,
        () => Format::Json,
    });
    if format == Format::Json && is_one_object {
        let Some(records) = objects::find_list(input, &first)? else {
            refusal::check_status(&first)?;
            let error = input.error("the JSON has no \"durations\", and no list of objects");
            return Err(error.hint("give a matrix response, GeoJSON, records or an array of rows"));
        };
        list = records;
    }
    let records = match format {
        Format::Json => objects::read(input, &list)?,
        Format::GeoJson => geojson::read(input, options, &list)?,
        Format::Google if !is_one_object || google::are_trips(&list) => {
            return google::read_trips(input, options, &list);
        }
        _ if !is_one_object => return Err(input.error("a response is one JSON object, not a list")),
        _ => {
            refusal::check_status(&first)?;
            return match format {
                Format::Google => google::read_rows(input, options, &first),
                Format::Valhalla => valhalla::read(input, options, &first),
                _ => osrm::read(input, options, &first),
            };
        }
    };
    read_records(input, options, records)
}

/// Whether the text is two rows of two, which starts as a puzzle does but cannot be one.
fn is_table_of_two(input: &Input) -> Result<bool> {
    let (mut lines, mut rows) = (Lines::new(input)?, Vec::new());
    while rows.len() < 3 && lines.advance_to_content()? {
        rows.push(split_words(lines.text()).take(3).map(String::from).collect::<Vec<_>>());
    }
    let is_table = |top: &[String], bottom: &[String]| top[0] == bottom[1] && top[0] != "2";
    Ok(
        matches!(&rows[..], [top, bottom] if top.len() == 2 && bottom.len() == 2 && is_table(top, bottom)),
    )
}

fn read_puzzle(input: &Input) -> Result<(Stops, Trips)> {
    let mut text = RouteText::open(input)?;
    let count = check_table_size(text.planets, |cause| text.error_at(0, cause))?;
    let mut costs = CostList::default();
    while let Some(row) = text.next_row()? {
        let pushed = row.iter().try_for_each(|time| costs.push_whole(time.unsigned_abs()));
        pushed.map_err(|error| input.error(error))?;
    }
    let (matrix, scale) = finish_matrix(input, costs, count)?;
    let stops = Stops { start: text.start as usize, ..Stops::new(Format::Puzzle, count, scale) };
    Ok((stops, Trips::Matrix(matrix)))
}
