//! A slow and literal writer of TIFF.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{pack, random_samples, zlib};

pub const ASCII: u64 = 2;
pub const LONG: u64 = 4;
pub const DOUBLE: u64 = 12;

/// The tags of one image, each with its type and values, and its tiles or strips.
#[derive(Clone, Default)]
pub struct Directory {
    tags: BTreeMap<u64, (u64, Vec<u64>)>,
    pub chunks: Vec<Vec<u8>>,
}

impl Directory {
    /// One strip of bytes, as they are.
    pub fn grey(width: u64, height: u64, bytes: &[u8]) -> Self {
        let empty = Self { chunks: vec![bytes.to_vec()], ..Self::default() };
        empty.with(256, &[width]).with(257, &[height]).with(258, &[8])
    }

    pub fn with(self, tag: u64, values: &[u64]) -> Self {
        self.with_kind(tag, LONG, values.to_vec())
    }

    pub fn with_text(self, tag: u64, text: &str) -> Self {
        self.with_kind(tag, ASCII, text.bytes().chain([0]).map(u64::from).collect())
    }

    pub fn with_floats(self, tag: u64, values: &[f64]) -> Self {
        self.with_kind(tag, DOUBLE, values.iter().map(|value| value.to_bits()).collect())
    }

    fn with_kind(mut self, tag: u64, kind: u64, values: Vec<u64>) -> Self {
        self.tags.insert(tag, (kind, values));
        self
    }

    pub fn file(self) -> Vec<u8> {
        file(&[self], false, false)
    }
}

fn bytes_of(number: u64, size: usize, big_endian: bool) -> Vec<u8> {
    if big_endian {
        number.to_be_bytes()[8 - size..].to_vec()
    } else {
        number.to_le_bytes()[..size].to_vec()
    }
}

pub fn file(directories: &[Directory], big_endian: bool, big_tiff: bool) -> Vec<u8> {
    let word = if big_tiff { 8 } else { 4 };
    let bytes = |number, size| bytes_of(number, size, big_endian);
    let mut out = if big_endian { b"MM" } else { b"II" }.to_vec();
    let version: &[u64] = if big_tiff { &[43, 8, 0] } else { &[42] };
    out.extend(version.iter().flat_map(|&number| bytes(number, 2)));
    let mut link = out.len();
    out.extend(bytes(0, word));
    for directory in directories {
        let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
        for chunk in &directory.chunks {
            offsets.push(if chunk.is_empty() { 0 } else { out.len() as u64 });
            lengths.push(chunk.len() as u64);
            out.extend(chunk);
        }
        let tags = if directory.tags.contains_key(&322) { [324, 325] } else { [273, 279] };
        let directory = directory.clone().with(tags[0], &offsets).with(tags[1], &lengths);
        let mut entries = bytes(directory.tags.len() as u64, if big_tiff { 8 } else { 2 });
        for (tag, (kind, values)) in directory.tags {
            let size = if kind == ASCII {
                1
            } else if kind == LONG {
                4
            } else {
                8
            };
            let mut stored: Vec<u8> = values.iter().flat_map(|&value| bytes(value, size)).collect();
            if stored.len() > word {
                let place = bytes(out.len() as u64, word);
                out.extend(std::mem::replace(&mut stored, place));
            }
            stored.resize(word, 0);
            entries.extend(
                [bytes(tag, 2), bytes(kind, 2), bytes(values.len() as u64, word), stored].concat(),
            );
        }
        let place = bytes(out.len() as u64, word);
        out[link..link + word].copy_from_slice(&place);
        out.extend(entries);
        link = out.len();
        out.extend(bytes(0, word));
    }
    out
}

/// The choices of a writer.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    size: [usize; 2],
    chunk: [usize; 2],
    is_tiled: bool,
    bands: usize,
    is_planar: bool,
    bits: usize,
    /// 1 unsigned, 2 signed, 3 float.
    format: u64,
    compression: u64,
    predictor: u64,
    is_reversed: bool,
    big_endian: bool,
}

