//! Rasters that are written as text.

mod drawing;
mod esri;
mod grid;
mod puzzle;
mod words;

pub(super) use self::esri::{open as open_esri, recognises as is_esri};
pub(super) use self::grid::open as open_grid;
pub(super) use self::puzzle::Maps;
pub(super) use self::words::Words;
