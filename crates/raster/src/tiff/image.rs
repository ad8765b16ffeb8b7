//! What one directory says about its cells, checked.
//!
//! A *chunk* is a tile or a strip. A *plane* is the set of chunks that holds one band of a planar
//! image, or all bands of any other.

use std::ops::Range;

use tercet_io::samples::SampleType;
use tercet_io::{Input, Result, grouped};

use super::codec::Codec;
use super::directory::{Container, Directory, WHAT};
use super::predictor::Predictor;
use super::tag;
use crate::slab::Packing;
use crate::{Shape, damaged, unsupported};

const MAX_ROW_BYTES: usize = 1 << 30;

#[derive(Clone)]
pub(super) struct Image {
    pub shape: Shape,
    pub height: u64,
    pub planes: usize,
    /// The layout of a row of a chunk.
    pub packing: Packing,
    /// The rows of a chunk that lie in the image, and those that it may hold.
    pub chunk_height: u64,
    pub stored_height: u64,
    pub codec: Codec,
    pub predictor: Predictor,
    /// Whether the bits of each stored byte run from low to high.
    pub is_reversed: bool,
    offsets: Vec<u64>,
    lengths: Vec<u64>,
}

impl Image {
    pub fn read(tags: &Directory<'_>) -> Result<Self> {
        let side = |tag, name: &str| {
            let side = tags.number(tag)?.filter(|side| (1..=u32::MAX.into()).contains(side));
            side.ok_or_else(|| tags.tiff.damaged(format!("it gives no valid {name}")))
        };
        let (width, height) = (side(tag::WIDTH, "width")?, side(tag::HEIGHT, "height")?);
        let (chunk_width, chunk_height) = match tags.number(tag::TILE_WIDTH)? {
            Some(_) => {
                (side(tag::TILE_WIDTH, "tile width")?, side(tag::TILE_HEIGHT, "tile height")?)
            }
            None => {
                let rows = tags.number(tag::ROWS_PER_STRIP)?.filter(|&rows| rows > 0);
                (width, rows.unwrap_or(height).min(height))
            }
        };
        if tags.number(tag::IMAGE_DEPTH)?.is_some_and(|depth| depth > 1) {
            return Err(unsupported(&tags.tiff.input, "a TIFF with a depth inside one page"));
        }
        let (bands, alpha) = bands(tags)?;
        let planes = if tags.number(tag::PLANAR_CONFIGURATION)? == Some(2) { bands } else { 1 };
        let (bits, sample_type) = sample_type(tags)?;
        let (byte_order, chunk_width) = (tags.tiff.byte_order, chunk_width as usize);
        let packing =
            Packing { width: chunk_width, bands: bands / planes, bits, sample_type, byte_order };
        let codec = Codec::read(tags, packing)?;
        let mut image = Self {
            shape: Shape { bands, alpha, ..Shape::grid(width, height) },
            height,
            planes,
            packing,
            chunk_height: chunk_height.min(height),
            stored_height: chunk_height,
            predictor: Predictor::read(tags, &codec, packing)?,
            is_reversed: tags.number(tag::FILL_ORDER)? == Some(2)
                && !matches!(codec, Codec::Jpeg { .. }),
            codec,
            offsets: Vec::new(),
            lengths: Vec::new(),
        };
        image.read_places(tags)?;
        image.check_work(&tags.tiff.input, 1)?;
        Ok(image)
    }

    /// Refuses an image, or so many `channels` like it, that asks for far more work or memory than
    /// its file can account for.
    pub fn check_work(&self, input: &Input, channels: usize) -> Result<()> {
        const ALWAYS_ALLOWED: u64 = 1 << 28;
        const MOST_SHARING: u64 = 256;
        // Padding is decoded too, so it counts.
        let width = self.across() * self.packing.width as u64;
        let height = Some(self.height.next_multiple_of(self.stored_height));
        Shape { width, height, bands: self.shape.bands * channels, ..self.shape }
            .check_against_file(input)?;
        if (self.packing.row_bytes() * self.planes).saturating_mul(channels) > MAX_ROW_BYTES {
            return Err(
                input.error(format!("a row is past the limit of {} bytes", grouped(MAX_ROW_BYTES)))
            );
        }
        // Equal chunks may share their bytes, and all JPEG chunks share their tables.
        let shared =
            if let Codec::Jpeg { tables, .. } = &self.codec { tables.len() as u64 } else { 0 };
        let bytes =
            self.lengths.iter().fold(0_u64, |sum, length| sum.saturating_add(length + shared));
        let allowed = input.size()?.saturating_mul(MOST_SHARING).max(ALWAYS_ALLOWED);
        if bytes > allowed && !matches!(self.codec, Codec::None) {
            return Err(damaged(input, WHAT, "its tiles or strips overlap"));
        }
        Ok(())
    }

    /// One band of a planar image, as an image of its own.
    pub fn band(mut self, band: usize) -> Self {
        let before = band * (self.across() * self.height.div_ceil(self.chunk_height)) as usize;
        self.offsets.drain(..before);
        self.lengths.drain(..before);
        Self { shape: Shape::grid(self.shape.width, self.height), planes: 1, ..self }
    }

