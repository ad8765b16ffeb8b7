//! The rows of data of a table whose layout is decided, and their numbers.

use std::cell::OnceCell;
use std::ops::Range;

use tercet_io::{DecimalMark, Message, Result, Separator, counted, message, quoted};

use crate::extent::Extent;
use crate::table::Found;
use crate::workbook::refuse_uncomputed;
use crate::{Cell, Number, Origin, Row, Table};

/// Where the data of a table lies.
#[derive(Clone)]
pub struct Layout {
    /// What the rows make.
    pub shape: Shape,
    /// No data stands above this line.
    pub first_line: u64,
    /// No row has more cells than the end of this, and none fewer than its start.
    pub widths: Range<usize>,
    /// The columns that are read as numbers. Only they bear on the decimal mark.
    pub numbers: Vec<Range<usize>>,
    /// The columns that are read as text.
    pub texts: Vec<usize>,
    /// What is skipped, and what else was chosen.
    pub notes: Vec<Message>,
}

/// What the rows of a table make, which tells where they end.
#[derive(Clone)]
pub enum Shape {
    /// Values alone, so that words or a total end them.
    Grid,
    /// So many rows.
    Square(usize),
    /// A record in each row, below this header. Files that were joined have it again.
    List(Option<Row>),
}

/// A cursor over the rows of data, without the titles, comments and footer around them.
pub struct Body {
    /// It stands on the current row.
    pub table: Table,
    /// Where the data lies.
    pub layout: Layout,
    rows_read: usize,
    /// The rows of bare separators since the last row of data.
    pub(super) empty_rows: u64,
    /// Made when a row may start the footer.
    extent: OnceCell<Extent>,
    /// Settled by the user, or else by the first number that can be read in one way only.
    decimal_mark: OnceCell<DecimalMark>,
}

impl Body {
    /// A cursor before the first row of data.
    pub fn new(table: &Table, layout: Layout) -> Result<Self> {
        let given = table.input().text_options().decimal_mark;
        for note in &layout.notes {
            table.input().note(note.clone());
        }
        let decimal_mark = given.map_or_else(OnceCell::new, OnceCell::from);
        let (table, extent) = (table.restart()?, OnceCell::new());
        Ok(Self { table, layout, rows_read: 0, empty_rows: 0, extent, decimal_mark })
    }

    /// The current row.
    pub fn row(&self) -> &Row {
        self.table.row()
    }

    /// Moves to the next row of data; false after the last.
    pub fn advance(&mut self) -> Result<bool> {
        Ok(self.advance_quickly(None)? != Found::End)
    }

    /// As [`Table::advance_quickly`].
    pub(super) fn advance_quickly(&mut self, mut plain: Option<&mut Vec<i64>>) -> Result<Found> {
        self.empty_rows = 0;
        loop {
            let found = self.table.advance_quickly(plain.as_deref_mut())?;
            let (row, input) = (self.table.row(), self.table.input());
            if found != Found::End && row.line < self.layout.first_line {
                continue;
            }
            self.empty_rows += row.above.empty_rows;
            if found == Found::End {
                return Ok(found);
            } else if row.is_comment {
                if row.used > 1 && !self.table.is_spaced() {
                    input.note("skipped the rows that start with \"# \" as comments");
                }
            } else if matches!(&self.layout.shape, Shape::List(Some(header)) if header.texts().eq(row.texts()))
            {
                input.note("skipped the header where it comes again");
            } else if found == Found::Row && self.starts_footer()? {
                self.note_footer();
                return Ok(Found::End);
            } else {
                self.rows_read += 1;
                return self.check_row().map(|()| found);
            }
        }
    }

    fn starts_footer(&self) -> Result<bool> {
        let (row, width) = (self.row(), self.layout.widths.end);
        if let Shape::Square(count) = self.layout.shape {
            return Ok(self.rows_read == count);
        } else if self.table.origin() == Origin::Records || self.is_sure(row) {
            return Ok(false);
        }
        let first = row.first_text();
        let is_label = row.is_label() || first.starts_with(['(', '[']);
        let stands_apart = row.above.gap || first.contains(':') || first.starts_with(['*', '©']);
        let is_marked = match self.layout.shape {
            // A name with some of its numbers is a faulty row.
            Shape::List(_) if row.is_total() => !self.has_all_numbers(row),
            Shape::List(_) => stands_apart && !self.number_columns().any(|at| row.has_value(at)),
            _ => {
                row.is_total()
                    || stands_apart
                    || self.is_short()
                    || (row.used < width && row.has_words(1))
            }
        };
        if !is_label && !is_marked {
            return Ok(false);
        }
        let is_last = row.line > self.extent()?.last_line;
        if !is_last
            && matches!(self.layout.shape, Shape::Grid)
            && (row.is_total() || self.layout.texts.is_empty())
        {
            return Err(self
                .table
                .error("this row is a total or a remark, but more values follow it"));
        }
        Ok(is_last)
    }

