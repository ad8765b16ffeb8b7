//! CCITT Group 3 and Group 4, decoded to packed bits. What the code calls black is 1.

use std::io;

use hayro_ccitt::{DecodeSettings, Decoder, EncodingMode};

use crate::slab::Packing;

/// The decoder lists each change of colour in a row, and would abort if memory were refused.
const MAX_WIDTH: usize = 1 << 24;

pub(super) fn decode(
    stored: &[u8],
    encoding: EncodingMode,
    rows_are_byte_aligned: bool,
    packing: Packing,
    rows: u64,
) -> io::Result<Vec<u8>> {
    if packing.width > MAX_WIDTH {
        return Err(io::Error::other("a row is past the limit of 16,777,216 cells for a fax"));
    }
    let settings = DecodeSettings {
        columns: packing.width as u32,
        rows: rows as u32,
        end_of_block: false,
        end_of_line: false,
        rows_are_byte_aligned,
        encoding,
        strict: true,
        cancel: None,
    };
    let (wanted, width) = (rows as usize * packing.row_bytes(), packing.width);
    let mut page = Page { bytes: Vec::new(), wanted, width };
    page.bytes.try_reserve_exact(wanted)?;
    match hayro_ccitt::decode(stored, &mut page, &settings) {
        Err(error) if page.bytes.len() < wanted => Err(io::Error::other(error)),
        _ => Ok(page.bytes),
    }
}

struct Page {
    bytes: Vec<u8>,
    wanted: usize,
    width: usize,
}

impl Decoder for Page {
    fn push_row(&mut self, changes: &[u32]) {
        let start = self.bytes.len();
        if start == self.wanted {
            return;
        }
        self.bytes.resize(start + self.width.div_ceil(8), 0);
        for black in changes.chunks(2) {
            let end = black.get(1).map_or(self.width, |&end| self.width.min(end as usize));
            set_bits(&mut self.bytes[start..], black[0] as usize, end);
        }
    }
}

fn set_bits(row: &mut [u8], start: usize, end: usize) {
    if start >= end {
        return;
    }
    let (first, last) = (start / 8, (end - 1) / 8);
    let (from_start, up_to_end) = (u8::MAX >> (start % 8), u8::MAX << (7 - (end - 1) % 8));
    if first == last {
        row[first] |= from_start & up_to_end;
    } else {
        row[first] |= from_start;
        row[first + 1..last].fill(u8::MAX);
        row[last] |= up_to_end;
    }
}
