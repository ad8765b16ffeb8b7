//! Decimal costs as the whole numbers that the route engine takes, and back.
//!
//! Costs are counted in units of their last decimal place, so sums are exact. There are too many
//! decimals to keep when the largest cost would then have more than 15 digits, or a route could
//! pass 10¹⁸ units. Then all are rounded to the place that leaves the largest cost 10 digits and
//! the smallest at least 6, or to the last place that fits. Whole numbers are never rounded.

use std::io::Write;

use serde_json::value::RawValue;
use tercet_io::samples::{Samples, Scalar};
use tercet_route::{NO_ROAD, max_cost};
use tercet_table::Number;

const MOST_EXACT_DIGITS: i32 = 15;
const DIGITS_OF_LARGEST: i32 = 10;
const DIGITS_OF_SMALLEST: i32 = 6;

/// What a unit of cost stands for: 10 to the minus [`Self::decimals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    decimals: u32,
    is_exact: bool,
}

impl Scale {
    /// Whole numbers, as they are.
    pub const WHOLE: Self = Self { decimals: 0, is_exact: true };

    /// Metres on the globe, to the millimetre.
    pub const GLOBE: Self = Self { decimals: 3, is_exact: false };

    /// Straight distances between `points`, to nine digits of their widest spread.
    pub fn for_plane(points: &[[f64; 3]]) -> Self {
        let spread = |axis: usize| {
            let values = || points.iter().map(|point| point[axis]);
            values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
        };
        let widest = (0..3).map(spread).fold(0.0, f64::max);
        let decimals = if widest > 0.0 { 8.0 - widest.log10().floor() } else { 0.0 };
        Self { decimals: decimals.clamp(0.0, 100.0) as u32, is_exact: false }
    }

    /// How many units of cost make 1.
    pub fn units_in_one(self) -> f64 {
        10_f64.powi(self.decimals as i32)
    }

    /// The decimal place that is the unit.
    pub fn decimals(self) -> u32 {
        self.decimals
    }

    /// Whether no cost was rounded.
    pub fn is_exact(self) -> bool {
        self.is_exact
    }

    /// `cost` as an exact decimal with no needless zeros: 4750 at three decimals is `4.75`.
    pub fn to_text(self, cost: u64) -> String {
        let text = self.to_fixed(cost, self.decimals);
        match self.decimals {
            0 => text,
            _ => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        }
    }

    /// `cost` as a JSON number, which may have more digits than a float.
    pub(crate) fn to_json(self, cost: u64) -> Box<RawValue> {
        RawValue::from_string(self.to_text(cost)).expect("a decimal is JSON")
    }

    /// `cost` rounded to `decimals` places, or to as many as it has.
    pub fn to_fixed(self, cost: u64, decimals: u32) -> String {
        let decimals = decimals.min(self.decimals);
        let digits = shifted(cost, -((self.decimals - decimals) as i32)).unwrap_or(cost);
        let mut text = format!("{digits:0width$}", width = decimals as usize + 1);
        if decimals > 0 {
            text.insert(text.len() - decimals as usize, '.');
        }
        text
    }

    /// The float nearest to `cost`.
    pub fn to_f64(self, cost: u64) -> f64 {
        self.to_text(cost).parse().unwrap_or(f64::NAN)
    }
}

/// Why a cost cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostError {
    /// It is below zero.
    Negative,
    /// It is above this limit, which depends on the number of stops.
    TooLarge(u64),
    /// The list cannot grow.
    OutOfMemory,
}

impl std::fmt::Display for CostError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Negative => write!(out, "a cost cannot be negative"),
            Self::TooLarge(limit) => {
                write!(out, "a cost is past the limit of {}", tercet_io::grouped(limit))
            }
            Self::OutOfMemory => write!(out, "there is not enough memory for this many costs"),
        }
    }
}

/// Collects costs, to scale them all alike at the end. It takes ten bytes a cost.
///
/// Push the diagonal of a table as no road, so that what it holds cannot affect the scale.
#[derive(Default)]
pub struct CostList {
    digits: Vec<u64>,
    exponents: Vec<i16>,
}

impl CostList {
    /// Adds a missing road.
    pub fn push_no_road(&mut self) -> Result<(), CostError> {
        self.push_parts(NO_ROAD, 0)
    }

    /// Adds a whole number.
    pub fn push_whole(&mut self, cost: u64) -> Result<(), CostError> {
        self.push_parts(cost.min(NO_ROAD - 1), 0)
    }

    /// Adds a row of an array, where it `is_road`. Fails with the column of a cost.
    pub fn push_row(
        &mut self,
        row: Samples<'_>,
        is_road: impl Fn(usize) -> bool,
    ) -> Result<(), (usize, CostError)> {
        for (to, scalar) in row.scalars().enumerate() {
            let pushed = match scalar {
                _ if !is_road(to) => self.push_no_road(),
                Scalar::Float(cost) if matches!(row, Samples::F32(_)) => self.push_f32(cost as f32),
                Scalar::Float(cost) => self.push_f64(cost),
                Scalar::Int(..0) => Err(CostError::Negative),
                Scalar::Int(cost) => self.push_whole(cost as u64),
            };
            pushed.map_err(|error| (to, error))?;
        }
        Ok(())
    }

