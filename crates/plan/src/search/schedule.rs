//! How hot to anneal, and how many lineages, for the steps that a round has.
//!
//! The figures are empirical. Temperatures are in [typical legs](typical_leg).

use crate::model::Model;
use crate::solution::Solution;

/// Where a cooling ends.
const COLD: f64 = 0.03;
/// Where the annealing of a child starts and ends: low, so that it keeps what it has inherited.
pub(super) const CHILD_TEMPERATURES: [f64; 2] = [0.08, 0.02];

/// The temperature at `progress` from 0 to 1, of a cooling with so many `steps` for each customer.
pub(super) fn temperature(steps: f64, is_timed: bool, progress: f64) -> f64 {
    // Windows raise the passes between good plans. A short cooling cannot mend what heat melts.
    let hottest = if is_timed { 3.5 } else { 2.0 };
    let hot = hottest * (steps / 1000.0).min(1.0).powf(0.3);
    hot * (COLD / hot).min(1.0).powf(progress)
}

/// How many lineages a round with so many `steps` for each of the `customers` can afford. With more
/// time they first grow in number, and then also in length.
pub(super) fn lineages(steps: f64, customers: usize) -> usize {
    let shortest = 30.0 * (customers.max(100) as f64).sqrt();
    let most = steps / shortest;
    most.min(2.5 * most.sqrt()).min(256.0) as usize
}

/// The geometric mean of the mean leg and the mean leg between customers. The first alone would be too
/// long where the depot lies far off.
pub(super) fn typical_leg(model: &Model, solution: &Solution) -> f64 {
    let (mut inner, mut inner_legs) = (0, 0);
    for pair in solution.tours.iter().flat_map(|tour| tour.customers.windows(2)) {
        inner += model.travel(pair[0], pair[1]);
        inner_legs += 1;
    }
    let mean = solution.cost as f64 / (solution.served() + solution.tours.len()).max(1) as f64;
    let inner = (inner as f64 / f64::from(inner_legs.max(1))).max(mean / 30.0);
    (mean * inner).sqrt().max(0.1)
}
