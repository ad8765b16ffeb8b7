//! A few rows on their way from a file's bytes to samples.

use std::io::{self, Read};
use std::ops::Range;

use tercet_io::samples::{Buffer, ByteOrder, SampleType};

use crate::{Block, Cells, Sink};

/// Rows are decoded about this many bytes at a time, so that they are used while in the cache.
const SLAB_BYTES: usize = 1 << 17;

/// How a file lays out a row. Each row starts on a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Packing {
    pub width: usize,
    pub bands: usize,
    /// Bits in a sample. If `sample_type` has more, samples are packed with the high bit first.
    pub bits: usize,
    pub sample_type: SampleType,
    pub byte_order: ByteOrder,
}

impl Packing {
    /// Whole numbers from 0, of up to 16 bits, with the high byte first.
    pub fn unsigned(width: usize, bands: usize, bits: usize) -> Self {
        let sample_type = if bits <= 8 { SampleType::U8 } else { SampleType::U16 };
        Self { width, bands, bits, sample_type, byte_order: ByteOrder::Big }
    }

    pub fn row_bytes(&self) -> usize {
        (self.width * self.bands * self.bits).div_ceil(8)
    }

    /// The same samples, each in whole bytes of the machine's order.
    pub fn widened(self) -> Self {
        Self { bits: 8 * self.sample_type.size(), byte_order: ByteOrder::NATIVE, ..self }
    }

    /// Cuts `rows` into pieces that suit a slab.
    pub fn slabs(&self, rows: Range<u64>) -> impl Iterator<Item = Range<u64>> + use<> {
        let step = (SLAB_BYTES / self.row_bytes().max(1)).max(1);
        let end = rows.end;
        rows.step_by(step).map(move |first| first..end.min(first + step as u64))
    }

    /// Reads `rows`, which follow one another in `reader`.
    pub fn stream(self, reader: &mut dyn Read, rows: Range<u64>, sink: Sink<'_>) -> io::Result<()> {
        let mut slab = Slab::default();
        for rows in self.slabs(rows) {
            reader.read_exact(slab.start(self, &rows)?)?;
            sink(slab.block(0, rows.start)?);
        }
        Ok(())
    }

    fn is_packed(&self) -> bool {
        self.bits < 8 * self.sample_type.size()
    }

    fn cell_bytes(&self) -> usize {
        self.bands * self.sample_type.size()
    }
}

/// Some rows, and their present packing.
pub(super) struct Slab {
    packing: Packing,
    rows: usize,
    buffer: Buffer,
    spare: Buffer,
}

impl Default for Slab {
    fn default() -> Self {
        let (buffer, spare) = Default::default();
        Self { packing: Packing::unsigned(0, 1, 8), rows: 0, buffer, spare }
    }
}

impl Slab {
    /// Room for `rows`, all of which the caller must fill.
    pub fn start(&mut self, packing: Packing, rows: &Range<u64>) -> io::Result<&mut [u8]> {
        (self.packing, self.rows) = (packing, (rows.end - rows.start) as usize);
        self.buffer.resize(self.rows * packing.row_bytes(), packing.sample_type)
    }

    /// The rows with each sample in whole bytes of the machine's order.
    fn widen(&mut self) -> io::Result<&mut [u8]> {
        let (packing, wide) = (self.packing, self.packing.widened());
        if packing.is_packed() {
            let out = self.spare.resize(self.rows * wide.row_bytes(), wide.sample_type)?;
            let rows = self.buffer.bytes_mut().chunks(packing.row_bytes());
            for (row, out) in rows.zip(out.chunks_mut(wide.row_bytes())) {
                unpack(packing, row, out);
            }
            std::mem::swap(&mut self.buffer, &mut self.spare);
        } else {
            packing.byte_order.make_native(self.buffer.bytes_mut(), packing.sample_type.size());
        }
        self.packing = wide;
        Ok(self.buffer.bytes_mut())
    }

