//! Divides a strip into pieces: numbers the runs of its lines, and links each to its neighbours.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::blocks::{Blocks, Side};
use super::touch::Line;
use super::{Cells, Strip, link, order};
use crate::bits::{self, Ranked};
use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;

/// Shorter lines, in words, are not worth comparing with the line before.
const SHORTEST_REPEAT: usize = 3;

/// What a pass needs of a strip.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Division {
    /// Only its cells.
    None,
    /// The count of the pieces, and those of the first and last layers. A piece is named by its
    /// first run.
    Seams,
    /// Pieces, in any order.
    Unordered,
    /// Pieces, numbered by their first cells.
    Ordered,
}

/// For each line, the land that faces one of its neighbours, and the land that faces the other way.
#[derive(Default)]
struct Edges {
    near: Vec<u64>,
    /// Empty if a block is one row, which faces both ways.
    far: Vec<u64>,
    /// In a volume, the rows of each layer that may have land.
    spans: Vec<Range<usize>>,
}

/// A thread's working memory for dividing strips.
#[derive(Default)]
pub(crate) struct Workspace {
    edges: Edges,
    order: Vec<u32>,
}

impl Strip {
    /// Divides the land of `cells` into pieces.
    pub fn divide(
        &mut self,
        plan: &Plan<'_>,
        division: Division,
        space: &mut Workspace,
    ) -> Result<()> {
        if self.is_in_order || division == Division::None {
            return Ok(());
        }
        // Each row ends in a clear bit, or runs would leak into the next.
        debug_assert!(self.cells.land.chunks(plan.stride).all(|row| !bits::get(row, plan.width)));
        self.blocks = Blocks::new(plan, self.cells.rows);
        dispatch!(plan.tuning.level, simd => link_all(simd, self, plan, &mut space.edges))?;
        if division == Division::Seams {
            let seams =
                [0, self.cells.rows - plan.layer_rows].map(|row| self.runs_of_layer(plan, row));
            self.pieces = dispatch!(plan.tuning.level, simd => link::count_pieces(simd, &mut self.piece_of, seams));
            return Ok(());
        }
        let ordered = division == Division::Ordered;
        self.pieces = link::number_pieces(&mut self.piece_of);
        if ordered && self.blocks.merges_rows() && self.pieces > 1 {
            order::by_first_cell(self, plan, &mut space.order)?;
        }
        self.is_in_order = ordered;
        Ok(())
    }

    /// The runs of the lines that the layer with this first row lies in.
    fn runs_of_layer(&self, plan: &Plan<'_>, row: usize) -> Range<usize> {
        let [first, last] = [row, row + plan.layer_rows - 1].map(|row| self.blocks.first_word(row));
        self.runs_in(first..last + plan.stride)
    }
}

/// Fills the strip's `starts`, and its `piece_of` with the parent of each run.
#[simd]
fn link_all<S: Simd>(simd: S, strip: &mut Strip, plan: &Plan<'_>, edges: &mut Edges) -> Result<()> {
    let Strip { cells, blocks, starts, piece_of: parents, contacts, .. } = strip;
    if blocks.merges_rows() && !plan.is_volume() && plan.stride >= SHORTEST_REPEAT {
        let runs = number_row_pairs(cells, plan.stride, starts, edges)?;
        plant(parents, runs)?;
        if let Some(lines) = edges.lines(starts, plan.stride) {
            link::runs(simd, lines, true, true, parents);
        }
        return Ok(());
    }
    blocks.find_land(&cells.land, &mut edges.spans)?;
    blocks.gather(simd, &cells.land, &edges.spans, Side::WHOLE, &mut edges.near)?;
    if !blocks.merges_rows() {
        edges.far.clear();
    }
    if plan.by_value {
        blocks.gather(simd, &cells.value_starts, &edges.spans, Side::WHOLE, &mut starts.words)?;
    } else {
        starts.words.try_resize(edges.near.len(), 0)?;
        bits::mark_starts(&edges.near, &mut starts.words);
    }
    plant(parents, starts.index()?)?;
    if parents.len() == 1 && plan.is_volume() {
        return Ok(());
    }
    for (index, &neighbour) in plan.neighbours().iter().enumerate() {
        if blocks.merges_rows() {
            let side = Side::facing(neighbour);
            blocks.gather(simd, &cells.land, &edges.spans, side, &mut edges.near)?;
            blocks.gather(simd, &cells.land, &edges.spans, side.opposite(), &mut edges.far)?;
        }
        let Some(lines) = edges.lines(starts, blocks.words_back(neighbour)) else { continue };
        let (corners, fresh) = (neighbour.corners, index == 0);
        if plan.by_value {
            link::equal_runs(simd, lines, [corners, fresh], &cells.keys, parents, contacts)?;
        } else {
            link::runs(simd, lines, corners, fresh, parents);
        }
    }
    Ok(())
}

/// Makes each run its own parent. Runs count from 1.
#[inline(always)]
fn plant(parents: &mut Vec<u32>, runs: usize) -> Result<()> {
    parents.clear();
    parents.try_extend((0..runs + 1).map(|run| run as u32))
}

/// For a grid whose blocks have two rows: finds the starts and the edges of the lines in one pass,
/// and returns the number of runs.
///
/// A line whose runs all start right below those of the line before has the same pieces. It shares
/// their numbers, and its edge is clear since there is nothing to link. Open sea, upright stripes
/// and enlarged masks are made of such lines.
#[inline(always)]
fn number_row_pairs(
    cells: &Cells,
    stride: usize,
    Ranked { words: starts, before }: &mut Ranked,
    Edges { near, far, .. }: &mut Edges,
) -> Result<usize> {
    let words = cells.rows.div_ceil(2) * stride;
    for lines in [&mut *starts, near, far] {
        lines.try_resize(words, 0)?;
    }
    before.try_resize(words, 0)?;
    let mut runs = 0;
    for (block, first) in cells.land.chunks(2 * stride).zip((0..).step_by(stride)) {
        // A block of one row has it for both.
        let (upper, lower) = (&block[..stride], &block[block.len() - stride..]);
        let (earlier, own) = starts[..first + stride].split_at_mut(first);
        own[0] = (upper[0] | lower[0]) & !((upper[0] | lower[0]) << 1);
        for (starts, word) in own[1..].iter_mut().zip(1..stride) {
            let [last, land] = [word - 1, word].map(|word| upper[word] | lower[word]);
            *starts = land & !(land << 1 | last >> 63);
        }
        if first > 0 {
            let last_line = first - stride..first;
            let (last, above) =
                (&earlier[last_line.clone()], &cells.land[2 * first - stride..][..stride]);
            let mut differences = 0;
            for word in 0..stride {
                differences |= own[word] ^ last[word] | own[word] & !(upper[word] & above[word]);
            }
            if differences == 0 {
                before.copy_within(last_line, first);
                near[first..][..stride].fill(0);
                continue;
            }
            far[last_line].copy_from_slice(above);
            near[first..][..stride].copy_from_slice(upper);
        }
        runs = bits::count_before(own, &mut before[first..], runs);
    }
    Ok(runs as usize)
}

impl Edges {
    /// All lines that have a neighbour `distance` words back: those neighbours, and the lines.
    #[inline(always)]
    fn lines<'a>(&'a self, starts: &'a Ranked, distance: usize) -> Option<[Line<'a>; 2]> {
        let far = if self.far.is_empty() { &self.near } else { &self.far };
        let words = self.near.len();
        let above = Line::new(far, starts, 0..words.checked_sub(distance)?);
        Some([above, Line::new(&self.near, starts, distance..words)])
    }
}
