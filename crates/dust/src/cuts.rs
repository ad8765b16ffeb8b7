//! Where a large room is cut into strips of rows, and each strip into tiles.

use std::ops::Range;

use fearless_simd::Level;
use tercet_runtime::threads;

use crate::loops::{Plan, REACH};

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
    /// The fewest rows of a strip that is cut only to give a thread work.
    pub thread_rows: usize,
    /// The fewest cells of such a strip.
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

/// The tiles of a room. Where a strip has several, none is narrower than a halo.
pub struct Cuts {
    pub rows: Vec<Range<usize>>,
    pub columns: Vec<Range<usize>>,
    /// The threads that are worth starting.
    pub threads: usize,
}

impl Cuts {
    /// Cuts a room, unless it is best left as one tile. No threads means all cores.
    pub fn of(plan: Plan, tuning: Tuning, threads: usize) -> Option<Self> {
        let tile_columns = plan.columns.div_ceil(plan.columns.div_ceil(tuning.tile_columns));
        let strips = plan.rows.div_ceil((tuning.tile_cells / tile_columns).min(MAX_TILE_ROWS));
        let worth_a_thread =
            (plan.rows / tuning.thread_rows).min(plan.bounds().area() / tuning.thread_cells);
        let threads = match worth_a_thread {
            0 | 1 => 1,
            most => threads::resolve(threads).min(most),
        };
        let tile_rows = plan.rows.div_ceil(strips.next_multiple_of(threads));
        if (tile_rows, tile_columns) == (plan.rows, plan.columns) {
            return None;
        }
        // The wind brings clean air, with which a tile can neither drop a base nor be skipped. In
        // a large room it therefore gets thin tiles of its own. In a smaller one only the rows of
        // the purifier do, and enough more that the wider halos of the others stay clear of them.
        let is_large = strips >= 4 && plan.columns >= 2 * tuning.tile_columns;
        let thin = (REACH + usize::from(!is_large)) * tuning.depth;
        let (mut row_stops, mut column_stops) = (vec![plan.rows], vec![plan.columns]);
        if is_large || plan.rows >= 8 * thin {
            row_stops.extend([plan.purifier.saturating_sub(thin), plan.purifier + 2 + thin]);
        }
        if is_large {
            row_stops.extend([thin, plan.rows.saturating_sub(thin)]);
            column_stops.extend([thin, plan.columns - thin]);
        }
        Some(Self {
            rows: pieces(plan.rows, row_stops, tile_rows),
            columns: pieces(plan.columns, column_stops, tuning.tile_columns),
            threads,
        })
    }
}

/// Cuts `0..len` at each of the `stops`, and what lies between into even pieces up to `longest`.
fn pieces(len: usize, mut stops: Vec<usize>, longest: usize) -> Vec<Range<usize>> {
    stops.sort_unstable();
    let (mut pieces, mut start) = (Vec::new(), 0);
    for stop in stops.into_iter().map(|stop| stop.min(len)) {
        for pieces_left in (1..=(stop - start).div_ceil(longest)).rev() {
            let end = start + (stop - start).div_ceil(pieces_left);
            pieces.push(start..end);
            start = end;
        }
    }
    pieces
}
