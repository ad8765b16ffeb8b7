//! Rows out of tiles and strips. A chunk is decoded a slab at a time, whatever its size.

use std::collections::HashMap;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use tercet_io::samples::zeroed;
use tercet_io::{Input, Result};

use super::codec::{Bytes, Codec, FillOrder};
use super::directory::WHAT;
use super::image::Image;
use crate::slab::{Packing, Slab};
use crate::{Access, Decoder, Shape, Sink, decoding_error};

/// A compressed chunk of more cells is not read in one go: its decoder waits between reads.
const LARGE_CHUNK_CELLS: u64 = 1 << 24;
/// A decoder may hold 128 MB of history, so no more than these are at work for one row.
const MAX_DECODERS: u64 = 4;

/// A grid, or one slice of a volume.
pub(super) struct Page {
    /// One image for each channel, all laid out alike.
    pub images: Vec<Image>,
    /// The sample, in the machine's order, that fills the chunks that the writer left out.
    pub filler: Vec<u8>,
    /// The only band that is wanted, beside alpha.
    pub band: Option<usize>,
}

impl Page {
    pub fn shape(&self) -> Shape {
        match self.images[0].shape {
            shape if self.images.len() == 1 => shape,
            shape => Shape { bands: shape.bands * self.images.len(), alpha: None, ..shape },
        }
    }

    pub fn access(&self) -> Access {
        let image = &self.images[0];
        let is_large = image.chunk_height * image.packing.width as u64 > LARGE_CHUNK_CELLS;
        match () {
            () if self.images.iter().all(|image| matches!(image.codec, Codec::None)) => {
                Access::Anywhere(if is_large { 1 } else { image.chunk_height })
            }
            () if is_large && image.across() * self.planes() as u64 <= MAX_DECODERS => {
                Access::InOrder
            }
            () => Access::Anywhere(image.chunk_height),
        }
    }

    /// The planes of all channels.
    fn planes(&self) -> usize {
        self.images.len() * self.images[0].planes
    }

    fn image_of(&self, plane: usize) -> &Image {
        &self.images[plane / self.images[0].planes]
    }
}

/// The pages of a volume, or the one page of a grid.
pub(super) struct Pages {
    input: Input,
    pages: Vec<Page>,
    /// The chunks that a read in order has begun, by their column.
    waiting: Mutex<HashMap<u64, Column>>,
}

impl Decoder for Pages {
    fn read(&self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        self.read_rows(rows, sink).map_err(|error| decoding_error(&self.input, WHAT, &error))
    }
}

impl Pages {
    pub fn new(input: &Input, pages: Vec<Page>) -> Self {
        Self { input: input.clone(), pages, waiting: Mutex::default() }
    }

    fn read_rows(&self, mut rows: Range<u64>, sink: Sink<'_>) -> io::Result<()> {
        let height = self.pages[0].images[0].height;
        let mut slabs = Default::default();
        while !rows.is_empty() {
            let (page, y) = (&self.pages[(rows.start / height) as usize], rows.start % height);
            let (top, image) = (rows.start - y, &page.images[0]);
            let chunk_end = image.chunk_rows(y).end;
            let end = chunk_end.min(rows.end - top);
            for index in 0..image.across() {
                let waiting =
                    self.waiting().remove(&index).filter(|column| column.next_row == top + y);
                let mut column =
                    waiting.map_or_else(|| Column::open(&self.input, page, index, y), Ok)?;
                for slab in image.packing.slabs(y..end) {
                    let x = index * image.packing.width as u64;
                    sink(column.read(page, &slab, &mut slabs)?.block(x, top + slab.start)?);
                }
                if end < chunk_end && page.access() == Access::InOrder {
                    self.waiting().insert(index, Column { next_row: top + end, ..column });
                }
            }
            rows.start = top + end;
        }
        Ok(())
    }

