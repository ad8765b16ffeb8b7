//! The types of sample, and the methods of [`Rows`] that take any of them.

use super::rows::{Rows, Tile};

/// A type that a raster can be made of: `bool`, the integers up to 64 bits, `f32` and `f64`.
pub trait Sample: Copy + Send + Sync + Sealed {}

/// Not generic, so that each type's code is compiled once, and in this crate.
pub trait Sealed: Sized {
    #[doc(hidden)]
    fn give(samples: &[Self], mask: Option<&[u8]>, tile: Tile, rows: &mut Rows<'_>);
}

impl Sample for bool {}

impl Sealed for bool {
    fn give(samples: &[Self], mask: Option<&[u8]>, tile: Tile, rows: &mut Rows<'_>) {
        u8::give(bytemuck::cast_slice(samples), mask, tile, rows);
    }
}

macro_rules! samples {
    ($($sample:ty),*) => {$(
        impl Sample for $sample {}

        impl Sealed for $sample {
            fn give(samples: &[Self], mask: Option<&[u8]>, tile: Tile, rows: &mut Rows<'_>) {
                rows.attempt(|rows| rows.place_samples(samples, mask, tile));
            }
        }
    )*};
}

samples!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

impl Rows<'_> {
    /// Takes the next rows: one or more, each whole.
    pub fn push<T: Sample>(&mut self, samples: &[T]) {
        T::give(samples, None, self.next_rows(), self);
    }

    /// Takes the next rows, and a byte for each cell: where it is not zero, the cell is sea.
    pub fn push_masked<T: Sample>(&mut self, samples: &[T], mask: &[u8]) {
        T::give(samples, Some(mask), self.next_rows(), self);
    }

    /// Takes a tile whose first cell is at column `x` of `row`. The tiles of a row must come from
    /// left to right. What lies outside the raster, or the rows that were asked for, is ignored.
    pub fn put<T: Sample>(&mut self, x: u64, row: u64, width: usize, samples: &[T]) {
        T::give(samples, None, Tile { x, row, width, overhangs: true }, self);
    }
}
