//! Rows of cells, from delimited text, a workbook or nested lists.

use tercet_io::{DecimalMark, Error, Input, Lines, Result, Separator, message, quoted};

use crate::record::Record;
use crate::rules::{is_rule, is_thin_rule};
use crate::view::View;
use crate::{Cell, Number, nested, parse_plain_row, separator, workbook};

/// A cursor over the rows of a table. It skips empty rows, rules, and empty columns on the left.
///
/// A title or a header is a row like any other: each format knows best what its data looks like.
pub struct Table {
    lines: Lines,
    separator: Separator,
    view: View,
    /// A workbook does not store the empty cells at the end of a row.
    omits_empty_cells: bool,
    record: Record,
    /// What was skipped before this row, and before the last.
    skipped: [Skipped; 2],
    /// The rows so far that start with a bar, as in Markdown.
    barred_rows: u64,
    /// Settled by the user, or else by the first number that can be read in one way only.
    decimal_mark: std::cell::Cell<Option<DecimalMark>>,
}

/// What stood between two rows.
#[derive(Clone, Copy, Default)]
struct Skipped {
    /// Rows of bare separators.
    empty_rows: u64,
    /// Those, or blank lines.
    gap: bool,
    rule: bool,
}

/// What [`Table::advance_quickly`] found.
#[derive(PartialEq, Eq)]
pub(super) enum Found {
    PlainRow,
    Row,
    End,
}

impl Table {
    /// A cursor before the first row.
    pub fn open(input: &Input) -> Result<Self> {
        let is_workbook = workbook::is_workbook(input)?;
        let input = match is_workbook {
            true => workbook::sheet_as_text(input)?,
            false => nested::as_text(input)?.unwrap_or_else(|| input.clone()),
        };
        let separator =
            input.text_options().separator.map_or_else(|| separator::find(&input), Ok)?;
        let mut scout = Self::new(&input, separator)?;
        let mut margin = None;
        while margin != Some(0) && scout.advance()? {
            let indent = scout.texts().take_while(|text| text.is_empty()).count();
            margin = Some(indent.min(margin.unwrap_or(usize::MAX)));
        }
        let margin = margin.ok_or_else(|| input.error("the input is empty"))?;
        let view = View::new(Vec::new(), margin);
        Ok(Self { view, omits_empty_cells: is_workbook, ..Self::new(&input, separator)? })
    }

    fn new(input: &Input, separator: Separator) -> Result<Self> {
        Ok(Self {
            lines: Lines::new(input)?,
            separator,
            view: View::default(),
            omits_empty_cells: false,
            record: Record::default(),
            skipped: Default::default(),
            barred_rows: 0,
            decimal_mark: input.text_options().decimal_mark.into(),
        })
    }

    /// Another cursor, before the first row, for looking ahead.
    pub fn restart(&self) -> Result<Self> {
        Ok(Self {
            view: self.view.clone(),
            omits_empty_cells: self.omits_empty_cells,
            decimal_mark: self.decimal_mark.clone(),
            ..Self::new(self.input(), self.separator)?
        })
    }

    /// Another cursor, to which the first `width` columns show only as far as they are `chosen`.
    pub fn with_columns(&self, chosen: &[usize], width: usize) -> Result<Self> {
        Ok(Self { view: self.view.narrowed(chosen, width), ..self.restart()? })
    }

    /// The input, for notes and for errors about all of it.
    pub fn input(&self) -> &Input {
        self.lines.input()
    }

    /// What stands between the cells.
    pub fn separator(&self) -> Separator {
        self.separator
    }

    /// Whether a short row is no fault, because its last cells are merely empty.
    pub fn omits_empty_cells(&self) -> bool {
        self.omits_empty_cells
    }

    /// Moves to the next row that holds anything; false at the end.
    pub fn advance(&mut self) -> Result<bool> {
        Ok(self.advance_quickly(None)? != Found::End)
    }

    /// As [`Self::advance`], but a row of plain whole numbers goes to `plain` and is not split.
    pub(super) fn advance_quickly(&mut self, mut plain: Option<&mut Vec<i64>>) -> Result<Found> {
        self.skipped = [Skipped::default(), self.skipped[0]];
        loop {
            let is_first = self.lines.number() == 0;
            if !self.lines.advance()? {
                return Ok(Found::End);
            }
            self.record.line = self.lines.number();
            if plain.as_mut().is_some_and(|plain| self.read_plain_row(plain)) {
                return Ok(Found::PlainRow);
            }
            let text = self.lines.text();
            let declares = is_first && separator::declared_by(text).is_some();
            self.barred_rows += u64::from(text.starts_with('|'));
            if is_rule(text) || (self.barred_rows == 2 && is_thin_rule(text)) {
                self.skipped[0].rule = true;
                continue;
            } else if declares || text.starts_with("```") {
                continue;
            }
            self.record.split(&mut self.lines, self.separator)?;
            if self.used_width() > 0 {
                return Ok(Found::Row);
            }
            self.skipped[0].empty_rows += u64::from(self.record.len() > 1);
            self.skipped[0].gap = true;
        }
    }

