//! The work on one strip, which knows nothing of other strips or of wrapped edges.

mod blocks;
mod cells;
mod face;
mod link;
mod order;
mod paint;
mod rekey;
mod runs;
mod summary;
mod tally;
mod touch;

use blocks::Blocks;
pub(crate) use cells::{Cells, Change, KeyedRun};
pub(crate) use face::{Ends, Face};
pub use paint::Label;
pub(crate) use runs::{Division, Workspace};
pub(crate) use summary::{PieceTable, StripSummary};
pub(crate) use tally::{Tallies, Tally};
pub(crate) use touch::for_each_touch;

use std::ops::Range;

use crate::bits::{self, Ranked, Shift};
use crate::plan::Plan;

/// Some layers of the raster, with their land divided into pieces.
#[derive(Default)]
pub(crate) struct Strip {
    pub cells: Cells,
    blocks: Blocks,
    /// Where the runs of the blocks start. Runs count from 1, so the rank of a cell is its run.
    starts: Ranked,
    /// The piece of each run, from 0. While runs are being linked, the parent of each run; see
    /// also [`Division::Seams`].
    piece_of: Vec<u32>,
    pub pieces: usize,
    /// In a grid whose islands go by value.
    contacts: link::EqualContacts,
    /// Whether the pieces are those of the present cells, and numbered by their first cells.
    is_in_order: bool,
}

/// A longest stretch of land, of one value if that matters, in one row.
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    /// The number of the run of blocks that it lies in.
    number: usize,
}

impl Strip {
    /// The cells, after which the strip must be divided again.
    pub fn cells_to_change(&mut self) -> &mut Cells {
        self.is_in_order = false;
        &mut self.cells
    }

    /// Takes all that later passes need, and leaves the memory of the rest for the next strip. Once
    /// a strip is divided, the keys of its islands stand for those of its runs.
    pub fn take_to_keep(&mut self) -> Self {
        let mut kept = std::mem::take(self);
        if kept.is_in_order {
            self.cells.keys = std::mem::take(&mut kept.cells.keys);
            self.contacts = std::mem::take(&mut kept.contacts);
        }
        kept
    }

    /// The runs that start in these words of the lines.
    #[inline(always)]
    fn runs_in(&self, words: Range<usize>) -> Range<usize> {
        self.starts.rank(words.start, 0) + 1..self.starts.rank(words.end - 1, u64::MAX) + 1
    }

    /// No row has more runs than this.
    pub fn most_runs_in_row(&self, plan: &Plan<'_>) -> usize {
        let starts_in =
            |row: &[u64]| row.iter().map(|land| (land & !(land << 1)).count_ones() as usize).sum();
        match plan.by_value {
            true => plan.width.min(self.piece_of.len()),
            false => self.cells.land.chunks(plan.stride).map(starts_in).max().unwrap_or(0),
        }
    }

    /// Calls `visit` with the columns and the piece of each run of a row.
    #[inline(always)]
    pub fn for_each_piece_run(
        &self,
        plan: &Plan<'_>,
        row: usize,
        mut visit: impl FnMut(Range<usize>, usize),
    ) {
        self.for_each_run(
            plan,
            row,
            #[inline(always)]
            |Run { start, end, number }| {
                visit(start..end, self.piece_of[number] as usize);
            },
        );
    }

    /// The land of a row, and the first word of the line of blocks that it lies in.
    #[inline(always)]
    fn row(&self, plan: &Plan<'_>, row: usize) -> (&[u64], usize) {
        (&self.cells.land[row * plan.stride..][..plan.stride], self.blocks.first_word(row))
    }

    #[inline(always)]
    fn for_each_run(&self, plan: &Plan<'_>, row: usize, mut visit: impl FnMut(Run)) {
        let (land, line) = self.row(plan, row);
        let mut shift = Shift::default();
        let (mut land_before, mut land_seen) = (0, 0);
        let words = line..line + plan.stride;
        let words = self.starts.words[words.clone()].iter().zip(&self.starts.before[words]);
        for (word, (&land, (&starts, &before))) in land.iter().zip(words).enumerate() {
            // By value, a block is one row, so these are the starts of its own runs.
            let breaks = !land | starts & bits::all_if(plan.by_value);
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
