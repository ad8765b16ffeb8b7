//! Costs one by one, as decimals.

use std::io::Write;

use tercet_route::{NO_ROAD, max_cost};
use tercet_table::Number;

use super::census::{Census, to_units};
use crate::Scale;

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
    pub(crate) fn push_no_road(&mut self) -> Result<(), CostError> {
        self.push_parts(NO_ROAD, 0)
    }

    /// Adds a whole number.
    pub(crate) fn push_whole(&mut self, cost: u64) -> Result<(), CostError> {
        self.push_parts(cost.min(NO_ROAD - 1), 0)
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
        if cost < 0.0 {
            return Err(CostError::Negative);
        } else if !cost.is_finite() {
            return self.push_no_road();
        }
        let (digits, exponent) = shortest_decimal(cost);
        self.push_parts(digits, exponent)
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

    /// The costs in the order pushed, in units of the scale, with [`NO_ROAD`] for missing roads.
    ///
    /// Fails with the position of a cost that is too large for a route through `stops` stops.
    pub fn finish(mut self, stops: usize) -> Result<(Vec<u64>, Scale), (usize, CostError)> {
        let mut census = Census::default();
        if self.exponents.iter().any(|&exponent| exponent < 0) {
            for (&digits, &exponent) in self.digits.iter().zip(&self.exponents) {
                if digits != NO_ROAD {
                    census.add(digits, exponent.into());
                }
            }
        }
        let (scale, limit) = (census.choose_scale(stops), max_cost(stops));
        for (index, (cost, &exponent)) in self.digits.iter_mut().zip(&self.exponents).enumerate() {
            if *cost != NO_ROAD {
                let units = to_units(*cost, exponent.into(), scale, limit);
                *cost = units.ok_or((index, CostError::TooLarge(limit)))?;
            }
        }
        Ok((self.digits, scale))
    }
}

/// The fewest digits that read back as the finite float `cost`, and their power of ten.
pub(super) fn shortest_decimal(cost: f64) -> (u64, i32) {
    // The longest is like 1.2345678901234567e-308.
    let mut buffer = [0_u8; 32];
    let _ = write!(&mut buffer[..], "{cost:e}");
    let mut parts = buffer.split(|&byte| byte == b'e');
    let (mantissa, power) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let (digits, count) = read_digits(mantissa);
    let power = read_digits(power).0 as i32 * if power.starts_with(b"-") { -1 } else { 1 };
    (digits, power + 1 - count)
}

/// The number that the digits among `bytes` make, and how many there are.
fn read_digits(bytes: &[u8]) -> (u64, i32) {
    let digits = bytes.iter().filter(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(sum, count), digit| (sum * 10 + u64::from(digit - b'0'), count + 1))
}
