//! From lines of text, or a workbook, to cells and numbers.
//!
//! Each layer mends one kind of fault for every format above it: [`Table`] gives rows of cells from
//! text, a workbook or nested lists, and [`Grid`] gives a rectangle of numbers without the headings
//! and remarks around it. [`puzzle`] reads the three puzzles' own formats.
//!
//! Internal to tercet: any release may change this crate.

mod grid;
mod nested;
mod number;
pub mod puzzle;
mod record;
mod remarks;
mod rules;
mod separator;
mod table;
mod view;
mod workbook;

pub use grid::{Grid, GridRow};
use number::parse_plain_row;
pub use number::{Cell, MINUS_SIGNS, Number};
pub use remarks::{is_mean, is_total};
pub use table::Table;
pub use workbook::is_workbook;
