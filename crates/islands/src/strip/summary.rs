//! What the stitching needs to know about a strip.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::{Ends, Face, Strip, Tallies, tally};
use crate::bits::{self, Ranked};
use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;
use crate::value::KeyKind;
use crate::weights::Weights;

/// A strip's seams and what became of its pieces. Faces and ends name pieces by their index in
/// [`PieceTable::open`], and are empty where there is no seam.
#[derive(Default)]
pub(crate) struct StripSummary {
    pub layers: Range<u64>,
    pub table: PieceTable,
    /// The land cells, less those of dropped pieces.
    pub land_cells: u64,
    pub first_layer: Face,
    pub last_layer: Face,
    /// The first row of each layer.
    pub first_rows: Face,
    /// The last row of each layer.
    pub last_rows: Face,
    pub ends: Vec<Ends>,
    /// The cells of each piece, if they were asked for.
    pub sizes: Vec<u32>,
    /// A bit for each piece on an edge that does not wrap, if the filter asks.
    on_edge: Vec<u64>,
    /// The key of each piece, if islands go by value.
    pub keys: Vec<u64>,
    pub kind: Option<KeyKind>,
    pub tallies: Tallies,
}

/// The fate of each piece of a strip. It is *open* if it lies on a seam, *dropped* if it does not
/// and the filter drops it, and otherwise *closed*: an island.
#[derive(Default)]
pub(crate) struct PieceTable {
    pub pieces: usize,
    pub closed: u64,
    pub open: Vec<OpenPiece>,
    /// A bit for each piece; empty if there are no sizes.
    dropped: Vec<u64>,
}

#[derive(Clone, Copy)]
pub(crate) struct OpenPiece {
    pub piece: u32,
    /// How many closed pieces of the strip come before it.
    pub closed_before: u32,
}

impl PieceTable {
    #[inline]
    pub fn is_dropped(&self, piece: usize) -> bool {
        !self.dropped.is_empty() && bits::get(&self.dropped, piece)
    }

    pub fn closed_pieces(&self) -> impl Iterator<Item = usize> {
        let ends = self.open.iter().map(|open| open.piece as usize).chain([self.pieces]);
        let stretches = ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end));
        stretches.flatten().filter(|&piece| !self.is_dropped(piece))
    }
}

impl StripSummary {
    /// Sums up a divided strip that was asked to hold `layers`, with tallies if there are weights.
    /// A filter that can drop a piece needs the sizes.
    pub fn new(
        strip: &Strip,
        plan: &Plan<'_>,
        layers: Range<u64>,
        measure: Option<&Weights>,
        with_sizes: bool,
    ) -> Result<Self> {
        let end = layers.start + (strip.cells.rows / plan.layer_rows) as u64;
        let is_last = end < layers.end || Some(end) == plan.layers;
        let layers = layers.start..end;
        let mut summary = Self { kind: strip.cells.kind, ..Self::default() };
        if let Some(weights) = measure {
            summary.tallies = Tallies::new(strip, plan, weights, layers.start)?;
        }
        if with_sizes {
            summary.sizes = tally::sizes(strip, plan)?;
        }
        if plan.filter.clears_edge {
            summary.on_edge = pieces_on_edge(strip, plan, layers.start == 0, is_last)?;
        }
        if plan.by_value {
            summary.keys.refill(strip.pieces, 0)?;
            for (&piece, &key) in strip.piece_of[1..].iter().zip(&strip.cells.keys) {
                summary.keys[piece as usize] = key;
            }
        }
        summary.layers = layers;
        dispatch!(plan.tuning.level, simd => {
            summary.copy_seams(simd, strip, plan, is_last)?;
            summary.classify_pieces(simd, strip, plan)
        })?;
        Ok(summary)
    }

    #[inline(always)]
    pub fn is_on_edge(&self, piece: usize) -> bool {
        !self.on_edge.is_empty() && bits::get(&self.on_edge, piece)
    }

    /// Calls `visit` on each piece that a face or an end names.
    #[inline(always)]
    pub fn for_each_on_seam(&mut self, mut visit: impl FnMut(&mut u32)) {
        let Self { first_layer, last_layer, first_rows, last_rows, ends, .. } = self;
        for face in [first_layer, last_layer, first_rows, last_rows] {
            for piece in &mut face.pieces {
                visit(piece);
            }
        }
        for Ends { left, right } in ends {
            left.iter_mut().chain(right).for_each(&mut visit);
        }
    }

