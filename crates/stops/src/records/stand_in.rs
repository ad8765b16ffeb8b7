//! Records through the reader of sheets, as CSV.

use tercet_io::{DecimalMark, Input, Result, Separator, TextOptions};

use super::collect::Records;
use crate::{ReadOptions, Stops, Trips, sheet};

pub(crate) fn read_records(
    input: &Input,
    options: &ReadOptions,
    Records { mut headings, rows, position }: Records,
) -> Result<(Stops, Trips)> {
    let mut columns: Vec<usize> = (0..headings.len()).collect();
    if let Some(at) = position {
        columns.retain(|&column| [at.x, at.y].contains(&column) || headings[column] == "name");
        let [x, y] = if at.on_globe { ["lon", "lat"] } else { ["x", "y"] };
        (headings[at.x], headings[at.y]) = (x.into(), y.into());
    }
    let placed = rows.iter().filter(|row| position.is_none_or(|at| !row[at.x].is_empty()));
    let line = |row: &Vec<String>| {
        let cells =
            columns.iter().map(|&column| format!("\"{}\"", row[column].replace('"', "\"\"")));
        cells.collect::<Vec<_>>().join(",") + "\n"
    };
    let text = [&headings].into_iter().chain(placed).map(line).collect();
    let (separator, decimal_mark) = (Some(Separator::Character(b',')), Some(DecimalMark::Point));
    let text_options = TextOptions { separator, decimal_mark, ..TextOptions::default() };
    sheet::read(&input.converted(text, text_options), options)
}
