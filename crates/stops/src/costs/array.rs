//! The costs of an array, row by row.
//!
//! A float counts as the shortest decimal that stands for it. Finding that takes many times
//! as long as reading the float, so it is done only where arithmetic leaves a doubt. The plain twin
//! is [`CostList::push_f64`](super::list::CostList::push_f64).

use tercet_io::samples::{Samples, Scalar};
use tercet_route::{NO_ROAD, max_cost};

use super::census::{Census, to_units};
use super::list::{CostError, shortest_decimal};
use crate::Scale;

/// The powers of ten that a float holds exactly.
const POWERS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];
/// A decimal of so few digits that reads back as a float is its shortest...
const SURE_DIGITS: i32 = 15;
/// ...and no float needs more than these.
const MOST_DIGITS: i32 = 17;

/// Collects rows of one type of number, to scale them all alike at the end.
pub struct ArrayCosts {
    /// Whole numbers, or the bits of floats.
    cells: Vec<u64>,
    stops: usize,
    /// Only floats have one.
    census: Option<Census>,
}

impl ArrayCosts {
    /// Room for a square of `stops` rows.
    pub fn new(stops: usize) -> Result<Self, CostError> {
        Self::with_room(stops, stops.saturating_mul(stops))
    }

    /// Room for so many `roads` between `stops` stops.
    pub fn with_room(stops: usize, roads: usize) -> Result<Self, CostError> {
        let mut cells = Vec::new();
        cells.try_reserve_exact(roads).map_err(|_| CostError::OutOfMemory)?;
        Ok(Self { cells, stops, census: None })
    }

    /// Adds a row, where it `is_road` and not NaN or infinite. Fails with the column of a cost.
    pub fn push_row(
        &mut self,
        row: Samples<'_>,
        is_road: impl Fn(usize) -> bool,
    ) -> Result<(), (usize, CostError)> {
        match row {
            Samples::F64(row) => self.push_floats(row.iter().copied(), MOST_DIGITS, is_road),
            Samples::F32(row) => self.push_floats(row.iter().copied().map(widened), 9, is_road),
            _ => row.scalars().enumerate().try_for_each(|(to, scalar)| {
                self.cells.push(match scalar {
                    _ if !is_road(to) => NO_ROAD,
                    Scalar::Int(cost @ 0..) => (cost as u64).min(NO_ROAD - 1),
                    _ => return Err((to, CostError::Negative)),
                });
                Ok(())
            }),
        }
    }

    fn push_floats(
        &mut self,
        row: impl Iterator<Item = f64>,
        most_digits: i32,
        is_road: impl Fn(usize) -> bool,
    ) -> Result<(), (usize, CostError)> {
        let census = self.census.get_or_insert_default();
        for (to, cost) in row.enumerate() {
            let is_road = is_road(to);
            if is_road && cost < 0.0 {
                return Err((to, CostError::Negative));
            } else if is_road && cost.is_finite() {
                count(census, cost, most_digits);
                self.cells.push(cost.to_bits());
            } else {
                self.cells.push(NO_ROAD);
            }
        }
        Ok(())
    }

    /// As [`CostList::finish`](super::list::CostList::finish).
    pub fn finish(mut self) -> Result<(Vec<u64>, Scale), (usize, CostError)> {
        let limit = max_cost(self.stops);
        let too_large = |index| (index, CostError::TooLarge(limit));
        let Some(census) = self.census else {
            let excess = self.cells.iter().position(|&cost| cost > limit && cost != NO_ROAD);
            return excess.map_or(Ok((self.cells, Scale::WHOLE)), |index| Err(too_large(index)));
        };
        let scale = census.choose_scale(self.stops);
        let factor = POWERS.get(scale.decimals as usize).copied().unwrap_or(f64::NAN);
        // The last float that took the slow way, and its units: one huge cost may stand in most cells.
        let mut last = (0, 0);
        for (index, cell) in self.cells.iter_mut().enumerate().filter(|(_, cell)| **cell != NO_ROAD)
        {
            let cost = f64::from_bits(*cell);
            let units = (cost * factor + 0.5) as i64;
            // The decimal and the product are each within half a last bit of what they stand for.
            let is_sure = (cost * factor - units as f64).abs() < 0.5 - cost * factor * 2.3e-16;
            let is_ordinary = scale.outliers.is_none_or(|outliers| size(cost) < outliers.power);
            if is_sure && is_ordinary && units as u64 <= limit {
                *cell = units as u64;
                continue;
            } else if *cell != last.0 {
                let (digits, exponent) = shortest_decimal(cost);
                last = (*cell, to_units(digits, exponent, scale, limit).ok_or(too_large(index))?);
            }
            *cell = last.1;
        }
        Ok((self.cells, scale))
    }
}

/// Enters `cost` in the census. With more than the sure digits, it counts as having the most.
#[inline(always)]
fn count(census: &mut Census, cost: f64, most_digits: i32) {
    if cost == 0.0 {
        return;
    }
    let size = size(cost);
    let decade = census.decade(size);
    decade.count += 1;
    if decade.decimals + size < most_digits && rounded(cost, decade.decimals) != cost {
        let decimals = -shortest_decimal(cost).1;
        let is_long = decimals > 0 && decimals + size > SURE_DIGITS;
        decade.decimals = decade.decimals.max(if is_long { most_digits - size } else { decimals });
    }
}

/// The digits before the point: 3 for 123.4, and -1 for 0.05.
#[inline]
fn size(cost: f64) -> i32 {
    /// The floats nearest to the powers of ten from -22 on.
    const STEPS: [f64; 45] = {
        let (mut steps, mut power) = ([0.0; 45], 0);
        while power < POWERS.len() {
            (steps[22 - power], steps[22 + power]) = (1.0 / POWERS[power], POWERS[power]);
            power += 1;
        }
        steps
    };
    // The size or one less, by the binary exponent: 1233 / 4096 is about log₁₀ 2.
    let least = ((((cost.to_bits() >> 52 & 0x7FF) as i32 - 1023) * 1233) >> 12) + 1;
    match STEPS.get((least + 22) as usize) {
        Some(&step) => least + i32::from(cost >= step),
        None if cost == 0.0 => i32::MIN,
        None => {
            let (digits, exponent) = shortest_decimal(cost);
            digits.ilog10() as i32 + 1 + exponent
        }
    }
}

/// The float nearest to `cost` at so many `decimals`, or NaN if that takes more than arithmetic.
#[inline]
fn rounded(cost: f64, decimals: i32) -> f64 {
    let factor = POWERS.get(decimals as usize).copied().unwrap_or(f64::NAN);
    (cost * factor + 0.5) as i64 as f64 / factor
}

/// The float with the same shortest decimal. A cast would make 0.1 into 0.10000000149011612.
#[inline]
fn widened(cost: f32) -> f64 {
    let cast = f64::from(cost);
    if (1e-6..1e6).contains(&cost) {
        // No two decimals of six digits read back as one `f32`, and one of nine always does.
        let first = 6 - size(cast);
        let mut shortest = cast;
        for decimals in (first..first + 4).rev() {
            let shorter = rounded(cast, decimals);
            shortest = if shorter as f32 == cost { shorter } else { shortest };
        }
        return shortest;
    }
    let is_plain = !cost.is_finite() || (cost.abs() < 16e6 && cost.fract() == 0.0);
    if is_plain { cast } else { format!("{cost:e}").parse().unwrap_or(cast) }
}
