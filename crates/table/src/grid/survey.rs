//! What only a look at further rows of a grid can tell.

use tercet_io::{DecimalMark, Result};

use crate::{Cell, Number, Table};

#[derive(Clone, Copy)]
pub(super) struct Survey {
    pub(super) rows: u64,
    pub(super) narrowest_used: usize,
    pub(super) widest_used: usize,
    /// Empty cells before the last value of their row.
    pub(super) gaps: usize,
    /// How the first column runs, below any corner that holds no number.
    pub(super) first_column: Axis,
    /// Whether all rows but the first hold only 0, 1 and truth values.
    pub(super) is_mask_below: bool,
    /// Whether all columns but the first do.
    pub(super) is_mask_beside: bool,
    /// Whether all cells outside both do.
    pub(super) is_mask_inside: bool,
}

impl Survey {
    pub(super) fn of(mut table: Table, first_line: u64) -> Result<Self> {
        let mut survey = Self {
            rows: 0,
            narrowest_used: usize::MAX,
            widest_used: 0,
            gaps: 0,
            first_column: Axis::default(),
            is_mask_below: true,
            is_mask_beside: true,
            is_mask_inside: true,
        };
        while table.advance()? {
            let is_data = || !table.is_comment() && !is_footer(&table, survey.widest_used);
            if table.line() == first_line || (table.line() > first_line && is_data()) {
                survey.add_row(&table);
            }
        }
        Ok(survey)
    }

    fn add_row(&mut self, table: &Table) {
        let used = table.used_width();
        self.narrowest_used = self.narrowest_used.min(used);
        self.widest_used = self.widest_used.max(used);
        self.gaps += table.texts().take(used).filter(|text| text.is_empty()).count();
        if self.is_mask_inside {
            let is_mask = table.texts().skip(1).all(is_mask_value);
            self.is_mask_below &= self.rows == 0 || (is_mask && is_mask_value(table.text(0)));
            self.is_mask_beside &= is_mask;
            self.is_mask_inside &= self.rows == 0 || is_mask;
        }
        if self.rows > 0 || Number::parse_any(table.text(0)).is_some() {
            self.first_column.add(table.text(0));
        }
        self.rows += 1;
    }
}

/// A row or a column that may label the others: with their numbers, or their coordinates.
#[derive(Clone, Copy, Default)]
pub(super) struct Axis {
    pub(super) length: u64,
    first: f64,
    last: f64,
    rises: u64,
    falls: u64,
    steps_of_one: u64,
}

impl Axis {
    /// Stops at the first cell that shows `texts` to be no axis.
    pub(super) fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut axis = Self::default();
        for text in texts {
            axis.add(text);
            if axis.length > 1 && !axis.is_monotone() {
                break;
            }
        }
        axis
    }

    fn add(&mut self, text: &str) {
        let value = Number::parse_any(text).map_or(f64::NAN, Number::to_f64);
        if self.length == 0 {
            self.first = value;
        } else {
            self.rises += u64::from(value > self.last);
            self.falls += u64::from(value < self.last);
            self.steps_of_one += u64::from(value == self.last + 1.0);
        }
        (self.length, self.last) = (self.length + 1, value);
    }

    pub(super) fn is_monotone(self) -> bool {
        self.rises.max(self.falls) + 1 == self.length
    }

    pub(super) fn counts_from_zero(self) -> bool {
        self.counts() && self.first == 0.0
    }

    /// From 0 or from 1.
    pub(super) fn counts(self) -> bool {
        self.steps_of_one + 1 == self.length && [0.0, 1.0].contains(&self.first)
    }
}

fn is_mask_value(text: &str) -> bool {
    match Cell::parse(text, DecimalMark::Point) {
        Cell::Number(number) => number == Number::from(0) || number == Number::from(1),
        cell => cell != Cell::Text,
    }
}

/// Whether `count` rows follow, and each passes `test`, which also gets its distance from this one.
pub(super) fn all_below(
    table: &Table,
    count: usize,
    test: impl Fn(&Table, usize) -> bool,
) -> Result<bool> {
    let (mut scout, mut passed) = (table.restart()?, 0);
    while passed < count && scout.advance()? {
        if scout.line() > table.line() {
            if !test(&scout, passed + 1) {
                break;
            }
            passed += 1;
        }
    }
    Ok(passed == count)
}

/// Whether the row is no part of a grid of `width` columns.
pub(super) fn is_footer(table: &Table, width: usize) -> bool {
    let first = table.first_text();
    let has_words = first.chars().filter(|letter| letter.is_alphabetic()).nth(1).is_some();
    // A name with too few cells is a remark, unless a sheet has left out its empty cells.
    let is_short = || table.width() < width && !table.omits_empty_cells();
    let is_prose = || table.used_width() < width && table.text(1).contains(char::is_alphabetic);
    (has_words || (first.starts_with(['(', '[']) && table.text(1).contains(char::is_alphabetic)))
        && (table.may_start_footer(width) || (table.is_remark(width) && (is_short() || is_prose())))
}
