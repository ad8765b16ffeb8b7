//! Labels as a TIFF in deflated strips.
//!
//! The directories come last, when it is known whether the file must be a BigTIFF.

use std::io::{self, Seek, Write};

use tercet_io::samples::Samples;

use super::pieces::{Framing, PIECE_BYTES, Pieces};
use super::writer::{LabelImage, LabelWriter, append};
use crate::tiff::tag::{self, kind};

/// Room for the header of either kind of file.
const HEADER_BYTES: usize = 16;
const DEFLATE: u64 = 8;
const BLACK_IS_ZERO: u64 = 1;

pub(super) struct Tiff<'a, W> {
    out: W,
    image: LabelImage<'a>,
    label_bytes: usize,
    rows_per_strip: u64,
    /// The rows of the current page so far.
    rows: u64,
    pieces: Pieces,
    /// Where each strip starts, and then where the last one ends.
    offsets: Vec<u64>,
    largest_classic_file: u64,
}

/// A tag, the type of its values, and their bits.
type Entry = (u16, u16, Vec<u64>);

impl<'a, W: Write> Tiff<'a, W> {
    pub fn start(mut out: W, image: LabelImage<'a>, threads: usize) -> io::Result<Self> {
        out.write_all(&[0; HEADER_BYTES])?;
        let label_bytes = match image.count {
            0..=0xFFFF => 2,
            0x1_0000..=0xFFFF_FFFF => 4,
            _ => 8,
        };
        Ok(Self {
            out,
            image,
            label_bytes,
            rows_per_strip: ((PIECE_BYTES / label_bytes) as u64 / image.width)
                .clamp(1, image.height),
            rows: 0,
            pieces: Pieces::new(Framing::Whole, threads),
            offsets: vec![HEADER_BYTES as u64],
            largest_classic_file: u32::MAX.into(),
        })
    }

    fn write_strips(&mut self) -> io::Result<()> {
        for strip in self.pieces.deflate()? {
            self.out.write_all(&strip)?;
            self.offsets.push(self.end() + strip.len() as u64);
        }
        Ok(())
    }

    fn end(&self) -> u64 {
        self.offsets[self.offsets.len() - 1]
    }

    /// The directories of all pages, to be put at `start`, with offsets of `word` bytes.
    fn directories(&self, start: u64, word: usize) -> Vec<u8> {
        let strips = self.image.height.div_ceil(self.rows_per_strip) as usize;
        let pages = self.image.depth.unwrap_or(1) as usize;
        let mut bytes = Vec::new();
        for page in 0..pages {
            let entries = self.entries(page, &self.offsets[page * strips..][..=strips], word);
            bytes.extend(directory(&entries, start + bytes.len() as u64, word, page + 1 == pages));
        }
        bytes
    }

    fn entries(&self, page: usize, offsets: &[u64], word: usize) -> Vec<Entry> {
        let offset_kind = if word == 8 { kind::LONG8 } else { kind::LONG };
        let mut entries = vec![
            (tag::WIDTH, kind::LONG, vec![self.image.width]),
            (tag::HEIGHT, kind::LONG, vec![self.image.height]),
            (tag::BITS_PER_SAMPLE, kind::SHORT, vec![8 * self.label_bytes as u64]),
            (tag::COMPRESSION, kind::SHORT, vec![DEFLATE]),
            (tag::PHOTOMETRIC, kind::SHORT, vec![BLACK_IS_ZERO]),
            (tag::STRIP_OFFSETS, offset_kind, offsets[..offsets.len() - 1].to_vec()),
            (tag::SAMPLES_PER_PIXEL, kind::SHORT, vec![1]),
            (tag::ROWS_PER_STRIP, kind::LONG, vec![self.rows_per_strip]),
            (
                tag::STRIP_BYTE_COUNTS,
                offset_kind,
                offsets.windows(2).map(|at| at[1] - at[0]).collect(),
            ),
        ];
        if let Some(geo) = self.image.georeference.filter(|_| page == 0).map(|geo| &geo.tags) {
            let floats = |tag, values: &[f64]| {
                (tag, kind::DOUBLE, values.iter().map(|value| value.to_bits()).collect())
            };
            let text = |tag, text: &[u8]| {
                (tag, kind::ASCII, text.iter().map(|&byte| byte.into()).collect())
            };
            entries.extend([
                floats(tag::PIXEL_SCALE, &geo.pixel_scale),
                floats(tag::TIE_POINTS, &geo.tie_points),
                floats(tag::TRANSFORMATION, &geo.transformation),
                (tag::GEO_KEYS, kind::SHORT, geo.keys.iter().map(|&key| key.into()).collect()),
                floats(tag::GEO_DOUBLES, &geo.doubles),
                text(tag::GEO_TEXT, &geo.text),
                text(tag::NODATA, b"0\0"),
            ]);
        }
        entries.retain(|(_, _, values)| !values.is_empty());
        entries
    }
}

