//! Advances a large room by many seconds in one pass over its memory, in place.
//!
//! The room is cut into bands of rows, which threads take, and each band into tiles. A tile runs
//! in a [`Window`] with a halo of its surroundings, and needs nothing else until the pass ends
//! (overlapped tiling: Krishnamoorthy and others, "Effective automatic parallelization of stencil
//! computations", 2007). A halo must be of the old room: so the rows next to each band are copied
//! first, and a tile goes back only after the next one is loaded.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Level;
use tercet_runtime::threads;

use crate::crew::{Tick, work_through};
use crate::error::{Error, reserve};
use crate::lane::Lane;
use crate::loops::{Plan, REACH};
use crate::rect::Rect;
use crate::window::Window;

/// Keeps the columns of a narrow window, along which the wind blows, in the cache.
const MAX_TILE_ROWS: usize = 4096;

/// The instructions and the sizes of the fast path. Tests shrink the sizes.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub level: Level,
    /// The seconds of a pass.
    pub depth: usize,
    /// The most columns of a tile: at least twice the widest halo.
    pub tile_columns: usize,
    /// The most cells of a tile.
    pub tile_cells: usize,
    /// The fewest rows and cells of a band that is cut only to give a thread work.
    pub thread_rows: usize,
    pub thread_cells: usize,
    /// About how many cell updates pass between two reports.
    pub report_work: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            level: tercet_runtime::simd::best(),
            depth: 32,
            tile_columns: 1024,
            tile_cells: 512 * 1024,
            thread_rows: 256,
            thread_cells: 128 * 1024,
            report_work: 1 << 23,
        }
    }
}

/// How a room is cut, and the memory that its passes share.
pub struct Tiles<Stored> {
    plan: Plan,
    tuning: Tuning,
    band_rows: usize,
    tile_columns: usize,
    /// For each band, the old rows above it and then those below it.
    borders: Vec<Vec<Stored>>,
    /// Two for each thread.
    windows: Vec<[Window; 2]>,
}

/// Some rows of the room, and a copy of those around them.
struct Band<'a, Stored> {
    rect: Rect,
    cells: &'a mut [Stored],
    above: &'a [Stored],
    below: &'a [Stored],
}

impl<Stored: Lane> Tiles<Stored> {
    /// Cuts a room, unless it is best left as one tile. No threads means all cores.
    pub fn cut(plan: Plan, tuning: Tuning, threads: usize) -> Option<Self> {
        let tile_columns = plan.columns.div_ceil(plan.columns.div_ceil(tuning.tile_columns));
        let for_cache = plan.rows.div_ceil((tuning.tile_cells / tile_columns).min(MAX_TILE_ROWS));
        let worth_a_thread =
            (plan.rows / tuning.thread_rows).min(plan.bounds().area() / tuning.thread_cells);
        let threads = match worth_a_thread {
            0 | 1 => 1,
            most => threads::resolve(threads).min(most),
        };
        let band_rows = plan.rows.div_ceil(for_cache.next_multiple_of(threads));
        (band_rows < plan.rows || tile_columns < plan.columns).then(|| Self {
            plan,
            tuning,
            band_rows,
            tile_columns,
            borders: vec![Vec::new(); plan.rows.div_ceil(band_rows)],
            windows: (0..threads).map(|_| Default::default()).collect(),
        })
    }

    /// Advances `cells` by `seconds`, at most the tuning's depth. `report` is told the cells done.
    ///
    /// Returns after how many of the seconds a cell could last spread; 0 if after none.
    pub fn pass(
        &mut self,
        cells: &mut [Stored],
        seconds: usize,
        report: &mut dyn FnMut(u64) -> ControlFlow<()>,
    ) -> Result<usize, Error> {
        let (plan, band_rows) = (self.plan, self.band_rows);
        let pass = Pass {
            level: self.tuning.level,
            plan,
            seconds,
            tile_columns: self.tile_columns,
            last_spreading: AtomicUsize::new(0),
        };
        let rect_of = |band: usize| Rect {
            rows: band * band_rows..plan.rows.min((band + 1) * band_rows),
            columns: 0..plan.columns,
        };
        let borders = self.borders.iter_mut().enumerate();
        let copies = threads::map(self.windows.len(), borders, |(band, border)| {
            pass.copy_border(cells, &rect_of(band), border)
        });
        let borders: Vec<_> = copies.into_iter().collect::<Result<_, _>>()?;
        let bands = (cells.chunks_mut(band_rows * plan.columns).zip(borders).enumerate()).map(
            |(band, (cells, (above, below)))| Band { rect: rect_of(band), cells, above, below },
        );
        let advance = |windows: &mut _, band, tick: Tick<'_>| pass.advance(windows, band, tick);
        work_through(&mut self.windows, bands, advance, report)?;
        Ok(pass.last_spreading.into_inner())
    }
}

/// What the bands of one pass share.
struct Pass {
    level: Level,
    plan: Plan,
    seconds: usize,
    tile_columns: usize,
    last_spreading: AtomicUsize,
}

impl Pass {
    /// Copies the rows within reach of `band`, and returns those above it and those below.
    fn copy_border<'a, Stored: Lane>(
        &self,
        cells: &[Stored],
        band: &Rect,
        border: &'a mut Vec<Stored>,
    ) -> Result<(&'a [Stored], &'a [Stored]), Error> {
        let rows = |rows: Range<usize>| {
            &cells[rows.start * self.plan.columns..rows.end * self.plan.columns]
        };
        let reach = band.grown(REACH * self.seconds, &self.plan.bounds()).rows;
        let (above, below) = (rows(reach.start..band.rows.start), rows(band.rows.end..reach.end));
        border.clear();
        reserve(border, above.len() + below.len())?;
        border.extend_from_slice(above);
        border.extend_from_slice(below);
        Ok(border.split_at(above.len()))
    }

    fn advance<Stored: Lane>(
        &self,
        [current, previous]: &mut [Window; 2],
        band: Band<'_, Stored>,
        tick: Tick<'_>,
    ) -> Result<(), Error> {
        let mut previous_changed = false;
        for start in band.rect.columns.clone().step_by(self.tile_columns) {
            let columns = start..self.plan.columns.min(start + self.tile_columns);
            let core = Rect { rows: band.rect.rows.clone(), columns };
            let area = core.area();
            let changes =
                current.load(self.level, self.plan, core, self.seconds, |row| band.row(row))?;
            if previous_changed {
                previous.store(self.level, band.cells, &band.rect);
            }
            if changes {
                self.run(current);
            } else if current.keeps_spreading() {
                self.last_spreading.store(self.seconds, Relaxed);
            }
            previous_changed = changes;
            std::mem::swap(current, previous);
            tick(area as u64)?;
        }
        if previous_changed {
            previous.store(self.level, band.cells, &band.rect);
        }
        Ok(())
    }

    fn run(&self, window: &mut Window) {
        let (mut second, mut last_spreading) = (0, 0);
        window.run(self.level, self.plan, &mut |_, spreading| {
            second += 1;
            if spreading {
                last_spreading = second;
            }
            ControlFlow::Continue(())
        });
        self.last_spreading.fetch_max(last_spreading, Relaxed);
    }
}

impl<Stored> Band<'_, Stored> {
    fn row(&self, row: usize) -> &[Stored] {
        let (Range { start, end }, columns) = (self.rect.rows.clone(), self.rect.columns.len());
        let from_there = match row {
            _ if row < start => &self.above[self.above.len() - (start - row) * columns..],
            _ if row < end => &self.cells[(row - start) * columns..],
            _ => &self.below[(row - end) * columns..],
        };
        &from_there[..columns]
    }
}