    #[simd]
    fn copy_seams<S: Simd>(
        &mut self,
        simd: S,
        strip: &Strip,
        plan: &Plan<'_>,
        is_last: bool,
    ) -> Result<()> {
        let (rows, layer_rows) = (strip.cells.rows, plan.layer_rows);
        if self.layers.start > 0 || plan.wraps_layers() {
            self.first_layer = Face::new(simd, strip, plan, &mut (0..layer_rows))?;
        }
        if !is_last || plan.wraps_layers() {
            self.last_layer = Face::new(simd, strip, plan, &mut (rows - layer_rows..rows))?;
        }
        if plan.wraps_rows() {
            let from = |first| (first..rows).step_by(layer_rows);
            self.first_rows = Face::new(simd, strip, plan, &mut from(0))?;
            self.last_rows = Face::new(simd, strip, plan, &mut from(layer_rows - 1))?;
        }
        if plan.options.wrap.x() {
            self.ends.try_extend((0..rows).map(|row| {
                let (land, line) = strip.row(plan, row);
                Ends::new(plan, land, &strip.starts, line, |run| strip.piece_of[run])
            }))?;
        }
        Ok(())
    }

    #[simd]
    fn classify_pieces<S: Simd>(&mut self, _: S, strip: &Strip, plan: &Plan<'_>) -> Result<()> {
        for word in &strip.cells.land {
            self.land_cells += u64::from(word.count_ones());
        }
        let (mut open, mut dropped) = (Ranked::default(), Ranked::default());
        // No piece is named by more than its first run.
        open.words.refill(strip.piece_of.len().div_ceil(64), 0)?;
        self.for_each_on_seam(|piece| bits::set(&mut open.words, *piece as usize));
        let open_count = open.index()?;
        self.for_each_on_seam(|piece| {
            *piece = open.rank(*piece as usize / 64, (1 << (*piece % 64)) - 1) as u32;
        });

        dropped.words.refill(self.sizes.len().div_ceil(64), 0)?;
        for (piece, &cells) in self.sizes.iter().enumerate() {
            if plan.filter.drops(cells.into(), self.is_on_edge(piece))
                && !bits::get(&open.words, piece)
            {
                bits::set(&mut dropped.words, piece);
                self.land_cells -= u64::from(cells);
            }
        }
        let closed = (strip.pieces - open_count - dropped.index()?) as u64;

        let mut open_pieces = Vec::new();
        open_pieces.make_room(open_count)?;
        for (word, &open) in open.words.iter().enumerate() {
            for bit in bits::each(open) {
                let piece = word * 64 + bit.index();
                let dropped =
                    if self.sizes.is_empty() { 0 } else { dropped.rank(word, bit.before()) };
                let closed_before = (piece - open_pieces.len() - dropped) as u32;
                open_pieces.push(OpenPiece { piece: piece as u32, closed_before });
            }
        }
        self.table =
            PieceTable { pieces: strip.pieces, closed, open: open_pieces, dropped: dropped.words };
        Ok(())
    }
}

/// A bit for each piece with a cell on an edge of the raster that does not wrap.
fn pieces_on_edge(
    strip: &Strip,
    plan: &Plan<'_>,
    is_first: bool,
    is_last: bool,
) -> Result<Vec<u64>> {
    let mut on_edge = Vec::new();
    on_edge.refill(strip.pieces.div_ceil(64), 0)?;
    let (rows, layer_rows) = (strip.cells.rows, plan.layer_rows);
    for row in 0..rows {
        let is_outer_layer = is_first && row < layer_rows || is_last && row >= rows - layer_rows;
        let is_outer_row = plan.is_volume() && [0, layer_rows - 1].contains(&(row % layer_rows));
        if is_outer_layer && !plan.wraps_layers() || is_outer_row && !plan.wraps_rows() {
            strip.for_each_piece_run(plan, row, |_, piece| bits::set(&mut on_edge, piece));
        } else if !plan.options.wrap.x() {
            let (land, line) = strip.row(plan, row);
            let ends = Ends::new(plan, land, &strip.starts, line, |run| strip.piece_of[run]);
            for piece in ends.left.into_iter().chain(ends.right) {
                bits::set(&mut on_edge, piece as usize);
            }
        }
    }
    Ok(on_edge)
}
