//! The first rows of a table, from which its layout is told.

use super::cost::is_value;
use crate::Result;
use crate::stops::{MAX_TABLE_STOPS, check_table_size};
use crate::text::{Cell, DecimalMark, MAX_TITLE_LINES, Number, Separator, Table, trim};

const SAMPLE_ROWS: usize = 2 * MAX_TITLE_LINES;
/// A longer cell is cut in the sample.
const MAX_CELL_BYTES: usize = 1000;

pub(super) struct Head {
    pub(super) rows: Vec<Row>,
    /// Whether these are all the rows.
    pub(super) is_whole: bool,
}

pub(super) struct Row {
    pub(super) line: u64,
    /// Up to the last that is not empty.
    pub(super) cells: Vec<String>,
    /// With the empty cells at the end.
    pub(super) width: usize,
    /// It starts with `#`, as does a header written by NumPy. The mark is not in `cells`.
    pub(super) is_comment: bool,
}

impl Head {
    pub(super) fn read(table: &Table) -> Result<Self> {
        let (mut table, mut rows) = (table.restart()?, Vec::new());
        while rows.len() < SAMPLE_ROWS && table.advance()? {
            let used = table.used_width();
            if used > MAX_TABLE_STOPS + 1 {
                check_table_size(used as u64, |cause| table.error(cause))?;
            }
            let cut = |text: &str| text[..text.floor_char_boundary(MAX_CELL_BYTES)].to_owned();
            let mut cells: Vec<String> = table.texts().take(used).map(cut).collect();
            let is_spaced = table.separator() == Separator::Spaces;
            let is_comment = cells[0].starts_with("# ") || cells[0] == "#" && is_spaced;
            if is_comment && is_spaced {
                cells.remove(0);
            } else if is_comment {
                cells[0] = trim(&cells[0][1..]).to_owned();
            }
            rows.push(Row { line: table.line(), cells, width: table.width(), is_comment });
        }
        Ok(Self { rows, is_whole: !table.advance()? })
    }

    /// The index of the first row that holds values and is no title.
    pub(super) fn first_values(&self) -> Option<usize> {
        (0..self.rows.len().min(MAX_TITLE_LINES + 1)).find(|&index| {
            let row = &self.rows[index];
            let values = row.cells.iter().filter(|cell| is_value(cell)).count();
            let words = row.cells.iter().skip(1).filter(|cell| is_words(cell)).count();
            // "Week 12" or "Rows,3", unlike the tip of a triangle: "Depot,0", or a name of the header.
            let is_detail = row.cells.len() == 2
                && is_words(row.cell(0))
                && !is_nothing(row.cell(1))
                && !self.rows[..index].iter().any(|above| above.cells.contains(&row.cells[0]))
                && self.rows[index..].iter().any(|below| below.cells.len() > 2);
            !row.is_comment && values > 0 && words <= values && !is_detail
        })
    }
}

impl Row {
    /// Empty past the end.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// Whether a cell is a name or a heading, rather than a value or empty.
pub(super) fn is_words(text: &str) -> bool {
    !text.is_empty() && !is_value(text)
}

/// The number in a cell, under whichever decimal mark reads it. Good for telling layouts only.
pub(super) fn number(text: &str) -> Option<Number> {
    Number::parse(text, DecimalMark::Point).or_else(|| Number::parse(text, DecimalMark::Comma))
}

pub(super) fn is_zero(text: &str) -> bool {
    text.starts_with('0') && !text.contains(|digit| matches!(digit, '1'..='9'))
}

/// Whether a cell is what people write on a diagonal: zero, nothing, or a mark for no road.
pub(super) fn is_nothing(text: &str) -> bool {
    let is_mark = ["x", "X", "*", "\\", "/", "."].contains(&text);
    let cell = Cell::parse(text, DecimalMark::Point);
    is_zero(text) || is_mark || matches!(cell, Cell::Empty | Cell::Missing | Cell::Infinite { .. })
}
