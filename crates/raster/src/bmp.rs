//! Windows and OS/2 bitmaps: palette indexes, or red, green, blue and perhaps alpha.
//! Crates for them give colours in place of the stored values, and hold the whole image.

use std::io::{self, BufReader, Read};
use std::ops::Range;

use tercet_io::samples::{ByteOrder, SampleType, zeroed};
use tercet_io::{Input, Result, grouped};

use crate::slab::{Packing, Slab};
use crate::{Access, Decoder, Raster, Shape, Sink, damaged, decoding_error, unsupported};

const WHAT: &str = "BMP";
const FILE_HEADER: usize = 14;
const CORE_HEADER: u32 = 12;
const HEADER_SIZES: [u32; 8] = [CORE_HEADER, 16, 40, 52, 56, 64, 108, 124];
/// Runs start at the bottom row, so such an image is decoded whole.
const MAX_RUN_LENGTH_CELLS: u64 = 1 << 30;

pub(super) fn recognises(head: &[u8]) -> bool {
    head.starts_with(b"BM") && HEADER_SIZES.contains(&field(head, FILE_HEADER, 4))
}

pub(super) fn open(input: &Input) -> Result<Raster> {
    let header = Header::read(input)?;
    let Header { width, height, bits, .. } = header;
    let mut bmp = Bmp { input: input.clone(), masks: header.masks(input)?, runs: None, header };
    if matches!(header.compression, 1 | 2) {
        if width * height > MAX_RUN_LENGTH_CELLS {
            let limit = grouped(MAX_RUN_LENGTH_CELLS);
            return Err(input.error(format!("past the limit of {limit} cells for a BMP in runs")));
        }
        let mut bytes = BufReader::new(input.reader_at(header.data_offset));
        let cells = expand_runs(&mut bytes, width as usize, height as usize, bits);
        bmp.runs = Some(cells.map_err(|error| decoding_error(input, WHAT, &error))?);
    } else if header.end() > input.size()? {
        return Err(input.error("the BMP is cut short"));
    }
    let bands = bmp.masks.len().max(1);
    let shape = Shape { bands, alpha: (bands == 4).then_some(3), ..Shape::grid(width, height) };
    Ok(Raster::new(shape, Access::Anywhere(1), bmp))
}

/// A little-endian number, or 0 past the end.
fn field(bytes: &[u8], at: usize, size: usize) -> u32 {
    let bytes = bytes.get(at..at + size).unwrap_or_default();
    bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte))
}

#[derive(Clone, Copy)]
struct Header {
    size: u32,
    data_offset: u64,
    width: u64,
    height: u64,
    is_top_down: bool,
    bits: usize,
    compression: u32,
    fields: [u32; 4],
}

impl Header {
    fn read(input: &Input) -> Result<Self> {
        let head = input.head(70)?;
        if !recognises(&head) {
            return Err(input.error("this is not a BMP file"));
        }
        let at = |offset, size| field(&head, offset, size);
        let size = at(FILE_HEADER, 4);
        let (width, height, bits) = match size {
            CORE_HEADER => (at(18, 2) as i32, at(20, 2) as i32, at(24, 2)),
            _ => (at(18, 4) as i32, at(22, 4) as i32, at(28, 2)),
        };
        let data_offset = at(10, 4);
        if width <= 0 || height == 0 || data_offset < FILE_HEADER as u32 + size {
            return Err(damaged(
                input,
                WHAT,
                "its header gives no size, or no place for its cells",
            ));
        }
        Ok(Self {
            size,
            data_offset: data_offset.into(),
            width: width.unsigned_abs().into(),
            height: height.unsigned_abs().into(),
            is_top_down: height < 0,
            bits: bits as usize,
            compression: if size >= 40 { at(30, 4) } else { 0 },
            fields: [54, 58, 62, 66].map(|offset| at(offset, 4)),
        })
    }

    /// The bits of red, green, blue and alpha in a cell; none if cells are palette indexes.
    fn masks(&self, input: &Input) -> Result<Vec<u32>> {
        let has_alpha = (self.size >= 56 || self.compression == 6) && self.fields[3] != 0;
        match (self.compression, self.bits) {
            (0, 1 | 2 | 4 | 8) | (1, 8) | (2, 4) => Ok(Vec::new()),
            (0, 16) => Ok(vec![0x7C00, 0x03E0, 0x001F]),
            (0, 24 | 32) => Ok(vec![0xFF_0000, 0xFF00, 0xFF]),
            (3 | 6, 16 | 32) => Ok(self.fields[..3 + usize::from(has_alpha)].to_vec()),
            (4 | 5, 0) => Err(unsupported(input, "a BMP that wraps a JPEG or PNG")),
            (method, bits) => {
                Err(unsupported(input, format!("a BMP of {bits} bits with compression {method}")))
            }
        }
    }

    fn stride(&self) -> u64 {
        (self.width * self.bits as u64).div_ceil(32) * 4
    }

