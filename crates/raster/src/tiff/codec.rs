//! The compression of tiles and strips. Each codec turns stored bytes into a stream of rows.

use std::io::{self, BufRead, Cursor, Read};

use hayro_ccitt::EncodingMode;
use tercet_io::Result;
use weezl::decode::Configuration;
use weezl::{BitOrder, LzwStatus};

use super::directory::Directory;
use super::{fax, tag};
use crate::slab::Packing;
use crate::{jpeg, unsupported};

const YCBCR: u64 = 6;

pub(super) type Bytes = Box<dyn Read + Send>;

#[derive(Clone)]
pub(super) enum Codec {
    None,
    Deflate,
    Lzw,
    PackBits,
    Zstd,
    Fax { mode: EncodingMode, aligns_rows: bool },
    Jpeg { tables: Vec<u8>, is_ycbcr: bool },
}

impl Codec {
    pub fn read(tags: &Directory<'_>, packing: Packing) -> Result<Self> {
        let refuse = |form: &str| Err(unsupported(&tags.tiff.input, format!("a TIFF with {form}")));
        let is_ycbcr = tags.number(tag::PHOTOMETRIC)? == Some(YCBCR);
        let is_2d = tags.number(tag::T4_OPTIONS)?.is_some_and(|options| options & 1 == 1);
        let fax = |mode, aligns_rows| Self::Fax { mode, aligns_rows };
        Ok(match tags.number(tag::COMPRESSION)?.unwrap_or(1) {
            7 if packing.bits != 8 => return refuse("JPEG of more or fewer than 8 bits"),
            7 => Self::Jpeg { tables: tags.bytes(tag::JPEG_TABLES)?, is_ycbcr },
            6 => return refuse("old-style JPEG compression"),
            _ if is_ycbcr && tags.numbers(tag::YCBCR_SUBSAMPLING)? != [1, 1] => {
                return refuse("subsampled YCbCr");
            }
            1 => Self::None,
            2..=4 if packing.bits * packing.bands != 1 => return refuse("a fax of several bits"),
            2 => fax(EncodingMode::Group3_1D, true),
            3 if is_2d => fax(EncodingMode::Group3_2D, false),
            3 => fax(EncodingMode::Group3_1D, false),
            4 => fax(EncodingMode::Group4, false),
            5 => Self::Lzw,
            8 | 32946 => Self::Deflate,
            32773 => Self::PackBits,
            34926 | 50000 => Self::Zstd,
            33003 | 33005 | 34712 => return refuse("JPEG 2000 compression"),
            34887 => return refuse("LERC compression"),
            34925 => return refuse("LZMA compression"),
            34927 | 50001 => return refuse("WebP compression"),
            50002 | 52546 => return refuse("JPEG XL compression"),
            other => return refuse(&format!("compression method {other}")),
        })
    }

    /// The `rows` rows that `stored` holds.
    pub fn decode(
        &self,
        mut stored: impl BufRead + Send + 'static,
        packing: Packing,
        rows: u64,
    ) -> io::Result<Bytes> {
        Ok(match *self {
            Self::None => Box::new(stored),
            Self::Deflate => Box::new(flate2::bufread::ZlibDecoder::new(stored)),
            Self::Lzw => Box::new(Lzw::new(stored)?),
            Self::PackBits => Box::new(PackBits { stored, left: 0, repeated: None }),
            Self::Zstd => {
                let decoder = ruzstd::decoding::StreamingDecoder::new(stored);
                Box::new(decoder.map_err(|_| io::Error::other("a tile or strip is not zstd"))?)
            }
            Self::Fax { mode, aligns_rows } => {
                let mut bytes = Vec::new();
                stored.read_to_end(&mut bytes)?;
                Box::new(Cursor::new(fax::decode(&bytes, mode, aligns_rows, packing, rows)?))
            }
            Self::Jpeg { ref tables, is_ycbcr } => {
                // The tables are a JPEG file of their own. Drop their end, and the chunk's start.
                let mut bytes = tables.strip_suffix(b"\xFF\xD9").unwrap_or(tables).to_vec();
                if !bytes.is_empty() {
                    stored.read_exact(&mut [0; 2])?;
                }
                stored.read_to_end(&mut bytes)?;
                Box::new(jpeg::chunk(bytes, packing, is_ycbcr)?)
            }
        })
    }
}

/// Stored bytes, each with its bits reversed if the flag is set.
pub(super) struct FillOrder<R>(pub R, pub bool);

impl<R: Read> Read for FillOrder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if self.1 {
            for byte in &mut buffer[..count] {
                *byte = byte.reverse_bits();
            }
        }
        Ok(count)
    }
}

struct Lzw<R> {
    stored: R,
    decoder: weezl::decode::Decoder,
}

impl<R: BufRead> Lzw<R> {
    fn new(mut stored: R) -> io::Result<Self> {
        // Before TIFF 6.0 the low bit came first, which shows in the opening clear code.
        let configuration = match stored.fill_buf()? {
            [0, second, ..] if second & 1 == 1 => Configuration::new(BitOrder::Lsb, 8),
            _ => Configuration::with_tiff_size_switch(BitOrder::Msb, 8),
        };
        // Many writers leave out the end code, so what follows the last cell must not be decoded.
        Ok(Self { stored, decoder: configuration.with_yield_on_full_buffer(true).build() })
    }
}

impl<R: BufRead> Read for Lzw<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let step = self.decoder.decode_bytes(self.stored.fill_buf()?, buffer);
            self.stored.consume(step.consumed_in);
            let has_ended = matches!(step.status.map_err(io::Error::other)?, LzwStatus::Done);
            let is_stuck = step.consumed_in == 0;
            if step.consumed_out > 0 || has_ended || is_stuck {
                return Ok(step.consumed_out);
            }
        }
    }
}

struct PackBits<R> {
    stored: R,
    /// The bytes that the current packet has yet to give.
    left: usize,
    repeated: Option<u8>,
}

impl<R: BufRead> Read for PackBits<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut next = || {
            let mut byte = [0];
            self.stored.read_exact(&mut byte).map(|()| byte[0])
        };
        while self.left == 0 {
            (self.left, self.repeated) = match usize::from(next()?) {
                header @ ..128 => (header + 1, None),
                128 => (0, None),
                header => (257 - header, Some(next()?)),
            };
        }
        let count = self.left.min(buffer.len());
        match self.repeated {
            Some(byte) => buffer[..count].fill(byte),
            None => self.stored.read_exact(&mut buffer[..count])?,
        }
        self.left -= count;
        Ok(count)
    }
}