impl Form {
    pub fn random(random: &mut Rng) -> Self {
        let size = [random.usize(1..40), random.usize(1..24)];
        let is_tiled = random.bool();
        let format = random.u64(1..=3);
        let depths: &[usize] =
            if format == 3 { &[32, 64] } else { &[1, 1, 2, 4, 5, 8, 8, 12, 16, 32, 41, 64] };
        let bits = depths[random.usize(..depths.len())];
        let compression = [1, 5, 8, 32773, 50000][random.usize(..5)];
        let predicts = compression != 1 && bits.is_multiple_of(8);
        Self {
            size,
            chunk: if is_tiled { [16, 16] } else { [size[0], random.usize(1..30)] },
            is_tiled,
            bands: [1, 1, 3, 5][random.usize(..4)],
            is_planar: random.bool(),
            bits,
            format,
            compression,
            predictor: if predicts { random.u64(1..=format.max(2)) } else { 1 },
            is_reversed: random.u8(..4) == 0,
            big_endian: random.bool(),
        }
    }

    /// A file of random cells, and their values.
    pub fn example(self, random: &mut Rng) -> (Vec<u8>, Vec<f64>) {
        let samples = random_samples(random, self.size[0] * self.size[1] * self.bands, self.bits);
        let values = samples.iter().map(|&bits| match (self.format, self.bits) {
            (1, _) => bits as f64,
            (2, size) => ((bits << (64 - size)) as i64 >> (64 - size)) as f64,
            (_, 32) => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        });
        (file(&[self.directory(&samples)], self.big_endian, random.bool()), values.collect())
    }

    fn directory(self, samples: &[u64]) -> Directory {
        let Self { size: [width, height], chunk: [across, down], bands, .. } = self;
        let mut directory = Directory::grey(width as u64, height as u64, &[])
            .with(258, &vec![self.bits as u64; bands])
            .with(259, &[self.compression])
            .with(266, &[1 + u64::from(self.is_reversed)])
            .with(277, &[bands as u64])
            .with(284, &[1 + u64::from(self.is_planar)])
            .with(317, &[self.predictor])
            .with(339, &[self.format])
            .with(if self.is_tiled { 323 } else { 278 }, &[down as u64]);
        if self.is_tiled {
            directory = directory.with(322, &[across as u64]);
        }
        directory.chunks.clear();
        let in_plane = if self.is_planar { 1 } else { bands };
        for first_band in (0..bands).step_by(in_plane) {
            for top in (0..height).step_by(down) {
                for left in (0..width).step_by(across) {
                    let rows = top..if self.is_tiled { top + down } else { height.min(top + down) };
                    let row = |y| {
                        let sample = |at| match left + at / in_plane {
                            x if x < width && y < height => {
                                samples[(y * width + x) * bands + first_band + at % in_plane]
                            }
                            _ => 1,
                        };
                        self.encode_row((0..across * in_plane).map(sample).collect(), in_plane)
                    };
                    directory.chunks.push(self.compress(&rows.flat_map(row).collect::<Vec<u8>>()));
                }
            }
        }
        directory
    }

    fn encode_row(self, mut row: Vec<u64>, stride: usize) -> Vec<u8> {
        let size = self.bits / 8;
        if self.predictor == 3 {
            let plane = |byte| row.iter().map(move |sample| sample >> (8 * byte));
            row = (0..size).rev().flat_map(plane).collect();
        }
        if self.predictor > 1 {
            (stride..row.len())
                .rev()
                .for_each(|at| row[at] = row[at].wrapping_sub(row[at - stride]));
        }
        match self.bits {
            _ if self.predictor == 3 => pack(&row, 8),
            16 | 32 | 64 => {
                row.iter().flat_map(|&sample| bytes_of(sample, size, self.big_endian)).collect()
            }
            bits => pack(&row, bits),
        }
    }

    fn compress(self, bytes: &[u8]) -> Vec<u8> {
        let stored = match self.compression {
            5 => weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8)
                .encode(bytes)
                .unwrap(),
            8 => zlib(bytes),
            32773 => (bytes.chunks(3))
                .flat_map(|run| match *run {
                    [a, b, c] if a == b && b == c => vec![128, 254, a],
                    _ => [&[run.len() as u8 - 1], run].concat(),
                })
                .collect(),
            50000 => ruzstd::encoding::compress_to_vec(
                bytes,
                ruzstd::encoding::CompressionLevel::Uncompressed,
            ),
            _ => bytes.to_vec(),
        };
        stored
            .iter()
            .map(|byte| if self.is_reversed { byte.reverse_bits() } else { *byte })
            .collect()
    }
}
