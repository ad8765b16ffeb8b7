//! Finds the format, and reads it.

use tercet_io::npy::Array;
use tercet_io::{Input, Lines, Result, message, split_words};
use tercet_table::is_workbook;
use tercet_table::puzzle::RouteText;

use crate::finish::finish_matrix;
use crate::limits::check_table_size;
use crate::{CostList, Format, ReadOptions, Stops, Trips, matrix, osrm, sheet, tsplib};

/// Reads all of `input`.
pub fn read(input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    let is_array = Array::recognises(input)?;
    let format = match options.format {
        None if !is_array && !is_workbook(input)? => find_text_format(input)?,
        format => format,
    };
    let (stops, mut trips) = match format {
        Some(Format::Puzzle) => read_puzzle(input),
        Some(Format::Osrm) => osrm::read(input, options),
        Some(Format::Tsplib) => tsplib::read(input),
        _ if is_array => matrix::read_array(input, options),
        _ => sheet::read(input, options),
    }?;
    if let Trips::Matrix(costs) = &mut trips
        && stops.format != Format::Table
        && options.undirected
    {
        matrix::make_two_way(costs, stops.count);
    }
    if options.cost.is_some() && !matches!(stops.format, Format::Edges | Format::Osrm) {
        return Err(input
            .error(message!("{cost} is for an edge list or an OSRM table, and this is neither")));
    }
    Ok((stops, trips))
}

/// `None` for rows of cells.
fn find_text_format(input: &Input) -> Result<Option<Format>> {
    Ok(match () {
        () if osrm::recognises(input)? => Some(Format::Osrm),
        () if tsplib::recognises(input)? => Some(Format::Tsplib),
        () if RouteText::recognises(input)? && !is_table_of_two(input)? => Some(Format::Puzzle),
        () => None,
    })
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
