//! Column generation: the master gives duals, and pricing the routes that undercut them.
//!
//! Most rounds price with a tolerance. Those without give a bound, and once the duals have settled
//! they tighten the relaxation where the master's routes exploit it.

use super::graph::{Graph, Limits, Walk};
use super::guess::first_duals;
use super::master::Master;
use super::network::{Network, SCALE, scaled};
use super::priced::{Duals, Priced};
use super::pricing::Pricing;
use crate::prover::Known;
use crate::solution::Solution;
use crate::travel::MISSING;

/// The longest stride of the master, and the widest tolerance of pricing, in mean duals.
const STRIDE: f64 = 0.3;
const TOLERANCE: f64 = 0.3;
/// How far the duals may be from settled, as a share of their value: to price exactly, to heed both
/// limits, to forbid cycles, and to end.
const ROUGHLY_SETTLED: f64 = 0.03;
const FAIRLY_SETTLED: f64 = 0.02;
const SETTLED: f64 = 0.003;
const FULLY_SETTLED: f64 = 0.0003;
/// It also ends after so many exact rounds without a gain.
const PATIENCE: usize = 15;
const MAX_ROUGH_ROUNDS: usize = 80;
/// A round's new routes serve a customer about so many times at most.
const ROUTES_PER_CUSTOMER: usize = 5;

pub(super) struct Generation {
    pub graph: Graph,
    /// Its rows are the customers, the vehicles of each fleet, the tours, and those left out.
    master: Master<Walk>,
    served: usize,
    mean_dual: f64,
    stride: f64,
    /// The round under way, or the last one once it is spent.
    pub round: Option<Priced>,
    pricing: Option<Pricing>,
    tolerance: i64,
    /// The work of this round, of the last exact one, and of the rough ones since.
    round_work: u64,
    exact_work: u64,
    rough_work: u64,
    rough_rounds: usize,
    idle_rounds: usize,
    best_value: f64,
    /// The cost of the plan whose tours were last made columns.
    adopted: Option<i64>,
    pub is_spent: bool,
}

impl Generation {
    /// Aims at the plans that serve at least `served`, which is not 0.
    pub(super) fn new(network: &Network, graph: Graph, known: &Known, served: usize) -> Self {
        let customers = network.visits.len();
        let mut demands = vec![1.0; customers];
        demands.extend(graph.fleets.iter().map(|fleet| fleet.vehicles as f64));
        demands.extend([graph.fewest_vehicles[served] as f64, (customers - served) as f64]);
        let mean_dual = known.bound_for(served).max(known.best.cost).max(1) as f64 / served as f64;
        let mut duals = first_duals(network, &known.best, mean_dual);
        duals.resize(demands.len(), 0.0);

        let (tours, left_out) = (demands.len() - 2, demands.len() - 1);
        let mut master = Master::new(demands, duals);
        for row in customers..=left_out {
            master.add_slack(row, if row == tours { -1.0 } else { 1.0 });
        }
        for customer in (0..customers).filter(|_| served < customers) {
            master.add([customer, left_out], 0.0, None);
        }
        Self {
            graph,
            master,
            served,
            mean_dual,
            stride: STRIDE,
            round: None,
            pricing: None,
            tolerance: scaled(TOLERANCE * mean_dual).max(1),
            round_work: 0,
            exact_work: 0,
            rough_work: 0,
            rough_rounds: 0,
            idle_rounds: 0,
            best_value: f64::MIN,
            adopted: None,
            is_spent: false,
        }
    }

    /// Does a little, and returns its work.
    pub(super) fn advance(&mut self, network: &Network, known: &mut Known) -> u64 {
        let work = match &mut self.round {
            None => self.begin_round(network, &known.best),
            Some(round) if round.labels.len() == self.graph.fleets.len() => {
                return self.end_round(network, known);
            }
            Some(Priced { duals, labels }) => match &mut self.pricing {
                None => {
                    let (duals, fleet) = (&duals.customers, labels.len());
                    self.pricing = Some(Pricing::new(&self.graph, duals, fleet, self.tolerance));
                    20_000 + 300 * self.graph.pairs.states() as u64
                }
                Some(pricing) => {
                    let work = pricing.advance(&self.graph, &duals.customers);
                    labels.extend(self.pricing.take_if(|own| own.is_done()).map(|own| own.labels));
                    work
                }
            },
        };
        self.round_work += work;
        work
    }

    fn begin_round(&mut self, network: &Network, best: &Solution) -> u64 {
        let (customers, fleets) = (network.visits.len(), self.graph.fleets.len());
        if self.adopted.replace(best.cost) != Some(best.cost) {
            for tour in &best.tours {
                let fleet = self.graph.fleet_of(tour.class);
                self.add(network, Walk { fleet, customers: tour.customers.clone() });
            }
        }
        let work = self.master.step(self.stride * self.mean_dual);
        let all: Vec<i64> = self.master.duals.iter().map(|&dual| scaled(dual)).collect();
        let duals = Duals {
            customers: all[..customers].to_vec(),
            fleets: all[customers..][..fleets].iter().map(|&dual| dual.min(0)).collect(),
            tour: all[customers + fleets].max(0),
        };
        self.round = Some(Priced { duals, labels: Vec::new() });
        work
    }

