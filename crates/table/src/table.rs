//! Rows of cells, from delimited text, a workbook or nested lists.

use tercet_io::{Error, Input, Lines, Message, Result, Separator, is_blank, message};

use crate::number::parse_plain_row;
use crate::row::{Above, IsValue};
use crate::rules::{is_rule, is_thin_rule};
use crate::{Row, nested, separator, workbook};

/// A cursor over the rows of a table. It skips empty rows, rules, and empty columns on the left.
///
/// A title or a header is a row like any other: a [`Sample`](crate::Sample) tells them apart.
pub struct Table {
    lines: Lines,
    separator: Separator,
    origin: Origin,
    row: Row,
    /// The rows so far that start with a bar, as in Markdown.
    barred_rows: u64,
}

/// What the text of a table was made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// It is as the user wrote it.
    Text,
    /// A sheet, which does not store the empty cells at the end of a row.
    Workbook,
    /// Records of a program: a header and rows of data, with no comment or footer among them.
    Records,
}

/// What [`Table::advance_quickly`] found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Found {
    PlainRow,
    Row,
    End,
}

impl Table {
    /// A cursor before the first row.
    pub fn open(input: &Input, is_value: IsValue) -> Result<Self> {
        let (input, origin) = match workbook::is_workbook(input)? {
            true => (workbook::sheet_as_text(input)?, Origin::Workbook),
            false => (nested::as_text(input)?.unwrap_or_else(|| input.clone()), Origin::Text),
        };
        let separator =
            input.text_options().separator.map_or_else(|| separator::find(&input), Ok)?;
        let mut scout = Self::new(&input, separator, origin, Row::new(is_value, 0))?;
        let mut margin = None;
        while margin != Some(0) && scout.advance()? {
            margin = Some(scout.row.indent().min(margin.unwrap_or(usize::MAX)));
        }
        let margin = margin.ok_or_else(|| input.error("the input is empty"))?;
        Self::new(&input, separator, origin, Row::new(is_value, margin))
    }

    /// A cursor before the header of CSV that a program wrote from its records.
    pub fn of_records(input: &Input, is_value: IsValue) -> Result<Self> {
        Self::new(input, Separator::Character(b','), Origin::Records, Row::new(is_value, 0))
    }

    fn new(input: &Input, separator: Separator, origin: Origin, row: Row) -> Result<Self> {
        Ok(Self { lines: Lines::new(input)?, separator, origin, row, barred_rows: 0 })
    }

    /// Another cursor, before the first row.
    pub fn restart(&self) -> Result<Self> {
        let row = Row::new(self.row.is_value, self.row.margin);
        Self::new(self.input(), self.separator, self.origin, row)
    }

    /// The input, for notes and for errors about all of it.
    pub fn input(&self) -> &Input {
        self.lines.input()
    }

    /// What stands between the cells.
    pub(super) fn separator(&self) -> Separator {
        self.separator
    }

    /// Whether blanks part the cells, so that none can be empty and a heading may be several.
    pub fn is_spaced(&self) -> bool {
        self.separator == Separator::Spaces
    }

    /// What the text was made from.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The row that the cursor is on.
    pub fn row(&self) -> &Row {
        &self.row
    }

    /// Moves to the next row that holds anything; false at the end.
    pub fn advance(&mut self) -> Result<bool> {
        Ok(self.advance_quickly(None)? != Found::End)
    }

    /// As [`Self::advance`], but a row of plain whole numbers goes to `plain` and is not split: of
    /// [`Self::row`], only the line and the widths are then right.
    pub(super) fn advance_quickly(&mut self, mut plain: Option<&mut Vec<i64>>) -> Result<Found> {
        let follows_a_blank = std::mem::take(&mut self.row.above).blank;
        let mark = match self.separator {
            Separator::Character(mark) => mark,
            Separator::Spaces => b' ',
        };
        while self.lines.advance()? {
            let (row, text) = (&mut self.row, self.lines.text());
            (row.line, row.is_comment) = (self.lines.number(), false);
            if let Some(plain) = plain.as_mut().filter(|_| self.origin == Origin::Text)
                && parse_plain_row(text, mark, plain)
            {
                (row.width, row.used) = (plain.len(), plain.len());
                return Ok(Found::PlainRow);
            }
            self.barred_rows += u64::from(text.starts_with('|'));
            if is_rule(text) || (self.barred_rows == 2 && is_thin_rule(text)) {
                row.above.rule = true;
                continue;
            } else if text.starts_with("```")
                || (row.line == 1 && separator::declared_by(text).is_some())
            {
                continue;
            }
            row.blanks = text.chars().take_while(|&first| is_blank(first)).count();
            row.is_quoted = text.starts_with('"');
            row.record.split(&mut self.lines, self.separator)?;
            row.width = row.record.len().saturating_sub(row.margin);
            row.used = (0..row.width).rfind(|&at| !row.text(at).is_empty()).map_or(0, |at| at + 1);
            if row.used > 0 {
                let first = row.text(0);
                let is_marked = first.starts_with("# ")
                    || (first == "#" && mark == b' ')
                    || (first.starts_with('#') && row.used == 1 && row.has_words(0));
                row.is_comment = is_marked && self.origin != Origin::Records;
                return Ok(Found::Row);
            }
            let empty_rows = row.above.empty_rows + u64::from(row.record.len() > 1);
            row.above = Above { empty_rows, blank: true, gap: !follows_a_blank, ..row.above };
        }
        Ok(Found::End)
    }

    /// What a message calls `line`. Records have no lines of their own.
    pub fn place(&self, line: u64) -> String {
        match self.origin {
            Origin::Records => format!("record {}", line - 1),
            _ => format!("line {line}"),
        }
    }

    /// An error about the row that starts on `line`.
    pub fn error_in(&self, line: u64, cause: impl Into<Message>) -> Error {
        match self.origin {
            Origin::Records if line <= 1 => self.input().error(cause),
            Origin::Records => {
                self.input().error(message!("{}: {}", self.place(line), cause.into()))
            }
            _ => self.input().error(cause).at_line(line.max(1)),
        }
    }

    /// An error about the row.
    pub fn error(&self, cause: impl Into<Message>) -> Error {
        self.error_in(self.row.line, cause)
    }

    /// An error about a cell of the row.
    pub fn error_at(&self, column: usize, cause: impl Into<Message>) -> Error {
        match self.origin {
            Origin::Records => self.error(cause),
            _ => self.error(cause).at_column(self.row.margin + column + 1),
        }
    }
}
