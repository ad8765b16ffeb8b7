//! One row of a table, and what can be told from it alone.

use crate::record::Record;
use crate::{Cell, is_total};

/// The columns that bear on a layout: those of the largest square table, and some beside them.
pub const MAX_COLUMNS: usize = 20_016;

/// Whether a cell that is not empty holds a value, and not words.
pub(super) type IsValue = fn(&str) -> bool;

/// A row's cells, without the empty columns at the left of the table.
#[derive(Clone)]
pub struct Row {
    pub(super) record: Record,
    pub(super) is_value: IsValue,
    /// The empty columns that are left out.
    pub margin: usize,
    /// The line on which it starts, or its number in a sheet.
    pub line: u64,
    /// The number of cells, empty ones at the end included.
    pub width: usize,
    /// The number of cells up to the last that is not empty.
    pub used: usize,
    /// It starts with `# `. A name may start with that mark alone, as in `#12,3,4`.
    pub is_comment: bool,
    /// The blanks at the start of its line.
    pub blanks: usize,
    /// Its first cell is in quotes.
    pub(super) is_quoted: bool,
    pub(super) above: Above,
}

/// What stands between a row and the last.
#[derive(Clone, Copy, Default)]
pub(super) struct Above {
    /// Rows of bare separators.
    pub(super) empty_rows: u64,
    /// Those, or blank lines.
    pub(super) blank: bool,
    /// A blank here and none above the last row, so that this one stands apart.
    pub(super) gap: bool,
    pub(super) rule: bool,
}

impl Row {
    pub(super) fn new(is_value: IsValue, margin: usize) -> Self {
        let (record, above) = Default::default();
        let (line, width, used, blanks, is_comment, is_quoted) = Default::default();
        Self { record, is_value, margin, line, width, used, is_comment, blanks, is_quoted, above }
    }

    /// A copy to keep, whose size is bounded. The cells past [`MAX_COLUMNS`] read as empty.
    pub(super) fn cut(&self) -> Self {
        const CELL_BYTES: usize = 1000;
        Self { record: self.record.cut(self.margin + MAX_COLUMNS, CELL_BYTES), ..*self }
    }

    /// A cell as written, trimmed and unquoted; empty past the end of the row.
    pub fn text(&self, column: usize) -> &str {
        self.record.get(column.saturating_add(self.margin))
    }

    /// The cells up to the last that is not empty.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.used).map(|column| self.text(column))
    }

    /// Whether a cell holds a value. A spreadsheet's error, such as `#DIV/0!`, stands for one.
    pub fn has_value(&self, column: usize) -> bool {
        let text = self.text(column);
        let is_error = text.starts_with('#') && text.ends_with(['!', '?']);
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit());
        !text.is_empty() && (is_plain || is_error || (self.is_value)(text))
    }

    /// Whether a cell holds words.
    pub fn has_words(&self, column: usize) -> bool {
        !self.text(column).is_empty() && !self.has_value(column)
    }

    /// How many cells hold values.
    pub fn values(&self) -> usize {
        (0..self.used).filter(|&column| self.has_value(column)).count()
    }

    /// How many cells hold words.
    pub fn words(&self) -> usize {
        (0..self.used).filter(|&column| self.has_words(column)).count()
    }

    /// The first cell that is not empty.
    pub fn first_text(&self) -> &str {
        self.text(self.indent())
    }

    pub(super) fn indent(&self) -> usize {
        self.texts().take_while(|text| text.is_empty()).count()
    }

    /// Whether it starts as a header does that a program wrote, and no title: with blanks or a quote.
    pub(super) fn is_printed(&self) -> bool {
        self.blanks > 0 || self.is_quoted
    }

    /// Whether the row is called a total, at either end.
    pub fn is_total(&self) -> bool {
        is_total(self.first_text()) || is_total(self.text(self.used.saturating_sub(1)))
    }

    /// Whether it starts with a label such as `Year:`, or stands apart and is like `Version: 1,5`.
    pub fn is_label(&self) -> bool {
        let first = self.first_text();
        first.ends_with(':') || (self.above.gap && self.used <= 2 && first.contains(": "))
    }

    /// Whether the row starts with words, and is mostly words or a pair such as `Year,2024`.
    pub(super) fn is_remark(&self) -> bool {
        let is_word =
            |text: &str| text.matches(char::is_alphabetic).nth(1).is_some() && Cell::is_text(text);
        self.has_words(self.indent())
            && (self.used == 2 || 2 * self.values() < self.used)
            && self.texts().any(is_word)
    }

    /// Whether it has words where `below` has a value, as a header does.
    pub fn heads(&self, below: &Self) -> bool {
        (0..below.used).any(|column| below.has_value(column) && self.has_words(column))
    }

    /// Whether it has a value where `other` has one, and no words where `other` has a value.
    pub fn is_like(&self, other: &Self) -> bool {
        (0..other.used).any(|column| other.has_value(column) && self.has_value(column))
            && !self.heads(other)
    }
}
