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
    let mut seen = 0;
    for row in 0..band.cells.rows {
        let (land, line) = band.row(plan, row);
        // Where an earlier row is missing the other one stands in, and for the first row, none.
        let in_layer = (plan.layer_rows > 1 && row % plan.layer_rows > 0).then(|| row - 1);
        let in_last_layer = row.checked_sub(plan.layer_rows);
        let [above, behind] = [in_layer.or(in_last_layer), in_last_layer.or(in_layer)]
            .map(|earlier| band.row(plan, earlier.unwrap_or(0)).0);
        let if_not_first = u64::from(row > 0).wrapping_neg();
        let (mut shift, mut adder) = (Shift::default(), Adder::default());
        for (word, ((&land, above), behind)) in land.iter().zip(above).zip(behind).enumerate() {
            let earlier = (above | behind) & if_not_first;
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
