//! A raster in memory.

use std::convert::Infallible;
use std::ops::Range;

use crate::{Error, Layout, Rows, Sample, Source};

/// A grid or a volume in a slice, row after row. Nothing is copied.
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a, T> {
    samples: &'a [T],
    mask: Option<&'a [u8]>,
    layout: Layout,
}

impl<'a, T: Sample> Grid<'a, T> {
    /// A grid of `height` rows. Fails unless there is one sample for each cell.
    pub fn new(samples: &'a [T], width: usize, height: usize) -> Result<Self, Error> {
        Self::with_layout(samples, Layout::new(width as u64, height as u64))
    }

    /// A volume of `depth` planes. Fails unless there is one sample for each cell.
    pub fn volume(
        samples: &'a [T],
        width: usize,
        height: usize,
        depth: usize,
    ) -> Result<Self, Error> {
        Self::with_layout(samples, Layout::volume(width as u64, height as u64, depth as u64))
    }

    /// A raster that may have several bands. Fails unless the samples fill the layout.
    pub fn with_layout(samples: &'a [T], layout: Layout) -> Result<Self, Error> {
        let sizes = [layout.height.unwrap_or(0), layout.depth.unwrap_or(1), layout.bands as u64];
        let expected = sizes.into_iter().fold(layout.width, u64::saturating_mul);
        if layout.height.is_none() || expected != samples.len() as u64 {
            return Err(Error::Mismatch("the number of samples does not match the size"));
        }
        Ok(Self { samples, mask: None, layout: layout.in_memory() })
    }

    /// Makes sea of each cell whose byte in `mask` is not zero. Fails unless each cell has one.
    pub fn masked(self, mask: &'a [u8]) -> Result<Self, Error> {
        if mask.len().checked_mul(self.layout.bands) != Some(self.samples.len()) {
            return Err(Error::Mismatch("the mask does not match the size"));
        }
        Ok(Self { mask: Some(mask), ..self })
    }
}

impl<T: Sample> Source for Grid<'_, T> {
    type Error = Infallible;

    fn layout(&self) -> Layout {
        self.layout
    }

    fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> Result<(), Infallible> {
        let [start, end] = [rows.start, rows.end].map(|row| (row * self.layout.width) as usize);
        let samples = &self.samples[start * self.layout.bands..end * self.layout.bands];
        match self.mask {
            None => into.push(samples),
            Some(mask) => into.push_masked(samples, &mask[start..end]),
        }
        Ok(())
    }
}
