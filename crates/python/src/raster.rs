//! An array, with its mask, as a source of rows for the islands engine and for the job around it.

use std::ops::Range;

use bytemuck::Pod;
use half::f16;
use half::slice::HalfFloatSliceExt;
use pyo3::prelude::*;
use tercet_io::samples::{Buffer, SampleType, Samples};
use tercet_io::{Error, Result, with_samples};
use tercet_islands::{Layout, Rows, Source};
use tercet_jobs::islands::Settings;
use tercet_raster::geo::Georeference;
use tercet_raster::{RowReader, SampleRow, Shape};

use crate::array::{AnyArray, Array, with_item_type};
use crate::errors;

/// Rows that must be copied or converted go through a buffer of about this many bytes...
const SLAB_BYTES: usize = 1 << 17;
/// ...or of this many if the array is transposed, so that neighbours in memory come together...
const TRANSPOSED_SLAB_BYTES: usize = 1 << 22;
/// ...and never of more rows than this.
const SLAB_ROWS: usize = 1 << 14;

/// An array and its mask.
pub(crate) type Masked<'py> = (AnyArray<'py>, Option<AnyArray<'py>>);

pub(crate) struct Raster<'a> {
    pub cells: Array<'a>,
    /// Not zero where a cell is masked. It has the shape of the cells.
    mask: Option<Array<'a>>,
    /// Whether true must read as 1. Any byte but 0 is true, and Pillow stores 255.
    values_matter: bool,
    pub georeference: Option<Georeference>,
    /// What the engine reads in its place, if it lies in Fortran order.
    transpose: Option<Box<Self>>,
}

/// Holds a slab of rows as samples.
struct Cursor<'a> {
    raster: &'a Raster<'a>,
    samples: Buffer,
    sample_type: SampleType,
    masked: Vec<u8>,
    held: Range<usize>,
    next: usize,
}

impl<'a> Raster<'a> {
    fn new(
        cells: &'a AnyArray<'_>,
        mask: Option<&'a AnyArray<'_>>,
        values_matter: bool,
    ) -> PyResult<Self> {
        let (cells, mask) = (Array::new(cells)?, mask.map(Array::new).transpose()?);
        if mask.as_ref().is_some_and(|mask| mask.shape != cells.shape || mask.kind != b'b') {
            return Err(errors::bad_input("the mask does not match the array"));
        }
        Ok(Self { cells, mask, values_matter, georeference: None, transpose: None })
    }

    /// For the engine alone, which looks at values only as far as the `settings` ask.
    pub fn of_engine(
        cells: &'a AnyArray<'_>,
        mask: Option<&'a AnyArray<'_>>,
        settings: &Settings,
    ) -> PyResult<Self> {
        Ok(Self::new(cells, mask, settings.values_matter())?.for_islands(settings))
    }

    /// For a job, which may also measure its values or write them.
    pub fn of_job((cells, mask): &'a Masked<'_>) -> PyResult<Self> {
        Self::new(cells, mask.as_ref(), true)
    }

    /// Lets the engine read it in the order in which it lies, if these `settings` allow.
    pub fn for_islands(self, settings: &Settings) -> Self {
        let Some(cells) = self.cells.transpose().filter(|_| !settings.by_value) else {
            return self;
        };
        let mask = self.mask.as_ref().map(Array::with_axes_reversed);
        let values_matter = settings.values_matter();
        let transpose = Self { cells, mask, values_matter, georeference: None, transpose: None };
        Self { transpose: Some(Box::new(transpose)), ..self }
    }

    fn slab_rows(&self) -> usize {
        let bytes = if self.cells.is_transposed() { TRANSPOSED_SLAB_BYTES } else { SLAB_BYTES };
        (bytes / self.cells.item_size / self.cells.width().max(1)).clamp(1, SLAB_ROWS)
    }

    /// Gives `take` these rows, in one piece where they lie whole and else in slabs. All that can
    /// fail is an allocation.
    fn for_each_part(&self, rows: Range<usize>, take: &mut dyn FnMut(SampleRow<'_>)) -> Result<()> {
        if let Some(samples) = self.in_place(rows.clone()) {
            take(SampleRow::unmasked(samples));
            return Ok(());
        }
        let outcome = match (self.cells.kind, self.cells.item_size) {
            (b'b', _) if self.values_matter => self.for_each_slab(rows, |bytes: &[u8], masked| {
                let samples = errors::collected(bytes.iter().map(|&byte| byte.min(1)))?;
                take(SampleRow { samples: samples[..].into(), masked });
                Ok(())
            }),
            (b'f', 2) => self.for_each_slab(rows, |halves: &[f16], masked| {
                let mut samples = errors::zeroed(halves.len())?;
                halves.convert_to_f32_slice(&mut samples);
                take(SampleRow { samples: samples[..].into(), masked });
                Ok(())
            }),
            _ => {
                with_item_type!(self.cells, Item => self.for_each_slab::<Item>(rows, |samples, masked| {
                    take(SampleRow { samples: samples.into(), masked });
                    Ok(())
                }))
            }
        };
        outcome.map_err(|_| no_memory())
    }

    /// The rows where they lie, if they need no copy, no conversion and no mask.
    fn in_place(&self, rows: Range<usize>) -> Option<Samples<'a>> {
        match (self.cells.kind, self.cells.item_size) {
            (b'f', 2) => None,
            (kind, _) if self.mask.is_some() || kind == b'b' && self.values_matter => None,
            _ => {
                with_item_type!(self.cells, Item => self.cells.borrow::<Item>(rows).map(Samples::from))
            }
        }
    }

