//! A rectangle of values in a table.

mod layout;

use self::layout::Layout;
use super::table::Found;
use super::{Cell, Table};
use crate::words::{counted, quoted};
use crate::{Error, Input, Result};

/// One row of a [`Grid`], always of its full width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GridRow<'a> {
    /// The usual row, read on the fast path.
    Whole(&'a [i64]),
    /// Any other row. None of its cells is [`Cell::Text`].
    Cells(&'a [Cell]),
}

/// A cursor over the rows of values in a table, without its title, header and index column.
///
/// Empty rows are skipped, unless the grid has empty cells elsewhere: then it is a drawing in a
/// sheet, and its empty rows are part of it.
pub struct Grid {
    table: Table,
    layout: Layout,
    whole: Vec<i64>,
    cells: Vec<Cell>,
    /// The row that `table` stands on and that has not been handed out.
    waiting: Option<Found>,
    empty_rows_due: u64,
}

impl Grid {
    /// A cursor before the first row of values.
    pub fn open(input: &Input) -> Result<Self> {
        Self::on(Table::open(input)?)
    }

    /// Another cursor, before the first row of values. It does not unpack a workbook again.
    pub fn restart(&self) -> Result<Self> {
        Self::on(self.table.restart()?)
    }

    fn on(mut table: Table) -> Result<Self> {
        let layout = Layout::find(&mut table)?;
        Ok(Self {
            table,
            layout,
            whole: Vec::new(),
            cells: Vec::new(),
            waiting: Some(Found::Row),
            empty_rows_due: 0,
        })
    }

    /// The number of values in each row.
    pub fn width(&self) -> usize {
        self.layout.end - self.layout.first
    }

    /// The next row; `None` after the last.
    pub fn next_row(&mut self) -> Result<Option<GridRow<'_>>> {
        if self.waiting.is_none() {
            let found = self.table.advance_quickly(Some(&mut self.whole))?;
            let empty_rows = self.table.empty_rows_before();
            if found != Found::End && empty_rows > 0 && self.layout.has_empty_cells(&self.table)? {
                self.empty_rows_due = empty_rows;
            }
            self.waiting = Some(found);
        }
        let Layout { first, end, .. } = self.layout;
        if self.empty_rows_due > 0 {
            self.empty_rows_due -= 1;
            self.clear_cells()?;
            self.cells.resize(end - first, Cell::Empty);
            return Ok(Some(GridRow::Cells(&self.cells)));
        }
        match self.waiting.take() {
            Some(Found::PlainRow) if self.whole.len() == end => {
                Ok(Some(GridRow::Whole(&self.whole[first..])))
            }
            Some(Found::PlainRow) => Err(self.ragged(self.whole.len())),
            Some(Found::Row) => self.read_cells().map(|()| Some(GridRow::Cells(&self.cells))),
            Some(Found::End) | None => Ok(None),
        }
    }

    /// An error about the row last read.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.table.error(cause)
    }

    /// An error about value `index`, from 0, of the row last read.
    pub fn error_at(&self, index: usize, cause: impl std::fmt::Display) -> Error {
        self.table.error_at(self.layout.first + index, cause)
    }

    fn clear_cells(&mut self) -> Result<()> {
        self.cells.clear();
        self.cells
            .try_reserve(self.width())
            .map_err(|_| self.error("there is not enough memory for this row"))
    }

    fn read_cells(&mut self) -> Result<()> {
        let Layout { first, end, .. } = self.layout;
        let is_short = self.table.width() < end && !self.table.omits_empty_cells();
        if is_short || self.table.used_width() > end {
            return Err(self.ragged(self.table.used_width()));
        }
        self.clear_cells()?;
        for column in first..end {
            match self.table.cell(column)? {
                Cell::Text => {
                    let cause = format!("{} is not a number", quoted(self.table.text(column)));
                    return Err(self.table.error_at(column, cause));
                }
                cell => self.cells.push(cell),
            }
        }
        Ok(())
    }

    fn ragged(&self, found: usize) -> Error {
        let (found, expected) = (counted(found, "cell"), self.layout.end);
        self.error(format!(
            "this row has {found}, but the grid has {}",
            counted(expected, "column")
        ))
    }
}
