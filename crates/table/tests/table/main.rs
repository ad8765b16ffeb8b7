//! Tables, grids and puzzle text, as people save them.

mod grid;
mod packed;
mod puzzle;
mod table;
mod workbook;
mod xlsx_writer;
