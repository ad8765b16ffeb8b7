//! The rows of words above a grid.

use tercet_io::{Error, MAX_TITLE_LINES, Result, message, quoted};

use super::survey::all_below;
use crate::Table;
use crate::remarks::{is_total, is_wording};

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
        let starts_with_words = is_wording(table.text(0));
        let is_comment = starts_with_words && table.text(0).starts_with('#');
        let words = count_words(table);
        let values = table.texts().filter(|text| !text.is_empty()).count() - words;
        let is_pair = starts_with_words && values == 1 && table.used_width() == 2;
        if !is_comment && is_named_row(table, heading.as_ref())? {
            return Ok(heading);
        } else if is_pair && !is_comment && !has_index {
            detail.get_or_insert_with(|| not_a_number(table, 0));
        } else if !is_comment && values > 0 && !(starts_with_words && values < words) {
            return detail.filter(|_| table.width() <= 2).map_or(Ok(heading), Err);
        }
        heading = Some(Heading::of(table));
    }
    let mut first = table.restart()?;
    first.advance()?;
    Err(first.error(format!("expected a grid of numbers, but found {}", quoted(first.text(0)))))
}

/// Whether the row, and any next, is a name and cells below a header. They may all be empty.
fn is_named_row(table: &Table, above: Option<&Heading>) -> Result<bool> {
    let fits = |row: &Table, header: &Heading| {
        let is_as_wide =
            row.width() == header.width || (row.omits_empty_cells() && row.width() < header.width);
        is_as_wide && is_wording(row.text(0)) && count_words(row) == 1
    };
    let Some(header) = above.filter(|header| header.width > 2 && fits(table, header)) else {
        return Ok(false);
    };
    Ok(!all_below(table, 1, |below, _| !fits(below, header))?)
}

fn count_words(table: &Table) -> usize {
    table.texts().filter(|text| is_wording(text)).count()
}

pub(super) fn not_a_number(table: &Table, column: usize) -> Error {
    let error = table.error_at(column, format!("{} is not a number", quoted(table.text(column))));
    match column == 0 && is_wording(table.text(0)) {
        true => error.hint(message!(
            "if the first column or row holds headings, give {index=true} or {header=true}"
        )),
        false => error,
    }
}