impl<W: Write + Seek> LabelWriter for Tiff<'_, W> {
    fn write(&mut self, mut labels: Samples<'_>) -> io::Result<()> {
        let LabelImage { width, height, .. } = self.image;
        while !labels.is_empty() {
            let strip_end = (self.rows + 1).next_multiple_of(self.rows_per_strip).min(height);
            let cells = labels.len().min(((strip_end - self.rows) * width) as usize);
            append(labels.slice(0..cells), self.label_bytes, &mut self.pieces.bytes)?;
            labels = labels.slice(cells..labels.len());
            self.rows += cells as u64 / width;
            if self.rows == strip_end && self.pieces.cut() {
                self.write_strips()?;
            }
            self.rows %= height;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.write_strips()?;
        let start = self.end().next_multiple_of(2);
        self.out.write_all(&[0][..(start - self.end()) as usize])?;
        let mut directories = self.directories(start, 4);
        let mut header = [&b"II*\0"[..], &start.to_le_bytes()[..4]].concat();
        if start + directories.len() as u64 > self.largest_classic_file {
            directories = self.directories(start, 8);
            header = [&b"II+\0\x08\0\0\0"[..], &start.to_le_bytes()].concat();
        }
        self.out.write_all(&directories)?;
        self.out.rewind()?;
        self.out.write_all(&header)
    }
}

/// A directory for the offset `start`, then its longer values. The next follows at once.
fn directory(entries: &[Entry], start: u64, word: usize, is_last: bool) -> Vec<u8> {
    let put =
        |bytes: &mut Vec<u8>, number: u64, size: usize| bytes.extend(&number.to_le_bytes()[..size]);
    let (mut bytes, mut long_values) = (Vec::new(), Vec::new());
    put(&mut bytes, entries.len() as u64, if word == 8 { 8 } else { 2 });
    let values_start = start + (bytes.len() + entries.len() * (4 + 2 * word) + word) as u64;
    for &(tag, kind, ref values) in entries {
        put(&mut bytes, tag.into(), 2);
        put(&mut bytes, kind.into(), 2);
        put(&mut bytes, values.len() as u64, word);
        let mut stored = Vec::new();
        values.iter().for_each(|&value| put(&mut stored, value, kind::size(kind)));
        stored.resize(stored.len().next_multiple_of(2).max(word), 0);
        if stored.len() == word {
            bytes.extend(stored);
        } else {
            put(&mut bytes, values_start + long_values.len() as u64, word);
            long_values.extend(stored);
        }
    }
    put(&mut bytes, if is_last { 0 } else { values_start + long_values.len() as u64 }, word);
    [bytes, long_values].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cells, Rasters, Request};
    use tercet_io::Input;

    #[test]
    fn a_file_past_the_classic_limit_is_a_bigtiff() {
        let labels = [0, 1, 1 << 40, 2, 3, 4_u64];
        let image =
            LabelImage { width: 3, height: 1, depth: Some(2), count: 1 << 40, georeference: None };
        let mut out = io::Cursor::new(Vec::new());
        let mut tiff = Box::new(Tiff::start(&mut out, image, 1).unwrap());
        tiff.largest_classic_file = 100;
        tiff.write(labels[..].into()).and_then(|()| tiff.finish()).unwrap();
        assert!(out.get_ref().starts_with(b"II+\0"));

        let (input, mut found) = (Input::from_bytes("t", out.into_inner()), Vec::<u64>::new());
        let mut rasters =
            Rasters::open(&input, &Request { stack: true, ..Request::default() }).unwrap();
        let read = rasters.next_raster().unwrap().unwrap().read_all(&mut |block| {
            let Cells::Samples(Samples::U64(row)) = block.cells else { panic!("{block:?}") };
            found.extend(row);
        });
        assert_eq!((read, found), (Ok(()), labels.to_vec()));
    }
}
