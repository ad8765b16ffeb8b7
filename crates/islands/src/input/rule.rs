//! Which values are land.

use super::lane::Lane;
use crate::Value;

/// Which cells are land. With no comparison, those that are not zero; otherwise those that pass
/// every comparison. A cell is never land if it is NaN or no data, or if its alpha is 0.
///
/// A cell of several bands has the value of its largest sample, alpha and NaN aside. With no
/// comparison it is land if any of them is not zero, and it is no data if all of them are.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rule {
    pub(crate) above: Option<Value>,
    pub(crate) below: Option<Value>,
    pub(crate) equals: Option<Vec<Value>>,
    pub(crate) nodata: Option<Value>,
    pub(crate) band: Option<usize>,
}

impl Rule {
    /// Land is greater than this. The comparison is exact for every type of sample.
    #[must_use]
    pub fn above(self, value: impl Into<Value>) -> Self {
        Self { above: Some(value.into()), ..self }
    }

    /// Land is less than this. The comparison is exact for every type of sample.
    #[must_use]
    pub fn below(self, value: impl Into<Value>) -> Self {
        Self { below: Some(value.into()), ..self }
    }

    /// Land has one of these values. For floating-point samples each is first rounded to their
    /// type, so that 0.1 finds the 0.1 of an `f32` raster.
    #[must_use]
    pub fn equals(self, values: impl IntoIterator<Item: Into<Value>>) -> Self {
        Self { equals: Some(values.into_iter().map(Into::into).collect()), ..self }
    }

    /// This value means no data. It is rounded as for [`equals`](Self::equals).
    #[must_use]
    pub fn nodata(self, value: impl Into<Value>) -> Self {
        Self { nodata: Some(value.into()), ..self }
    }

    /// Only this band, from 0, gives a cell its value.
    #[must_use]
    pub fn band(self, band: usize) -> Self {
        Self { band: Some(band), ..self }
    }

    pub(crate) fn compares(&self) -> bool {
        self.above.is_some() || self.below.is_some() || self.equals.is_some()
    }

    /// The samples that pass, as inclusive ranges in rising order. No range holds NaN.
    pub(super) fn ranges<T: Lane>(&self) -> Vec<(T, T)> {
        if !self.compares() {
            let negative = T::greatest_below(0.into()).map(|high| (T::LOWEST, high));
            let positive = T::least_above(0.into()).map(|low| (low, T::HIGHEST));
            return negative.into_iter().chain(positive).collect();
        }
        let low = self.above.map_or(Some(T::LOWEST), T::least_above);
        let high = self.below.map_or(Some(T::HIGHEST), T::greatest_below);
        let Some((low, high)) = low.zip(high) else { return Vec::new() };
        let Some(equals) = &self.equals else { return vec![(low, high)] };

        let mut values: Vec<T> = equals.iter().filter_map(|&value| T::matching(value)).collect();
        values.retain(|&value| low <= value && value <= high);
        values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        let adjacent = |&a: &T, &b: &T| a == b || T::least_above(a.into()) == Some(b);
        values.chunk_by(adjacent).map(|range| (range[0], range[range.len() - 1])).collect()
    }
}
