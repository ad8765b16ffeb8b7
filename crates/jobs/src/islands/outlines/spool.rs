//! Outlines that wait for their turn: in memory while they are few, and then in a temporary file.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;
use tercet_io::Error;
use tercet_islands::Labels;
use tercet_raster::geo::{Crs, Transform};

use super::Polygons;
use crate::islands::source::AnySource;
use crate::islands::stats::computed;
use crate::{Failure, Result};

const BYTES_IN_MEMORY: usize = 1 << 24;

/// Each ring is stored as `[1 if it is a hole, the number of its corners]`, and then those corners.
pub(in crate::islands) struct Spool {
    file: SpooledTempFile,
    /// The offset of each island in the file, and its length in pairs.
    places: Vec<(u64, usize)>,
    pairs: Vec<[u32; 2]>,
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
        let (mut offset, mut has_parts) = (0, false);
        labels.for_each_outline(|label, outline| {
            let mut length = 0;
            for (index, rings) in outline.polygons().enumerate() {
                has_parts |= index > 0;
                for (number, ring) in rings.enumerate() {
                    let corners = u32::try_from(ring.len()).map_err(|_| {
                        Error::unplaced("a ring is past the limit of 4,294,967,295 corners")
                    })?;
                    for pairs in [&[[number.min(1) as u32, corners]][..], ring] {
                        file.write_all(bytemuck::cast_slice(pairs))
                            .map_err(|error| failure(&error))?;
                        length += pairs.len();
                    }
                }
            }
            places[label as usize - 1] = (offset, length);
            offset += (length * size_of::<[u32; 2]>()) as u64;
            Ok::<(), Failure>(())
        })?;
        let file = file.into_inner().map_err(|error| failure(error.error()))?;
        Ok(Self { file, places, pairs: Vec::new(), transform, crs, has_parts })
    }

    pub(super) fn islands(&self) -> usize {
        self.places.len()
    }

    /// Adds the polygons of the island with this index.
    pub(super) fn append_to(&mut self, island: usize, polygons: &mut Polygons) -> io::Result<()> {
        let (offset, length) = self.places[island];
        self.pairs.clear();
        self.pairs.try_reserve(length)?;
        self.pairs.resize(length, [0; 2]);
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.read_exact(bytemuck::cast_slice_mut(&mut self.pairs))?;

        let Polygons { points, ring_ends, polygon_ends } = polygons;
        points.try_reserve(length)?;
        let mut rest = &self.pairs[..];
        while let [[is_hole, corners], after @ ..] = rest {
            let ring;
            (ring, rest) = after.split_at(*corners as usize);
            let (start, closed) = (points.len(), ring.iter().chain(&ring[..1]));
            let closed = closed.map(|corner| corner.map(f64::from));
            match self.transform {
                None => points.extend(closed),
                Some(transform) => points.extend(closed.map(|[x, y]| transform.point(x, y))),
            }
            if self.transform.is_some_and(|transform| transform.mirrors()) {
                points[start..].reverse();
            }
            ring_ends.push(points.len());
            if *is_hole == 1 {
                polygon_ends.pop();
            }
            polygon_ends.push(ring_ends.len());
        }
        Ok(())
    }
}

pub(super) fn failure(error: &io::Error) -> Failure {
    Error::io(&std::env::temp_dir().display().to_string(), "keep the outlines there", error).into()
}
