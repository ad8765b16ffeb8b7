//! What a unit of cost stands for, and a cost as a decimal again.

use serde_json::value::RawValue;

/// What a unit of cost stands for: 10 to the minus [`Self::decimals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub(crate) decimals: u32,
    pub(crate) is_exact: bool,
    /// Whether rounding may have left some costs next to no digits.
    pub(crate) is_coarse: bool,
    pub(crate) outliers: Option<Outliers>,
}

/// Costs so far above the others that no one scale keeps the digits of both, such as 10¹⁶ for
/// "never". Each stands as [`Outliers::MARK`] plus its value in a unit of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outliers {
    /// They are at least 10 to this power.
    pub power: i32,
    /// The decimal place that is their unit.
    pub decimals: u32,
}

impl Outliers {
    /// Above every other cost, and below a missing road.
    pub const MARK: u64 = 1 << 63;
}

impl Scale {
    /// Whole numbers, as they are.
    pub const WHOLE: Self = Self { decimals: 0, is_exact: true, is_coarse: false, outliers: None };

    /// Metres on the globe, to the millimetre.
    pub const GLOBE: Self = Self { decimals: 3, is_exact: false, ..Self::WHOLE };

    /// Seconds of travel that are computed, to the millisecond.
    pub const MILLISECONDS: Self = Self::GLOBE;

    /// Straight distances between `points`, to nine digits of their widest spread.
    pub(crate) fn for_plane(points: &[[f64; 3]]) -> Self {
        let spread = |axis: usize| {
            let values = || points.iter().map(|point| point[axis]);
            values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
        };
        let widest = (0..3).map(spread).fold(0.0, f64::max);
        let decimals = if widest > 0.0 { 8.0 - widest.log10().floor() } else { 0.0 };
        Self::coarse(decimals.clamp(0.0, 100.0) as u32)
    }

    pub(crate) fn exact(decimals: u32) -> Self {
        Self { decimals, ..Self::WHOLE }
    }

    pub(crate) fn coarse(decimals: u32) -> Self {
        Self { decimals, is_exact: false, is_coarse: true, outliers: None }
    }

    /// How many units of cost make 1.
    pub(crate) fn units_in_one(self) -> f64 {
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

/// `digits` × 10^`power`, rounded half up; `None` if it overflows.
#[inline]
pub(crate) fn shifted(digits: u64, power: i32) -> Option<u64> {
    match 10_u64.checked_pow(power.unsigned_abs()) {
        _ if power == 0 || digits == 0 => Some(digits),
        factor if power > 0 => digits.checked_mul(factor?),
        Some(divisor) => Some(digits / divisor + u64::from(digits % divisor >= divisor / 2)),
        None => Some(0),
    }
}

/// `3725.5` seconds as `1:02:05.5`.
pub fn as_clock(seconds: &str) -> String {
    let (whole, fraction) = seconds.split_at(seconds.find('.').unwrap_or(seconds.len()));
    let whole: u64 = whole.parse().unwrap_or_default();
    format!("{}:{:02}:{:02}{fraction}", whole / 3600, whole / 60 % 60, whole % 60)
}
