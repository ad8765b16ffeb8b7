//! A row or a column of numbers that may label the others: with their numbers, or their coordinates.

use crate::Number;

/// The values along a row or a column; NaN for a cell that holds no number.
pub struct Axis(Vec<f64>);

impl Axis {
    /// The axis of these cells.
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let value = |text| Number::parse_any(text).map_or(f64::NAN, Number::to_f64);
        Self(texts.into_iter().map(value).collect())
    }

    /// Whether it has at least `length` values, and all rise or all fall, as coordinates do.
    pub(super) fn runs_one_way(&self, length: usize) -> bool {
        self.0.len() >= length && (self.steps(|step| step > 0.0) || self.steps(|step| step < 0.0))
    }

    /// Whether it has at least `length` values, and counts up from 0 or from 1.
    pub fn counts(&self, length: usize) -> bool {
        self.0.len() >= length
            && matches!(self.0.first(), Some(0.0 | 1.0))
            && self.steps(|step| step == 1.0)
    }

    /// Whether it changes and never turns, as a row of a ramp does.
    pub(super) fn is_ramp(&self) -> bool {
        (self.steps(|step| step >= 0.0) || self.steps(|step| step <= 0.0))
            && self.0.first() != self.0.last()
    }

    fn steps(&self, test: impl Fn(f64) -> bool) -> bool {
        self.0.windows(2).all(|pair| test(pair[1] - pair[0]))
    }
}
