//! The container: a chain of directories, each a list of tags and their values.

use std::cell::Cell;

use tercet_io::samples::{ByteOrder, collected, zeroed};
use tercet_io::{Error, Input, Result};

use super::tag::kind;
use crate::damaged;

/// What messages call the file.
pub(super) const WHAT: &str = "TIFF";

/// A TIFF or BigTIFF file.
pub(super) struct Container {
    pub input: Input,
    pub byte_order: ByteOrder,
    /// The bytes of an offset: 4, or 8 in a BigTIFF.
    word: usize,
    pub first_directory: u64,
    size: u64,
    /// The bytes of tags that may still be read. Directories can overlap and share their values,
    /// so without this a small file could cost time and memory quadratic in its size.
    allowance: Cell<u64>,
}

impl Container {
    pub fn open(input: &Input) -> Result<Self> {
        let head = input.head(16)?;
        let (byte_order, word) = match head.get(..4) {
            Some(b"II*\0") => (ByteOrder::Little, 4),
            Some(b"MM\0*") => (ByteOrder::Big, 4),
            Some(b"II+\0") => (ByteOrder::Little, 8),
            Some(b"MM\0+") => (ByteOrder::Big, 8),
            _ => return Err(input.error("this is not a TIFF file")),
        };
        let size = input.size()?;
        let allowance = Cell::new(size.saturating_mul(8).max(1 << 24));
        let input = input.clone();
        let mut tiff = Self { input, byte_order, word, first_directory: 0, size, allowance };
        tiff.first_directory = tiff.number(&tiff.bytes(word as u64, word as u64)?);
        Ok(tiff)
    }

    pub fn directory(&self, offset: u64) -> Result<Directory<'_>> {
        let (count_bytes, entry_bytes) = if self.word == 8 { (8, 20) } else { (2, 12) };
        let count = self.number(&self.bytes(offset, count_bytes)?);
        if count > u16::MAX.into() {
            return Err(self.damaged("a directory has too many tags"));
        }
        let mut entries =
            self.bytes(offset + count_bytes, count * entry_bytes + self.word as u64)?;
        let next = self.number(&entries.split_off(entries.len() - self.word));
        Ok(Directory { tiff: self, entries, next })
    }

    pub fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        damaged(&self.input, WHAT, cause)
    }

    /// Fails unless the file has these bytes.
    pub fn check_holds(&self, offset: u64, length: u64) -> Result<()> {
        let fits = offset.saturating_add(length) <= self.size;
        if fits { Ok(()) } else { Err(self.input.error("the TIFF is cut short")) }
    }

    fn bytes(&self, offset: u64, length: u64) -> Result<Vec<u8>> {
        self.check_holds(offset, length)?;
        let left = self.allowance.get().checked_sub(length);
        self.allowance.set(left.ok_or_else(|| self.damaged("its directories overlap"))?);
        let mut bytes = zeroed(length as usize).map_err(|_| self.input.no_memory())?;
        self.input.read_exact_at(offset, &mut bytes)?;
        Ok(bytes)
    }

    fn number(&self, bytes: &[u8]) -> u64 {
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        match self.byte_order {
            ByteOrder::Big => bytes.iter().fold(0, append),
            ByteOrder::Little => bytes.iter().rfold(0, append),
        }
    }
}

/// The tags of one image. An absent tag has no values.
pub(super) struct Directory<'a> {
    pub tiff: &'a Container,
    entries: Vec<u8>,
    /// The offset of the next directory, or 0.
    pub next: u64,
}

impl Directory<'_> {
    pub fn number(&self, tag: u16) -> Result<Option<u64>> {
        Ok(self.numbers(tag)?.first().copied())
    }

    pub fn numbers(&self, tag: u16) -> Result<Vec<u64>> {
        self.values(tag, |_, number| number)
    }

    pub fn floats(&self, tag: u16) -> Result<Vec<f64>> {
        self.values(tag, |kind, number| match kind {
            kind::DOUBLE => f64::from_bits(number),
            kind::FLOAT => f32::from_bits(number as u32).into(),
            kind::RATIONAL => {
                let [high, low] = [number >> 32, number & 0xFFFF_FFFF].map(|term| term as f64);
                if self.tiff.byte_order == ByteOrder::Big { high / low } else { low / high }
            }
            _ => number as f64,
        })
    }

    pub fn bytes(&self, tag: u16) -> Result<Vec<u8>> {
        self.values(tag, |_, number| number as u8)
    }

    pub fn text(&self, tag: u16) -> Result<String> {
        let bytes = self.bytes(tag)?;
        Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\0').trim().to_owned())
    }

    fn values<T>(&self, tag: u16, convert: impl Fn(u16, u64) -> T) -> Result<Vec<T>> {
        let tiff = self.tiff;
        let mut entries = self.entries.chunks(4 + 2 * tiff.word);
        let Some(entry) = entries.find(|entry| tiff.number(&entry[..2]) == u64::from(tag)) else {
            return Ok(Vec::new());
        };
        let kind = tiff.number(&entry[2..4]) as u16;
        let size = kind::size(kind);
        if size == 0 {
            return Err(tiff.damaged(format!("tag {tag} has an unknown type")));
        }
        let (count, place) = entry[4..].split_at(tiff.word);
        let length = tiff.number(count).saturating_mul(size as u64);
        let bytes = match place.get(..length as usize) {
            Some(inline) => inline.to_vec(),
            None => tiff.bytes(tiff.number(place), length)?,
        };
        let values = bytes.chunks(size).map(|value| convert(kind, tiff.number(value)));
        collected(values).map_err(|_| tiff.input.no_memory())
    }
}
