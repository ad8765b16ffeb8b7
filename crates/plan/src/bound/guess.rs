//! The duals that column generation starts from.

use super::network::Network;
use crate::solution::Solution;

/// Shares out most of the cost of the `best` plan: by each customer's legs to other customers, and
/// the rest by load and distance. Duals that start low give a useful bound sooner.
pub(super) fn first_duals(network: &Network, best: &Solution, mean: f64) -> Vec<f64> {
    let (model, capacity) = (network.model, network.fleet.capacity.max(1) as f64);
    let (mut duals, mut pulls) = (vec![0.7 * mean; model.customers], vec![0.0; model.customers]);
    let mut rest = 0.7 * best.cost as f64;
    for tour in &best.tours {
        let class = &model.classes[tour.class];
        for &i in &tour.customers {
            let reach = (model.travel(class.start, i) + model.travel(i, class.end)).min(best.cost);
            pulls[i] = (reach + 1) as f64 * (network.visits[i].weight as f64 / capacity + 1e-3);
            duals[i] = 0.0;
        }
        for pair in tour.customers.windows(2) {
            let part = 0.3 * model.travel(pair[0], pair[1]) as f64;
            pair.iter().for_each(|&i| duals[i] += part);
            rest -= 2.0 * part;
        }
    }
    let total = pulls.iter().sum::<f64>().max(1e-9);
    duals.iter().zip(pulls).map(|(dual, pull)| dual + rest * pull / total).collect()
}
