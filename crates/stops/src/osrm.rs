//! A response of OSRM's table service.

use tercet_io::{
    DecimalMark, Input, Lines, Result, counted, grouped, message, quoted, read_to_string, trim,
};
use tercet_table::Number;

use crate::finish::finish_matrix;
use crate::json::Json;
use crate::{CostList, Format, MAX_TABLE_STOPS, Map, ReadOptions, Stops, Trips, Unit};

const MAX_BYTES: usize = 256 << 20;

/// Whether `input` is a JSON object.
pub(super) fn recognises(input: &Input) -> Result<bool> {
    Ok(find_start(input)?.is_some())
}

/// The line on which the object starts, below any title or HTTP headers.
fn find_start(input: &Input) -> Result<Option<u64>> {
    let mut lines = Lines::new(input)?;
    if !lines.advance_past_title(|line| line.starts_with('{'))? {
        return Ok(None);
    }
    let (inside, line) = (&trim(lines.text())[1..], lines.number());
    let is_object = |inside: &str| trim(inside).starts_with(['"', '}']);
    let is_object = is_object(inside)
        || (inside.is_empty() && lines.advance_to_content()? && is_object(lines.text()));
    Ok(is_object.then_some(line))
}

pub(super) fn read(input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    let document = without_wrapping(read_to_string(input, MAX_BYTES)?, find_start(input)?);
    let root = Json::parse(input, &document)?;
    let [code, message, durations, distances, sources, destinations] =
        root.fields(["code", "message", "durations", "distances", "sources", "destinations"]);
    if let Some(code) = code.and_then(Json::string).filter(|code| code != "Ok") {
        let message = message.and_then(Json::string).unwrap_or_default();
        let (code, message) = (quoted(&code), quoted(&message));
        return Err(input.error(format!("the server answered {code}, not a table: {message}")));
    }
    let (table, unit) = choose_table(input, options, durations, distances)?;
    let (count, costs) = read_rows(table)?;
    let (matrix, scale) = finish_matrix(input, costs, count)?;
    let [sources, destinations] = [sources, destinations].map(|list| waypoints(list?, count));
    if let (Some(sources), Some(destinations)) = (&sources, &destinations)
        && sources.0 != destinations.0
    {
        let error = input.error("the sources are not the same places as the destinations");
        return Err(error.hint("ask for the table without sources= and destinations="));
    }
    let (positions, streets) = sources.or(destinations).unzip();
    let map = positions.map(|positions| Map { positions, on_globe: true });
    let streets = streets.unwrap_or_default();
    let stops = Stops { map, streets, unit, ..Stops::new(Format::Osrm, count, scale) };
    Ok((stops, Trips::Matrix(matrix)))
}

/// Empties the lines before `first_line`, so that the others keep their numbers, and drops a closing fence.
fn without_wrapping(mut text: String, first_line: Option<u64>) -> String {
    let above = first_line.map_or(0, |line| line as usize - 1);
    let length: usize = text.split_inclusive('\n').take(above).map(str::len).sum();
    text.replace_range(..length, &"\n".repeat(above));
    text.truncate(text.trim_end().trim_end_matches('`').len());
    text
}

fn choose_table<'a>(
    input: &Input,
    options: &ReadOptions,
    durations: Option<Json<'a>>,
    distances: Option<Json<'a>>,
) -> Result<(Json<'a>, Unit)> {
    let default =
        if durations.is_none() && distances.is_some() { "distances" } else { "durations" };
    let wanted = options.cost.as_deref().unwrap_or(default).to_lowercase();
    let (table, unit) = match wanted.trim_end_matches('s') {
        "duration" => (durations, "s"),
        "distance" => (distances, "m"),
        _ => {
            let error = input.error(format!("an OSRM table has no {}", quoted(&wanted)));
            return Err(error.hint(message!("give {cost=durations} or {cost=distances}")));
        }
    };
    let table = table.ok_or_else(|| {
        let error = input.error(format!("the JSON has no {}", quoted(&wanted)));
        error.hint("give a response of OSRM's table service, an array of rows, or CSV")
    })?;
    Ok((table, Unit::Named(unit.into())))
}

fn read_rows(table: Json<'_>) -> Result<(usize, CostList)> {
    let rows =
        table.elements(MAX_TABLE_STOPS).filter(|rows| !rows.is_empty()).ok_or_else(|| {
            table.error(format!("expected an array of 1 to {} rows", grouped(MAX_TABLE_STOPS)))
        })?;
    let mut costs = CostList::default();
    for (from, row) in rows.iter().enumerate() {
        let cells = row.elements(MAX_TABLE_STOPS);
        let cells = cells.ok_or_else(|| row.error("expected a row: an array of costs"))?;
        if cells.len() != rows.len() {
            let (rows, columns) = (counted(rows.len(), "row"), counted(cells.len(), "column"));
            return Err(row.error(format!("the table is not square: {rows}, but {columns} here")));
        }
        for (to, cell) in cells.iter().enumerate() {
            let pushed = match Number::parse(cell.text(), DecimalMark::Point) {
                _ if from == to || cell.text() == "null" => costs.push_no_road(),
                Some(cost) => costs.push(cost),
                None => return Err(cell.error(format!("{} is not a cost", quoted(cell.text())))),
            };
            pushed.map_err(|error| cell.error(error))?;
        }
    }
    Ok((rows.len(), costs))
}

/// The position and the street of each stop, if `list` has them all.
fn waypoints(list: Json<'_>, count: usize) -> Option<(Vec<[f64; 2]>, Vec<String>)> {
    let waypoints = list.elements(count).filter(|waypoints| waypoints.len() == count)?;
    let read = |waypoint: Json<'_>| {
        let [location, name] = waypoint.fields(["location", "name"]);
        let position: [f64; 2] = serde_json::from_str(location?.text()).ok()?;
        let is_on_globe = position[0].abs() <= 360.0 && position[1].abs() <= 90.0;
        is_on_globe.then(|| (position, name.and_then(Json::string).unwrap_or_default()))
    };
    waypoints.into_iter().map(read).collect()
}