    fn waiting(&self) -> std::sync::MutexGuard<'_, HashMap<u64, Column>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The chunks of all planes at one place, each at the same row.
struct Column {
    /// Each with the number of its plane.
    planes: Vec<(usize, Chunk)>,
    next_row: u64,
}

impl Column {
    fn open(input: &Input, page: &Page, index: u64, y: u64) -> io::Result<Self> {
        let bands = page.images[0].packing.bands;
        let is_wanted = |&plane: &usize| {
            page.planes() == 1
                || page.band.is_none_or(|band| band / bands == plane)
                || page.shape().alpha == Some(plane)
        };
        let planes = (0..page.planes()).filter(is_wanted);
        let planes = planes.map(|plane| Ok((plane, Chunk::open(input, page, plane, index, y)?)));
        Ok(Self { planes: planes.collect::<io::Result<_>>()?, next_row: y })
    }

    fn read<'a>(
        &mut self,
        page: &Page,
        rows: &Range<u64>,
        [cells, part]: &'a mut [Slab; 2],
    ) -> io::Result<&'a mut Slab> {
        let packing = page.images[0].packing;
        if page.planes() == 1 {
            self.planes[0].1.read(&page.images[0], rows, &page.filler, cells)?;
        } else {
            cells.start(Packing { bands: page.shape().bands, ..packing.widened() }, rows)?;
            for (plane, chunk) in &mut self.planes {
                chunk.read(page.image_of(*plane), rows, &page.filler, part)?;
                cells.set_band(*plane * packing.bands, part)?;
            }
        }
        Ok(cells)
    }
}

/// The rows of a chunk that are still to come; `None` if the writer left the chunk out.
struct Chunk(Option<Bytes>);

impl Chunk {
    fn open(input: &Input, page: &Page, plane: usize, column: u64, y: u64) -> io::Result<Self> {
        let image = page.image_of(plane);
        let mut place = image.place(plane % image.planes, column, y);
        if place.is_empty() {
            return Ok(Self(None));
        }
        let (rows, row_bytes) = (image.chunk_rows(y), image.packing.row_bytes() as u64);
        let is_plain = matches!(image.codec, Codec::None);
        if is_plain {
            place.start = place.end.min(place.start + (y - rows.start) * row_bytes);
        }
        let length = place.end - place.start;
        let stored = FillOrder(input.reader_at(place.start).take(length), image.is_reversed);
        if is_plain {
            return Ok(Self(Some(Box::new(stored))));
        }
        let stored = BufReader::with_capacity(length.min(1 << 16) as usize, stored);
        let mut bytes = image.codec.decode(stored, image.packing, rows.end - rows.start)?;
        image.packing.stream(&mut bytes, rows.start..y, &mut |_| {})?;
        if page.planes() as u64 > MAX_DECODERS {
            let mut rest = zeroed(((rows.end - y) * row_bytes) as usize)?;
            bytes.read_exact(&mut rest)?;
            reach_checksum(image, &mut bytes)?;
            bytes = Box::new(Cursor::new(rest));
        }
        Ok(Self(Some(bytes)))
    }

    fn read(
        &mut self,
        image: &Image,
        rows: &Range<u64>,
        filler: &[u8],
        slab: &mut Slab,
    ) -> io::Result<()> {
        let Some(bytes) = &mut self.0 else {
            return slab.start(image.packing.widened(), rows).map(|out| repeat(filler, out));
        };
        let out = slab.start(image.predictor.result(image.packing), rows)?;
        bytes.read_exact(out)?;
        if rows.end == image.chunk_rows(rows.start).end {
            reach_checksum(image, bytes)?;
        }
        image.predictor.undo(image.packing, out)
    }
}

/// Deflate ends in a checksum, after the padding of a tile at the bottom edge.
fn reach_checksum(image: &Image, bytes: &mut Bytes) -> io::Result<()> {
    if matches!(image.codec, Codec::Deflate) {
        let padding = image.stored_height.saturating_mul(image.packing.row_bytes() as u64);
        io::copy(&mut bytes.take(padding), &mut io::sink())?;
    }
    Ok(())
}

/// Fills `out` with copies of `sample`, twice as many at each step.
fn repeat(sample: &[u8], out: &mut [u8]) {
    out[..sample.len()].copy_from_slice(sample);
    let mut done = sample.len();
    while done < out.len() {
        let count = done.min(out.len() - done);
        out.copy_within(..count, done);
        done += count;
    }
}
