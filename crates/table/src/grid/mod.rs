//! A rectangle of values in a table.

mod layout;

use std::ops::Range;

use tercet_io::{Error, Input, Message, Result, message, quoted};

use crate::table::Found;
use crate::{Body, Cell, Origin, Sample, Table};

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
    body: Body,
    columns: Range<usize>,
    has_header: bool,
    /// The empty columns at the left and at the right, if they and all empty rows are values.
    kept_sides: Option<[usize; 2]>,
    whole: Vec<i64>,
    cells: Vec<Cell>,
    /// The row that `body` stands on and that has not been handed out.
    waiting: Option<Found>,
    empty_rows_due: u64,
}

impl Grid {
    /// A cursor before the first row of values.
    pub fn open(input: &Input) -> Result<Self> {
        let sample = Sample::of(Table::open(input, |text| !Cell::is_text(text))?)?;
        let (layout, has_header) = layout::find(&sample)?;
        Ok(Self::on(Body::new(&sample.table, layout)?, has_header, None))
    }

    /// Another cursor, before the first row of values. It does not unpack a workbook again.
    pub fn restart(&self) -> Result<Self> {
        let body = Body::new(&self.body.table, self.body.layout.clone())?;
        Ok(Self::on(body, self.has_header, self.kept_sides))
    }

    fn on(body: Body, has_header: bool, kept_sides: Option<[usize; 2]>) -> Self {
        let (columns, whole, cells) = (body.layout.numbers[0].clone(), Vec::new(), Vec::new());
        Self {
            body,
            columns,
            has_header,
            kept_sides,
            whole,
            cells,
            waiting: None,
            empty_rows_due: 0,
        }
    }

    /// Whether it skips empty columns at its sides, and empty rows at its top or bottom, that could
    /// be cells. Headings show which are not, and a full grid may stand anywhere in a workbook.
    pub fn has_empty_sides(&self) -> Result<[bool; 2]> {
        let extent = self.body.extent()?;
        let is_clear = self.body.table.origin() == Origin::Workbook && !extent.has_gaps;
        let has_rows = self.columns.start == 0 && extent.empty_rows_around > 0;
        Ok([self.empty_columns()? != [0, 0], has_rows].map(|has| has && !is_clear))
    }

    /// Makes those cells without a value, before any row is read.
    pub fn keep_empty_sides(&mut self) -> Result<()> {
        self.kept_sides = Some(self.empty_columns()?);
        Ok(())
    }

    fn empty_columns(&self) -> Result<[usize; 2]> {
        let left = if self.columns.start == 0 { self.body.row().margin } else { 0 };
        let right = self.body.extent()?.width.saturating_sub(self.columns.end);
        Ok(if self.has_header { [0, 0] } else { [left, right] })
    }

    /// The number of values in each row.
    pub fn width(&self) -> usize {
        self.columns.len() + self.kept_sides.map_or(0, |[left, right]| left + right)
    }

    /// The next row; `None` after the last.
    pub fn next_row(&mut self) -> Result<Option<GridRow<'_>>> {
        if self.waiting.is_none() {
            let plain = Some(&mut self.whole).filter(|_| self.kept_sides.is_none());
            let found = self.body.advance_quickly(plain)?;
            let is_inside =
                found != Found::End && self.body.row().line > self.body.layout.first_line;
            if self.kept_sides.is_some() && self.columns.start == 0 {
                self.empty_rows_due = self.body.empty_rows;
            } else if is_inside && self.body.empty_rows > 0 {
                match self.body.extent()?.has_gaps {
                    true => self.empty_rows_due = self.body.empty_rows,
                    false => self.body.table.input().note(
                        "skipped the empty rows among the values; to keep one, write its cells out",
                    ),
                }
            }
            self.waiting = Some(found);
        }
        if self.empty_rows_due > 0 {
            self.empty_rows_due -= 1;
            self.clear_cells()?;
            self.cells.resize(self.width(), Cell::Empty);
            return Ok(Some(GridRow::Cells(&self.cells)));
        }
        match self.waiting {
            Some(Found::End) | None => return Ok(None),
            Some(Found::Row) => self.read_cells()?,
            Some(Found::PlainRow) => {}
        }
        Ok(Some(match self.waiting.take() {
            Some(Found::Row) => GridRow::Cells(&self.cells),
            _ => GridRow::Whole(&self.whole[self.columns.clone()]),
        }))
    }

    /// An error about the row last read.
    pub fn error(&self, cause: impl Into<Message>) -> Error {
        self.body.table.error(cause)
    }

    /// An error about value `index`, from 0, of the row last read.
    pub fn error_at(&self, index: usize, cause: impl Into<Message>) -> Error {
        self.body.table.error_at(self.columns.start + index, cause)
    }

    fn clear_cells(&mut self) -> Result<()> {
        self.cells.clear();
        let room = self.cells.try_reserve(self.width());
        room.map_err(|_| self.error("there is not enough memory for this row"))
    }

    fn read_cells(&mut self) -> Result<()> {
        self.clear_cells()?;
        let row = self.body.row();
        self.cells.resize(self.kept_sides.map_or(0, |[left, _]| left), Cell::Empty);
        for column in self.columns.clone() {
            let cell = self.body.cell(column, row.text(column))?;
            if cell == Cell::Text {
                let cause = format!("{} is not a number", quoted(row.text(column)));
                let error = self.body.table.error_at(column, cause);
                let hint = message!(
                    "if the first column or row holds headings, give {index=true} or {header=true}"
                );
                return Err(if column == 0 && row.has_words(0) { error.hint(hint) } else { error });
            }
            self.cells.push(cell);
        }
        self.cells.resize(self.width(), Cell::Empty);
        Ok(())
    }
}
