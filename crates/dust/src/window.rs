//! A working copy of a part of a room, small enough for the cache, in the narrowest lane.
//!
//! Where the window's edge is no wall, wrong amounts creep inwards each second. Its `core` lies
//! far enough inside to stay right, and only the core is copied back.

use std::ops::{ControlFlow, Range};

use fearless_simd::{Level, dispatch};

use crate::error::{Error, reserve};
use crate::floor::amount;
use crate::lane::{Lane, SMALL_LIMIT, SPREADS, Width, convert, extremes, with_lane};
use crate::loops::Plan;
use crate::rect::{Layout, Rect};
use crate::spread::{BLOCK_BYTES, buffer_lens, spread, stride};
use crate::wind::Part;

/// A window, whose memory serves one part after another.
#[derive(Default)]
pub struct Window {
    layout: Layout,
    core: Rect,
    seconds: usize,
    width: Width,
    /// Taken off every amount. Only the differences between shares matter, so a multiple of 5 can
    /// go, and the rest often fits a narrower lane. The purifier's cells keep it at 0.
    base: u32,
    /// Whether all shares are equal, so that the spread changes nothing.
    even: bool,
    /// Whether no amount passes [`SMALL_LIMIT`].
    are_small: bool,
    cells: Buffer,
    shares: Buffer,
}

/// Told after each second what the window purified, and whether a cell of its core can spread.
pub type EachSecond<'a> = &'a mut dyn FnMut(u64, bool) -> ControlFlow<()>;

impl Window {
    /// Copies `core`, and all that can affect it in `seconds`. `row_of` gives each row of the room.
    ///
    /// Returns false, with nothing copied, if no cell would ever change.
    pub fn load<'a, Stored: Lane>(
        &mut self,
        level: Level,
        plan: Plan,
        core: Rect,
        seconds: usize,
        row_of: impl Fn(usize) -> &'a [Stored],
    ) -> Result<bool, Error> {
        let rect = plan.with_halo(&core, seconds);
        let rows = rect.rows.clone().map(|row| &row_of(row)[rect.columns.clone()]);
        let (least, largest) = rows.clone().fold((u32::MAX, 0), |(least, largest), row| {
            let (low, high) = dispatch!(level, simd => extremes(simd, row));
            (least.min(low), largest.max(high))
        });
        self.base = least - least % SPREADS;
        self.even = largest - self.base < SPREADS;
        if largest == 0 || (self.even && !plan.has_wind_in(&rect)) {
            return Ok(false);
        }
        self.width = Width::holding(largest - self.base);
        self.are_small = largest - self.base <= SMALL_LIMIT;
        let columns = rect.columns.len();
        let stride = with_lane!(self.width, L => {
            let stride = stride::<L>(columns);
            let (cells_len, shares_len) = buffer_lens::<L>(rect.rows.len(), columns);
            self.cells.resize::<L>(cells_len)?;
            self.shares.resize::<L>(shares_len)?;
            for (from, to) in rows.zip(self.cells.as_lanes::<L>().chunks_exact_mut(stride)) {
                dispatch!(level, simd => convert(simd, from, to, self.base.wrapping_neg()));
            }
            stride
        });
        (self.layout, self.core, self.seconds) = (Layout { rect, stride }, core, seconds);
        Ok(true)
    }

    /// Whether the part last given to [`load`](Self::load) has cells that spread for as long as
    /// the core stays right.
    pub fn keeps_spreading(&self) -> bool {
        self.base > 0
    }

    /// Simulates the seconds that the window was loaded for, or until `each_second` breaks.
    pub fn run(&mut self, level: Level, plan: Plan, each_second: EachSecond<'_>) {
        with_lane!(self.width, L => self.run_in::<L>(level, plan, each_second));
    }

    /// Copies the core back into `cells`, which are those of the rectangle `home`.
    pub fn store<Stored: Lane>(&mut self, level: Level, cells: &mut [Stored], home: &Rect) {
        let (Rect { rows, columns }, home) = (&self.core, home.packed());
        with_lane!(self.width, L => {
            let own = self.cells.as_lanes::<L>();
            for row in rows.clone() {
                let from = &own[self.layout.span(row, columns)];
                let to = &mut cells[home.span(row, columns)];
                dispatch!(level, simd => convert(simd, from, to, self.base));
            }
        });
    }

    fn run_in<L: Lane>(&mut self, level: Level, plan: Plan, each_second: EachSecond<'_>) {
        let keeps_spreading = self.keeps_spreading();
        let (layout, shares) = (&self.layout, self.shares.as_lanes::<L>());
        let mut part = Part { cells: self.cells.as_lanes::<L>(), layout, plan };
        let mut witness = Witness { row: self.core.rows.start, offset: 0 };
        for seconds_left in (1..=self.seconds).rev() {
            if !self.even {
                let refunds = part.refunds();
                let rows_that_matter = plan.with_halo(&self.core, seconds_left).rows;
                let cells = &mut part.cells[layout.row_start(rows_that_matter.start)..];
                let size = (rows_that_matter.len(), layout.rect.columns.len());
                dispatch!(level, simd => spread(simd, cells, size, shares, self.are_small));
                part.refund(refunds);
            }
            let purified = part.blow();
            let core_row = |row| &part.cells[layout.span(row, &self.core.columns)];
            let spreading =
                keeps_spreading || (!self.even && witness.find(level, &self.core.rows, core_row));
            if each_second(purified, spreading).is_break() {
                break;
            }
        }
    }
}

/// A cell that could spread a second ago. It nearly always still can, or one close by, so that
/// knowing whether any cell can costs next to nothing.
struct Witness {
    row: usize,
    offset: usize,
}

impl Witness {
    fn find<'a, L: Lane>(
        &mut self,
        level: Level,
        rows: &Range<usize>,
        row_of: impl Fn(usize) -> &'a [L],
    ) -> bool {
        if amount(row_of(self.row)[self.offset]) >= SPREADS {
            return true;
        }
        let first = self.row.saturating_sub(2).max(rows.start);
        for row in (first..rows.end).chain(rows.start..first) {
            let cells = row_of(row);
            let (_, largest) = dispatch!(level, simd => extremes(simd, cells));
            if largest >= SPREADS {
                let offset = cells.iter().position(|&cell| amount(cell) == largest);
                *self = Self { row, offset: offset.unwrap_or(0) };
                return true;
            }
        }
        false
    }
}

/// Memory for cells of any lane, beginning on a cache line.
#[derive(Default)]
struct Buffer {
    words: Vec<u32>,
    len: usize,
}

impl Buffer {
    fn resize<L: Lane>(&mut self, len: usize) -> Result<(), Error> {
        let words = (len * size_of::<L>() + BLOCK_BYTES).div_ceil(size_of::<u32>());
        if words > self.words.len() {
            self.words = Vec::new();
            reserve(&mut self.words, words)?;
            self.words.resize(words, 0);
        }
        self.len = len;
        Ok(())
    }

    fn as_lanes<L: Lane>(&mut self) -> &mut [L] {
        let skip = self.words.as_ptr().addr().wrapping_neg() % BLOCK_BYTES / size_of::<u32>();
        &mut bytemuck::cast_slice_mut(&mut self.words[skip..])[..self.len]
    }
}
