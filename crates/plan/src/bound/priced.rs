//! What duals prove, once exact pricing has tested them.
//!
//! A plan costs the duals of its customers, plus what each tour costs beyond the duals on it.

use super::graph::{Graph, Limits};
use super::labels::Labels;
use super::network::{SCALE, unscaled};
use crate::prover::Known;

/// Scaled duals.
pub(super) struct Duals {
    pub customers: Vec<i64>,
    /// For each fleet, the price of its limit, which is not above 0.
    pub fleets: Vec<i64>,
    /// The reward for a tour, since no fewer will do than the load needs. It is not below 0.
    pub tour: i64,
}

/// Duals, and the labels of each fleet under them. Only exact labels prove anything.
pub(super) struct Priced {
    pub duals: Duals,
    pub labels: Vec<Labels>,
}

impl Priced {
    pub(super) fn is_exact(&self) -> bool {
        self.labels.iter().all(|own| own.is_exact)
    }

    pub(super) fn raise(&self, graph: &Graph, known: &mut Known) {
        let tours = self.by_ends(graph).max(self.by_load(graph).unwrap_or(i128::MIN));
        let fewest = if graph.pairs.is_empty() { 0 } else { graph.visits.len() };
        for (served, worth) in self.worths(graph).into_iter().enumerate().skip(fewest) {
            known.raise(served, unscaled(worth + tours));
        }
    }

    /// The most that a tour of `fleet` costs beyond its duals, in a plan that serves at least
    /// `served` for less than `target`.
    pub(super) fn most_excess(
        &self,
        graph: &Graph,
        fleet: usize,
        served: usize,
        target: i64,
    ) -> i128 {
        let others = self.by_ends(graph) - self.excesses(graph, fleet).last().unwrap_or(&0);
        let room = i128::from(target - 1) * i128::from(SCALE) - self.worths(graph)[served] - others;
        room + i128::from(self.duals.tour)
    }

    /// For each number of customers, the least that the duals of so many or more add up to, with
    /// the rewards for their tours.
    fn worths(&self, graph: &Graph) -> Vec<i128> {
        let mut duals: Vec<i128> = self.duals.customers.iter().map(|&dual| dual.into()).collect();
        duals.sort_unstable();
        let mut sum: i128 = duals.iter().map(|&dual| dual.min(0)).sum();
        let worths =
            [0].into_iter().chain(duals).zip(&graph.fewest_vehicles).map(|(dual, &tours)| {
                sum += dual.max(0);
                sum + i128::from(self.duals.tour) * tours as i128
            });
        worths.collect()
    }

    /// For each vehicle of a fleet, the least that its tour can cost beyond its duals and reward,
    /// the lowest first. Each ends after a customer of its own, or stays at home.
    fn excesses(&self, graph: &Graph, fleet: usize) -> Vec<i128> {
        let ends = self.labels[fleet].cheapest_ends(graph).into_iter();
        let mut excesses: Vec<i128> =
            ends.map(|end| (end.cost - self.duals.tour).min(0).into()).collect();
        excesses.resize(graph.fleets[fleet].vehicles, 0);
        excesses
    }

    fn by_ends(&self, graph: &Graph) -> i128 {
        (0..graph.fleets.len()).flat_map(|fleet| self.excesses(graph, fleet)).sum()
    }

    /// The tours undercut their duals by no more than the whole load does at the best rate of any.
    /// A label that beats another is no heavier, so no better rate is missed.
    fn by_load(&self, graph: &Graph) -> Option<i128> {
        if graph.limits == Limits::Time {
            return None;
        }
        let total: i128 = graph.visits.iter().map(|visit| i128::from(visit.weight)).sum();
        let (mut limits, mut least) = (0, 0);
        for (fleet, (labels, &price)) in self.labels.iter().zip(&self.duals.fleets).enumerate() {
            limits += i128::from(price) * graph.fleets[fleet].vehicles as i128;
            let allowance = price + self.duals.tour;
            for end in labels.ends(graph).filter(|end| end.cost < allowance) {
                let excess = i128::from(end.cost - allowance) * total;
                least = least.min(excess.checked_div_euclid(end.load.into())?);
            }
        }
        Some(limits + least)
    }
}
