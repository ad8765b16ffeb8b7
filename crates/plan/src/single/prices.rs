//! Costs in the whole units of the relaxation, and what is left of them under its multipliers.

use super::cuts::Cut;
use super::graph::{Graph, Square};
use super::set::MAX_NODES;

/// The price of a cheap arc: fine enough that rounding the multipliers loses next to nothing.
pub(super) const CHEAP_ARC: i64 = 1 << 14;
/// No arc is priced higher, which can only lower a bound.
const MAX_PRICE: i64 = 1 << 32;

/// Turns costs into prices, and bounds on prices back into bounds on costs.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The cost whose price is [`CHEAP_ARC`].
    cheap: i128,
    /// Every cost is a multiple of this.
    grain: i64,
}

impl Scale {
    pub(super) fn new(graph: &Graph) -> Self {
        let costs = graph.arcs().map(|(from, to)| graph.cost[from][to]);
        let mut costs: Vec<i64> = costs.filter(|&cost| cost > 0).collect();
        costs.sort_unstable();
        let grain = costs.iter().copied().reduce(greatest_common_divisor).unwrap_or(1);
        Self { cheap: costs.get(costs.len() / 10).map_or(1, |&cost| cost.into()), grain }
    }

    fn price(self, cost: i64, most: i64) -> i64 {
        (i128::from(cost) * i128::from(CHEAP_ARC)).div_euclid(self.cheap).min(most.into()) as i64
    }

    pub(super) fn of_arc(self, cost: i64) -> i64 {
        self.price(cost, MAX_PRICE)
    }

    /// No tour that costs less than `cost` has a higher price.
    pub(super) fn limit_below(self, cost: i64) -> i64 {
        let cheaper = (cost - 1).div_euclid(self.grain) * self.grain;
        self.price(cheaper, MAX_PRICE * MAX_NODES as i64)
    }

    /// No tour that has at least this price costs less.
    pub(super) fn least_cost(self, price: i64) -> i64 {
        let grain = self.grain as u128;
        let grains =
            (price.max(0) as u128 * self.cheap as u128).div_ceil(CHEAP_ARC as u128 * grain);
        (grains * grain).min(i64::MAX as u128) as i64
    }
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// The price of a tour is `base`, plus the reduced prices of its arcs, plus the toll of a cut for
/// each arc of it that the tour takes but one.
#[derive(Clone)]
pub(super) struct Prices {
    pub base: i64,
    pub reduced: Square<i64>,
    /// With their tolls, which are positive.
    pub cuts: Vec<(Cut, i64)>,
}

impl Prices {
    pub(super) fn reversed(&self) -> Self {
        let cuts = self.cuts.iter().map(|(cut, toll)| (cut.reversed(), *toll)).collect();
        Self { base: self.base, reduced: self.reduced.transposed(), cuts }
    }
}
