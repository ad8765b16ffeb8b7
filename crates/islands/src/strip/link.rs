//! Union-find on the runs of a strip. A run's parent is never a later run.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::touch::{Line, Word};
use crate::bits::{self, Bit, Shift};
use crate::error::Result;
use crate::memory::Grow;

/// Contacts are found for this many words at a time, in a loop that the compiler vectorises.
const BATCH: usize = 64;
/// It divides 64, so a batch never lists more pairs than it has cells.
const STEP: usize = 4;

/// A run above, and one below.
type Pair = [u32; 2];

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
    let mut list = [Pair::default(); 64 * BATCH];
    for start in (0..above.len()).step_by(BATCH) {
        let len = BATCH.min(above.len() - start);
        let (above, below) = (above.part(start, len), below.part(start, len));
        // Open sea touches nothing. Its first word spares most other batches the whole test.
        let any_land = || (0..len).fold(0, |any, word| any | below.word(word).land);
        if last_land[1] | below.word(0).land == 0 && any_land() == 0 {
            last_land[0] = above.word(len - 1).land;
            continue;
        }
        (pairs[0], adopting[0]) = mark([above.word(0), below.word(0)], last_land);
        for word in 1..len {
            let last_land = [above.word(word - 1).land, below.word(word - 1).land];
            (pairs[word], adopting[word]) = mark([above.word(word), below.word(word)], last_land);
        }
        last_land = [above.word(len - 1).land, below.word(len - 1).land];

        for &mut [upper, lower] in list_runs([above, below], &adopting[..len], &mut list) {
            parents[lower as usize] = parents[parents[upper as usize] as usize];
        }
        pairs.iter_mut().zip(&adopting).for_each(|(pairs, adopting)| *pairs ^= adopting);
        join_all(parents, list_runs([above, below], &pairs[..len], &mut list));
    }
}

/// The runs above and below each of the `marks`, written to the start of `list`.
///
/// The processor cannot foresee how many marks a word has. So they are taken [`STEP`] at a time,
/// and what is written past the last one is overwritten by the next word.
#[inline(always)]
fn list_runs<'a>([above, below]: [Line; 2], marks: &[u64], list: &'a mut [Pair]) -> &'a mut [Pair] {
    let (mut marked_words, mut count) = (0, 0);
    for (word, &marks) in marks.iter().enumerate() {
        marked_words |= u64::from(marks != 0) << word;
    }
    for word in bits::each(marked_words).map(Bit::index) {
        let (above, below, mut marks) = (above.word(word), below.word(word), marks[word]);
        let mut at = count;
        count += marks.count_ones() as usize;
        while marks != 0 {
            for pair in &mut list[at..at + STEP] {
                let through = marks ^ marks.wrapping_sub(1);
                *pair = [above.run(through) as u32, below.run(through) as u32];
                marks &= marks.wrapping_sub(1);
            }
            at += STEP;
        }
    }
    &mut list[..count]
}

/// In a large piece most pairs already share a grandparent. Those are dropped first, with no branch.
#[inline(always)]
fn join_all(parents: &mut [u32], pairs: &mut [Pair]) {
    let mut apart = 0;
    for at in 0..pairs.len() {
        let pair = pairs[at].map(|run| parents[parents[run as usize] as usize]);
        pairs[apart] = pair;
        apart += usize::from(pair[0] != pair[1]);
    }
    for &[upper, lower] in &pairs[..apart] {
        let roots = [find(parents, upper), find(parents, lower)];
        parents[roots[0].max(roots[1]) as usize] = roots[0].min(roots[1]);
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

/// How runs of one value touch those of the row above, which is all that their measures need.
#[derive(Default)]
pub(super) struct EqualContacts {
    /// The cells whose value is that of the cell above, from the second row on.
    pub sides: Vec<u64>,
    /// The lower run of each pair that shares only a corner.
    pub corners: Vec<u32>,
}

/// Joins the runs that touch and have the same key, as [`runs`] joins all that touch.
///
/// Whether two keys are equal is a coin toss to the processor. So each word's comparisons first
/// become bits, with no branch, and only those that are set are then looked at.
#[simd]
pub(super) fn equal_runs<S: Simd>(
    _: S,
    [above, below]: [Line; 2],
    [corners, fresh]: [bool; 2],
    keys: &[u64],
    parents: &mut [u32],
    contacts: &mut EqualContacts,
) -> Result<()> {
    contacts.sides.try_resize(above.len(), 0)?;
    contacts.corners.clear();
    let (mut shift_above, mut shift_below) = (Shift::default(), Shift::default());
    for (word, sides) in contacts.sides.iter_mut().enumerate() {
        let (above, below) = (above.word(word), below.word(word));
        let are_equal =
            |upper: u64, lower: u64| keys[above.run(upper) - 1] == keys[below.run(lower) - 1];
        let shared = above.land & below.land;
        let firsts = shared & (above.starts | below.starts | 1);
        let mut equal = 0;
        for bit in bits::each(firsts) {
            equal |= u64::from(are_equal(bit.through(), bit.through())) << bit.index();
        }
        *sides = bits::stretches(equal, shared & !firsts);

        let adopting = bits::first_marks(below.starts, equal) & bits::all_if(fresh);
        for bit in bits::each(adopting) {
            let parent = parents[above.run(bit.through())];
            parents[below.run(bit.through())] = parents[parent as usize];
        }
        // A contact that goes on from the word before has been joined there.
        for bit in bits::each((equal ^ adopting) & (above.starts | below.starts)) {
            join(parents, above.run(bit.through()), below.run(bit.through()));
        }
        if !corners {
            continue;
        }
        // Two runs share only a corner where one starts just past the end of the other. If a
        // cell beside that corner equals the one above it, the diagonals cannot be equal.
        let past_above = shift_above.next(above.land) & (!above.land | above.starts);
        let past_below = shift_below.next(below.land) & (!below.land | below.starts);
        let undecided = !(*sides | *sides << 1);
        let (falling, rising) = (past_above & below.starts, past_below & above.starts);
        for bit in bits::each((falling | rising) & undecided) {
            let (before, through) = (bit.before(), bit.through());
            for (marks, upper, lower) in [(falling, before, through), (rising, through, before)] {
                if marks >> bit.index() & 1 == 1 && are_equal(upper, lower) {
                    join(parents, above.run(upper), below.run(lower));
                    contacts.corners.try_push(below.run(lower) as u32)?;
                }
            }
        }
    }
    Ok(())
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

/// Counts the pieces, and replaces the parents of the runs on the `seams` by their roots. Unlike
/// [`number_pieces`], no step waits for the one before.
#[simd]
pub(super) fn count_pieces<S: Simd>(_: S, parents: &mut [u32], seams: [Range<usize>; 2]) -> usize {
    for run in seams.into_iter().flatten() {
        parents[run] = find(parents, run as u32);
    }
    let mut pieces = 0;
    for (run, &parent) in parents.iter().enumerate().skip(1) {
        pieces += u32::from(parent == run as u32);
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
