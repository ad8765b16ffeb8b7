//! Advances a large room by many seconds in one pass over its memory, in place.
//!
//! The room is cut into strips of rows, which threads take, and each strip into tiles. A tile runs
//! in a [`Window`] with a halo of its surroundings, and needs nothing else until the pass ends
//! (overlapped tiling: Krishnamoorthy and others, "Effective automatic parallelization of stencil
//! computations", 2007). A halo must be of the old room: so the rows next to each strip are copied
//! first, and a tile goes back only after the next one is loaded.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Level;
use tercet_runtime::threads;

use crate::cuts::Cuts;
use crate::error::{Error, reserve};
use crate::lane::Lane;
use crate::loops::{Plan, REACH};
use crate::rect::Rect;
use crate::window::Window;
use crate::workers::{Tick, work_through};

/// Borders of fewer cells than this are copied sooner than a thread starts.
const THREAD_COPY_CELLS: usize = 1 << 21;

/// How a room is cut, and the memory that its passes share.
pub struct Tiles<Stored> {
    plan: Plan,
    level: Level,
    cuts: Cuts,
    /// For each strip, the old rows above it and then those below it.
    borders: Vec<Vec<Stored>>,
    /// Two for each thread.
    windows: Vec<[Window; 2]>,
}

/// Some rows of the room, and a copy of those around them.
struct Strip<'a, Stored> {
    rect: Rect,
    cells: &'a mut [Stored],
    above: &'a [Stored],
    below: &'a [Stored],
}

impl<Stored: Lane> Tiles<Stored> {
    pub fn new(plan: Plan, level: Level, cuts: Cuts) -> Self {
        let borders = vec![Vec::new(); cuts.rows.len()];
        let windows = (0..cuts.threads).map(|_| Default::default()).collect();
        Self { plan, level, cuts, borders, windows }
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
        let Self { plan, level, ref cuts, .. } = *self;
        let last_spreading = AtomicUsize::new(0);
        let pass = Pass { level, plan, seconds, columns: &cuts.columns, last_spreading };
        let rects =
            cuts.rows.iter().map(|rows| Rect { rows: rows.clone(), columns: 0..plan.columns });

        let border_cells =
            (2 * REACH * seconds * (cuts.rows.len() - 1)).saturating_mul(plan.columns);
        let copiers = if border_cells < THREAD_COPY_CELLS { 1 } else { cuts.threads };
        let copies =
            threads::map(copiers, rects.clone().zip(&mut self.borders), |(rect, border)| {
                pass.copy_border(cells, &rect, border)
            });
        let borders: Vec<_> = copies.into_iter().collect::<Result<_, _>>()?;

        let mut rest = cells;
        let strips = rects.zip(borders).map_while(|(rect, (above, below))| {
            Some(Strip { cells: rest.split_off_mut(..rect.area())?, rect, above, below })
        });
        let advance = |windows: &mut _, strip, tick: Tick<'_>| pass.advance(windows, strip, tick);
        work_through(&mut self.windows, strips, advance, report)?;
        Ok(pass.last_spreading.into_inner())
    }
}

/// What the strips of one pass share.
struct Pass<'a> {
    level: Level,
    plan: Plan,
    seconds: usize,
    columns: &'a [Range<usize>],
    last_spreading: AtomicUsize,
}

impl Pass<'_> {
    /// Copies the rows within reach of `strip`, and returns those above it and those below.
    fn copy_border<'a, Stored: Lane>(
        &self,
        cells: &[Stored],
        strip: &Rect,
        border: &'a mut Vec<Stored>,
    ) -> Result<(&'a [Stored], &'a [Stored]), Error> {
        let rows = |rows: Range<usize>| {
            &cells[rows.start * self.plan.columns..rows.end * self.plan.columns]
        };
        let reach = strip.grown(REACH * self.seconds, &self.plan.bounds()).rows;
        let (above, below) = (rows(reach.start..strip.rows.start), rows(strip.rows.end..reach.end));
        border.clear();
        reserve(border, above.len() + below.len())?;
        border.extend_from_slice(above);
        border.extend_from_slice(below);
        Ok(border.split_at(above.len()))
    }

    fn advance<Stored: Lane>(
        &self,
        [current, previous]: &mut [Window; 2],
        strip: Strip<'_, Stored>,
        tick: Tick<'_>,
    ) -> Result<(), Error> {
        let mut previous_changed = false;
        for columns in self.columns.iter().cloned() {
            let core = Rect { rows: strip.rect.rows.clone(), columns };
            let area = core.area();
            let changes =
                current.load(self.level, self.plan, core, self.seconds, |row| strip.row(row))?;
            if previous_changed {
                previous.store(self.level, strip.cells, &strip.rect);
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
            previous.store(self.level, strip.cells, &strip.rect);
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

impl<Stored> Strip<'_, Stored> {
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
