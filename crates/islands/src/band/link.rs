//! Union-find on the runs of a band. A run's parent is never a later run.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::touch::{Line, for_each_touch};
use crate::bits::{self, Adder, Shift};

/// Joins the runs that touch. If `fresh`, no run has been joined yet, so each run below can simply
/// adopt the parent of the first run that it touches.
///
/// With `corners`, both lines are first widened by a cell, which turns corners into sides.
///
/// ```text
/// above     11.11..111
/// below     .1111111..
/// contacts  .1.11..1..
/// pairs     .1.1...1..   the first contact after any start: one bit for each pair of runs
/// adopting  .1........   the first contact after a start below
/// ```
#[simd]
pub(super) fn runs<S: Simd>(
    _: S,
    [above, below]: [Line; 2],
    corners: bool,
    fresh: bool,
    parents: &mut [u32],
) {
    let [if_corners, if_fresh] = [corners, fresh].map(|flag| u64::from(flag).wrapping_neg());
    let (mut shift_above, mut shift_below) = (Shift::default(), Shift::default());
    let (mut after_any, mut after_below) = (Adder::default(), Adder::default());
    for (above, below) in above.words().zip(below.words()) {
        let reach_above = above.land | shift_above.next(above.land) & if_corners;
        let reach_below = below.land | shift_below.next(below.land) & if_corners;
        let contacts = reach_above & reach_below;
        let pairs = after_any.first_marks(above.starts | below.starts, contacts);
        let adopting = after_below.first_marks(below.starts, contacts) & if_fresh;
        for bit in bits::each(adopting) {
            let parent = parents[above.run(bit.through())];
            parents[below.run(bit.through())] = parents[parent as usize];
        }
        for bit in bits::each(pairs & !adopting) {
            join(parents, above.run(bit.through()), below.run(bit.through()));
        }
    }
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
        // A root reads back what it has just written, which saves a branch.
        parents[run] = pieces;
        parents[run] = parents[parent];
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
