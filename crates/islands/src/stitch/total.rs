//! The measures of an island that spans several pieces, in exact whole numbers.

use crate::measures::Record;
use crate::strip::{Tallies, Tally};
use crate::weights::{Weighted, Weights};

/// How many widths and heights of a wrapped raster one piece lies from another.
pub(super) type Laps = [i64; 2];

#[derive(Clone, Copy)]
pub(super) struct Total {
    /// How many closed pieces of the raster come before its first cell.
    pub closed_before: u64,
    min: [u64; 3],
    max: [u64; 3],
    by_cells: Moments,
    by_weight: Moments,
    perimeter: u64,
    euler: i64,
    /// Whether it winds round the world along `[x, y]`.
    winds: [bool; 2],
}

/// A mass, and the sums from which its centre follows.
#[derive(Clone, Copy)]
struct Moments {
    mass: i128,
    sum: [i128; 3],
    laps: [i128; 2],
}

impl Total {
    pub fn of_piece(tallies: &Tallies, piece: usize, origin: [u64; 3], closed_before: u64) -> Self {
        let tally = &tallies.plain[piece];
        let weighted = tallies.weighted.get(piece).copied().unwrap_or_default();
        let mass = i128::from(tally.cells);
        let sum =
            [0, 1, 2].map(|axis| i128::from(tally.sum[axis]) + mass * i128::from(origin[axis]));
        Self {
            closed_before,
            min: moved(tally.min, origin),
            max: moved(tally.max, origin),
            by_cells: Moments { mass, sum, laps: [0; 2] },
            by_weight: Moments { mass: weighted.weight, sum: weighted.sum, laps: [0; 2] },
            perimeter: 2 * tally.half_perimeter,
            euler: tally.euler.into(),
            winds: [false; 2],
        }
    }

    /// Adds a part that lies `laps` away.
    pub fn absorb(&mut self, part: &Self, laps: Laps) {
        self.min = [0, 1, 2].map(|axis| self.min[axis].min(part.min[axis]));
        self.max = [0, 1, 2].map(|axis| self.max[axis].max(part.max[axis]));
        self.by_cells.absorb(&part.by_cells, laps);
        self.by_weight.absorb(&part.by_weight, laps);
        self.perimeter += part.perimeter;
        self.euler += part.euler;
        self.winds = [0, 1].map(|axis| self.winds[axis] || part.winds[axis]);
    }

    /// Notes that the island meets itself, `laps` away.
    pub fn wind(&mut self, laps: Laps) {
        self.winds = [0, 1].map(|axis| self.winds[axis] || laps[axis] != 0);
    }

    pub fn mend(&mut self, shared_sides: u32, euler_change: i64) {
        // A volume has no perimeter, so there this may start from 0.
        self.perimeter = self.perimeter.saturating_sub(2 * u64::from(shared_sides));
        self.euler += euler_change;
    }

    /// `size` is the width and the height of the raster.
    pub fn record(&self, size: [u64; 2], weights: &Weights) -> Record {
        let centroid = self.by_cells.centre(size, self.winds);
        let weighted = (self.by_weight.mass > 0).then(|| self.by_weight.centre(size, self.winds));
        // The Euler number is 1 less the loops. A loop round the world encloses no hole, and an
        // island with two such loops, on a torus, has no outside either.
        let holes = i64::from(self.winds == [false; 2]) - self.euler;
        Record {
            cells: self.by_cells.mass as u64,
            min: self.min,
            max: self.max,
            centroid,
            perimeter: self.perimeter,
            holes: holes.max(0).cast_unsigned(),
            weight: weights.weight_of(self.by_weight.mass),
            weighted_centroid: weighted.unwrap_or(centroid),
        }
    }
}

impl Moments {
    fn absorb(&mut self, part: &Self, laps: Laps) {
        self.mass += part.mass;
        self.sum = [0, 1, 2].map(|axis| self.sum[axis] + part.sum[axis]);
        self.laps = [0, 1]
            .map(|axis| self.laps[axis] + part.laps[axis] + part.mass * i128::from(laps[axis]));
    }

    /// The centre of the unbroken island, brought back onto the raster: -0.5 < x ≤ width - 0.5.
    fn centre(&self, size: [u64; 2], winds: [bool; 2]) -> [f64; 3] {
        let mut sum = self.sum;
        for axis in (0..2).filter(|&axis| !winds[axis] && self.laps[axis] != 0) {
            let period = i128::from(size[axis]) * self.mass;
            let moved = i128::from(size[axis]) * self.laps[axis].rem_euclid(self.mass);
            sum[axis] = (sum[axis] + moved).rem_euclid(period);
            if 2 * sum[axis] > 2 * period - self.mass {
                sum[axis] -= period;
            }
        }
        sum.map(|sum| sum as f64 / self.mass as f64)
    }
}

/// Within so many layers, the sums of a piece fit an `i64`, which becomes a float in one step.
pub(super) const QUICK_LAYERS: u64 = 1 << 31;

/// The record of a piece that is a whole island: what [`Total::record`] would give, but quicker.
/// The piece lies within the [`QUICK_LAYERS`].
#[inline(always)]
pub(super) fn closed_record(
    tally: &Tally,
    weighted: Option<&Weighted>,
    origin: [u64; 3],
    weights: &Weights,
) -> Record {
    let cells = u64::from(tally.cells);
    let sum = |axis: usize| (tally.sum[axis] + cells * origin[axis]).cast_signed();
    let mean = |axis| sum(axis) as f64 / cells as f64;
    let centroid = [mean(0), mean(1), mean(2)];
    let weighted = weighted.filter(|weighted| weighted.weight > 0);
    Record {
        cells,
        min: moved(tally.min, origin),
        max: moved(tally.max, origin),
        centroid,
        perimeter: 2 * tally.half_perimeter,
        holes: (1 - i64::from(tally.euler)).cast_unsigned(),
        weight: weighted.map_or(0.0, |weighted| weights.weight_of(weighted.weight)),
        weighted_centroid: weighted.map_or(centroid, |weighted| {
            weighted.sum.map(|sum| sum as f64 / weighted.weight as f64)
        }),
    }
}

#[inline(always)]
fn moved([x, y, z]: [u32; 3], origin: [u64; 3]) -> [u64; 3] {
    [origin[0] + u64::from(x), origin[1] + u64::from(y), origin[2] + u64::from(z)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closed_piece_has_the_record_of_its_total_up_to_the_last_layer_of_the_quick_way() {
        let (mut rng, weights) = (fastrand::Rng::with_seed(1), Weights::new(None).unwrap());
        for _ in 0..1000 {
            let cells = u32::MAX >> rng.u32(..32);
            let max = [(); 3].map(|()| rng.u32(..1 << 20));
            let tally = Tally {
                sum: max.map(|max| rng.u64(..=u64::from(max) * u64::from(cells))),
                half_perimeter: rng.u64(..1 << 33),
                min: max.map(|max| rng.u32(..=max)),
                max,
                cells,
                euler: rng.i32(-99..=1),
            };
            let tallies = Tallies { plain: vec![tally], weighted: Vec::new() };
            let origin = [0, (QUICK_LAYERS - u64::from(max[1]) - 1) >> rng.u32(..32), 0];
            let total = Total::of_piece(&tallies, 0, origin, 0);
            assert_eq!(
                closed_record(&tally, None, origin, &weights),
                total.record([0; 2], &weights)
            );
        }
    }
}
