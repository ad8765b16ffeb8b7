//! The count, the extremes, the mean and the deviation of the values under an island.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f64x4, prelude::*};
use fearless_simd_macros::simd;

/// Runs are short, and a loop of unforeseeable length costs more than the sums. So cells are taken
/// this many at a time, with those past the run masked out, and most runs need one step.
const STEP: usize = 8;
/// The same on every machine, so that the order of the additions is too.
const LANES: usize = 4;

/// The variance comes from each value's distance to the island's first, so that values far from 0
/// do not cancel its digits (Chan, Golub and LeVeque, 1983).
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Sums {
    pub cells: f64,
    pub sum: f64,
    distances: f64,
    squares: f64,
    pub min: f64,
    pub max: f64,
    first: f64,
}

impl Sums {
    pub const EMPTY: Self = Self {
        cells: 0.0,
        sum: 0.0,
        distances: 0.0,
        squares: 0.0,
        min: f64::INFINITY,
        max: f64::NEG_INFINITY,
        first: 0.0,
    };

    /// Rounding must not take the mean of equal values away from them.
    pub fn mean(&self) -> f64 {
        (self.sum / self.cells).clamp(self.min, self.max)
    }

    pub fn deviation(&self) -> f64 {
        let variance = (self.squares - self.distances * self.distances / self.cells) / self.cells;
        variance.clamp(0.0, f64::INFINITY).sqrt()
    }
}

/// Adds the `numbers` of each run, but for NaN, to the sums with its index.
pub(super) fn add_row(
    level: Level,
    numbers: &[f64],
    runs: impl Iterator<Item = (usize, Range<usize>)>,
    sums: &mut [Sums],
) {
    dispatch!(level, simd => add_runs(simd, numbers, runs, sums));
}

#[simd]
fn add_runs<S: Simd, Runs: Iterator<Item = (usize, Range<usize>)>>(
    simd: S,
    numbers: &[f64],
    runs: Runs,
    sums: &mut [Sums],
) {
    let (zero, one) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0));
    let places = [
        f64x4::from_slice(simd, &[0.0, 1.0, 2.0, 3.0]),
        f64x4::from_slice(simd, &[4.0, 5.0, 6.0, 7.0]),
    ];
    for (index, columns) in runs {
        let sums = &mut sums[index];
        if sums.cells == 0.0 {
            let Some(&first) = numbers[columns.clone()].iter().find(|number| !number.is_nan())
            else {
                continue;
            };
            (sums.first, sums.min, sums.max) = (first, first, first);
        }
        let first = f64x4::splat(simd, sums.first);
        let [mut cells, mut sum, mut distances, mut squares] = [zero; 4];
        let (mut min, mut max, mut x) =
            (f64x4::splat(simd, sums.min), f64x4::splat(simd, sums.max), columns.start);
        while x < columns.end {
            let (step, left) =
                (padded(&numbers[x..]), f64x4::splat(simd, f64::from((columns.end - x) as u32)));
            for half in 0..STEP / LANES {
                let values = f64x4::from_slice(simd, &step[half * LANES..][..LANES]);
                let counts = values.simd_eq(values) & places[half].simd_lt(left);
                // The first value is among the extremes already, and at no distance.
                let or_first = counts.select(values, first);
                let distance = or_first - first;
                cells += counts.select(one, zero);
                sum += counts.select(values, zero);
                distances += distance;
                squares += distance * distance;
                (min, max) = (min.min(or_first), max.max(or_first));
            }
            x += STEP;
        }
        sums.cells += total(cells);
        sums.sum += total(sum);
        sums.distances += total(distances);
        sums.squares += total(squares);
        let (least, greatest) = (min.split(), max.split());
        let (least, greatest) = (least.0.min(least.1), greatest.0.max(greatest.1));
        sums.min = if least[0] < least[1] { least[0] } else { least[1] };
        sums.max = if greatest[0] > greatest[1] { greatest[0] } else { greatest[1] };
    }
}

#[inline(always)]
fn total<S: Simd>(lanes: f64x4<S>) -> f64 {
    let (low, high) = lanes.split();
    let pairs = low + high;
    pairs[0] + pairs[1]
}

/// The first numbers, with NaN past their end.
#[inline(always)]
fn padded(numbers: &[f64]) -> [f64; STEP] {
    match numbers.first_chunk() {
        Some(&step) => step,
        None => std::array::from_fn(|x| numbers.get(x).copied().unwrap_or(f64::NAN)),
    }
}

#[cfg(test)]
mod tests {
    use tercet_runtime::simd;

    use super::*;

    #[test]
    fn the_sums_are_those_of_a_plain_loop() {
        let (mut random, mut with_values) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..500 {
            let (gaps, offset) = (random.f64() * 1.2, random.choice([-40.0, 1e9]).unwrap());
            let mut number =
                || if random.f64() < gaps { f64::NAN } else { offset + f64::from(random.u8(..80)) };
            let numbers: Vec<f64> = (0..60).map(|_| number()).collect();
            let mut cuts = [(); 4].map(|()| random.usize(..=60));
            cuts.sort_unstable();
            let runs = [cuts[0]..cuts[1], cuts[2]..cuts[3]];
            let own = runs.iter().flat_map(|run| &numbers[run.clone()]);
            let own: Vec<f64> = own.copied().filter(|number| !number.is_nan()).collect();
            let (cells, sum) = (own.len() as f64, own.iter().sum::<f64>());
            let variance =
                own.iter().map(|number| (number - sum / cells).powi(2)).sum::<f64>() / cells;
            let min = own.iter().copied().fold(f64::INFINITY, f64::min);
            let max = own.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            for level in simd::available() {
                let mut sums = [Sums::EMPTY];
                add_row(level, &numbers, runs.iter().map(|run| (0, run.clone())), &mut sums);
                assert_eq!(
                    [sums[0].cells, sums[0].sum, sums[0].min, sums[0].max],
                    [cells, sum, min, max]
                );
                assert!(own.is_empty() || (sums[0].deviation() - variance.sqrt()).abs() < 1e-9);
            }
            with_values += usize::from(!own.is_empty());
        }
        assert!((300..480).contains(&with_values), "{with_values}");
    }
}
