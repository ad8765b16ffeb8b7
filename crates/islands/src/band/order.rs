//! Numbers pieces by their first cell, where taking rows in blocks has mixed up that order.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::Band;
use crate::bits::{self, Adder, Shift};
use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;

const UNSEEN: u32 = u32::MAX;

pub(super) fn by_first_cell(band: &mut Band, plan: &Plan<'_>, order: &mut Vec<u32>) -> Result<()> {
    order.refill(band.pieces, UNSEEN)?;
    dispatch!(plan.tuning.level, simd => find_order(simd, band, plan, order));
    for piece in &mut band.piece_of[1..] {
        *piece = order[*piece as usize];
    }
    Ok(())
}

/// Only a run that touches no earlier row can hold the first cell of a piece. Adding the starts to
/// the untouched land sends a carry out past the end of exactly those runs:
///
/// ```text
/// land       111.11.
/// untouched  1.1.11.
/// past_ends  ......1
/// ```
#[simd]
fn find_order<S: Simd>(_: S, band: &Band, plan: &Plan<'_>, order: &mut [u32]) {
    // A row that does not exist is masked out.
    let earlier_row = |row: usize, exists: bool, back: usize| {
        let first_word = if exists { (row - back) * plan.stride } else { 0 };
        (&band.cells.land[first_word..][..plan.stride], u64::from(exists).wrapping_neg())
    };
    let mut seen = 0;
    for row in 0..band.cells.rows {
        let (land, line) = band.row(plan, row);
        let (above, if_above) =
            earlier_row(row, plan.layer_rows > 1 && row % plan.layer_rows > 0, 1);
        let (behind, if_behind) = earlier_row(row, row >= plan.layer_rows, plan.layer_rows);
        let (mut shift, mut adder) = (Shift::default(), Adder::default());
        for (word, ((&land, above), behind)) in land.iter().zip(above).zip(behind).enumerate() {
            let earlier = above & if_above | behind & if_behind;
            let untouched = land & !(earlier | earlier << 1 | earlier >> 1);
            let past_ends = adder.next(untouched, land & !shift.next(land)) & !land;
            for past_end in bits::each(past_ends) {
                let run = band.starts.rank(line + word, past_end.before());
                let place = &mut order[band.piece_of[run] as usize];
                let is_new = *place == UNSEEN;
                *place = (*place).min(seen);
                seen += u32::from(is_new);
            }
        }
        if seen as usize == order.len() {
            return;
        }
    }
}