    /// Copies `part`, which has the same size and type and fewer bands, to those from `band` on.
    pub fn set_band(&mut self, band: usize, part: &mut Self) -> io::Result<()> {
        // Inlined, so that a constant size becomes one move.
        #[inline(always)]
        fn copy(size: usize, from: &[u8], to: &mut [u8], stride: usize) {
            for (samples, cell) in from.chunks_exact(size).zip(to.chunks_mut(stride)) {
                cell[..size].copy_from_slice(samples);
            }
        }
        let (size, stride) = (part.packing.cell_bytes(), self.packing.cell_bytes());
        let to = &mut self.buffer.bytes_mut()[band * self.packing.sample_type.size()..];
        let from = part.widen()?;
        match size {
            1 => copy(1, from, to, stride),
            2 => copy(2, from, to, stride),
            4 => copy(4, from, to, stride),
            8 => copy(8, from, to, stride),
            _ => copy(size, from, to, stride),
        }
        Ok(())
    }

    /// Adds a last band, which is 0 unless `is_opaque` accepts the cell's widened bytes.
    pub fn add_alpha(&mut self, mut is_opaque: impl FnMut(&[u8]) -> bool) -> io::Result<()> {
        self.widen()?;
        let size = self.packing.cell_bytes();
        let low_byte = size
            + if ByteOrder::NATIVE == ByteOrder::Big {
                self.packing.sample_type.size() - 1
            } else {
                0
            };
        self.packing.bands += 1;
        let out =
            self.spare.resize(self.rows * self.packing.row_bytes(), self.packing.sample_type)?;
        let cells = self.buffer.bytes_mut().chunks(size);
        for (cell, out) in cells.zip(out.chunks_mut(self.packing.cell_bytes())) {
            out[..size].copy_from_slice(cell);
            out[size..].fill(0);
            out[low_byte] = is_opaque(cell).into();
        }
        std::mem::swap(&mut self.buffer, &mut self.spare);
        Ok(())
    }

    /// The rows as a block whose first cell is at `x`, `y`. Single bits stay packed.
    pub fn block(&mut self, x: u64, y: u64) -> io::Result<Block<'_>> {
        let Packing { width, bands, bits, sample_type, .. } = self.packing;
        let cells = if (bits, bands, sample_type) == (1, 1, SampleType::U8) {
            Cells::Bits(self.buffer.bytes_mut())
        } else {
            self.widen()?;
            Cells::Samples(self.buffer.samples(sample_type))
        };
        Ok(Block { x, y, width, cells })
    }
}

/// Spreads a row of packed samples over whole bytes, keeping their signs.
fn unpack(packing: Packing, row: &[u8], out: &mut [u8]) {
    fn within_bytes<const BITS: usize>(row: &[u8], out: &mut [u8]) {
        for (&byte, samples) in row.iter().zip(out.chunks_mut(8 / BITS)) {
            for (index, sample) in samples.iter_mut().enumerate() {
                *sample = byte << (index * BITS) >> (8 - BITS);
            }
        }
    }
    match (packing.sample_type, packing.bits) {
        (SampleType::U8, 1) => within_bytes::<1>(row, out),
        (SampleType::U8, 2) => within_bytes::<2>(row, out),
        (SampleType::U8, 4) => within_bytes::<4>(row, out),
        _ => unpack_any(packing, row, out),
    }
}

fn unpack_any(Packing { bits, sample_type, .. }: Packing, row: &[u8], out: &mut [u8]) {
    let (size, is_signed) = (sample_type.size(), sample_type.is_signed_integer());
    // The bits that have been read and not used stand at the top of `window`.
    let (mut bytes, mut window, mut held) = (row.iter(), 0_u128, 0);
    for sample in out.chunks_mut(size) {
        while held < bits {
            window |= u128::from(bytes.next().copied().unwrap_or(0)) << (120 - held);
            held += 8;
        }
        let unused = 128 - bits;
        let value = if is_signed { (window as i128 >> unused) as u128 } else { window >> unused };
        sample.copy_from_slice(&value.to_le_bytes()[..size]);
        (window, held) = (window << bits, held - bits);
    }
    ByteOrder::Little.make_native(out, size);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_ways_to_unpack_agree_with_the_general_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut cases = 0;
        for (bits, width) in [1, 2, 4].into_iter().flat_map(|bits| (1..20).map(move |w| (bits, w)))
        {
            let packing = Packing::unsigned(width, 1, bits);
            let row: Vec<u8> = (0..packing.row_bytes()).map(|_| random.u8(..)).collect();
            let (mut fast, mut plain) = (vec![0; width], vec![0; width]);
            unpack(packing, &row, &mut fast);
            unpack_any(packing, &row, &mut plain);
            assert_eq!(fast, plain);
            cases += 1;
        }
        assert_eq!(cases, 57);
    }
}
