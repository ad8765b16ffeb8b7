//! PNG, row by row. An interlaced image has one decoder for each of its passes.

use std::io::{self, BufReader};
use std::ops::Range;

use png::{ColorType, DecodingError, Info, Limits};
use tercet_io::samples::Scalar;
use tercet_io::{Input, Reader, Result, grouped};

use crate::slab::{Packing, Slab};
use crate::{Raster, Shape, Sink, Stream, decoding_error};

const WHAT: &str = "PNG";
/// The longest row. The decoder holds a few, and would abort if memory were refused.
const MAX_ROW_BYTES: usize = 128 << 20;
const MAX_INTERLACED_ROW_BYTES: usize = 8 << 20;
/// The first column, the first row, and the steps across and down of each pass of Adam7.
const ADAM7: [[usize; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

type Decoder = png::Reader<BufReader<Reader>>;

pub(super) fn open(input: &Input) -> Result<Raster> {
    let failed = |error: DecodingError| decoding_error(input, WHAT, &to_io(error));
    let mut decoder = new_decoder(input);
    let info = decoder.read_header_info().map_err(failed)?;
    let packing =
        Packing::unsigned(info.width as usize, info.color_type.samples(), info.bit_depth as usize);
    let limit = if info.interlaced { MAX_INTERLACED_ROW_BYTES } else { MAX_ROW_BYTES };
    let check_row = |packing: Packing| match packing.row_bytes() > limit {
        true => Err(input.error(format!("a row is past the limit of {} bytes", grouped(limit)))),
        false => Ok(()),
    };
    check_row(packing)?;
    let decoder = decoder.read_info().map_err(failed)?;
    let info = decoder.info();
    if info.animation_control.is_some() {
        input.note("took the first image of an animation");
    }
    let clear = Clear::of(info);
    let bands = packing.bands + usize::from(clear.is_some());
    if clear.is_some() {
        check_row(Packing { bands, ..packing.widened() })?;
    }
    let has_alpha = matches!(info.color_type, ColorType::GrayscaleAlpha | ColorType::Rgba);
    let alpha = (has_alpha || clear.is_some()).then_some(bands - 1);
    let shape = Shape { bands, alpha, ..Shape::grid(info.width.into(), info.height.into()) };
    let (height, is_interlaced) = (info.height as usize, info.interlaced);
    let input = input.clone();
    // A transparent colour is a PNG's own way to say no data, so no file beside it names a value.
    let nodata = clear.is_some().then_some(Scalar::Float(f64::NAN));
    let has_mask_band = clear.is_some();
    let entries = info.palette.as_deref().filter(|_| info.color_type == ColorType::Indexed);
    let entries = entries.unwrap_or_default().as_chunks::<3>().0.iter();
    let palette = entries.map(|colour| colour.map(|level| u16::from(level) * 257)).collect();
    let png = Png { input, packing, height, is_interlaced, clear, passes: Vec::new() };
    Ok(Raster { nodata, has_mask_band, palette, ..Raster::streamed(shape, png) })
}

fn new_decoder(input: &Input) -> png::Decoder<BufReader<Reader>> {
    let limits = Limits { bytes: MAX_ROW_BYTES + (16 << 20) };
    let bytes = BufReader::with_capacity(1 << 16, input.reader_at(0));
    let mut decoder = png::Decoder::new_with_limits(bytes, limits);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

fn to_io(error: DecodingError) -> io::Error {
    match error {
        DecodingError::IoError(error) => error,
        other => io::Error::other(other.to_string()),
    }
}

/// The cells that a `tRNS` chunk makes transparent.
enum Clear {
    /// The alpha of the first palette entries.
    Entries(Vec<u8>),
    /// One colour, in the machine's byte order.
    Colour(Vec<u8>),
}

impl Clear {
    fn of(info: &Info<'_>) -> Option<Self> {
        let mut bytes = info.trns.as_deref()?.to_vec();
        if info.color_type == ColorType::Indexed {
            return bytes.contains(&0).then_some(Self::Entries(bytes));
        }
        let size = (info.bit_depth as usize).div_ceil(8);
        bytes.truncate(size * info.color_type.samples());
        tercet_io::samples::ByteOrder::Big.make_native(&mut bytes, size);
        Some(Self::Colour(bytes))
    }

    fn is_opaque(&self, cell: &[u8]) -> bool {
        match self {
            Self::Entries(alpha) => alpha.get(usize::from(cell[0])) != Some(&0),
            Self::Colour(colour) => cell != colour,
        }
    }
}

struct Png {
    input: Input,
    packing: Packing,
    height: usize,
    is_interlaced: bool,
    clear: Option<Clear>,
    /// Empty until the first read.
    passes: Vec<Pass>,
}

struct Pass {
    decoder: Decoder,
    lattice: [usize; 4],
}

impl Png {
    /// Puts a decoder at the start of each pass. Each pass has as many cells as all before it, so
    /// skipping doubles the work, and in return no more than a row is ever in memory.
    fn start_passes(&mut self) -> io::Result<()> {
        let lattices: &[[usize; 4]] = if self.is_interlaced { &ADAM7 } else { &[[0, 0, 1, 1]] };
        let mut rows_before = 0;
        for &lattice @ [x, y, _, down] in lattices {
            if x < self.packing.width && y < self.height {
                let mut decoder = new_decoder(&self.input).read_info().map_err(to_io)?;
                (0..rows_before).try_for_each(|_| next_row(&mut decoder).map(drop))?;
                self.passes.push(Pass { decoder, lattice });
                rows_before += (self.height - y).div_ceil(down);
            }
        }
        Ok(())
    }

    fn read_row(&mut self, y: usize, row: &mut [u8]) -> io::Result<()> {
        if !self.is_interlaced {
            let read = self.passes[0].decoder.read_row(row).map_err(to_io)?;
            return read.map(drop).ok_or(io::ErrorKind::UnexpectedEof.into());
        }
        row.fill(0);
        let Packing { width, bands, bits, .. } = self.packing;
        for Pass { decoder, lattice: [x, first_y, across, down] } in &mut self.passes {
            if y % *down == *first_y {
                scatter(next_row(decoder)?, bands * bits, (*x..width).step_by(*across), row);
            }
        }
        Ok(())
    }

    fn read_rows(&mut self, rows: Range<u64>, sink: Sink<'_>) -> io::Result<()> {
        if self.passes.is_empty() {
            self.start_passes()?;
        }
        let mut slab = Slab::default();
        for rows in self.packing.slabs(rows.clone()) {
            let bytes = slab.start(self.packing, &rows)?;
            for (y, row) in rows.clone().zip(bytes.chunks_mut(self.packing.row_bytes())) {
                self.read_row(y as usize, row)?;
            }
            if let Some(clear) = &self.clear {
                slab.add_alpha(|cell| clear.is_opaque(cell))?;
            }
            sink(slab.block(0, rows.start)?);
        }
        if let Some(last) = self.passes.last_mut().filter(|_| rows.end == self.height as u64) {
            // Asking for one more row checks the checksum of the last chunk.
            last.decoder.next_row().map_err(to_io)?;
        }
        Ok(())
    }
}

impl Stream for Png {
    fn read(&mut self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        self.read_rows(rows, sink).map_err(|error| decoding_error(&self.input, WHAT, &error))
    }

    fn rewind(&mut self) -> Result<()> {
        self.passes.clear();
        Ok(())
    }
}

fn next_row(decoder: &mut Decoder) -> io::Result<&[u8]> {
    let row = decoder.next_row().map_err(to_io)?;
    row.map(|row| row.data()).ok_or(io::ErrorKind::UnexpectedEof.into())
}

/// Puts the cells of a pass, `bits` each, at their `columns` of a row that is zero there.
fn scatter(cells: &[u8], bits: usize, columns: impl Iterator<Item = usize>, row: &mut [u8]) {
    if bits < 8 {
        for (index, x) in columns.enumerate() {
            let cell = cells[index * bits / 8] << (index * bits % 8) & !(u8::MAX >> bits);
            row[x * bits / 8] |= cell >> (x * bits % 8);
        }
    } else {
        let size = bits / 8;
        for (cell, x) in cells.chunks(size).zip(columns) {
            row[x * size..][..size].copy_from_slice(cell);
        }
    }
}
