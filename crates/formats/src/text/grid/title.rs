//! The rows of words above a grid.

use crate::text::remarks::{is_total, is_wording};
use crate::text::{Cell, MAX_TITLE_LINES, Table};
use crate::words::quoted;
use crate::{Error, Result};

/// The row above the values.
pub(super) struct Heading {
    pub(super) width: usize,
    pub(super) corner: String,
    /// The columns after the first that pandas heads as further indexes.
    pub(super) more_indexes: usize,
    pub(super) ends_with_total: bool,
}

impl Heading {
    pub(super) fn of(table: &Table) -> Self {
        let width = table.used_width();
        Self {
            width,
            corner: table.text(0).to_lowercase(),
            more_indexes: table.texts().skip(1).take_while(|text| heads_an_index(text)).count(),
            ends_with_total: width > 2 && is_total(table.text(width - 1)),
        }
    }
}

/// Whether pandas made up `heading` for an index that became a column.
pub(super) fn heads_an_index(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    heading == "index" || heading.starts_with("unnamed: ") || heading.starts_with("level_")
}

/// Moves to the first row that holds values, and returns the row of words above it.
pub(super) fn skip(table: &mut Table) -> Result<Option<Heading>> {
    let mut heading = None;
    // Such a row is a detail of an export ("Rows,3") only if the grid turns out wider.
    let mut detail = None;
    let has_index = table.input().text_options().index == Some(true);
    for _ in 0..=MAX_TITLE_LINES {
        if !table.advance()? {
            break;
        }
        let starts_with_words = Cell::is_text(table.text(0));
        let is_comment = table.text(0).starts_with('#') && is_wording(table.text(0));
        let values = table.texts().filter(|text| !text.is_empty() && !Cell::is_text(text)).count();
        let is_pair = starts_with_words && values == 1 && table.used_width() == 2;
        if is_pair && !is_comment && !has_index {
            detail.get_or_insert_with(|| not_a_number(table, 0));
        } else if !is_comment
            && values > 0
            && !(starts_with_words && 2 * values < table.used_width())
        {
            return detail.filter(|_| table.width() <= 2).map_or(Ok(heading), Err);
        }
        heading = Some(Heading::of(table));
    }
    let mut first = table.restart()?;
    first.advance()?;
    Err(first.error(format!("expected a grid of numbers, but found {}", quoted(first.text(0)))))
}

pub(super) fn not_a_number(table: &Table, column: usize) -> Error {
    let error = table.error_at(column, format!("{} is not a number", quoted(table.text(column))));
    match column == 0 && is_wording(table.text(0)) {
        true => error.hint("if the first column or row holds headings, give --index or --header"),
        false => error,
    }
}
