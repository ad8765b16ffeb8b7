//! What a table of text or a workbook holds: a square of costs, roads or places.

mod columns;
mod cost;
mod edges;
mod extras;
mod head;
mod header;
mod layout;
mod list;
mod places;
mod rows;
mod square;

use tercet_io::{Input, Result};
use tercet_table::Table;

use self::columns::Columns;
use self::head::Head;
use self::layout::Layout;
use self::rows::Rows;
use crate::{Format, ReadOptions, Stops, Trips};

pub(super) fn read(input: &Input, options: &ReadOptions) -> Result<(Stops, Trips)> {
    let mut table = Table::open(input)?;
    let is_list = options.format.is_some_and(|format| format != Format::Table);
    if is_list && input.text_options().index == Some(true) {
        table = table.with_columns(&[], 1)?;
    }
    let head = Head::read(&table)?;
    let Some(list) = list::find(&table, &head, options)? else {
        let (table, layout) = find_square(table, head)?;
        let (stops, matrix) = square::read(Rows::from(&table, layout.line)?, layout, options)?;
        return Ok((stops, Trips::Matrix(matrix)));
    };
    let rows = Rows::from(&table, list.line)?.with_header(list.header);
    match list.columns {
        Columns::Edges(columns) => edges::read(rows, columns, options),
        Columns::Places(columns) => places::read(rows, &columns),
    }
}

/// The columns of `table` that make a square of costs, and their layout.
fn find_square(table: Table, head: Head) -> Result<(Table, Layout)> {
    let (table, head) = extras::without_totals(&table, &head)?.unwrap_or((table, head));
    let error = match layout::find(&table, &head) {
        Ok(layout) => return Ok((table, layout)),
        Err(error) => error,
    };
    let Some((view, ignored)) = extras::without_details(&table, &head)? else { return Err(error) };
    let layout = layout::find(&view, &Head::read(&view)?).map_err(|_| error)?;
    rows::note_ignored(&view, ignored);
    Ok((view, layout))
}