    fn add(&mut self, network: &Network, walk: Walk) {
        let vehicle_rows =
            [walk.fleet, self.graph.fleets.len()].map(|row| network.visits.len() + row);
        let rows: Vec<usize> = walk.customers.iter().copied().chain(vehicle_rows).collect();
        self.master.add(rows, self.graph.cost(network, &walk) as f64, Some(walk));
    }

    /// Makes columns of routes that undercut the duals. Returns the most that one does, and the work.
    fn add_routes(&mut self, network: &Network, round: &Priced) -> (f64, u64) {
        let (mut most, mut work) = (0, 0);
        for (labels, price) in round.labels.iter().zip(&round.duals.fleets) {
            let (allowance, mut uses) = (price + round.duals.tour, vec![0; network.visits.len()]);
            for end in
                labels.cheapest_ends(&self.graph).iter().take_while(|end| end.cost < allowance)
            {
                most = most.max(allowance - end.cost);
                let walk = labels.walk(end);
                let (length, used) =
                    (walk.customers.len(), walk.customers.iter().map(|&i| uses[i]));
                work += 300 + 60 * length as u64;
                if length > network.visits.len() {
                    self.graph.forbid_cycles(&walk.customers, length);
                }
                if used.sum::<usize>() < ROUTES_PER_CUSTOMER * length {
                    walk.customers.iter().for_each(|&i| uses[i] += 1);
                    self.add(network, walk);
                }
            }
        }
        (most as f64 / SCALE as f64, work)
    }

    fn end_round(&mut self, network: &Network, known: &mut Known) -> u64 {
        let Some(round) = self.round.take() else { return 0 };
        if round.is_exact() {
            round.raise(&self.graph, known);
        }
        let (undercut, work) = self.add_routes(network, &round);
        let tours: f64 = self.master.used().map(|(_, share)| share).sum();
        let (value, loss) = (self.master.value(), tours.max(1.0) * undercut);
        let [gap, motion] = [loss, self.master.motion].map(|part| part / value.abs().max(1.0));
        // Shorter strides keep the duals where the columns are known.
        let factor = if gap > (10.0 * motion).max(0.002) { 0.9 } else { 1.1 };
        self.stride = (self.stride * factor).clamp(STRIDE / 30.0, STRIDE);

        let took = std::mem::take(&mut self.round_work);
        if self.tolerance > 0 {
            (self.rough_work, self.rough_rounds) = (self.rough_work + took, self.rough_rounds + 1);
        } else {
            (self.exact_work, self.rough_work, self.rough_rounds) = (took, 0, 0);
            let has_gained = value - loss > self.best_value + value.abs() * FULLY_SETTLED / 10.0;
            self.best_value = self.best_value.max(value - loss);
            self.idle_rounds =
                if has_gained && round.is_exact() { 0 } else { self.idle_rounds + 1 };
            let is_over = self.idle_rounds >= PATIENCE || known.bound_for(self.served) >= MISSING;
            if is_over || (!self.tighten(network, gap + motion) && gap + motion < FULLY_SETTLED) {
                (self.is_spent, self.round) = (true, Some(round));
            }
        }
        // A bound that is far behind is worth raising sooner.
        let lead = 1.0 - known.bound_for(self.served) as f64 / value.max(1.0);
        let is_due =
            gap < ROUGHLY_SETTLED.max(lead / 3.0) && self.rough_work >= 2 * self.exact_work;
        let tolerance =
            (TOLERANCE * undercut).clamp(self.mean_dual / 100.0, TOLERANCE * self.mean_dual);
        let is_exact = is_due || undercut == 0.0 || self.rough_rounds >= MAX_ROUGH_ROUNDS;
        self.tolerance = if is_exact { 0 } else { scaled(tolerance).max(1) };
        work
    }

    /// Forbids what the master's routes should not do. Tells whether there was any.
    fn tighten(&mut self, network: &Network, unrest: f64) -> bool {
        let (graph, master) = (&mut self.graph, &mut self.master);
        if graph.limits != Limits::Both && unrest < FAIRLY_SETTLED {
            let broken = master.used().filter(|(walk, _)| !graph.fits(network, walk));
            let allowed = if unrest < SETTLED { 0.02 } else { 0.2 };
            if broken.map(|used| used.1).sum::<f64>()
                > allowed * master.used().map(|used| used.1).sum::<f64>()
            {
                graph.limits = Limits::Both;
                master.retain(|walk| graph.fits(network, walk));
                return true;
            }
        }
        // A pickup may be served without its delivery, unless all are served.
        if unrest < FAIRLY_SETTLED && self.served == network.visits.len() {
            let routes =
                Vec::from_iter(master.used().map(|(walk, share)| (&walk.customers[..], share)));
            if graph.pairs.add_broken(network.model, &routes) {
                master.retain(|walk| graph.pairs.allow(&walk.customers));
                self.adopted = None;
                return true;
            }
        }
        // Short cycles first, as they take the least memory to forbid.
        let has_changed = unrest < SETTLED
            && [5, 10, usize::MAX].into_iter().any(|longest| {
                let used = master.used().filter(|used| used.1 > 0.01);
                used.filter(|(walk, _)| graph.forbid_cycles(&walk.customers, longest)).count() > 0
            });
        if has_changed {
            master.retain(|walk| graph.allows_cycles_of(&walk.customers));
        }
        has_changed
    }
}
