//! Records as the rows of a table.

use tercet_io::{DecimalMark, Input, Result, TextOptions};

use super::collect::Records;
use crate::{Column, Format, ReadOptions, Role, Stops, Trips, sheet};

pub(crate) fn read_records(
    input: &Input,
    options: &ReadOptions,
    records: Records,
) -> Result<(Stops, Trips)> {
    let mut options = options.clone();
    // A map's own geometry holds, unless the user names properties in its place.
    let names_only = options
        .columns
        .iter()
        .all(|told| matches!(told.role, Role::Name | Role::Id) || told.role.is_rule());
    if let Some(position) = records.position.filter(|_| names_only) {
        let (format, roles) = match position.on_globe {
            true => (Format::Places, [Role::Lon, Role::Lat]),
            false => (Format::Points, [Role::X, Role::Y]),
        };
        (options.format, options.cost) = (Some(format), None);
        for (role, column) in roles.into_iter().zip([position.x, position.y]) {
            options.columns.push(Column { role, heading: records.headings[column].clone() });
        }
    }
    let mut csv = String::new();
    for row in [records.headings].into_iter().chain(records.rows) {
        // Each record stays on one line, so that a message can tell its number.
        let quoted = |cell: &String| cell.replace('"', "\"\"").replace(['\r', '\n'], " ");
        let line = format!("\"{}\"\n", row.iter().map(quoted).collect::<Vec<_>>().join("\",\""));
        csv.try_reserve(line.len()).map_err(|_| input.no_memory())?;
        csv.push_str(&line);
    }
    let (decimal_mark, header) = (Some(DecimalMark::Point), Some(true));
    let text_options = TextOptions { decimal_mark, header, ..TextOptions::default() };
    sheet::read_records(&input.converted(csv, text_options), &options)
}