    /// Whether `row` is data wherever it stands.
    fn is_sure(&self, row: &Row) -> bool {
        let is_remark = row.is_label() || (!self.has_all_numbers(row) && row.is_remark());
        !is_remark && !row.is_total()
    }

    fn has_all_numbers(&self, row: &Row) -> bool {
        let is_list = matches!(self.layout.shape, Shape::List(_));
        is_list
            && row.used <= self.layout.widths.end
            && self.number_columns().all(|at| row.has_value(at))
    }

    fn number_columns(&self) -> impl Iterator<Item = usize> {
        self.layout.numbers.iter().cloned().flatten()
    }

    /// How far the data reaches.
    pub(super) fn extent(&self) -> Result<&Extent> {
        if let Some(extent) = self.extent.get() {
            return Ok(extent);
        }
        let extent = Extent::of(&self.table, self.layout.first_line, |row| self.is_sure(row))?;
        Ok(self.extent.get_or_init(|| extent))
    }

    /// Ends a list at a row that its reader has found to hold totals.
    pub fn end_at_total(&self) -> Result<()> {
        if self.row().line <= self.extent()?.last_line {
            return Err(self.table.error("this row is a total, but more rows follow it"));
        }
        self.note_footer();
        Ok(())
    }

    fn note_footer(&self) {
        let (line, start) = (self.row().line, quoted(self.row().first_text()));
        self.table.input().note(format_args!("skipped the footer from line {line} on: {start}"));
    }

    fn is_short(&self) -> bool {
        self.row().width < self.layout.widths.start && self.table.origin() != Origin::Workbook
    }

    /// A row of another width has its cells out of place.
    fn check_row(&self) -> Result<()> {
        let (row, Layout { widths, texts, .. }) = (self.row(), &self.layout);
        if self.table.origin() == Origin::Workbook {
            let columns = self.number_columns().chain(texts.iter().copied());
            refuse_uncomputed(self.table.input(), row, columns)?;
        }
        if !self.is_short() && row.used <= widths.end {
            return Ok(());
        }
        let (found, expected) = (counted(row.used, "cell"), counted(widths.end, "column"));
        let error = self.table.error(format!("this row has {found}, but the table has {expected}"));
        Err(match self.layout.shape {
            Shape::List(_) if row.used > widths.end => {
                error.hint("put quotes around a name or number that holds the separator")
            }
            _ => error,
        })
    }

    /// The value of `text`, which is the cell in `column` or a part of it.
    ///
    /// Fails when the table mixes decimal marks, or when nothing in it tells what `1,234` means.
    pub fn cell(&self, column: usize, text: &str) -> Result<Cell> {
        if !text.bytes().any(|byte| matches!(byte, b'.' | b',')) {
            return Ok(Cell::parse(text, DecimalMark::Point));
        }
        let mark = match self.decimal_mark.get().copied().or_else(|| only_possible_mark(text)) {
            Some(mark) => mark,
            None if Cell::is_text(text) => return Ok(Cell::Text),
            None => self.settle_decimal_mark(column, text)?,
        };
        match Cell::parse(text, *self.decimal_mark.get_or_init(|| mark)) {
            Cell::Text if !Cell::is_text(text) => {
                let name = if mark == DecimalMark::Point { "point" } else { "comma" };
                let cause =
                    format!("{} is no number in a table with a decimal {name}", quoted(text));
                let hint = message!("use one decimal mark throughout, or give {decimal}");
                Err(self.table.error_at(column, cause).hint(hint))
            }
            cell => Ok(cell),
        }
    }

    /// Decides for a cell such as `1,234`: by any clear number of the data, or else by custom.
    fn settle_decimal_mark(&self, column: usize, text: &str) -> Result<DecimalMark> {
        let mut scout = Self::new(&self.table, self.layout.clone())?;
        while scout.advance()? {
            let bare = |at| scout.row().text(at).trim_matches(|mark: char| !mark.is_numeric());
            if let Some(mark) = self.number_columns().map(bare).find_map(only_possible_mark) {
                return Ok(mark);
            }
        }
        let reading = match (text.contains('.'), self.table.separator()) {
            (true, Separator::Character(b',') | Separator::Spaces) => {
                return Ok(DecimalMark::Point);
            }
            (true, Separator::Character(b'\t')) => "decimals",
            (false, Separator::Character(b',')) => "thousands",
            _ => {
                let cause = format!("{} could be thousands or decimals", quoted(text));
                let hint = message!("give {decimal=point} or {decimal=comma}");
                return Err(self.table.error_at(column, cause).hint(hint));
            }
        };
        let note = message!(
            "read {} as {}; if that is wrong, give {decimal=comma}",
            quoted(text),
            reading
        );
        self.table.input().note(note);
        Ok(DecimalMark::Point)
    }
}

fn only_possible_mark(text: &str) -> Option<DecimalMark> {
    match (Number::parse(text, DecimalMark::Point), Number::parse(text, DecimalMark::Comma)) {
        (Some(_), None) => Some(DecimalMark::Point),
        (None, Some(_)) => Some(DecimalMark::Comma),
        _ => None,
    }
}
