//! What the search pays for bending a rule. Both prices adapt, and steer it back to valid plans.

use super::part::Part;

/// Dearer than any step, yet safe to add up.
const PROHIBITIVE: f64 = 1e16;

#[derive(Clone)]
pub(super) struct Prices {
    /// For each unit of load above a capacity.
    pub per_overload: f64,
    /// For leaving out each customer.
    absences: Vec<i64>,
    /// The price of an absence at first: more than any insertion, but less than a missing road.
    base: i64,
}

impl Prices {
    /// No overload is allowed.
    pub(super) fn new(part: &Part) -> Self {
        let base = 4 * part.legs.longest;
        Self { per_overload: PROHIBITIVE, absences: vec![base; part.customers.len()], base }
    }

    #[inline(always)]
    pub(super) fn overload(&self, amount: i64) -> i64 {
        if amount == 0 {
            0
        } else {
            (self.per_overload * amount as f64).clamp(-PROHIBITIVE, PROHIBITIVE) as i64
        }
    }

    #[inline(always)]
    pub(super) fn absence(&self, customer: usize) -> i64 {
        self.absences[customer]
    }

    /// Makes the overload dearer or cheaper by a `factor`, but no cheaper than `least`.
    pub(super) fn scale_overload(&mut self, factor: f64, least: f64) {
        self.per_overload = (self.per_overload * factor).max(least).min(PROHIBITIVE);
    }

    /// A customer that is often left out comes to push out others that are easier to place.
    pub(super) fn raise_absence(&mut self, customer: usize) {
        let price = &mut self.absences[customer];
        *price = (*price + 1 + self.base / knob!(RAISE, 64.0) as i64).min(200 * self.base);
    }
}
