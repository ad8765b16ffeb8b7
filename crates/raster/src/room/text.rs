//! The rows of puzzle text and of tables, and how to tell the two apart.

use std::fmt::Display;

use tercet_dust::{RoomBuilder, RoomError};
use tercet_io::{Error, Input, Lines, MAX_TITLE_LINES, Result, message, split_words};
use tercet_table::puzzle::DustText;
use tercet_table::{Cell, Grid, GridRow, is_workbook};

/// A cursor over the rows of a text.
pub(super) trait Rows {
    /// Adds the next row to `builder`; false after the last.
    fn read_into(&mut self, builder: &mut RoomBuilder) -> Result<bool>;

    /// An error about the row last read, or about one of its cells.
    fn error_in(&self, column: Option<usize>, cause: &dyn Display) -> Error;

    /// Places what the builder said of the row last read.
    fn error_in_last_row(&self, error: RoomError) -> Error {
        match error.cell() {
            Some((_, column)) => self.error_in(Some(column), &error.fault()),
            None => self.error_in(None, &error),
        }
    }
}

/// Whether `input` is meant as puzzle text, even if its header is mistyped.
pub(super) fn is_puzzle(input: &Input) -> Result<bool> {
    if is_workbook(input)? {
        return Ok(false);
    }
    let starts = first_lines_of_numbers(input)?;
    Ok(match &starts[..] {
        // A bare room of three columns: its first row does not promise the width that follows.
        [first, second, third] if [first, second, third].iter().all(|line| line.len() == 3) => {
            first[1] == Some(3) && DustText::recognises(input)?
        }
        // Only a header is shorter than the rows below it.
        [first, second, third]
            if first.len() < second.len().min(4) && second.len() == third.len() =>
        {
            first[0].is_some() && second[0].is_some() || DustText::recognises(input)?
        }
        _ => DustText::recognises(input)?,
    })
}

/// The first few words of the first three lines after any title, each as a number if it is one.
fn first_lines_of_numbers(input: &Input) -> Result<Vec<Vec<Option<i64>>>> {
    const WORDS: usize = 5;
    let (mut lines, mut starts) = (Lines::new(input)?, Vec::new());
    for _ in 0..MAX_TITLE_LINES + 3 {
        if starts.len() == 3 || !lines.advance_to_content()? {
            break;
        }
        let words = split_words(lines.text()).take(WORDS);
        if !(starts.is_empty() && words.clone().next().is_some_and(Cell::is_text)) {
            starts.push(words.map(|word| word.parse().ok()).collect());
        }
    }
    Ok(starts)
}

impl Rows for DustText {
    fn read_into(&mut self, builder: &mut RoomBuilder) -> Result<bool> {
        let may_be_bare = self.columns == 3;
        let Some(row) = self.next_row().map_err(|error| match may_be_bare {
            true => {
                error.hint(message!("if the first line is a row of the room, give {format=table}"))
            }
            false => error,
        })?
        else {
            return Ok(false);
        };
        builder.push_row(row).map_err(|error| self.error_in_last_row(error))?;
        Ok(true)
    }

    fn error_in(&self, column: Option<usize>, cause: &dyn Display) -> Error {
        column.map_or_else(|| self.error(cause), |column| self.error_at(column, cause))
    }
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

    fn error_in(&self, column: Option<usize>, cause: &dyn Display) -> Error {
        column.map_or_else(|| self.error(cause), |column| self.error_at(column, cause))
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
