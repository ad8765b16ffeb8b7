//! The rows of puzzle text and of tables, and how to tell the two apart.

use tercet_dust::{RoomBuilder, RoomError};

use crate::puzzle::DustText;
use crate::text::{Cell, Grid, GridRow, Lines, Table, is_workbook, split_words};
use crate::{Error, Input, Result};

/// From this width on, a first row that reads 0, 1, 2… is hardly dust.
const SUSPECT_COUNTING_WIDTH: usize = 5;

/// A cursor over the rows of a text.
pub(super) trait Rows {
    /// Adds the next row to `builder`; false after the last.
    fn read_into(&mut self, builder: &mut RoomBuilder) -> Result<bool>;

    /// Places what the builder said of the row last read.
    fn error_in_last_row(&self, error: RoomError) -> Error;
}

/// Whether `input` starts with a puzzle's header.
pub(super) fn is_puzzle(input: &Input) -> Result<bool> {
    Ok(!is_workbook(input)? && DustText::recognises(input)? && !is_three_bare_columns(input)?)
}

/// A first row of three amounts looks like a header, but does not promise the width that follows.
fn is_three_bare_columns(input: &Input) -> Result<bool> {
    let mut lines = Lines::new(input)?;
    let mut rows = 0;
    while rows < 3 && lines.advance_to_content()? {
        let words: Vec<&str> = split_words(lines.text()).take(4).collect();
        match words[..] {
            [first, ..] if rows == 0 && Cell::is_text(first) => {}
            [_, columns, _] if rows > 0 || columns != "3" => rows += 1,
            _ => return Ok(false),
        }
    }
    Ok(rows == 3)
}

impl Rows for DustText {
    fn read_into(&mut self, builder: &mut RoomBuilder) -> Result<bool> {
        let may_be_bare = self.columns() == 3;
        let Some(row) = self.next_row().map_err(|error| match may_be_bare {
            true => error.hint("if the first line is a row of the room, give --format table"),
            false => error,
        })?
        else {
            return Ok(false);
        };
        builder.push_row(row).map_err(|error| self.error_in_last_row(error))?;
        Ok(true)
    }

    fn error_in_last_row(&self, error: RoomError) -> Error {
        match error.cell() {
            Some((_, column)) => self.error_at(column, error.fault()),
            None => self.error(error),
        }
    }
}

pub(super) fn open_table(input: &Input) -> Result<Grid> {
    refuse_counting_first_row(input)?;
    Grid::open(input)
}

/// pandas heads its columns 0, 1, 2…. Taken for dust, they would give a wrong total.
fn refuse_counting_first_row(input: &Input) -> Result<()> {
    if input.text_options().header.is_some() {
        return Ok(());
    }
    let mut table = Table::open(input)?;
    if table.advance()?
        && table.used_width() >= SUSPECT_COUNTING_WIDTH
        && (0..table.used_width()).all(|column| table.text(column).parse() == Ok(column))
    {
        let error = table.error("the row 0, 1, 2… could be column numbers or dust");
        return Err(error.hint("give --header to skip it, or --no-header to read it as dust"));
    }
    Ok(())
}

impl Rows for Grid {
    fn read_into(&mut self, builder: &mut RoomBuilder) -> Result<bool> {
        let added = match self.next_row()? {
            None => return Ok(false),
            Some(GridRow::Whole(amounts)) => builder.push_row(amounts),
            Some(GridRow::Cells(cells)) => {
                let mut added = Ok(());
                for (column, &cell) in cells.iter().enumerate() {
                    match amount(cell) {
                        Ok(amount) => added = added.and_then(|()| builder.extend_row(&[amount])),
                        Err(cause) => return Err(self.error_at(column, cause)),
                    }
                }
                added.and_then(|()| builder.end_row())
            }
        };
        added.map(|()| true).map_err(|error| self.error_in_last_row(error))
    }

    fn error_in_last_row(&self, error: RoomError) -> Error {
        match error.cell() {
            Some((_, column)) => self.error_at(column, error.fault()),
            None => self.error(error),
        }
    }
}

fn amount(cell: Cell) -> std::result::Result<i128, &'static str> {
    match cell {
        Cell::Number(number) if number.decimals() > 0 => Err("an amount must be a whole number"),
        Cell::Number(number) => number.to_whole().ok_or("the amount is far past the limit"),
        Cell::Empty | Cell::Missing => Err("the cell has no amount; write 0 for a clean cell"),
        _ => Err("an amount must be a whole number"),
    }
}
