//! Row weights as whole numbers, so that their sums do not depend on the order of the terms.

use crate::error::{Error, Result};
use crate::memory::Grow;

/// The largest weight becomes a number of this many bits.
const PRECISION: i32 = 53;

#[derive(Default)]
pub(crate) struct Weights {
    units: Option<Vec<u64>>,
    /// The weight of one unit: a power of two.
    unit: f64,
}

/// The weight of some cells in units, and the sums of their coordinates times their weights.
#[derive(Clone, Copy, Default)]
pub(crate) struct Weighted {
    pub weight: i128,
    pub sum: [i128; 3],
}

impl Weights {
    pub fn new(weights: Option<&[f64]>) -> Result<Self> {
        let Some(weights) = weights else { return Ok(Self::default()) };
        if !weights.iter().all(|weight| weight.is_finite() && *weight >= 0.0) {
            return Err(Error::Weights);
        }
        let largest = weights.iter().copied().fold(0.0, f64::max);
        let leading_power = f64::from_bits(largest.to_bits() & f64::INFINITY.to_bits());
        let unit = (leading_power / 2_f64.powi(PRECISION - 1)).max(f64::from_bits(1));
        let mut units = Vec::new();
        units.try_extend(weights.iter().map(|weight| (weight / unit).round() as u64))?;
        Ok(Self { units: Some(units), unit })
    }

    pub fn are_given(&self) -> bool {
        self.units.is_some()
    }

    pub fn of_row(&self, y: u64) -> Result<u64> {
        let units = self.units.as_deref().unwrap_or_default();
        usize::try_from(y).ok().and_then(|y| units.get(y)).copied().ok_or(Error::Weights)
    }

    pub fn weight_of(&self, units: i128) -> f64 {
        units as f64 * self.unit
    }
}
