//! Labels as a PNG, whose one deflate stream is made in pieces.

use std::io::{self, Write};

use png::chunk::IDAT;
use simd_adler32::Adler32;
use tercet_io::samples::Samples;

use super::pieces::{Framing, PIECE_BYTES, Pieces};
use super::writer::{LabelImage, LabelWriter, append};

const ZLIB_HEADER: [u8; 2] = [0x78, 0x5E];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const NO_FILTER: u8 = 0;

pub(super) struct Png<W: Write> {
    out: png::Writer<W>,
    width: usize,
    pieces: Pieces,
    checksum: Adler32,
}

impl<W: Write> Png<W> {
    pub fn start(out: W, image: LabelImage<'_>, threads: usize) -> io::Result<Self> {
        let mut encoder = png::Encoder::new(out, image.width as u32, image.height as u32);
        encoder.set_depth(png::BitDepth::Sixteen);
        let mut out = encoder.write_header().map_err(to_io)?;
        out.write_chunk(IDAT, &ZLIB_HEADER).map_err(to_io)?;
        let pieces = Pieces::new(Framing::Part, threads);
        Ok(Self { out, width: image.width as usize, pieces, checksum: Adler32::new() })
    }

    fn write_pieces(&mut self) -> io::Result<()> {
        self.checksum.write(&self.pieces.bytes);
        let pieces = self.pieces.deflate()?;
        pieces.iter().try_for_each(|piece| self.out.write_chunk(IDAT, piece)).map_err(to_io)
    }
}

impl<W: Write> LabelWriter for Png<W> {
    fn write(&mut self, labels: Samples<'_>) -> io::Result<()> {
        for start in (0..labels.len()).step_by(self.width) {
            let bytes = &mut self.pieces.bytes;
            bytes.push(NO_FILTER);
            let row_start = bytes.len();
            append(labels.slice(start..start + self.width), 2, bytes)?;
            for label in bytes[row_start..].as_chunks_mut().0 {
                *label = u16::from_le_bytes(*label).to_be_bytes();
            }
            if self.pieces.uncut() >= PIECE_BYTES && self.pieces.cut() {
                self.write_pieces()?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.pieces.cut();
        self.write_pieces()?;
        let end = [&EMPTY_LAST_BLOCK[..], &self.checksum.finish().to_be_bytes()].concat();
        self.out.write_chunk(IDAT, &end).map_err(to_io)?;
        self.out.finish().map_err(to_io)
    }
}

fn to_io(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
