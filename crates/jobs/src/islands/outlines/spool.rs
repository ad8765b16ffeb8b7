//! Outlines that wait for their turn: in memory while they are few, and then in a temporary file.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;
use tercet_io::Error;
use tercet_islands::{Labels, Outline};
use tercet_raster::geo::{Crs, Transform};

use super::Polygons;
use crate::islands::source::AnySource;
use crate::islands::stats::computed;
use crate::{Failure, Result};

const BYTES_IN_MEMORY: usize = 1 << 24;
/// Stands before a number of eight bytes.
const LONG: i8 = i8::MIN;

/// Each island is a list of numbers. For each ring: twice its count of corners, plus 1 for a hole;
/// the way to its first corner along `y` and `x`; and each of its sides, along `x` and `y` in turn.
/// Most of these fit one byte.
pub(in crate::islands) struct Spool {
    file: SpooledTempFile,
    /// The offset and the length of each island in the file.
    places: Vec<(u64, usize)>,
    bytes: Vec<u8>,
    /// From corners to map coordinates. Without one, they are columns and rows.
    transform: Option<Transform>,
    pub(super) crs: Option<Crs>,
    /// Whether any island has several polygons.
    pub(super) has_parts: bool,
}

impl Spool {
    pub(super) fn fill(
        labels: &mut Labels<'_, AnySource<'_>>,
        transform: Option<Transform>,
        crs: Option<Crs>,
    ) -> Result<Self> {
        let mut places = computed(labels.summary().count() as usize, |_| (0, 0))?;
        let mut file = BufWriter::with_capacity(1 << 16, SpooledTempFile::new(BYTES_IN_MEMORY));
        let (mut offset, mut has_parts, mut bytes) = (0, false, Vec::new());
        labels.for_each_outline(|label, outline| {
            has_parts |= outline.polygons().nth(1).is_some();
            encode(outline, &mut bytes)
                .and_then(|()| file.write_all(&bytes))
                .map_err(|error| failure(&error))?;
            places[label as usize - 1] = (offset, bytes.len());
            offset += bytes.len() as u64;
            Ok::<(), Failure>(())
        })?;
        let file = file.into_inner().map_err(|error| failure(error.error()))?;
        Ok(Self { file, places, bytes, transform, crs, has_parts })
    }

    pub(super) fn islands(&self) -> usize {
        self.places.len()
    }

    /// Adds the polygons of the island with this index.
    pub(super) fn append_to(&mut self, island: usize, polygons: &mut Polygons) -> io::Result<()> {
        let (offset, length) = self.places[island];
        self.bytes.clear();
        self.bytes.try_reserve(length)?;
        self.bytes.resize(length, 0);
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.read_exact(&mut self.bytes)?;

        let Polygons { points, ring_ends, polygon_ends } = polygons;
        let transform = self.transform;
        let place = |x: i64, y: i64| {
            transform.map_or([x as f64, y as f64], |transform| transform.point(x as f64, y as f64))
        };
        let (mut rest, mut at) = (&self.bytes[..], [0; 2]);
        while !rest.is_empty() {
            let (head, start) = (take(&mut rest), points.len());
            points.try_reserve(head as usize / 2 + 1)?;
            at[1] += take(&mut rest);
            at[0] += take(&mut rest);
            for _ in 0..head / 4 {
                let ([x, y], across) = (at, take(&mut rest));
                points.extend([place(x, y), place(x + across, y)]);
                at = [x + across, y + take(&mut rest)];
            }
            points.push(points[start]);
            if self.transform.is_some_and(|transform| transform.mirrors()) {
                points[start..].reverse();
            }
            ring_ends.push(points.len());
            if head % 2 == 1 {
                polygon_ends.pop();
            }
            polygon_ends.push(ring_ends.len());
        }
        Ok(())
    }
}

fn encode(outline: &Outline, bytes: &mut Vec<u8>) -> io::Result<()> {
    bytes.clear();
    let mut at = [0; 2];
    for (number, ring) in outline.polygons().flat_map(Iterator::enumerate) {
        bytes.try_reserve((ring.len() + 3) * (1 + size_of::<i64>()))?;
        put(2 * ring.len() as i64 + i64::from(number > 0), bytes);
        let [x, y] = ring[0].map(i64::from);
        put(y - at[1], bytes);
        put(x - at[0], bytes);
        at = [x, y];
        // Every other corner tells two sides.
        let mut from = at;
        for corner in ring.iter().step_by(2).skip(1).chain(&ring[..1]) {
            let to = corner.map(i64::from);
            put(to[0] - from[0], bytes);
            put(to[1] - from[1], bytes);
            from = to;
        }
    }
    Ok(())
}

#[inline]
fn put(number: i64, bytes: &mut Vec<u8>) {
    match i8::try_from(number) {
        Ok(short) if short != LONG => bytes.push(short.cast_unsigned()),
        _ => {
            bytes.push(LONG.cast_unsigned());
            bytes.extend(number.to_le_bytes());
        }
    }
}

#[inline]
fn take(bytes: &mut &[u8]) -> i64 {
    let short = bytes.split_off_first().map_or(0, |byte| byte.cast_signed());
    match bytes.split_first_chunk() {
        Some((&long, rest)) if short == LONG => {
            *bytes = rest;
            i64::from_le_bytes(long)
        }
        _ => short.into(),
    }
}

pub(super) fn failure(error: &io::Error) -> Failure {
    Error::io(&std::env::temp_dir().display().to_string(), "keep the outlines there", error).into()
}
