//! The columns of a list of vehicles.

use std::cmp::Reverse;

use tercet_io::Result;
use tercet_table::{Layout, Sample, Shape, Words};

use super::content::FleetColumns;
use super::header::Header;
use super::heading::list;
use super::rules::{CLOSE, OPEN, VAGUE_CLOSE, VAGUE_OPEN, WINDOW, best_amounts, holds_clock_times};

static VEHICLE: Words = list("vehicle:");
static CAPACITY: Words = list("capacity:");
static SHIFT: Words = list("shift:");
static SHIFT_OPEN: Words = list("shift_open:");
static SHIFT_CLOSE: Words = list("shift_close:");
static START: Words = list("start:");
static END: Words = list("end:");
static COUNT: Words = list("count:");

/// The header is the first of the rows that have the most known headings.
pub(in crate::sheet) fn decide_fleet(sample: &Sample) -> Result<(Layout, FleetColumns)> {
    let headers = sample.above.iter().chain(sample.rows.first()).map(|row| {
        let header = Header::at(sample, row);
        (row, columns_of(&header), header)
    });
    let best = headers.min_by_key(|(_, (_, used), _)| Reverse(used.len()));
    let Some((row, (columns, used), header)) = best.filter(|(_, (_, used), _)| !used.is_empty())
    else {
        let error = sample.error("expected a list of vehicles, but no heading is known");
        return Err(error.hint("head its columns name, capacity, shift, start and end"));
    };
    let is_twin = |at: usize, other: usize| header.headings[at].core == header.headings[other].core;
    for &at in &used {
        if let Some(other) = (0..header.width()).find(|&o| !used.contains(&o) && is_twin(at, o)) {
            let cause = format!("the columns {} mean the same", header.listed([at, other]));
            return Err(sample.table.error_in(row.line, cause).hint("keep one of them"));
        }
    }
    let mut notes = Vec::from_iter(sample.note_on_titles(row.line));
    notes.extend(header.note_on_ignored(|at| used.contains(&at)));
    let layout = Layout {
        shape: Shape::List(Some(row.clone())),
        first_line: header.below.first().map_or(row.line + 1, |row| row.line),
        widths: 0..row.width.max(header.width()),
        numbers: columns.capacity.iter().map(|column| column.at..column.at + 1).collect(),
        texts: used,
        notes,
    };
    Ok((layout, columns))
}

/// Also the columns that are used.
fn columns_of(header: &Header<'_>) -> (FleetColumns, Vec<usize>) {
    let mut used = Vec::new();
    let mut take = |found: Vec<usize>| {
        let column = found.into_iter().find(|at| !used.contains(at))?;
        used.push(column);
        Some(column)
    };
    let named = |list: &Words| header.best(list, |_| true);
    let amounts = |list: &Words| best_amounts(header, list, |_| true);
    let shift = take([named(&WINDOW), amounts(&SHIFT)].concat());
    // A "start" is a stop, unless it holds clock times or is called a time.
    let is_time = |at: usize| {
        holds_clock_times(header, at) || header.headings[at].words.iter().any(|word| word == "time")
    };
    let [open, close] = [[&SHIFT_OPEN, &OPEN, &VAGUE_OPEN], [&SHIFT_CLOSE, &CLOSE, &VAGUE_CLOSE]]
        .map(|[own, usual, vague]| {
            let vague = best_amounts(header, vague, is_time);
            shift.or_else(|| take([amounts(own), amounts(usual), vague].concat()))
        });
    let column = |at: Option<usize>| at.map(|at| header.rule_column(at));
    let columns = FleetColumns {
        shift: [column(open), column(close)],
        capacity: column(take(amounts(&CAPACITY))),
        start: take(header.best(&START, |at| !is_time(at))),
        end: take(header.best(&END, |at| !is_time(at))),
        count: take(named(&COUNT)),
        name: take(named(&VEHICLE)),
    };
    (columns, used)
}
