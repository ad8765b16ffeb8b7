//! An array, with its mask, as a source of rows for the islands engine.

use std::ops::Range;

use bytemuck::Pod;
use half::f16;
use half::slice::HalfFloatSliceExt;
use pyo3::prelude::*;
use tercet_islands::{Layout, Rows, Sample, Source};
use tercet_jobs::islands::Settings;

use crate::array::{AnyArray, Array, with_item_type};
use crate::errors;

/// Rows that must be copied or converted go through a buffer of about this many bytes...
const SLAB_BYTES: usize = 1 << 17;
/// ...or of this many if the array is transposed, so that neighbours in memory come together...
const TRANSPOSED_SLAB_BYTES: usize = 1 << 22;
/// ...and never of more rows than this.
const SLAB_ROWS: usize = 1 << 14;

pub struct Raster<'a> {
    pub cells: Array<'a>,
    /// Not zero where a cell is masked. It has the shape of the cells.
    mask: Option<Array<'a>>,
    /// Whether true must read as 1. Any byte but 0 is true, and Pillow stores 255.
    values_matter: bool,
}

impl<'a> Raster<'a> {
    pub fn new(
        cells: &'a AnyArray<'_>,
        mask: Option<&'a AnyArray<'_>>,
        settings: &Settings,
    ) -> PyResult<Self> {
        let (cells, mask) = (Array::new(cells)?, mask.map(Array::new).transpose()?);
        if mask.as_ref().is_some_and(|mask| mask.shape != cells.shape || mask.kind != b'b') {
            return Err(errors::bad_input("the mask does not match the array"));
        }
        Ok(Self { cells, mask, values_matter: settings.values_matter() })
    }

    fn read_as<T: Sample + Pod>(&self, rows: Range<usize>, into: &mut Rows<'_>) -> PyResult<()> {
        if let (Some(samples), None) = (self.cells.borrow::<T>(rows.clone()), &self.mask) {
            into.push(samples);
            return Ok(());
        }
        self.for_each_slab::<T>(rows, |samples, mask| {
            push(samples, mask, into);
            Ok(())
        })
    }

    fn for_each_slab<T: Pod>(
        &self,
        rows: Range<usize>,
        mut take: impl FnMut(&[T], Option<&[u8]>) -> PyResult<()>,
    ) -> PyResult<()> {
        let bytes = if self.cells.is_transposed() { TRANSPOSED_SLAB_BYTES } else { SLAB_BYTES };
        let slab_rows = (bytes / size_of::<T>() / self.cells.width()).clamp(1, SLAB_ROWS);
        let (mut spare_cells, mut spare_mask) = (Vec::new(), Vec::new());
        for first in rows.clone().step_by(slab_rows) {
            let slab = first..rows.end.min(first + slab_rows);
            let mask = self.mask.as_ref().map(|mask| mask.rows(slab.clone(), &mut spare_mask));
            take(self.cells.rows(slab, &mut spare_cells)?, mask.transpose()?)?;
        }
        Ok(())
    }
}

impl Source for Raster<'_> {
    type Error = PyErr;

    fn layout(&self) -> Layout {
        let [depth, height, width] = self.cells.shape.map(|size| size as u64);
        if self.cells.is_volume {
            Layout::volume(width, height, depth).in_memory()
        } else {
            Layout::new(width, height).in_memory()
        }
    }

    fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> PyResult<()> {
        let rows = rows.start as usize..rows.end as usize;
        match (self.cells.kind, self.cells.item_size) {
            (b'b', _) if self.values_matter => self.for_each_slab(rows, |bytes: &[u8], mask| {
                push(&errors::collected(bytes.iter().map(|&byte| byte != 0))?, mask, into);
                Ok(())
            }),
            (b'f', 2) => self.for_each_slab(rows, |halves: &[f16], mask| {
                let mut samples = errors::zeroed(halves.len())?;
                halves.convert_to_f32_slice(&mut samples);
                push(&samples, mask, into);
                Ok(())
            }),
            _ => with_item_type!(self.cells, Item => self.read_as::<Item>(rows, into)),
        }
    }
}

fn push<T: Sample>(samples: &[T], mask: Option<&[u8]>, into: &mut Rows<'_>) {
    match mask {
        None => into.push(samples),
        Some(mask) => into.push_masked(samples, mask),
    }
}
