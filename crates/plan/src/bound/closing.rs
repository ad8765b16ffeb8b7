//! Closes a small gap: enumerates the tours of all plans below a target, and finds the cheapest
//! plan of them or that there is none. The target then rises, until the tours are too many.

use super::enumeration::{Candidate, Enumeration};
use super::graph::Graph;
use super::network::{Network, SCALE, unscaled};
use super::partition::Partition;
use super::pool::Pool;
use super::priced::Priced;
use crate::prover::Known;

/// With more tails, about 200 MB, it gives up.
const MAX_TAILS: usize = 1_000_000;
/// With fewer, a higher target costs less than a search below this one.
const FEW_TAILS: usize = 15_000;
/// Of the pool's master, in mean duals.
const STRIDE: f64 = 0.5;

enum Task {
    Enumerate(Box<Enumeration>),
    Thin(Box<Pool>),
    Search(Partition),
}

pub(super) struct Closing {
    graph: Graph,
    priced: Priced,
    served: usize,
    /// The bound at the start.
    floor: i64,
    target: i64,
    task: Option<Task>,
    /// Of the classes that are done.
    candidates: Vec<Candidate>,
    tails: usize,
}

impl Closing {
    /// `priced` must be exact. It aims at the plans that serve as many as the best.
    pub(super) fn new(graph: Graph, priced: Priced, known: &Known) -> Self {
        let (served, floor) = (known.best.served(), known.lower_bound());
        Self {
            graph,
            priced,
            served,
            floor,
            target: floor,
            task: None,
            candidates: Vec::new(),
            tails: 0,
        }
    }

    /// Does a little and returns its work, unless it has given up.
    pub(super) fn advance(&mut self, network: &Network, known: &mut Known) -> Option<u64> {
        self.target = self.target.min(known.best.cost);
        match &mut self.task {
            None => {
                // The tours grow as a high power of the gap.
                let step = ((self.target - self.floor) / 4).max(self.floor / 500).max(1);
                let is_near = self.target + step * 3 / 2 >= known.best.cost;
                self.target = if is_near { known.best.cost } else { self.target + step };
                (self.candidates, self.tails) = (Vec::new(), 0);
                Some(self.enumerate(network, 0))
            }
            Some(Task::Enumerate(enumeration)) => {
                let tails = self.tails + enumeration.size();
                if let Some(work) =
                    enumeration.advance(network, &self.graph, &self.priced.duals.customers)
                {
                    return (tails < MAX_TAILS).then_some(work);
                }
                self.candidates.append(&mut enumeration.found);
                let next = enumeration.class + 1;
                (self.tails, self.task) = (tails, None);
                if next < network.model.classes.len() {
                    return Some(self.enumerate(network, next));
                }
                if tails > FEW_TAILS || self.target == known.best.cost {
                    self.task = Some(Task::Thin(Box::new(self.pool(network))));
                }
                Some(100 * tails as u64)
            }
            Some(Task::Thin(pool)) => {
                let work = pool.advance(self.target);
                known.raise(self.served, unscaled(pool.bound).min(self.target));
                if pool.is_spent {
                    let (candidates, bound) = (std::mem::take(&mut pool.candidates), pool.bound);
                    let (limits, customers) = (self.limits(network), network.visits.len());
                    let search = Partition::new(candidates, limits, customers, bound, self.target);
                    self.task = Some(Task::Search(search));
                }
                Some(work)
            }
            Some(Task::Search(search)) => {
                search.target = search.target.min(self.target);
                let work = search.advance(known);
                if work.is_none() {
                    known.raise(self.served, search.target);
                    self.task = None;
                }
                work.or(Some(100))
            }
        }
    }

    fn enumerate(&mut self, network: &Network, class: usize) -> u64 {
        let Self { graph, priced, served, target, .. } = self;
        let enumeration = Enumeration::new(network, graph, priced, class, *served, *target);
        self.task = Some(Task::Enumerate(Box::new(enumeration)));
        10_000 + 60 * priced.labels[graph.fleet_of(class)].settled.len() as u64
    }

    /// The vehicles of each class, and then the customers that may be left out.
    fn limits(&self, network: &Network) -> Vec<usize> {
        let vehicles = network.model.classes.iter().map(|class| class.vehicles.len());
        vehicles.chain([network.visits.len() - self.served]).collect()
    }

    fn pool(&mut self, network: &Network) -> Pool {
        let (customers, class) = (network.visits.len(), network.model.classes.len());
        let mut candidates = std::mem::take(&mut self.candidates);
        for i in (0..customers).filter(|_| self.served < customers) {
            candidates.push(Candidate { class, set: 1 << i, cost: 0, order: [i as u8].into() });
        }
        let duals = &self.priced.duals;
        let classes = (0..class).map(|class| duals.fleets[self.graph.fleet_of(class)]);
        let left_out = -duals.customers.iter().copied().max().unwrap_or(0);
        let duals = duals.customers.iter().copied().chain(classes).chain([left_out, duals.tour]);
        let duals = duals.map(|dual| dual as f64 / SCALE as f64).collect();
        let stride = STRIDE * self.target as f64 / self.served as f64;
        let tours = self.graph.fewest_vehicles[self.served];
        Pool::new(candidates, &self.limits(network), tours, duals, stride)
    }
}