    /// The same image with a strip for each plane, if its bytes are one uncompressed stretch.
    pub fn in_one_stretch(self) -> Option<Self> {
        let ends = self.offsets.iter().zip(&self.lengths).map(|(offset, length)| offset + length);
        let is_unbroken = ends.zip(&self.offsets[1..]).all(|(end, &next)| end == next);
        let is_plain = matches!(self.codec, Codec::None) && self.offsets[0] > 0;
        let length = self.height * self.packing.row_bytes() as u64;
        let offsets = (0..self.planes as u64).map(|plane| self.offsets[0] + plane * length);
        let (offsets, lengths) = (offsets.collect(), vec![length; self.planes]);
        let (chunk_height, stored_height) = (self.height, self.height);
        (is_plain && is_unbroken && self.packing.width as u64 == self.shape.width).then_some(Self {
            offsets,
            lengths,
            chunk_height,
            stored_height,
            ..self
        })
    }

    /// The image that lies so many `steps` behind this one, which is in one stretch.
    pub fn following(&self, steps: usize, tiff: &Container) -> Result<Self> {
        let length: u64 = self.lengths.iter().sum();
        let distance = length.saturating_mul(steps as u64);
        tiff.check_holds(self.offsets[0].saturating_add(distance), length)?;
        let offsets = self.offsets.iter().map(|offset| offset + distance).collect();
        Ok(Self { offsets, ..self.clone() })
    }

    /// The number of chunks side by side.
    pub fn across(&self) -> u64 {
        self.shape.width.div_ceil(self.packing.width as u64)
    }

    /// The rows of the chunks that hold row `y`.
    pub fn chunk_rows(&self, y: u64) -> Range<u64> {
        let first = y - y % self.chunk_height;
        first..self.height.min(first + self.chunk_height)
    }

    /// The bytes of the chunk that holds row `y`; none if the writer left it out.
    pub fn place(&self, plane: usize, column: u64, y: u64) -> Range<u64> {
        let row = plane as u64 * self.height.div_ceil(self.chunk_height) + y / self.chunk_height;
        let index = (row * self.across() + column) as usize;
        self.offsets[index]..self.offsets[index] + self.lengths[index]
    }

    fn read_places(&mut self, tags: &Directory<'_>) -> Result<()> {
        // Old writers list tiles under the tags for strips.
        let either = |first, second| match tags.numbers(first)? {
            values if values.is_empty() => tags.numbers(second),
            values => Ok(values),
        };
        self.offsets = either(tag::TILE_OFFSETS, tag::STRIP_OFFSETS)?;
        self.lengths = either(tag::TILE_BYTE_COUNTS, tag::STRIP_BYTE_COUNTS)?;
        if matches!(
            (&self.codec, &self.offsets[..], &self.lengths[..]),
            (Codec::None, [(1..)], [] | [0])
        ) {
            self.lengths = vec![self.height.saturating_mul(self.packing.row_bytes() as u64)];
        }
        let in_plane = self.across() * self.height.div_ceil(self.chunk_height);
        let needed = in_plane.saturating_mul(self.planes as u64);
        if (self.offsets.len().min(self.lengths.len()) as u64) < needed {
            return Err(tags.tiff.damaged("it lists too few tiles or strips for its size"));
        }
        for (&offset, &length) in self.offsets.iter().zip(&self.lengths) {
            if (offset == 0) != (length == 0) {
                return Err(tags.tiff.damaged("a tile or strip lacks its place or its length"));
            }
            tags.tiff.check_holds(offset, length)?;
        }
        Ok(())
    }
}

/// The number of bands, and which of them is alpha.
fn bands(tags: &Directory<'_>) -> Result<(usize, Option<usize>)> {
    let bands = match tags.number(tag::SAMPLES_PER_PIXEL)?.unwrap_or(1) {
        bands @ 1..=0xFFFF => bands as usize,
        _ => return Err(tags.tiff.damaged("it gives no valid number of bands")),
    };
    let extras = tags.numbers(tag::EXTRA_SAMPLES)?;
    let alpha = extras.iter().position(|kind| matches!(kind, 1 | 2));
    Ok((bands, alpha.filter(|_| extras.len() < bands).map(|index| bands - extras.len() + index)))
}

/// The stored bits of a sample, and the type that holds it.
fn sample_type(tags: &Directory<'_>) -> Result<(usize, SampleType)> {
    use SampleType::{F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
    let refuse = |form: &str| unsupported(&tags.tiff.input, format!("a TIFF with {form}"));
    let shared = |tag| {
        let values = tags.numbers(tag)?;
        let first = values.first().copied().unwrap_or(1);
        let is_shared = values.iter().all(|&value| value == first);
        if is_shared { Ok(first) } else { Err(refuse("bands of different types")) }
    };
    let bits = shared(tag::BITS_PER_SAMPLE)?;
    let of_size =
        |types: [SampleType; 4]| types[bits.div_ceil(8).next_power_of_two().ilog2() as usize];
    let sample_type = match (shared(tag::SAMPLE_FORMAT)?, bits) {
        (5 | 6, _) => return Err(refuse("complex numbers")),
        // GDAL and libtiff store these in opposite byte orders, and the file does not tell which.
        (_, 24) => return Err(refuse("samples of 24 bits")),
        (1 | 4, 1..=64) => of_size([U8, U16, U32, U64]),
        (2, 1..=64) => of_size([I8, I16, I32, I64]),
        (3, 16 | 32 | 64) => of_size([F16, F16, F32, F64]),
        (format, _) => return Err(refuse(&format!("samples of {bits} bits in format {format}"))),
    };
    Ok((bits as usize, sample_type))
}
