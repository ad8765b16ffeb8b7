//! What the search pays for bending a rule, and what it earns for trying another vehicle.

use super::part::Part;
use super::route::Route;

/// Dearer than any step, yet safe to add up.
const PROHIBITIVE: f64 = 2e16;

pub(super) struct Prices {
    /// For each unit of load above a capacity.
    per_overload: f64,
    /// What using a vehicle earns. A new route pays only once it has several customers, so without
    /// this hardly any step would open one. It fades with the temperature.
    pub bonus: i64,
    /// For leaving out each customer.
    absences: Vec<i64>,
    /// The price of an absence at first: more than any insertion, but less than a missing road.
    base: i64,
}

impl Prices {
    /// No overload is allowed.
    pub(super) fn new(part: &Part) -> Self {
        let base = 4 * part.legs.longest;
        Self {
            per_overload: PROHIBITIVE,
            bonus: 0,
            absences: vec![base; part.customers.len()],
            base,
        }
    }

    pub(super) fn set(&mut self, per_overload: Option<f64>, temperature: f64) {
        self.per_overload = per_overload.unwrap_or(PROHIBITIVE);
        self.bonus = (2.0 * temperature) as i64;
    }

    #[inline(always)]
    pub(super) fn overload(&self, amount: i64) -> i64 {
        (self.per_overload * amount as f64).clamp(-PROHIBITIVE, PROHIBITIVE) as i64
    }

    /// What inserting into `route` earns.
    #[inline(always)]
    pub(super) fn bonus_for(&self, route: &Route) -> i64 {
        if route.len() == 0 { self.bonus } else { 0 }
    }

    #[inline(always)]
    pub(super) fn absence(&self, customer: usize) -> i64 {
        self.absences[customer]
    }

    /// Where many must be left out, those who ask for little room and time are worth most, since more
    /// of them fit. By count alone, trading a large one for a small one would gain nothing at first.
    pub(super) fn favour_the_modest(&mut self, part: &Part) {
        let longest_service =
            part.customers.iter().fold(1, |longest, node| node.service.max(longest));
        for (price, node) in self.absences.iter_mut().zip(&part.customers) {
            let size = node.demand as f64 / part.largest_demand as f64
                + node.service as f64 / longest_service as f64;
            *price = (self.base as f64 * (1.9 - 0.45 * size)) as i64;
        }
    }

    /// A customer that is often left out comes to push out others that are easier to place.
    pub(super) fn raise_absence(&mut self, customer: usize) {
        let price = &mut self.absences[customer];
        *price = (*price + 1 + self.base / 64).min(100 * self.base);
    }
}
