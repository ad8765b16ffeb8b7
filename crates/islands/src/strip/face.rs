//! The rows at the edge of a strip: all that is needed to join it to another.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Strip;
use super::touch::Line;
use crate::bits::{self, Ranked};
use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;

/// Copies of some rows, with the piece that each run belongs to.
#[derive(Default)]
pub(crate) struct Face {
    land: Vec<u64>,
    starts: Ranked,
    /// Run `n` belongs to `pieces[n - 1]`.
    pub pieces: Vec<u32>,
}

/// The pieces of the first and the last cell of a row, where they are land.
#[derive(Clone, Copy)]
pub(crate) struct Ends {
    pub left: Option<u32>,
    pub right: Option<u32>,
}

impl Face {
    #[simd]
    pub(super) fn new<S: Simd>(
        _: S,
        strip: &Strip,
        plan: &Plan<'_>,
        rows: &mut dyn Iterator<Item = usize>,
    ) -> Result<Self> {
        let mut face = Self::default();
        for row in rows {
            let (land, line) = strip.row(plan, row);
            let first = face.land.len();
            face.land.try_extend(land.iter().copied())?;
            face.starts.words.try_resize(face.land.len(), 0)?;
            let starts = &mut face.starts.words[first..];
            if plan.by_value {
                starts
                    .copy_from_slice(&strip.cells.value_starts[row * plan.stride..][..plan.stride]);
            } else {
                bits::mark_starts(land, starts);
            }
            face.pieces.make_room(starts.iter().map(|word| word.count_ones() as usize).sum())?;
            for (word, &starts) in starts.iter().enumerate() {
                for start in bits::each(starts) {
                    face.pieces
                        .push(strip.piece_of[strip.starts.rank(line + word, start.through())]);
                }
            }
        }
        face.starts.index()?;
        Ok(face)
    }

    pub fn line(&self, plan: &Plan<'_>, row: usize) -> Line<'_> {
        Line::new(&self.land, &self.starts, row * plan.stride..(row + 1) * plan.stride)
    }

    pub fn ends(&self, plan: &Plan<'_>, row: usize) -> Ends {
        let first = row * plan.stride;
        let piece_of = |run: usize| self.pieces[run - 1];
        Ends::new(plan, &self.land[first..], &self.starts, first, piece_of)
    }
}

impl Ends {
    /// `line` is the word of `starts` where the runs of `land` begin.
    #[inline(always)]
    pub(super) fn new(
        plan: &Plan<'_>,
        land: &[u64],
        starts: &Ranked,
        line: usize,
        piece_of: impl Fn(usize) -> u32,
    ) -> Self {
        let run_at = |x: usize| starts.rank(line + x / 64, u64::MAX >> (63 - x % 64));
        let piece_at = |x: usize| bits::get(land, x).then(|| piece_of(run_at(x)));
        Self { left: piece_at(0), right: piece_at(plan.width - 1) }
    }
}
