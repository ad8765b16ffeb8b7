//! Files in, values or located errors out.

mod grid;
mod npy;
mod packed;
mod puzzle;
mod raster;
mod room;
mod stops;
mod table;
mod tsplib;
mod workbook;
