//! From lines of text, or a workbook, to cells and numbers, by one decision about their layout.
//!
//! 1. A [`Table`] gives rows of cells from text, a workbook or nested lists.
//! 2. A [`Sample`] holds its start, parted into titles and rows of values.
//! 3. The caller lists the [`Reading`]s that the sample allows, and [`Sample::decide`] takes the
//!    one with the best [`Evidence`] or refuses.
//! 4. A [`Body`] gives the rows of data in that [`Layout`]. Nothing after the decision guesses.
//!
//! [`Grid`] does all of this for a rectangle of numbers. [`puzzle`] reads the puzzles' own formats.
//!
//! Internal to tercet: any release may change this crate.

mod axis;
mod body;
mod decision;
mod extent;
mod grid;
mod nested;
mod number;
pub mod puzzle;
mod record;
mod row;
mod rules;
mod sample;
mod separator;
mod table;
mod words;
mod workbook;

pub use axis::Axis;
pub use body::{Body, Layout, Shape};
pub use decision::{Evidence, Reading};
pub use extent::Extent;
pub use grid::{Grid, GridRow};
pub use number::{Cell, MINUS_SIGNS, Number};
pub use row::{MAX_COLUMNS, Row};
pub use sample::Sample;
pub use table::{Origin, Table};
pub use words::{Words, is_mean, is_total};
pub use workbook::is_workbook;
