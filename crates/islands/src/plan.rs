//! The checked geometry of a survey, and how it is cut into bands.
//!
//! A grid is treated as a volume whose layers have one row each, so one code serves both.

use std::ops::Range;

use tercet_runtime::simd::{self, Level};
use tercet_runtime::threads;

use crate::error::{Error, Result};
use crate::{Connectivity, Layout, Options};

/// A band of this many cells keeps its working set in the second-level cache.
const BAND_CELLS: u64 = 1 << 19;
/// Seams cost more than other layers, so a band has at least this many layers...
const BAND_LAYERS: u64 = 32;
/// ...unless it would then outgrow this many cells.
const LARGE_BAND_CELLS: u64 = 1 << 25;
/// Runs and pieces of a band are numbered in 32 bits.
const MAX_BAND_CELLS: u64 = u32::MAX as u64;
/// With fewer cells, starting threads costs more than they save.
const THREADED_CELLS: u64 = 1 << 21;
/// Up to this many cells, keeping the bands for their labels is better than a second read.
const KEPT_CELLS: u64 = 1 << 24;
/// A source that is read in order cannot keep more threads busy.
const IN_ORDER_THREADS: usize = 3;

pub(crate) struct Plan<'a> {
    pub options: &'a Options,
    pub layout: Layout,
    pub connectivity: Connectivity,
    pub width: usize,
    /// Words in a row of bits. Each row ends in at least one clear bit, so a shift by one bit
    /// never leaks from row to row, and a band can be treated as one long string of words.
    pub stride: usize,
    pub layer_rows: usize,
    pub layers: Option<u64>,
    pub tuning: Tuning,
}

/// The choices that change speed and memory, but no result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub level: Level,
    pub band_layers: u64,
    pub threads: usize,
    pub keep_bands: bool,
}

/// An earlier row whose cells touch those of the current row.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour {
    /// Its place within the layer, relative to the current row: -1, 0 or 1.
    pub row_step: isize,
    /// 0 for the same layer, 1 for the one before.
    pub layers_back: usize,
    /// Whether a cell also touches the cells at `x - 1` and `x + 1` of that row.
    pub corners: bool,
}

impl<'a> Plan<'a> {
    pub fn new(layout: Layout, options: &'a Options) -> Result<Self> {
        let connectivity = match options.connectivity {
            None if layout.depth.is_some() => Connectivity::TwentySix,
            None => Connectivity::Eight,
            Some(chosen) if chosen.is_for_volume() == layout.depth.is_some() => chosen,
            Some(chosen) => return Err(Error::Connectivity(chosen.neighbours())),
        };
        if layout.bands == 0 || layout.alpha.is_some_and(|alpha| alpha >= layout.bands) {
            return Err(Error::Mismatch("the layout lacks a band that it needs"));
        }
        if let Some(band) = options.rule.band.filter(|&band| band >= layout.bands) {
            return Err(Error::NoSuchBand { band, bands: layout.bands });
        }
        let (width, layer_rows, layers) = match (layout.height, layout.depth) {
            _ if layout.is_empty() => (1, 1, Some(0)),
            (Some(height), Some(depth)) => (layout.width, height, Some(depth)),
            (height, _) => (layout.width, 1, height),
        };
        if width.saturating_mul(layer_rows) > MAX_BAND_CELLS {
            return Err(Error::TooWide);
        }
        let tuning = options
            .forced
            .unwrap_or_else(|| Tuning::choose(&layout, width, layer_rows, layers, options.threads));
        let (width, layer_rows) = (width as usize, layer_rows as usize);
        let stride = width / 64 + 1;
        Ok(Self { options, layout, connectivity, width, stride, layer_rows, layers, tuning })
    }

    pub fn is_volume(&self) -> bool {
        self.layout.depth.is_some()
    }

    /// Whether this is a grid of one word a row, where a loop for each row would cost too much.
    pub fn is_thin(&self) -> bool {
        self.stride == 1 && !self.is_volume()
    }

    pub fn neighbours(&self) -> &'static [Neighbour] {
        const fn at(row_step: isize, layers_back: usize, corners: bool) -> Neighbour {
            Neighbour { row_step, layers_back, corners }
        }
        match self.connectivity {
            Connectivity::Four => const { &[at(0, 1, false)] },
            Connectivity::Eight => const { &[at(0, 1, true)] },
            Connectivity::Six => const { &[at(-1, 0, false), at(0, 1, false)] },
            Connectivity::Eighteen => {
                const { &[at(-1, 0, true), at(0, 1, true), at(-1, 1, false), at(1, 1, false)] }
            }
            Connectivity::TwentySix => {
                const { &[at(-1, 0, true), at(0, 1, true), at(-1, 1, true), at(1, 1, true)] }
            }
        }
    }

    /// Whether the first row of each layer touches its last: `y` wraps in a volume.
    pub fn wraps_rows(&self) -> bool {
        self.options.wrap.y() && self.is_volume()
    }

    /// Whether the first layer touches the last: `y` wraps in a grid.
    pub fn wraps_layers(&self) -> bool {
        self.options.wrap.y() && !self.is_volume()
    }

    /// The layers of each band. While the height is unknown, there is no last band.
    pub fn bands(&self) -> impl Iterator<Item = Range<u64>> + Send + use<> {
        let (layers, band_layers) = (self.layers.unwrap_or(u64::MAX), self.tuning.band_layers);
        (0..layers.div_ceil(band_layers)).map(move |band| {
            let first = band * band_layers;
            first..first.saturating_add(band_layers).min(layers)
        })
    }

    /// The number of rows in so many layers.
    pub fn rows(&self, layers: u64) -> u64 {
        layers.saturating_mul(self.layer_rows as u64)
    }

    /// The coordinates `[x, y, z]` of the first cell of a layer.
    pub fn origin(&self, layer: u64) -> [u64; 3] {
        if self.is_volume() { [0, 0, layer] } else { [0, layer, 0] }
    }
}

impl Tuning {
    fn choose(layout: &Layout, width: u64, rows: u64, layers: Option<u64>, threads: usize) -> Self {
        let layer_bits = (width / 64 + 1) * 64 * rows;
        let fewest = BAND_LAYERS.min(LARGE_BAND_CELLS / layer_bits).max(1);
        let mut band_layers = ((BAND_CELLS / layer_bits) & !1).max(fewest);
        if layout.depth.is_none() {
            let aligned =
                band_layers.next_multiple_of(layout.rows_per_read.clamp(1, u32::MAX.into()));
            if aligned.saturating_mul(width) <= MAX_BAND_CELLS {
                band_layers = aligned;
            }
        }
        let cells = layers.map(|layers| layers.saturating_mul(width * rows));
        let threads = match layers {
            Some(layers) if cells >= Some(THREADED_CELLS) => {
                let busy = if layout.in_order { IN_ORDER_THREADS } else { usize::MAX };
                let bands = usize::try_from(layers.div_ceil(band_layers)).unwrap_or(usize::MAX);
                threads::resolve(threads).min(busy).min(bands)
            }
            _ => 1,
        };
        let keep_bands = layout.in_memory || cells.is_some_and(|cells| cells <= KEPT_CELLS);
        Self { level: simd::best(), band_layers, threads, keep_bands }
    }
}
