//! Gives the pieces of a strip new values.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::{Change, Strip};
use crate::bits::{self, Shift};
use crate::error::Result;
use crate::memory::Grow;
use crate::plan::Plan;

impl Strip {
    /// `keys` has the old and the new key of each piece. Runs that meet and now have the same key
    /// become one, so the strip must be divided again.
    pub fn change_keys(&mut self, plan: &Plan<'_>, keys: &[[u64; 2]]) -> Result<()> {
        dispatch!(plan.tuning.level, simd => change_keys(simd, self, plan, keys))?;
        // Stable, so that a filled hole is still sieved after it is filled.
        self.cells_to_change().changes.sort_by_key(|change| change.row);
        Ok(())
    }
}

#[simd]
fn change_keys<S: Simd>(_: S, strip: &mut Strip, plan: &Plan<'_>, keys: &[[u64; 2]]) -> Result<()> {
    let Strip { cells, piece_of, .. } = strip;
    cells.keys.try_resize(piece_of.len(), 0)?;
    let (mut pieces, mut runs, mut last_key) = (piece_of[1..].iter(), 0, 0);
    for row in 0..cells.rows {
        let words = row * plan.stride..(row + 1) * plan.stride;
        let (land, starts) = (&cells.land[words.clone()], &mut cells.value_starts[words]);
        let mut shift = Shift::default();
        for word in 0..plan.stride {
            let (after_land, mut merged) = (shift.next(land[word]), 0);
            for (start, &piece) in bits::each(starts[word]).zip(&mut pieces) {
                let [old, key] = keys[piece as usize];
                let goes_on = u64::from(key == last_key) & after_land >> start.index();
                merged |= goes_on << start.index();
                (cells.keys[runs], last_key) = (key, key);
                runs += 1 - goes_on as usize;
                if key != old && plan.lists_changes {
                    let x = word * 64 + start.index();
                    let columns = x..end_of_run(land, starts, x);
                    cells.changes.try_push(Change { row, columns, shore: None, key })?;
                }
            }
            starts[word] &= !merged;
        }
    }
    cells.keys.truncate(runs);
    Ok(())
}

/// Each row ends in a clear bit, so there is an end.
#[inline(always)]
fn end_of_run(land: &[u64], starts: &[u64], start: usize) -> usize {
    let (mut word, mut later) = (start / 64, u64::MAX << (start % 64) << 1);
    loop {
        let stops = (!land[word] | starts[word]) & later;
        if stops != 0 {
            return word * 64 + stops.trailing_zeros() as usize;
        }
        (word, later) = (word + 1, u64::MAX);
    }
}
