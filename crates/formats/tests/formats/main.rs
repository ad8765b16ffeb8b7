//! Files in, values or located errors out.

mod grid;
mod puzzle;
mod table;
mod workbook;
