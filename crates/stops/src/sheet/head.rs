//! The first rows of a table, from which its layout is told.

use std::borrow::Borrow;
use std::collections::HashSet;

use tercet_io::{DecimalMark, MAX_TITLE_LINES, Result, Separator, trim};
use tercet_table::{Cell, Table};

use super::cost::{is_unit, is_value};
use crate::MAX_TABLE_STOPS;
use crate::limits::check_table_size;
use crate::names::fold;

const SAMPLE_ROWS: usize = 2 * MAX_TITLE_LINES;
/// The names of the rows are looked for among so many columns at each side.
const OUTER_COLUMNS: usize = 8;
/// A longer cell is cut in the sample.
const MAX_CELL_BYTES: usize = 1000;

pub(super) struct Head {
    pub(super) rows: Vec<Row>,
    /// Whether these are all the rows.
    pub(super) is_whole: bool,
}

#[derive(Clone)]
pub(super) struct Row {
    pub(super) line: u64,
    /// Up to the last that is not empty.
    pub(super) cells: Vec<String>,
    /// With the empty cells at the end.
    pub(super) width: usize,
    /// It starts with `#`, as does a header written by NumPy. The mark is not in `cells`.
    pub(super) is_comment: bool,
    /// The row of units below a header, if there is one.
    units: Vec<String>,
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
            let (line, width) = (table.line(), table.width());
            rows.push(Row { line, cells, width, is_comment, units: Vec::new() });
        }
        let mut head = Self { rows, is_whole: !table.advance()? };
        if let Some(index) = head.row_of_units() {
            head.rows[index - 1].units = head.rows.remove(index).cells;
        }
        Ok(head)
    }

    /// A row such as `,km,km` between a header and its values, unless stops have such names.
    fn row_of_units(&self) -> Option<usize> {
        let first = self.first_values()?;
        (first.max(2) - 1..=first).find(|&index| {
            let (header, row, below) =
                (&self.rows[index - 1], &self.rows[index], &self.rows[index + 1..]);
            let heads_values = |column| below.iter().any(|row| is_value(row.cell(column)));
            let is_a_name = |cell: &String| below.iter().any(|row| row.cells.contains(cell));
            let cells = row.cells.iter().enumerate();
            let mut units = cells.filter(|(_, cell)| !matches!(cell.as_str(), "" | "-")).peekable();
            header.cells.len() >= row.cells.len().max(2)
                && units.peek().is_some()
                && units.all(|(at, cell)| is_unit(cell) && heads_values(at) && !is_a_name(cell))
        })
    }

    /// The index of the first row that holds values and is no title.
    pub(super) fn first_values(&self) -> Option<usize> {
        (0..self.rows.len().min(MAX_TITLE_LINES + 1)).find(|&index| {
            let row = &self.rows[index];
            let values = row.cells.iter().filter(|cell| is_value(cell)).count();
            let words =
                row.cells.iter().skip(1).filter(|cell| is_words(cell) && !is_nothing(cell)).count();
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

    /// Whether this row has a value in a column where `other` has one too.
    pub(super) fn has_values_like(&self, other: &Self) -> bool {
        self.cells.iter().zip(&other.cells).any(|(own, other)| is_value(own) && is_value(other))
    }

    /// Whether the row of units below this header has more than one.
    pub(super) fn has_mixed_units(&self) -> bool {
        self.units.iter().filter(|unit| is_unit(unit)).collect::<HashSet<_>>().len() > 1
    }

    /// The cells as names are compared.
    pub(super) fn folded(&self) -> HashSet<String> {
        self.cells.iter().map(|name| fold(name)).collect()
    }

    /// A cell of a header, with any unit from the row below.
    pub(super) fn heading(&self, column: usize) -> String {
        match self.units.get(column).filter(|unit| !unit.is_empty()) {
            Some(unit) => format!("{} ({unit})", self.cell(column)),
            None => self.cell(column).to_owned(),
        }
    }

    /// The column in which each of `rows` has one of this header's names. Only in the first may
    /// they be numbers.
    pub(super) fn column_of_names(&self, rows: &[impl Borrow<Self>]) -> Option<usize> {
        let (names, width) = (self.folded(), self.cells.len());
        let is_outer = |&column: &usize| column < OUTER_COLUMNS || column + OUTER_COLUMNS >= width;
        let holds_names = |&column: &usize| {
            let mut cells = rows.iter().map(|row| row.borrow().cell(column));
            cells.all(|cell| {
                (column == 0 || is_words(cell)) && !cell.is_empty() && names.contains(&fold(cell))
            })
        };
        (0..width).filter(is_outer).find(holds_names).filter(|_| !rows.is_empty())
    }

    /// This header, with a cell for the index that R and a printed pandas frame leave unheaded.
    pub(super) fn with_corner(&self, table: &Table, below: &[Self]) -> Self {
        let index = |row: &Self| {
            row.cell(0).parse::<u64>().ok().filter(|_| row.cells.len() == self.cells.len() + 1)
        };
        let indexes: Vec<u64> = below.iter().map_while(index).collect();
        let is_indexed = !indexes.is_empty() && indexes.is_sorted_by(|one, next| one < next);
        let mut header = self.clone();
        if is_indexed && table.separator() == Separator::Spaces {
            header.cells.insert(0, String::new());
            header.width += 1;
        }
        header
    }
}

/// Whether a cell is a name or a heading, rather than a value or empty.
pub(super) fn is_words(text: &str) -> bool {
    !text.is_empty() && !is_value(text)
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
