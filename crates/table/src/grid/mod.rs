//! A rectangle of values in a table.

mod layout;
mod survey;
mod title;

use tercet_io::{Error, Input, Result, counted};

use self::layout::Layout;
use self::survey::is_footer;
use crate::table::Found;
use crate::{Cell, Table};

/// One row of a [`Grid`], always of its full width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GridRow<'a> {
    /// The usual row, read on the fast path.
    Whole(&'a [i64]),
    /// Any other row. None of its cells is [`Cell::Text`].
    Cells(&'a [Cell]),
}

/// A cursor over the rows of values in a table, without its headings, comments and footer.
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

    /// As [`Self::open`], for a `table` that stands before its first row.
    pub fn on(mut table: Table) -> Result<Self> {
        let layout = Layout::find(&mut table)?;
        let mut whole = Vec::new();
        let found = if table.read_plain_row(&mut whole) { Found::PlainRow } else { Found::Row };
        Ok(Self {
            table,
            layout,
            whole,
            cells: Vec::new(),
            waiting: Some(found),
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
            let (found, empty_rows) = self.advance()?;
            if found != Found::End && empty_rows > 0 {
                match self.layout.has_empty_cells(&self.table)? {
                    true => self.empty_rows_due = empty_rows,
                    false => self.table.input().note(
                        "skipped the empty rows among the values; to keep one, write its cells out",
                    ),
                }
            }
            self.waiting = Some(found);
        }
        let Layout { first, end, width, .. } = self.layout;
        if self.empty_rows_due > 0 {
            self.empty_rows_due -= 1;
            self.clear_cells()?;
            self.cells.resize(end - first, Cell::Empty);
            return Ok(Some(GridRow::Cells(&self.cells)));
        }
        match self.waiting.take() {
            Some(Found::PlainRow) if self.whole.len() == width => {
                Ok(Some(GridRow::Whole(&self.whole[first..end])))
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

    /// Moves to the next row of values, and counts the empty rows on the way.
    fn advance(&mut self) -> Result<(Found, u64)> {
        let mut empty_rows = 0;
        loop {
            let found = self.table.advance_quickly(Some(&mut self.whole))?;
            empty_rows += self.table.empty_rows_before();
            if found != Found::Row {
                return Ok((found, empty_rows));
            } else if self.table.is_comment() {
                continue;
            } else if !is_footer(&self.table, self.layout.width) {
                return Ok((found, empty_rows));
            }
            let error = self.error("this row is a total or a remark, but more values follow it");
            let is_end = self.table.skip_footer(self.layout.width)?;
            return if is_end { Ok((Found::End, 0)) } else { Err(error) };
        }
    }

    fn clear_cells(&mut self) -> Result<()> {
        self.cells.clear();
        self.cells
            .try_reserve(self.width())
            .map_err(|_| self.error("there is not enough memory for this row"))
    }

    fn read_cells(&mut self) -> Result<()> {
        let Layout { first, end, width, .. } = self.layout;
        let is_short = self.table.width() < width && !self.table.omits_empty_cells();
        if is_short || self.table.used_width() > width {
            return Err(self.ragged(self.table.used_width()));
        }
        self.clear_cells()?;
        for column in first..end {
            match self.table.cell(column)? {
                Cell::Text => return Err(title::not_a_number(&self.table, column)),
                cell => self.cells.push(cell),
            }
        }
        Ok(())
    }

    fn ragged(&self, found: usize) -> Error {
        let (found, expected) = (counted(found, "cell"), self.layout.width);
        self.error(format!(
            "this row has {found}, but the grid has {}",
            counted(expected, "column")
        ))
    }
}
