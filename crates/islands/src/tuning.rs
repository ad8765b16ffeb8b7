//! How a raster is cut into strips, and how many threads take them.

use tercet_runtime::simd::{self, Level};
use tercet_runtime::threads;

use crate::Layout;

/// A strip of this many cells keeps its working set in the second-level cache.
const STRIP_CELLS: u64 = 1 << 20;
/// Seams cost more than other layers, so a strip has at least this many layers...
const STRIP_LAYERS: u64 = 32;
/// ...unless it would then outgrow this many cells.
const LARGE_STRIP_CELLS: u64 = 1 << 25;
/// Runs and pieces of a strip are numbered in 32 bits.
pub(crate) const MAX_STRIP_CELLS: u64 = u32::MAX as u64;
/// With fewer cells, starting threads costs more than they save.
const THREADED_CELLS: u64 = 1 << 21;
/// Up to this many cells, keeping the strips for their labels is better than a second read.
const KEPT_CELLS: u64 = 1 << 24;
/// A source that is read in order cannot keep more threads busy.
const IN_ORDER_THREADS: usize = 3;

/// The choices that change speed and memory, but no result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub level: Level,
    pub strip_layers: u64,
    pub threads: usize,
    pub keep_strips: bool,
}

impl Tuning {
    pub fn new(
        layout: &Layout,
        width: u64,
        rows: u64,
        layers: Option<u64>,
        threads: usize,
    ) -> Self {
        let layer_bits = (width / 64 + 1) * 64 * rows;
        let fewest = STRIP_LAYERS.min(LARGE_STRIP_CELLS / layer_bits).max(1);
        let mut strip_layers = ((STRIP_CELLS / layer_bits) & !1).max(fewest);
        if layout.depth.is_none() {
            let aligned =
                strip_layers.next_multiple_of(layout.rows_per_read.clamp(1, u32::MAX.into()));
            if aligned.saturating_mul(width) <= MAX_STRIP_CELLS {
                strip_layers = aligned;
            }
        }
        let cells = layers.map(|layers| layers.saturating_mul(width * rows));
        let threads = match layers {
            Some(layers) if cells >= Some(THREADED_CELLS) => {
                let busy = if layout.in_order { IN_ORDER_THREADS } else { usize::MAX };
                let strips = usize::try_from(layers.div_ceil(strip_layers)).unwrap_or(usize::MAX);
                threads::resolve(threads).min(busy).min(strips)
            }
            _ => 1,
        };
        let keep_strips = layout.in_memory || cells.is_some_and(|cells| cells <= KEPT_CELLS);
        Self { level: simd::best(), strip_layers, threads, keep_strips }
    }
}
