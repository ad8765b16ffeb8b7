//! Sums over the runs of each piece, in closed form.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::{Run, Strip};
use crate::Connectivity;
use crate::bits::{self, Shift};
use crate::error::Result;
use crate::memory::{Grow, make_room_ahead};
use crate::plan::Plan;
use crate::weights::{Weighted, Weights};

/// A record for each piece of a strip.
#[derive(Default)]
pub(crate) struct Tallies {
    pub plain: Vec<Tally>,
    /// Empty if there are no weights.
    pub weighted: Vec<Weighted>,
}

/// One cache line. Coordinates are `[x, y, z]` from the first cell of the strip.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Tally {
    pub sum: [u64; 3],
    /// In a grid: runs plus cells, less the sides that cells share with the row above.
    pub half_perimeter: u64,
    pub min: [u32; 3],
    pub max: [u32; 3],
    pub cells: u32,
    /// In a grid, the Euler number: runs less pairs of touching runs, which is 1 less the holes.
    pub euler: i32,
}

impl Tally {
    const EMPTY: Self = Self {
        sum: [0; 3],
        half_perimeter: 0,
        min: [u32::MAX; 3],
        max: [0; 3],
        cells: 0,
        euler: 0,
    };

    /// Adds the cells `start..end` of row `y`.
    #[inline(always)]
    fn add_run(&mut self, start: usize, end: usize, y: usize) {
        let cells = (end - start) as u64;
        self.cells += cells as u32;
        self.sum[0] += sum_of_range(start, end);
        self.sum[1] += cells * y as u64;
        self.min[0] = self.min[0].min(start as u32);
        self.max[0] = self.max[0].max(end as u32 - 1);
        self.min[1] = self.min[1].min(y as u32);
        self.max[1] = self.max[1].max(y as u32);
    }
}

#[inline(always)]
fn sum_of_range(start: usize, end: usize) -> u64 {
    (start as u64 + end as u64 - 1) * (end - start) as u64 / 2
}

impl Tallies {
    pub(super) fn new(
        strip: &Strip,
        plan: &Plan<'_>,
        weights: &Weights,
        first_layer: u64,
    ) -> Result<Self> {
        let Self { mut plain, mut weighted } = Self::default();
        make_room_ahead(&mut plain, strip.pieces, strip.pieces)?;
        plain.refill(strip.pieces, Tally::EMPTY)?;
        dispatch!(plan.tuning.level, simd => {
            if plan.is_volume() {
                tally_volume(simd, strip, plan, &mut plain);
            } else if plan.by_value {
                tally_values(simd, strip, plan, &mut plain);
            } else {
                tally_grid(simd, strip, plan, &mut plain);
            }
            if weights.are_given() {
                weighted.refill(strip.pieces, Weighted::default())?;
                weigh(simd, strip, plan, weights, first_layer, &mut weighted)?;
            }
            Ok(())
        })?;
        Ok(Self { plain, weighted })
    }
}

/// The cells of each piece.
pub(super) fn sizes(strip: &Strip, plan: &Plan<'_>) -> Result<Vec<u32>> {
    #[simd]
    fn add_up<S: Simd>(_: S, strip: &Strip, plan: &Plan<'_>, sizes: &mut [u32]) {
        for row in 0..strip.cells.rows {
            strip.for_each_run(plan, row, |Run { start, end, number }| {
                sizes[strip.piece_of[number] as usize] += (end - start) as u32;
            });
        }
    }
    let mut sizes = Vec::new();
    sizes.refill(strip.pieces, 0)?;
    dispatch!(plan.tuning.level, simd => add_up(simd, strip, plan, &mut sizes));
    Ok(sizes)
}

/// Counts the set bits of a string of words from one stop to the next.
#[derive(Default)]
struct Popcount {
    /// The bits since the last stop, less those of the current word up to that stop.
    pending: u32,
}

impl Popcount {
    #[inline(always)]
    fn stop(&mut self, word: u64, mask: u64) -> u32 {
        let passed = (word & mask).count_ones();
        std::mem::replace(&mut self.pending, passed.wrapping_neg()).wrapping_add(passed)
    }

    #[inline(always)]
    fn leave(&mut self, word: u64) {
        self.pending = self.pending.wrapping_add(word.count_ones());
    }
}