    /// Adds a decimal number.
    pub fn push(&mut self, cost: Number) -> Result<(), CostError> {
        if cost.is_negative() {
            return Err(CostError::Negative);
        }
        let (digits, exponent) = cost.digits_and_exponent();
        self.push_parts(digits.min(NO_ROAD - 1), exponent)
    }

    /// Adds a float as the shortest decimal that stands for it. NaN and infinity are no road.
    pub fn push_f64(&mut self, cost: f64) -> Result<(), CostError> {
        // Up to 15 digits, a decimal that reads back as the float is its shortest.
        let millionths = (cost * 1e6 + 0.5) as u64;
        if (0.0..1e9).contains(&cost) && millionths as f64 / 1e6 == cost {
            return self.push_parts(millionths, -6);
        }
        self.push_float(cost, cost)
    }

    /// As [`Self::push_f64`]. Widening 0.1 first would make it 0.10000000149011612.
    fn push_f32(&mut self, cost: f32) -> Result<(), CostError> {
        self.push_float(cost.into(), cost)
    }

    fn push_float(&mut self, value: f64, cost: impl std::fmt::LowerExp) -> Result<(), CostError> {
        if value < 0.0 {
            return Err(CostError::Negative);
        } else if !value.is_finite() {
            return self.push_no_road();
        }
        // The longest is like 1.2345678901234567e-308.
        let mut buffer = [0_u8; 32];
        let _ = write!(&mut buffer[..], "{cost:e}");
        let mut parts = buffer.split(|&byte| byte == b'e');
        let (mantissa, power) =
            (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let (digits, count) = read_digits(mantissa);
        let power = read_digits(power).0 as i32 * if power.starts_with(b"-") { -1 } else { 1 };
        self.push_parts(digits, power + 1 - count)
    }

    #[inline]
    fn push_parts(&mut self, mut digits: u64, mut exponent: i32) -> Result<(), CostError> {
        while exponent < 0 && digits.is_multiple_of(10) {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        let room = self.digits.try_reserve(1).and(self.exponents.try_reserve(1));
        room.map_err(|_| CostError::OutOfMemory)?;
        self.digits.push(digits);
        self.exponents.push(exponent.clamp(-1000, 1000) as i16);
        Ok(())
    }

    /// Makes room for just `count` more costs, if it can be had.
    pub fn reserve(&mut self, count: usize) -> Result<(), CostError> {
        let room =
            self.digits.try_reserve_exact(count).and(self.exponents.try_reserve_exact(count));
        room.map_err(|_| CostError::OutOfMemory)
    }

    /// The costs in the order pushed, in units of the scale, with [`NO_ROAD`] for missing roads.
    ///
    /// Fails with the position of a cost that is too large for a route through `stops` stops.
    pub fn finish(mut self, stops: usize) -> Result<(Vec<u64>, Scale), (usize, CostError)> {
        let limit = max_cost(stops);
        let scale = self.choose_scale(limit);
        for (index, (cost, &exponent)) in self.digits.iter_mut().zip(&self.exponents).enumerate() {
            if *cost != NO_ROAD {
                let scaled = shifted(*cost, i32::from(exponent) + scale.decimals as i32);
                let scaled = scaled.filter(|&scaled| scaled <= limit);
                *cost = scaled.ok_or((index, CostError::TooLarge(limit)))?;
            }
        }
        Ok((self.digits, scale))
    }

    fn choose_scale(&self, limit: u64) -> Scale {
        let needed = -i32::from(self.exponents.iter().copied().min().unwrap_or(0));
        if needed <= 0 {
            return Scale::WHOLE;
        }
        // The digits before the point: 3 for 123.4, and -1 for 0.05.
        let (mut smallest, mut largest) = (i32::MAX, i32::MIN);
        for (&digits, &exponent) in self.digits.iter().zip(&self.exponents) {
            if digits != NO_ROAD && digits != 0 {
                let size = digits.ilog10() as i32 + 1 + i32::from(exponent);
                (smallest, largest) = (smallest.min(size), largest.max(size));
            }
        }
        let fitting = limit.max(1).ilog10() as i32 - largest;
        if needed <= fitting.min(MOST_EXACT_DIGITS - largest) {
            return Scale { decimals: needed as u32, is_exact: true };
        }
        let wanted = (DIGITS_OF_LARGEST - largest).max(DIGITS_OF_SMALLEST - smallest);
        let decimals = wanted.min(fitting).clamp(0, needed);
        Scale { decimals: decimals as u32, is_exact: decimals == needed }
    }
}

/// The number that the digits among `bytes` make, and how many there are.
fn read_digits(bytes: &[u8]) -> (u64, i32) {
    let digits = bytes.iter().filter(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(sum, count), digit| (sum * 10 + u64::from(digit - b'0'), count + 1))
}

/// `digits` × 10^`power`, rounded half up; `None` if it overflows.
#[inline]
fn shifted(digits: u64, power: i32) -> Option<u64> {
    match 10_u64.checked_pow(power.unsigned_abs()) {
        _ if power == 0 || digits == 0 => Some(digits),
        factor if power > 0 => digits.checked_mul(factor?),
        Some(divisor) => Some(digits / divisor + u64::from(digits % divisor >= divisor / 2)),
        None => Some(0),
    }
}
