//! The spread step on a rectangle of cells: the hot loop.
//!
//! A cell gathers: it gains the share of each side neighbour and loses four of its own. A wall is
//! a neighbour with the cell's own share, so nothing crosses it. Each share is computed once, into
//! a buffer, so the cells can change in place.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use crate::floor::amount;
use crate::lane::Lane;

/// A cache line, and the widest vector.
pub const BLOCK_BYTES: usize = 64;

/// Rows up to this size are taken together as one line. Row by row, each would wait for the
/// shares that the one before it has only just stored.
const SHORT_ROW_BYTES: usize = 128;

/// The distance between rows of `columns` cells. Short rows have no gap. Long ones take an odd
/// number of blocks, so that the cells of a column do not crowd into a few sets of the cache.
pub fn stride<L>(columns: usize) -> usize {
    if is_short::<L>(columns) {
        return columns;
    }
    (columns.div_ceil(block::<L>()) | 1) * block::<L>()
}

/// The lengths that [`spread`] needs: of the cells, and of the buffer of shares.
pub fn buffer_lens<L>(rows: usize, columns: usize) -> (usize, usize) {
    let (stride, block) = (stride::<L>(columns), block::<L>());
    let shares = match is_short::<L>(columns) {
        true => (rows + 2) * stride + 3 * block,
        false => 3 * (stride + 2 * block),
    };
    (rows * stride + block, shares)
}

/// Spreads the dust of the first `rows` rows of `cells`, with walls all around them. The cells
/// between and after the rows may change too. `are_small` tells that no amount passes
/// [`SMALL_LIMIT`](crate::lane::SMALL_LIMIT).
#[simd]
pub fn spread<S: Simd, L: Lane>(
    simd: S,
    cells: &mut [L],
    (rows, columns): (usize, usize),
    shares: &mut [L],
    are_small: bool,
) {
    if is_short::<L>(columns) {
        return spread_as_one_line(simd, cells, rows * columns, columns, shares);
    }
    let cells = &mut cells[..rows * stride::<L>(columns)];
    if are_small {
        spread_row_by_row::<S, L, true>(simd, cells, columns, shares);
    } else {
        spread_row_by_row::<S, L, false>(simd, cells, columns, shares);
    }
}

/// Three rows of shares roll down the rectangle, each followed by spare blocks.
#[inline(always)]
fn spread_row_by_row<S: Simd, L: Lane, const SMALL: bool>(
    simd: S,
    cells: &mut [L],
    columns: usize,
    shares: &mut [L],
) {
    let len = columns.next_multiple_of(L::Native::<S>::LEN);
    let (mut above, rest) = shares.split_at_mut(shares.len() / 3);
    let (mut own, mut below) = rest.split_at_mut(above.len());
    let mut rows = cells.chunks_exact_mut(stride::<L>(columns)).map(|row| &mut row[..len]);
    let Some(mut row) = rows.next() else { return };
    divide(simd, row, own);
    above.copy_from_slice(own);
    loop {
        own[columns] = own[columns - 1];
        let Some(next) = rows.next() else { break };
        let next_shares = &mut below[..len];
        gather(
            simd,
            row,
            above,
            (own[0], own),
            #[inline(always)]
            |at| {
                let cells = load(simd, next, at);
                store::<S, L>(
                    if SMALL { L::small_shares(cells) } else { L::shares(cells) },
                    next_shares,
                    at,
                )
            },
        );
        (above, own, below, row) = (own, below, above, next);
    }
    gather(
        simd,
        row,
        above,
        (own[0], own),
        #[inline(always)]
        |at| load(simd, own, at),
    );
}

