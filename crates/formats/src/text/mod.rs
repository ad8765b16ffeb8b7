//! The one way from bytes to lines, cells and numbers.
//!
//! Each layer mends one kind of fault for every format above it: `encoding` gives UTF-8,
//! [`Lines`] gives numbered lines, [`Table`] gives rows of cells from text, a workbook or nested
//! lists, and [`Grid`] gives a rectangle of numbers without the headings and remarks around it.

mod encoding;
mod grid;
mod lines;
mod nested;
mod number;
mod options;
mod record;
mod remarks;
mod separator;
mod table;
mod view;
mod workbook;

pub use encoding::TextEncoding;
pub use grid::{Grid, GridRow};
pub use lines::{Lines, MAX_LINE_BYTES, read_to_string};
pub use number::{Cell, DecimalMark, Number};
pub(crate) use number::{MINUS_SIGNS, parse_plain_row};
pub use options::TextOptions;
pub(crate) use remarks::{is_mean, is_total};
pub use separator::Separator;
pub use table::Table;
pub use workbook::is_workbook;

/// The most lines of title and header that any format skips.
pub const MAX_TITLE_LINES: usize = 20;

/// White space, and the invisible marks that come along with text copied from a page.
pub fn is_blank(character: char) -> bool {
    let sets_direction = matches!(character, '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}');
    character.is_whitespace()
        || sets_direction
        || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{2060}' | '\u{1A}')
}

/// `text` without the blanks at its ends.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// The words of `text`, between blanks.
pub fn split_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_blank).filter(|word| !word.is_empty())
}
