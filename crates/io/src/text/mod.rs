//! The one way from bytes to text: [`Lines`] gives numbered lines of UTF-8.

mod blanks;
mod encoding;
mod lines;

pub use blanks::{is_blank, split_words, trim};
pub use lines::{Lines, MAX_TITLE_LINES, read_to_string};
