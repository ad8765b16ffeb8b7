//! The work on one band, which knows nothing of other bands or of wrapped edges.

mod blocks;
mod cells;
mod face;
mod link;
mod order;
mod outline;
mod paint;
mod tally;
mod touch;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use blocks::{Blocks, Side};
pub(crate) use cells::Cells;
pub(crate) use face::{Ends, Face};
pub(crate) use outline::{Outline, Roster};
pub use paint::Label;
pub(crate) use tally::{Tallies, Tally};
pub(crate) use touch::for_each_touch;

use crate::bits::{self, Ranked, Shift};
use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;

/// Some layers of the raster, with their land divided into pieces.
#[derive(Default)]
pub(crate) struct Band {
    pub cells: Cells,
    blocks: Blocks,
    /// Where the runs of the blocks start. Runs count from 1, so the rank of a cell is its run.
    starts: Ranked,
    /// The piece of each run, from 0. While runs are being linked, the parent of each run.
    piece_of: Vec<u32>,
    pub pieces: usize,
}

/// A thread's working memory for dividing bands.
#[derive(Default)]
pub(crate) struct Workspace {
    own_edge: Vec<u64>,
    other_edge: Vec<u64>,
    order: Vec<u32>,
}

/// A longest stretch of land, of one value if that matters, in one row.
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    /// The number of the run of blocks that it lies in.
    number: usize,
}

impl Band {
    /// Divides the land of `cells` into pieces. If `ordered`, they are numbered by first cell.
    pub fn divide(&mut self, plan: &Plan<'_>, ordered: bool, space: &mut Workspace) -> Result<()> {
        dispatch!(plan.tuning.level, simd => self.link_runs(simd, plan, space))?;
        self.pieces = link::number_pieces(&mut self.piece_of);
        if ordered && self.blocks.merges_rows() && self.pieces > 1 {
            order::by_first_cell(self, plan, &mut space.order)?;
        }
        Ok(())
    }

    #[simd]
    fn link_runs<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan<'_>,
        space: &mut Workspace,
    ) -> Result<()> {
        let Workspace { own_edge, other_edge, .. } = space;
        let (cells, blocks) = (&self.cells, Blocks::new(plan, self.cells.rows));
        self.blocks = blocks;
        if plan.options.by_value {
            blocks.gather(simd, &cells.value_starts, Side::WHOLE, &mut self.starts.words)?;
        } else {
            blocks.gather(simd, &cells.land, Side::WHOLE, own_edge)?;
            self.starts.words.try_resize(own_edge.len(), 0)?;
            mark_starts(own_edge, &mut self.starts.words);
        }
        let runs = self.starts.index()?;
        self.piece_of.clear();
        self.piece_of.try_extend((0..runs + 1).map(|run| run as u32))?;

        for (index, &neighbour) in plan.neighbours().iter().enumerate() {
            let own_side = Side::facing(neighbour);
            if blocks.merges_rows() {
                blocks.gather(simd, &cells.land, own_side, own_edge)?;
                blocks.gather(simd, &cells.land, own_side.opposite(), other_edge)?;
            } else if index == 0 && plan.options.by_value {
                blocks.gather(simd, &cells.land, Side::WHOLE, own_edge)?;
            }
            let other_edge = if blocks.merges_rows() { &*other_edge } else { &*own_edge };
            let (words, distance) = (own_edge.len(), blocks.words_back(neighbour));
            if distance >= words {
                continue;
            }
            let above = touch::Line::new(other_edge, &self.starts, 0..words - distance);
            let below = touch::Line::new(own_edge, &self.starts, distance..words);
            let (lines, corners, parents) = ([above, below], neighbour.corners, &mut self.piece_of);
            if plan.options.by_value {
                link::equal_runs(simd, lines, corners, &cells.keys, parents);
            } else {
                link::runs(simd, lines, corners, index == 0, parents);
            }
        }
        Ok(())
    }

    /// The land of a row, and the first word of the line of blocks that it lies in.
    #[inline(always)]
    fn row(&self, plan: &Plan<'_>, row: usize) -> (&[u64], usize) {
        (&self.cells.land[row * plan.stride..][..plan.stride], self.blocks.first_word(row))
    }

    #[inline(always)]
    fn for_each_run(&self, plan: &Plan<'_>, row: usize, mut visit: impl FnMut(Run)) {
        let (land, line) = self.row(plan, row);
        let value_starts = self.cells.value_starts.get(row * plan.stride..).unwrap_or(&[]);
        let mut shift = Shift::default();
        let (mut land_before, mut land_seen) = (0, 0);
        for (word, &land) in land.iter().enumerate() {
            let breaks = !land | value_starts.get(word).copied().unwrap_or(0);
            let (before, starts) =
                (self.starts.before[line + word], self.starts.words[line + word]);
            for past_end in bits::each(shift.next(land) & breaks) {
                let land_so_far = bits::rank(land_before, land, past_end.before());
                let end = word * 64 + past_end.index();
                let number = bits::rank(before, starts, past_end.before());
                visit(Run { start: end - (land_so_far - land_seen), end, number });
                land_seen = land_so_far;
            }
            land_before += land.count_ones();
        }
    }
}

/// Marks the first cell of each run.
#[inline(always)]
fn mark_starts(land: &[u64], starts: &mut [u64]) {
    let Some(first) = land.first() else { return };
    starts[0] = first & !(first << 1);
    for ((start, word), previous) in starts[1..].iter_mut().zip(&land[1..]).zip(land) {
        *start = word & !(word << 1 | previous >> 63);
    }
}