    fn stored_row(&self, y: u64) -> u64 {
        if self.is_top_down { y } else { self.height - 1 - y }
    }

    /// The bytes of a row without its padding, which some writers leave out of the last row.
    fn used_bytes(&self) -> u64 {
        (self.width * self.bits as u64).div_ceil(8)
    }

    fn end(&self) -> u64 {
        (self.height - 1)
            .saturating_mul(self.stride())
            .saturating_add(self.data_offset + self.used_bytes())
    }
}

struct Bmp {
    input: Input,
    header: Header,
    masks: Vec<u32>,
    /// A byte for each cell, in stored order, if the file has runs.
    runs: Option<Vec<u8>>,
}

impl Bmp {
    fn packing(&self) -> Packing {
        let width = self.header.width as usize;
        let widest = self.masks.iter().map(|&mask| bits_under(u32::MAX, mask)).max();
        match widest {
            None if self.runs.is_none() => Packing::unsigned(width, 1, self.header.bits),
            None => Packing::unsigned(width, 1, 8),
            Some(..256) => Packing::unsigned(width, self.masks.len(), 8),
            Some(_) => {
                let sample_type = SampleType::U32;
                let (bands, byte_order) = (self.masks.len(), ByteOrder::Little);
                Packing { width, bands, bits: 32, sample_type, byte_order }
            }
        }
    }

    fn read_rows(&self, rows: Range<u64>, sink: Sink<'_>) -> io::Result<()> {
        let (header, packing, mut slab) = (&self.header, self.packing(), Slab::default());
        let stride = if self.runs.is_some() { header.width } else { header.stride() } as usize;
        let used = header.used_bytes() as usize;
        for rows in packing.slabs(rows) {
            let first = header.stored_row(rows.start).min(header.stored_row(rows.end - 1));
            let mut read;
            let stored = if let Some(cells) = &self.runs {
                &cells[first as usize * stride..]
            } else {
                read = zeroed((rows.end - rows.start - 1) as usize * stride + used)?;
                let offset = header.data_offset + first * stride as u64;
                self.input.reader_at(offset).read_exact(&mut read)?;
                &read
            };
            let out = slab.start(packing, &rows)?.chunks_mut(packing.row_bytes());
            for (y, out) in rows.clone().zip(out) {
                let row = &stored[(header.stored_row(y) - first) as usize * stride..];
                self.split_colours(row, packing, out);
            }
            sink(slab.block(0, rows.start)?);
        }
        Ok(())
    }

    fn split_colours(&self, row: &[u8], packing: Packing, out: &mut [u8]) {
        let (stored_size, size) = (self.header.bits / 8, packing.bits / 8);
        if self.masks.is_empty() {
            return out.copy_from_slice(&row[..out.len()]);
        }
        for (cell, out) in row.chunks(stored_size).zip(out.chunks_mut(packing.bands * size)) {
            let cell = field(cell, 0, stored_size);
            for (band, &mask) in self.masks.iter().enumerate() {
                match bits_under(cell, mask) {
                    sample if size == 1 => out[band] = sample as u8,
                    sample => out[4 * band..][..4].copy_from_slice(&sample.to_le_bytes()),
                }
            }
        }
    }
}

fn bits_under(cell: u32, mask: u32) -> u32 {
    (cell & mask).unbounded_shr(mask.trailing_zeros())
}

impl Decoder for Bmp {
    fn read(&self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        self.read_rows(rows, sink).map_err(|error| decoding_error(&self.input, WHAT, &error))
    }
}

/// Decodes RLE4 or RLE8. Cells that the runs jump over stay 0.
fn expand_runs(
    bytes: &mut impl Read,
    width: usize,
    height: usize,
    bits: usize,
) -> io::Result<Vec<u8>> {
    let mut cells = zeroed(width * height)?;
    let (mut x, mut y, mut literal) = (0, 0, [0; 256]);
    while y < height {
        let mut pair = || {
            let mut pair = [0; 2];
            bytes.read_exact(&mut pair).map(|()| pair)
        };
        let count = match pair()? {
            [0, 0] => {
                (x, y) = (0, y + 1);
                continue;
            }
            [0, 1] => break,
            [0, 2] => {
                let [across, down] = pair()?.map(usize::from);
                (x, y) = (x + across, y + down);
                continue;
            }
            [0, count] => {
                bytes.read_exact(&mut literal[..(usize::from(count) * bits).div_ceil(16) * 2])?;
                usize::from(count)
            }
            [count, value] => {
                literal[..count.into()].fill(value);
                usize::from(count)
            }
        };
        // Writers may encode a row's padding too, but never more.
        if x + count > width.next_multiple_of(8) {
            return Err(io::Error::other("a run is longer than its row"));
        }
        let row = &mut cells[y * width..][..width];
        for (index, cell) in row.iter_mut().skip(x).take(count).enumerate() {
            *cell = literal[index * bits / 8] << (index * bits % 8) >> (8 - bits);
        }
        x += count;
    }
    Ok(cells)
}
