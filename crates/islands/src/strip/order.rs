//! Numbers pieces by their first cell, where taking rows in blocks has mixed up that order.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::Strip;
use crate::bits::{self, Adder, Shift};
use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;

const UNSEEN: u32 = u32::MAX;

pub(super) fn by_first_cell(
    strip: &mut Strip,
    plan: &Plan<'_>,
    order: &mut Vec<u32>,
) -> Result<()> {
    // Two columns leave room for one run in a block, so nothing can be mixed up.
    if !plan.is_volume() && (plan.width <= 2 || (!plan.is_thin() && is_in_order(strip, plan))) {
        return Ok(());
    }
    order.refill(strip.pieces, UNSEEN)?;
    dispatch!(plan.tuning.level, simd => find_order(simd, strip, plan, order));
    for piece in &mut strip.piece_of[1..] {
        *piece = order[*piece as usize];
    }
    Ok(())
}

/// In a grid, the order can be wrong only if both rows of a block have newcomers.
fn is_in_order(strip: &Strip, plan: &Plan<'_>) -> bool {
    let has_newcomers = |row| newcomers(strip, plan, row..row + 1).any(|past_ends| past_ends != 0);
    !(1..strip.cells.rows).step_by(2).any(|row| has_newcomers(row) && has_newcomers(row - 1))
}

#[simd]
fn find_order<S: Simd>(_: S, strip: &Strip, plan: &Plan<'_>, order: &mut [u32]) {
    let (mut seen, mut earlier_pieces, mut rows) = (0, 0, 0..1);
    while (seen as usize) < order.len() && rows.start < strip.cells.rows {
        if plan.is_volume()
            && bits::is_empty(&strip.cells.land[rows.start * plan.stride..][..plan.stride])
        {
            rows = rows.end..rows.end + 1;
            continue;
        }
        let line = strip.blocks.first_word(rows.start);
        if !plan.is_volume() && !plan.is_thin() && rows.start % 2 == 1 {
            // The pieces of this line that are still unseen have no cell in its upper row, and so
            // are in order among themselves.
            let pieces = pieces_through(strip, line..line + plan.stride).max(earlier_pieces);
            order[earlier_pieces..pieces].iter_mut().for_each(|place| see(place, &mut seen));
            (earlier_pieces, rows) = (pieces, rows.end..rows.end + 1);
            continue;
        }
        for (index, past_ends) in newcomers(strip, plan, rows.clone()).enumerate() {
            if past_ends == 0 {
                continue;
            }
            let word = if plan.is_thin() { (rows.start + index) / 2 } else { line + index };
            let (before, starts) = (strip.starts.before[word], strip.starts.words[word]);
            for past_end in bits::each(past_ends) {
                let run = bits::rank(before, starts, past_end.before());
                see(&mut order[strip.piece_of[run] as usize], &mut seen);
            }
        }
        rows = rows.end..if plan.is_thin() { strip.cells.rows } else { rows.end + 1 };
    }
}

/// Gives a piece the next place, unless it has one.
#[inline(always)]
fn see(place: &mut u32, seen: &mut u32) {
    let is_new = *place == UNSEEN;
    *place = (*place).min(*seen);
    *seen += u32::from(is_new);
}

/// One more than the last piece in these words.
#[inline(always)]
fn pieces_through(strip: &Strip, words: Range<usize>) -> usize {
    let runs = strip.runs_in(words);
    strip.piece_of[runs].iter().fold(0, |pieces, &piece| pieces.max(piece + 1)) as usize
}

/// Word by word, the cell past the end of each *newcomer*: a run that is not seen to touch an
/// earlier row, and so may hold the first cell of a piece. Adding the starts to the untouched land
/// sends a carry out of exactly those runs:
///
/// ```text
/// land       111.11.
/// untouched  1.1.11.
/// past_ends  ......1
/// ```
///
/// `rows` is one row, or in a grid any rows but the first.
#[inline(always)]
fn newcomers(strip: &Strip, plan: &Plan<'_>, rows: Range<usize>) -> impl Iterator<Item = u64> {
    let (row, words) = (rows.start, rows.len() * plan.stride);
    // A row that does not exist is masked out.
    let row_back = |back: usize, exists: bool| {
        let first_word = if exists { (row - back) * plan.stride } else { 0 };
        (&strip.cells.land[first_word..][..words], bits::all_if(exists))
    };
    let (land, _) = row_back(0, true);
    let (above, if_above) = row_back(1, plan.is_volume() && !row.is_multiple_of(plan.layer_rows));
    let (behind, if_behind) = row_back(plan.layer_rows, row >= plan.layer_rows);
    let (mut shift, mut adder) = (Shift::default(), Adder::default());
    land.iter().zip(above).zip(behind).map(
        #[inline(always)]
        move |((&land, above), behind)| {
            let earlier = above & if_above | behind & if_behind;
            let untouched = land & !(earlier | earlier << 1 | earlier >> 1);
            adder.next(untouched, land & !shift.next(land)) & !land
        },
    )
}
