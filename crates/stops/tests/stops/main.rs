//! Stops and their costs, as people save them.

mod cost_tables;
mod costs;
mod documents;
mod forms;
mod lists;
#[path = "../../../io/tests/io/npy_writer.rs"]
mod npy_writer;
mod plans;
mod points;
mod records;
mod responses;
mod stops;
mod tsplib;
mod vrplib;
#[path = "../../../table/tests/table/xlsx_writer.rs"]
mod xlsx_writer;