/// Takes the `count` cells as one long row, whose neighbours above and below are `columns` away.
#[inline(always)]
fn spread_as_one_line<S: Simd, L: Lane>(
    simd: S,
    cells: &mut [L],
    count: usize,
    columns: usize,
    shares: &mut [L],
) {
    let first = columns.next_multiple_of(block::<L>());
    let end = first + count;
    let line = &mut cells[..count.next_multiple_of(L::Native::<S>::LEN)];
    divide(simd, line, &mut shares[first..]);
    shares.copy_within(first..first + columns, first - columns);
    shares.copy_within(end - columns..end, end);
    let below = &shares[first + columns..][..line.len()];
    gather(
        simd,
        line,
        &shares[first - columns..],
        (shares[first - 1], &shares[first..]),
        #[inline(always)]
        |at| load(simd, below, at),
    );
    // On the line, each end of a row had the far end of another row beside it, not the wall.
    let rows = line[..count].chunks_exact_mut(columns);
    for (row, shares) in rows.zip(shares[first - 1..].windows(columns + 2).step_by(columns)) {
        let mend = |cell: &mut L, own: L, stranger: L| {
            *cell =
                L::truncate(amount(*cell).wrapping_add(amount(own)).wrapping_sub(amount(stranger)));
        };
        mend(&mut row[0], shares[1], shares[0]);
        mend(&mut row[columns - 1], shares[columns], shares[columns + 1]);
    }
}

#[inline(always)]
fn divide<S: Simd, L: Lane>(simd: S, cells: &[L], shares: &mut [L]) {
    let lanes = L::Native::<S>::LEN;
    for (cells, shares) in cells.chunks_exact(lanes).zip(shares.chunks_exact_mut(lanes)) {
        L::shares(L::Native::<S>::from_slice(simd, cells)).store_slice(shares);
    }
}

/// Spreads into a row of whole vectors. `own` holds the row's own shares, which follow `before`.
/// `below` gives the shares under the vector at an offset.
#[inline(always)]
fn gather<S: Simd, L: Lane>(
    simd: S,
    row: &mut [L],
    above: &[L],
    (before, own): (L, &[L]),
    mut below: impl FnMut(usize) -> L::Native<S>,
) {
    let (len, lanes) = (row.len(), L::Native::<S>::LEN);
    // Equal lengths leave the loop with one bounds check.
    let (above, ahead) = (&above[..len], &own[lanes..][..len]);
    let (mut behind, mut own) = (L::Native::<S>::splat(simd, before), load(simd, own, 0));
    for at in (0..len / lanes).map(|vector| vector * lanes) {
        let (cells, ahead) = (load(simd, row, at), load(simd, ahead, at));
        let gained = left_of::<S, L>(behind, own) + own.slide::<1>(ahead) + load(simd, above, at);
        store::<S, L>(cells - L::times_four(own) + gained + below(at), row, at);
        (behind, own) = (own, ahead);
    }
}

/// The left neighbours of `own`. Loaded from memory, they would often straddle two cache lines.
#[inline(always)]
fn left_of<S: Simd, L: Lane>(behind: L::Native<S>, own: L::Native<S>) -> L::Native<S> {
    match L::Native::<S>::LEN {
        4 => behind.slide::<3>(own),
        8 => behind.slide::<7>(own),
        16 => behind.slide::<15>(own),
        32 => behind.slide::<31>(own),
        _ => behind.slide::<63>(own),
    }
}

#[inline(always)]
fn load<S: Simd, L: Lane>(simd: S, cells: &[L], at: usize) -> L::Native<S> {
    L::Native::<S>::from_slice(simd, &cells[at..at + L::Native::<S>::LEN])
}

#[inline(always)]
fn store<S: Simd, L: Lane>(vector: L::Native<S>, cells: &mut [L], at: usize) -> L::Native<S> {
    vector.store_slice(&mut cells[at..at + L::Native::<S>::LEN]);
    vector
}

fn is_short<L>(columns: usize) -> bool {
    columns * size_of::<L>() <= SHORT_ROW_BYTES
}

fn block<L>() -> usize {
    BLOCK_BYTES / size_of::<L>()
}