    fn for_each_slab<T: Pod>(
        &self,
        rows: Range<usize>,
        mut take: impl FnMut(&[T], Option<&[u8]>) -> PyResult<()>,
    ) -> PyResult<()> {
        let (slab_rows, mut spare_cells, mut spare_mask) =
            (self.slab_rows(), Vec::new(), Vec::new());
        for first in rows.clone().step_by(slab_rows) {
            let slab = first..rows.end.min(first + slab_rows);
            let mask = self.mask.as_ref().map(|mask| mask.rows(slab.clone(), &mut spare_mask));
            take(self.cells.rows(slab, &mut spare_cells)?, mask.transpose()?)?;
        }
        Ok(())
    }
}

impl Source for Raster<'_> {
    type Error = Error;

    fn layout(&self) -> Layout {
        let [depth, height, width] = self.cells.shape.map(|size| size as u64);
        let layout = match self.cells.is_volume {
            true => Layout::volume(width, height, depth).in_memory(),
            false => Layout::new(width, height).in_memory(),
        };
        if self.transpose.is_some() { layout.transposed() } else { layout }
    }

    fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> Result<()> {
        self.transpose.as_deref().unwrap_or(self).for_each_part(
            rows.start as usize..rows.end as usize,
            &mut |part| {
                with_samples!(part.samples, samples => match part.masked {
                    None => into.push(samples),
                    Some(mask) => into.push_masked(samples, mask),
                });
            },
        )
    }
}

impl tercet_jobs::islands::Array for Raster<'_> {
    fn shape(&self) -> Shape {
        let [depth, height, width] = self.cells.shape.map(|size| size as u64);
        let depth = self.cells.is_volume.then_some(depth);
        Shape { width, height: Some(height), depth, bands: 1, alpha: None }
    }

    fn georeference(&self) -> Option<&Georeference> {
        self.georeference.as_ref()
    }

    fn rows(&self) -> Box<dyn RowReader + '_> {
        let sample_type = match (self.cells.kind, self.cells.item_size) {
            (b'f', 2) => SampleType::F32,
            _ => with_item_type!(self.cells, Item => Samples::from(&[] as &[Item]).sample_type()),
        };
        let (samples, masked) = Default::default();
        Box::new(Cursor { raster: self, samples, sample_type, masked, held: 0..0, next: 0 })
    }
}

impl RowReader for Cursor<'_> {
    fn sample_type(&mut self) -> Result<SampleType> {
        Ok(self.sample_type)
    }

    fn has_mask(&self) -> bool {
        self.raster.mask.is_some()
    }

    fn next_row(&mut self) -> Result<Option<SampleRow<'_>>> {
        let [depth, height, width] = self.raster.cells.shape;
        if self.next == depth * height || width == 0 {
            return Ok(None);
        }
        if let Some(samples) = self.raster.in_place(self.next..self.next + 1) {
            self.next += 1;
            return Ok(Some(SampleRow::unmasked(samples)));
        }
        if !self.held.contains(&self.next) {
            self.held = self.next..(depth * height).min(self.next + self.raster.slab_rows());
            let length = self.held.len() * width * self.sample_type.size();
            let bytes = self.samples.resize(length, self.sample_type).map_err(|_| no_memory())?;
            // No more than a slab comes in one part.
            self.raster.for_each_part(self.held.clone(), &mut |part| {
                bytes.copy_from_slice(part.samples.bytes());
                part.masked.unwrap_or_default().clone_into(&mut self.masked);
            })?;
        }
        let first = (self.next - self.held.start) * width;
        self.next += 1;
        let samples = self.samples.samples(self.sample_type).slice(first..first + width);
        Ok(Some(SampleRow { samples, masked: self.masked.get(first..first + width) }))
    }
}

fn no_memory() -> Error {
    Error::unplaced(errors::NO_ROOM_FOR_ARRAY).for_lack_of_memory()
}
