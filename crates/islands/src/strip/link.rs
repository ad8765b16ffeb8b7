//! Union-find on the runs of a strip. A run's parent is never a later run.

use std::hint::select_unpredictable;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::touch::{Line, Word, for_each_touch};
use crate::bits;

/// Contacts are found for this many words at a time, in a loop that the compiler vectorises.
const BATCH: usize = 64;

/// Joins the runs that touch. If `fresh`, no run has been joined yet, so each run below can simply
/// adopt the parent of the first run that it touches.
#[simd]
pub(super) fn runs<S: Simd>(
    _: S,
    [above, below]: [Line; 2],
    corners: bool,
    fresh: bool,
    parents: &mut [u32],
) {
    let [if_corners, if_fresh] = [corners, fresh].map(bits::all_if);
    let mark = |words, last_land| mark_pairs(words, last_land, if_corners, if_fresh);
    let (mut pairs, mut adopting) = ([0; BATCH], [0; BATCH]);
    let mut last_land = [0; 2];
    for start in (0..above.len()).step_by(BATCH) {
        let len = BATCH.min(above.len() - start);
        let (above, below) = (above.part(start, len), below.part(start, len));
        (pairs[0], adopting[0]) = mark([above.word(0), below.word(0)], last_land);
        for word in 1..len {
            let last_land = [above.word(word - 1).land, below.word(word - 1).land];
            (pairs[word], adopting[word]) = mark([above.word(word), below.word(word)], last_land);
        }
        last_land = [above.word(len - 1).land, below.word(len - 1).land];

        for word in (0..len).filter(|&word| pairs[word] != 0) {
            let (above, below) = (above.word(word), below.word(word));
            for bit in bits::each(adopting[word]) {
                let parent = parents[above.run(bit.through())];
                parents[below.run(bit.through())] = parents[parent as usize];
            }
            for bit in bits::each(pairs[word] ^ adopting[word]) {
                join(parents, above.run(bit.through()), below.run(bit.through()));
            }
        }
    }
}

/// A bit for each pair of runs that touch in one word, and those among them that can adopt. With
/// corners, both lines are first widened by a cell, which turns corners into sides.
///
/// ```text
/// above     11.11..111
/// below     .111111.11
/// contacts  .1.11...11
/// pairs     .1.1....1.   the first contact after any start
/// adopting  .1......1.   the first contact after a start below
/// ```
///
/// No carry passes from word to word. A pair may so be marked again in the next word, or be joined
/// where it could have adopted; neither does harm.
#[inline(always)]
fn mark_pairs(
    [above, below]: [Word; 2],
    last_land: [u64; 2],
    if_corners: u64,
    if_fresh: u64,
) -> (u64, u64) {
    let reach = |land: u64, last: u64| land | (land << 1 | last >> 63) & if_corners;
    let contacts = reach(above.land, last_land[0]) & reach(below.land, last_land[1]);
    let is_new_stretch = !(last_land[0] & last_land[1]) >> 63;
    let pairs = bits::first_marks(above.starts | below.starts | is_new_stretch, contacts);
    (pairs, bits::first_marks(below.starts, contacts) & if_fresh)
}

/// Joins the runs that touch and have the same key.
#[simd]
pub(super) fn equal_runs<S: Simd>(
    _: S,
    lines: [Line; 2],
    corners: bool,
    keys: &[u64],
    parents: &mut [u32],
) {
    for_each_touch(
        lines,
        corners,
        #[inline(always)]
        |touch| {
            if keys[touch.above - 1] == keys[touch.below - 1] {
                join(parents, touch.above, touch.below);
            }
        },
    );
}

/// Replaces each run's parent by its piece, numbered by first run, and returns how many there are.
pub(super) fn number_pieces(parents: &mut [u32]) -> usize {
    let mut pieces = 0;
    for run in 1..parents.len() {
        let parent = parents[run] as usize;
        debug_assert!(parent <= run, "so the parent has its piece by now");
        parents[run] = select_unpredictable(parent == run, pieces, parents[parent]);
        pieces += u32::from(parent == run);
    }
    pieces as usize
}

#[inline(always)]
fn join(parents: &mut [u32], first: usize, second: usize) {
    let (first_parent, second_parent) = (parents[first], parents[second]);
    if first_parent != second_parent {
        let roots = [find(parents, first_parent), find(parents, second_parent)];
        let root = roots[0].min(roots[1]);
        parents[roots[0].max(roots[1]) as usize] = root;
        parents[first] = root;
        parents[second] = root;
    }
}

/// The root of a run, halving the path to it.
#[inline(always)]
fn find(parents: &mut [u32], mut run: u32) -> u32 {
    loop {
        let parent = parents[run as usize];
        let grandparent = parents[parent as usize];
        if grandparent == parent {
            return parent;
        }
        parents[run as usize] = grandparent;
        run = grandparent;
    }
}
