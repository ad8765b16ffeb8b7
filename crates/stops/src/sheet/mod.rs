//! The stops in a table of text, a workbook or records: `layout` decides what it holds, and a
//! reader for each kind follows that.

mod amounts;
mod clock;
mod cost;
mod edges;
mod fleet;
mod layout;
mod places;
mod position;
mod rules;
mod square;

use tercet_io::{Input, Result};
use tercet_table::{Body, Sample, Table};

use self::layout::Content;
use crate::written::WrittenFleet;
use crate::{Format, ReadOptions, Role, Stops, Trips};

pub(super) fn read(input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    read_sample(&Sample::of(Table::open(input, is_value)?)?, options)
}

/// Reads CSV that a program wrote, with a header and a line for each record.
pub(super) fn read_records(csv: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    read_sample(&Sample::of(Table::of_records(csv, is_value)?)?, options)
}

/// Reads the CSV of a table in memory, such as a pandas frame. `None` if that is no list of roads
/// or places, and no square with its stops' positions.
pub fn read_list(csv: &Input, options: &ReadOptions) -> Result<Option<(Stops, Trips)>> {
    let sample = Sample::of(Table::of_records(csv, is_value)?)?;
    let is_told = options.format.is_some()
        || options.cost.is_some()
        || options.columns.iter().any(|told| told.role != Role::Id);
    if !is_told && !layout::has_known_header(&sample) {
        return Ok(None);
    }
    let found = read_sample(&sample, options)?;
    Ok(Some(found).filter(|(stops, _)| stops.format != Format::Table || stops.map.is_some()))
}

/// Reads a list of vehicles, whose starts and ends are among `stops`.
pub(super) fn read_fleet(input: &Input, is_records: bool, stops: &Stops) -> Result<WrittenFleet> {
    let open = if is_records { Table::of_records } else { Table::open };
    fleet::read(&Sample::of(open(input, is_value)?)?, stops)
}

fn read_sample(sample: &Sample, options: &ReadOptions) -> Result<(Stops, Trips)> {
    let (layout, content) = layout::decide(sample, options)?;
    let body = Body::new(&sample.table, layout)?;
    match content {
        Content::Square(square) => square::read(body, &square, options),
        Content::Roads(roads) => edges::read(body, &roads, options),
        Content::Places(places) => places::read(body, &places, options),
    }
}

/// Whether a cell could be a cost, a position or a mark for no road.
fn is_value(text: &str) -> bool {
    cost::is_cost(text) || position::is_position(text)
}
