//! The spread step on a rectangle of cells: the hot loop.
//!
//! A cell gathers: it gains the share of each side neighbour and loses four of its own. A wall is
//! a neighbour with the cell's own share, so nothing crosses it. The rows are taken as one flat
//! line, whatever their length, and each share is computed once, into a small sliding buffer.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use crate::lane::Lane;

/// The flat line is worked in whole blocks: a multiple of every vector's length.
pub const BLOCK: usize = 64;

/// The bytes of cells worked at a time. With their shares they stay in the first cache.
const CHUNK_BYTES: usize = 8 << 10;

/// The spare cells needed before the first row and after the last, for rows of `columns` cells.
pub fn margin(columns: usize) -> usize {
    (columns + 1).next_multiple_of(BLOCK) + BLOCK
}

/// The length of the buffer of shares, for rows of `columns` cells.
pub fn shares_len<L>(columns: usize) -> usize {
    2 * margin(columns) + CHUNK_BYTES / size_of::<L>()
}

/// Spreads the dust of `line`, which has a [`margin`] at each end, in rows of `columns` cells.
///
/// Unless `side_walls` is set, the first and the last column come out wrong.
#[simd]
pub fn spread<S: Simd, L: Lane>(
    _: S,
    line: &mut [L],
    columns: usize,
    side_walls: bool,
    shares: &mut [L],
) {
    let margin = margin(columns);
    let end = line.len() - margin;
    line.copy_within(margin..margin + columns, margin - columns);
    line.copy_within(end - columns..end, end);

    // `shares[i]` belongs to `line[start - margin + i]`.
    let lead = margin - BLOCK;
    let chunk = CHUNK_BYTES / size_of::<L>();
    let mut row_start = margin;
    divide(&line[..margin + lead], shares);
    for start in (margin..=end).step_by(chunk) {
        let len = chunk.min((end + 1 - start).next_multiple_of(BLOCK));
        if start > margin {
            shares.copy_within(chunk..chunk + margin + lead, 0);
        }
        divide(&line[start + lead..][..len], &mut shares[margin + lead..]);
        gather(&mut line[start..][..len], &shares[margin - columns..], columns);
        // On the flat line the last cell of a row traded with the first of the next: undo that.
        while side_walls && row_start < (start + len).min(end + 1) {
            let at = row_start - start + margin;
            let crossed = shares[at - 1].minus(shares[at]);
            line[row_start - 1] = line[row_start - 1].plus(crossed);
            line[row_start] = line[row_start].minus(crossed);
            row_start += columns;
        }
    }
}

#[inline(always)]
fn divide<L: Lane>(cells: &[L], shares: &mut [L]) {
    for (share, cell) in shares.iter_mut().zip(cells) {
        *share = cell.share();
    }
}

/// `shares` begins one row before `cells`.
#[inline(always)]
fn gather<L: Lane>(cells: &mut [L], shares: &[L], columns: usize) {
    let len = cells.len();
    let from = |offset: usize| &shares[offset..][..len];
    let (above, own, below) = (from(0), from(columns), from(2 * columns));
    let (left, right) = (from(columns - 1), from(columns + 1));
    for i in 0..len {
        let gained = above[i].plus(below[i]).plus(left[i]).plus(right[i]);
        let twice = own[i].plus(own[i]);
        cells[i] = cells[i].plus(gained).minus(twice.plus(twice));
    }
}
