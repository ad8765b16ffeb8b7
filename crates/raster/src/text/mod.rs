//! Rasters that are written as text.

mod drawing;
mod esri;
mod grid;
mod lattice;
mod list;
mod puzzle;
mod words;
mod xyz;

pub(super) use self::esri::{has_fractions, open as open_esri, recognises as is_esri};
pub(super) use self::grid::open as open_grid;
pub(super) use self::puzzle::Maps;
pub(super) use self::words::Words;
pub(super) use self::xyz::{note_if_list, open as open_xyz, recognises as is_xyz};