/// All that touches a run from above belongs to its piece, so three bit counts between the end of
/// one run and the end of the next give its length, its shared sides and the runs that it touches.
#[simd]
fn tally_grid<S: Simd>(_: S, strip: &Strip, plan: &Plan<'_>, tallies: &mut [Tally]) {
    let if_corners = bits::all_if(plan.connectivity == Connectivity::Eight);
    for y in 0..strip.cells.rows {
        let (land, line) = strip.row(plan, y);
        let (above, _) = strip.row(plan, y.saturating_sub(1));
        let if_not_first = bits::all_if(y > 0);
        let (mut shift, mut shift_above) = (Shift::default(), Shift::default());
        let [mut cells, mut sides, mut touched] = [(); 3].map(|()| Popcount::default());
        for (word, (&land, above)) in land.iter().zip(above).enumerate() {
            let above = above & if_not_first;
            let (left, above_left) = (shift.next(land), shift_above.next(above));
            let starts = land & !left | above & !above_left;
            let shared = land & above;
            let pairs = (land | left & if_corners) & (above | above_left & if_corners) & starts;
            for past_end in bits::each(left & !land) {
                let passed = past_end.through();
                let run = strip.starts.rank(line + word, past_end.before());
                let tally = &mut tallies[strip.piece_of[run] as usize];
                let (end, length) = (word * 64 + past_end.index(), cells.stop(land, passed));
                tally.add_run(end - length as usize, end, y);
                tally.half_perimeter += 1 + u64::from(length - sides.stop(shared, passed));
                tally.euler += 1 - touched.stop(pairs, passed).cast_signed();
            }
            cells.leave(land);
            sides.leave(shared);
            touched.leave(pairs);
        }
    }
}

/// As [`tally_grid`], with the contacts that linking found. Run `n` is the `n`th to end.
#[simd]
fn tally_values<S: Simd>(_: S, strip: &Strip, plan: &Plan<'_>, tallies: &mut [Tally]) {
    let mut pieces = strip.piece_of[1..].iter();
    for y in 0..strip.cells.rows {
        let (land, line) = strip.row(plan, y);
        let mut shift = Shift::default();
        let [mut cells, mut sides, mut touched] = [(); 3].map(|()| Popcount::default());
        for (word, &land) in land.iter().enumerate() {
            let starts = strip.starts.words[line + word];
            let above = (line + word).checked_sub(plan.stride);
            let shared = above.map_or(0, |above| strip.contacts.sides[above]);
            let pairs = shared & (starts | above.map_or(0, |above| strip.starts.words[above]));
            for (past_end, &piece) in
                bits::each(shift.next(land) & (!land | starts)).zip(&mut pieces)
            {
                let (passed, tally) = (past_end.before(), &mut tallies[piece as usize]);
                let (end, length) = (word * 64 + past_end.index(), cells.stop(land, passed));
                tally.add_run(end - length as usize, end, y);
                tally.half_perimeter += 1 + u64::from(length - sides.stop(shared, passed));
                tally.euler =
                    tally.euler.wrapping_add(1 - touched.stop(pairs, passed).cast_signed());
            }
            cells.leave(land);
            sides.leave(shared);
            touched.leave(pairs);
        }
    }
    for &run in &strip.contacts.corners {
        let tally = &mut tallies[strip.piece_of[run as usize] as usize];
        tally.euler = tally.euler.wrapping_sub(1);
    }
}

#[simd]
fn tally_volume<S: Simd>(_: S, strip: &Strip, plan: &Plan<'_>, tallies: &mut [Tally]) {
    for row in 0..strip.cells.rows {
        let (y, z) = (row % plan.layer_rows, row / plan.layer_rows);
        strip.for_each_run(plan, row, |Run { start, end, number }| {
            let tally = &mut tallies[strip.piece_of[number] as usize];
            tally.add_run(start, end, y);
            tally.sum[2] += ((end - start) * z) as u64;
            tally.min[2] = tally.min[2].min(z as u32);
            tally.max[2] = z as u32;
        });
    }
}

#[simd]
fn weigh<S: Simd>(
    _: S,
    strip: &Strip,
    plan: &Plan<'_>,
    weights: &Weights,
    first_layer: u64,
    sums: &mut [Weighted],
) -> Result<()> {
    for row in 0..strip.cells.rows {
        let [_, y, z] = plan.origin(first_layer + (row / plan.layer_rows) as u64);
        let y = y + (row % plan.layer_rows) as u64;
        let weight = i128::from(weights.of_row(y)?);
        strip.for_each_run(plan, row, |Run { start, end, number }| {
            let sum = &mut sums[strip.piece_of[number] as usize];
            let run_weight = weight * (end - start) as i128;
            sum.weight += run_weight;
            sum.sum[0] += weight * i128::from(sum_of_range(start, end));
            sum.sum[1] += run_weight * i128::from(y);
            sum.sum[2] += run_weight * i128::from(z);
        });
    }
    Ok(())
}