    /// Reads the row into `plain`, if it is one line of plain whole numbers.
    pub(super) fn read_plain_row(&self, plain: &mut Vec<i64>) -> bool {
        let mark = match self.separator {
            Separator::Character(mark) => mark,
            Separator::Spaces => b' ',
        };
        let is_one_line = self.record.line == self.lines.number();
        is_one_line && !self.omits_empty_cells && parse_plain_row(self.lines.text(), mark, plain)
    }

    /// How many rows of bare separators were skipped just before this one.
    pub(super) fn empty_rows_before(&self) -> u64 {
        self.skipped[0].empty_rows
    }

    /// Whether a rule stands above this row.
    pub(super) fn follows_a_rule(&self) -> bool {
        self.skipped[0].rule
    }

    /// Whether a blank line or an empty row stands above this row, and not above the last too.
    pub(super) fn follows_a_gap(&self) -> bool {
        self.skipped[0].gap && !self.skipped[1].gap
    }

    /// The number of cells in the row, empty ones at its end included.
    pub fn width(&self) -> usize {
        self.view.width(self.record.len())
    }

    /// The number of cells up to the last that is not empty.
    pub fn used_width(&self) -> usize {
        (0..self.width()).rfind(|&column| !self.text(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// A cell as written, trimmed and unquoted; empty past the end of the row.
    pub fn text(&self, column: usize) -> &str {
        self.record.get(self.view.source(column))
    }

    /// The cells as written.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.width()).map(|column| self.text(column))
    }

    /// A cell as a value. Ask only for cells that should hold one: they settle the decimal mark.
    ///
    /// Fails when the table mixes decimal marks, or when nothing in it tells what `1,234` means.
    pub fn cell(&self, column: usize) -> Result<Cell> {
        self.part_of_cell(column, self.text(column))
    }

    /// As [`Self::cell`], for the `text` that is left of a cell without its unit.
    pub fn part_of_cell(&self, column: usize, text: &str) -> Result<Cell> {
        if !text.bytes().any(|byte| matches!(byte, b'.' | b',')) {
            return Ok(Cell::parse(text, DecimalMark::Point));
        }
        let mark = match self.decimal_mark.get().or_else(|| only_possible_mark(text)) {
            Some(mark) => mark,
            None if Cell::is_text(text) => return Ok(Cell::Text),
            None => self.settle_decimal_mark(column, text)?,
        };
        self.decimal_mark.set(Some(mark));
        match Cell::parse(text, mark) {
            Cell::Text if !Cell::is_text(text) => {
                let expected = if mark == DecimalMark::Point { "point" } else { "comma" };
                let cause =
                    format!("{} is no number in a table with a decimal {expected}", quoted(text));
                Err(self
                    .error_at(column, cause)
                    .hint(message!("use one decimal mark throughout, or give {decimal}")))
            }
            cell => Ok(cell),
        }
    }

    /// The line on which the row starts, or its number in a sheet.
    pub fn line(&self) -> u64 {
        self.record.line
    }

    /// An error about the row.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.input().error(cause).at_line(self.line().max(1))
    }

    /// An error about a cell of the row.
    pub fn error_at(&self, column: usize, cause: impl std::fmt::Display) -> Error {
        self.error(cause).at_column(self.view.source(column) + 1)
    }

    /// Decides for a cell such as `1,234`: by any clear number from its row on, or else by custom.
    fn settle_decimal_mark(&self, column: usize, text: &str) -> Result<DecimalMark> {
        let mut scout = self.restart()?;
        while scout.advance()? {
            if let Some(mark) =
                scout.texts().find_map(only_possible_mark).filter(|_| scout.line() >= self.line())
            {
                return Ok(mark);
            }
        }
        let reading = match (text.contains('.'), self.separator) {
            (true, Separator::Character(b',') | Separator::Spaces) => {
                return Ok(DecimalMark::Point);
            }
            (true, Separator::Character(b'\t')) => "decimals",
            (false, Separator::Character(b',')) => "thousands",
            _ => {
                let cause = format!("{} could be thousands or decimals", quoted(text));
                return Err(self
                    .error_at(column, cause)
                    .hint(message!("give {decimal=point} or {decimal=comma}")));
            }
        };
        self.input().note(message!(
            "read {} as {}; if that is wrong, give {decimal=comma}",
            quoted(text),
            reading
        ));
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
