//! A raster one whole row at a time, from the top, whatever blocks its format gives.

use tercet_io::samples::{Buffer, SampleType, Samples};
use tercet_io::{Input, Result, with_samples};

use crate::mask::samples_of;
use crate::{Access, Block, Raster, Shape};

/// At least about this many samples are read at once.
const SLAB_SAMPLES: u64 = 1 << 16;

/// One row of a raster or of an array.
#[derive(Clone, Copy, Debug)]
pub struct SampleRow<'a> {
    /// The samples of each cell, side by side.
    pub samples: Samples<'a>,
    /// If there is a mask, a byte for each cell, which is not zero where it has no data.
    pub masked: Option<&'a [u8]>,
}

impl<'a> SampleRow<'a> {
    /// Samples that have no mask.
    pub fn unmasked(samples: impl Into<Samples<'a>>) -> Self {
        Self { samples: samples.into(), masked: None }
    }
}

/// Gives rows in order.
pub trait RowReader {
    /// The type of the samples, which it may take a first read to learn.
    fn sample_type(&mut self) -> Result<SampleType>;

    /// Whether the rows have a mask.
    fn has_mask(&self) -> bool;

    /// The next row; `None` after the last.
    fn next_row(&mut self) -> Result<Option<SampleRow<'_>>>;
}

/// Holds a row of tiles, a plane of a volume, or a few rows.
struct Cursor {
    input: Input,
    raster: Raster,
    slab: Slab,
    /// The rows in the slab, and the next that is to be given.
    held: std::ops::Range<u64>,
    next: u64,
    has_ended: bool,
}

struct Slab {
    samples: Buffer,
    sample_type: SampleType,
    masked: Vec<u8>,
}

impl Raster {
    /// The shape of its [rows](Self::into_rows), in which a mask is no band.
    pub fn shape_of_rows(&self) -> Shape {
        match self.has_mask_band {
            true => Shape { bands: self.shape.bands - 1, alpha: None, ..self.shape },
            false => self.shape,
        }
    }

    /// The number in its [rows](Self::into_rows) of one of its bands.
    pub fn band_of_rows(&self, band: usize) -> usize {
        band - usize::from(self.has_mask_band && self.shape.alpha.is_some_and(|mask| mask < band))
    }

    /// Its rows. `input` is the one that it was opened from.
    pub fn into_rows(self, input: &Input) -> impl RowReader + use<> {
        let slab = Slab { samples: Buffer::default(), sample_type: SampleType::U8, masked: vec![] };
        Cursor { input: input.clone(), raster: self, slab, held: 0..0, next: 0, has_ended: false }
    }
}

impl RowReader for Cursor {
    fn sample_type(&mut self) -> Result<SampleType> {
        self.refill()?;
        Ok(self.slab.sample_type)
    }

    fn has_mask(&self) -> bool {
        self.raster.has_mask_band
    }

    fn next_row(&mut self) -> Result<Option<SampleRow<'_>>> {
        self.refill()?;
        if self.next == self.held.end {
            return Ok(None);
        }
        let Shape { width, bands, .. } = self.raster.shape_of_rows();
        let first = ((self.next - self.held.start) * width) as usize;
        let cells = first..first + width as usize;
        self.next += 1;
        let samples = self.slab.samples.samples(self.slab.sample_type);
        let samples = samples.slice(cells.start * bands..cells.end * bands);
        Ok(Some(SampleRow { samples, masked: self.slab.masked.get(cells) }))
    }
}

impl Cursor {
    /// Reads the next slab, if all rows of the last one have been given.
    fn refill(&mut self) -> Result<()> {
        if self.next < self.held.end || self.has_ended {
            return Ok(());
        }
        let Shape { width, height, depth, bands, .. } = self.raster.shape;
        let all = self.raster.shape.rows().unwrap_or(u64::MAX);
        let unit = match (depth, self.raster.access) {
            (Some(_), _) => height.unwrap_or(1),
            (None, Access::Anywhere(rows)) => rows,
            (None, Access::InOrder) => 1,
        };
        let step = SLAB_SAMPLES.div_ceil(width.max(1) * bands as u64).next_multiple_of(unit.max(1));
        let asked = self.next..all.min(self.next.saturating_add(step));
        let (mut end, mut outcome, mut bytes) = (asked.start, Ok(()), Vec::new());
        if width > 0 && !asked.is_empty() {
            self.raster.read(asked.clone(), &mut |block| {
                bytes.clear();
                let samples = samples_of(block, &mut bytes);
                end = end.max(block.y + (samples.len() / (block.width * bands)) as u64);
                if outcome.is_ok() {
                    outcome = self.slab.put(&self.raster, &asked, block, samples);
                }
            })?;
        }
        outcome.map_err(|_| self.input.no_memory())?;
        self.has_ended = end < asked.end || asked.end == all;
        self.held = asked.start..end.min(asked.end);
        Ok(())
    }
}

impl Slab {
    /// Copies the part of a block that lies in the raster and in the `rows` of the slab.
    fn put(
        &mut self,
        raster: &Raster,
        rows: &std::ops::Range<u64>,
        block: Block<'_>,
        samples: Samples<'_>,
    ) -> std::io::Result<()> {
        let Shape { width, bands, alpha, .. } = raster.shape;
        let (mask, kept) = (alpha.filter(|_| raster.has_mask_band), raster.shape_of_rows().bands);
        let cells = ((rows.end - rows.start) * width) as usize;
        self.sample_type = samples.sample_type();
        let bytes = cells.saturating_mul(kept * self.sample_type.size());
        let bytes = self.samples.resize(bytes, self.sample_type)?;
        if mask.is_some() && self.masked.len() < cells {
            self.masked = tercet_io::samples::zeroed(cells)?;
        }
        let columns = (width - block.x).min(block.width as u64) as usize;
        with_samples!(samples, samples => {
            let slab = bytemuck::cast_slice_mut(bytes);
            for (row, y) in samples.chunks(block.width * bands).zip(block.y..rows.end) {
                let Some(y) = y.checked_sub(rows.start) else { continue };
                let (row, first) = (&row[..columns * bands], (y * width + block.x) as usize);
                let to = &mut slab[first * kept..][..columns * kept];
                match mask {
                    None => to.copy_from_slice(row),
                    Some(mask) => split(row, bands, mask, to, &mut self.masked[first..]),
                }
            }
        });
        Ok(())
    }
}

/// Takes the band `mask`, which is 0 where there is no data, out of each cell.
fn split<T: Copy + Default + PartialEq>(
    cells: &[T],
    bands: usize,
    mask: usize,
    others: &mut [T],
    masked: &mut [u8],
) {
    for ((cell, others), masked) in
        cells.chunks(bands).zip(others.chunks_mut(bands - 1)).zip(masked)
    {
        *masked = u8::from(cell[mask] == T::default());
        for (band, other) in others.iter_mut().enumerate() {
            *other = cell[band + usize::from(band >= mask)];
        }
    }
}
