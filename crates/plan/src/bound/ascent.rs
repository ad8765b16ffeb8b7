//! Raises the bound of the spanning tree by subgradient steps on its prices.
//!
//! The steps see a few edges for each customer. After a round of them, a tree on all arcs gives the
//! true bound, and adds the edges that were lacking.

use tercet_runtime::watch::Watch;

use super::network::{Network, scaled, unscaled};
use super::tree::{Edge, FullTree, Leg, Price, Prices, vehicles_beyond};
use crate::prover::Known;
use crate::travel::MISSING;

const NEIGHBOURS: usize = 8;
/// The rings of one band share a price for each unit of their radius.
const BANDS: usize = 24;
const FIRST_ROUND_STEPS: f64 = 30.0;

/// The multipliers in front of those of the bands, which those of the customers follow in pairs.
const VEHICLE: usize = 0;
const LEAVING_OUT: usize = 1;
const DEPOT_RING: usize = 2;
const FIRST_BAND: usize = 3;
const FIRST_CUSTOMER: usize = FIRST_BAND + BANDS;

/// A value that moves by the sign of its recent slopes, as in Adam (Kingma and Ba 2015), since the
/// slopes of rings and of customers differ by orders of magnitude.
#[derive(Clone, Copy, Default)]
struct Multiplier {
    value: f64,
    /// The size of a full step.
    unit: f64,
    mean_slope: f64,
    mean_square: f64,
}

pub(super) struct Ascent {
    served: usize,
    /// The customers from the depot outwards, and the place of each in that order.
    order: Vec<usize>,
    ranks: Vec<usize>,
    /// By rank: how much further out than the one before, and the vehicles that must get there.
    widths: Vec<f64>,
    needs: Vec<usize>,
    edges: Vec<Edge>,
    multipliers: Vec<Multiplier>,
    round: i32,
    steps: usize,
    /// The best prices of this round, with their value on the edges, and the part of it that is fixed.
    best: (i128, i128, Prices),
    full_tree: Option<FullTree>,
    bound: i64,
    pub is_spent: bool,
}

impl Ascent {
    /// Aims at the plans that serve at least `served`, which is not 0.
    pub(super) fn new(network: &Network, served: usize, watch: &Watch) -> Option<Self> {
        let (model, customers) = (network.model, network.visits.len());
        let neighbours = network.neighbours(NEIGHBOURS, watch)?;
        let pairs = (0..customers).flat_map(|a| neighbours[a].iter().map(move |&(_, b)| (a, b)));
        let mut edges: Vec<Edge> = pairs.map(|(a, b)| Edge::new(network, a, b)).collect();
        edges.sort_unstable();
        edges.dedup();

        // These only guide the prices, so a guess will do where there is no leg.
        let class = &model.classes[0];
        let guess = |leg: i64, plain: i64| Some(leg.min(plain)).filter(|&leg| leg < MISSING);
        let legs = |i: usize| {
            let first = guess(network.fleet.first[i], model.travel(class.start, i));
            let last = guess(network.fleet.last[i], model.travel(i, class.end));
            [first.or(last), last.or(first)].map(|leg| leg.unwrap_or(0) as f64 / 2.0)
        };
        let radii: Vec<f64> = (0..customers).map(|i| legs(i).iter().sum()).collect();
        let mut order = Vec::from_iter(0..customers);
        order.sort_by(|&a, &b| radii[a].total_cmp(&radii[b]));
        let (mut ranks, mut widths, mut inner) = (vec![0; customers], Vec::new(), 0.0);
        for (rank, &i) in order.iter().enumerate() {
            ranks[i] = rank;
            widths.push(radii[i] - std::mem::replace(&mut inner, radii[i]));
        }

        let spacings: Vec<f64> =
            neighbours.iter().map(|near| near.last().map_or(0, |far| far.0) as f64).collect();
        let spacing = spacings.iter().sum::<f64>() / customers as f64 + inner / customers as f64;
        let new = |value, unit| Multiplier { value, unit, ..Multiplier::default() };
        let mut multipliers = vec![new(0.0, spacing); FIRST_BAND];
        multipliers.extend([new(0.7, 0.3); BANDS]);
        for (i, own) in spacings.iter().enumerate() {
            let ([first, last], unit) = (legs(i), (own + spacing) / 2.0);
            multipliers.extend([new(last - first, unit), new(first - last, unit)]);
        }
        let needs = vehicles_beyond(network, &order, customers - served);
        Some(Self {
            served,
            order,
            ranks,
            widths,
            needs,
            edges,
            multipliers,
            round: 0,
            steps: 0,
            best: (i128::MIN, 0, Prices::default()),
            full_tree: None,
            bound: 0,
            is_spent: false,
        })
    }

    /// Aims at another number served, from the prices that it has.
    pub(super) fn aim(&mut self, network: &Network, served: usize) {
        self.needs = vehicles_beyond(network, &self.order, self.order.len() - served);
        (self.served, self.round, self.steps, self.bound) = (served, 0, 0, 0);
        (self.best.0, self.full_tree, self.is_spent) = (i128::MIN, None, false);
    }

    /// Does a little, and returns its work.
    pub(super) fn advance(&mut self, network: &Network, known: &mut Known) -> u64 {
        let Some(tree) = &mut self.full_tree else {
            // With the edges of a plan, the prices cannot rise for lack of any.
            if self.steps == 0 {
                let pairs = known.best.tours.iter().flat_map(|tour| tour.customers.windows(2));
                self.add_edges(pairs.map(|pair| Edge::new(network, pair[0], pair[1])));
            }
            self.step(network);
            return 35 * (self.edges.len() + 3 * self.order.len()) as u64;
        };
        if let Some(work) = tree.grow(network, &self.best.2) {
            return work;
        }
        let (bound, edges) = (unscaled(tree.price + self.best.1), std::mem::take(&mut tree.edges));
        known.raise(self.served, bound);
        self.is_spent = self.round >= 3 && bound <= self.bound + self.bound / 300;
        (self.round, self.steps, self.bound) = (self.round + 1, 0, self.bound.max(bound));
        (self.best.0, self.full_tree) = (i128::MIN, None);
        self.add_edges(edges)
    }

    fn add_edges(&mut self, edges: impl IntoIterator<Item = Edge>) -> u64 {
        self.edges.extend(edges);
        self.edges.sort_unstable();
        self.edges.dedup();
        100 * self.edges.len() as u64
    }

    /// The multiplier that prices the ring through the customer of this rank.
    fn band(&self, rank: usize) -> usize {
        FIRST_BAND + rank * BANDS / self.order.len()
    }

    /// The prices, and what they add to the cost of every relaxed plan.
    fn prices(&self, network: &Network) -> (Prices, i128) {
        let value = |index: usize| scaled(self.multipliers[index].value);
        let pair = |i| [0, 1].map(|side| value(FIRST_CUSTOMER + 2 * i + side));
        let pairs = (0..self.order.len()).map(pair);
        let mut customers: Vec<Price> =
            pairs.map(|[enter, leave]| Price { enter, leave, height: 0 }).collect();
        let (mut height, mut below, mut fixed) = (self.multipliers[DEPOT_RING].value, 0, 0);
        for (rank, &i) in self.order.iter().enumerate() {
            height += self.widths[rank] * self.multipliers[self.band(rank)].value;
            let own = &mut customers[i];
            own.height = scaled(height);
            fixed += i128::from(own.height - below) * 2 * self.needs[rank] as i128;
            fixed -= i128::from(own.enter + own.leave);
            below = own.height;
        }
        let (vehicle, left_out) = (value(VEHICLE), self.order.len() - self.served);
        fixed -= i128::from(vehicle) * network.fleet.vehicles as i128;
        fixed -= i128::from(value(LEAVING_OUT)) * left_out as i128;
        let leaving_out = (left_out > 0).then(|| value(LEAVING_OUT));
        (Prices { customers, vehicle, leaving_out }, fixed)
    }

    fn step(&mut self, network: &Network) {
        let (prices, fixed) = self.prices(network);
        let legs = prices.sparse_plan(network, &self.edges);
        let value = fixed + legs.iter().map(|leg| i128::from(leg.0)).sum::<i128>();
        if value > self.best.0 {
            self.best = (value, fixed, prices);
        }
        let length = (FIRST_ROUND_STEPS * 1.3_f64.powi(self.round.min(12))) as usize;
        // Each round starts with shorter steps than the last, and ends with far shorter ones.
        let fade = 0.04_f64.powf(self.steps as f64 / length as f64);
        let size = 0.3 * 0.85_f64.powi(self.round) * fade;
        let slopes = self.slopes(network, &legs);
        for (index, (own, slope)) in self.multipliers.iter_mut().zip(slopes).enumerate() {
            own.mean_slope += 0.3 * (slope - own.mean_slope);
            own.mean_square += 0.05 * (slope * slope - own.mean_square);
            own.value += size * own.unit * own.mean_slope / (own.mean_square.sqrt() + 0.1);
            if index < FIRST_CUSTOMER {
                own.value = own.value.max(0.0);
            }
            // A reward above the distance would make long legs pay, which the edges do not show.
            if (FIRST_BAND..FIRST_CUSTOMER).contains(&index) {
                own.value = own.value.min(1.0);
            }
        }
        self.steps += 1;
        if self.steps == length {
            self.full_tree = Some(FullTree::new(network, &self.best.2));
        }
    }

    /// By how much the `legs` break the rule of each multiplier.
    fn slopes(&self, network: &Network, legs: &[(i64, Leg)]) -> Vec<f64> {
        let mut slopes = vec![-1.0; self.multipliers.len()];
        slopes[..FIRST_CUSTOMER].fill(0.0);
        slopes[VEHICLE] = -(network.fleet.vehicles as f64);
        slopes[LEAVING_OUT] = -((self.order.len() - self.served) as f64);
        // How many more legs cross the ring of each rank than the one before.
        let mut changes = vec![0.0; self.order.len() + 1];
        for &(_, leg) in legs {
            let (from, to) = match leg {
                Leg::First(i) => (None, Some(i)),
                Leg::Between(from, to) => (Some(from), Some(to)),
                Leg::Last(i) => (Some(i), None),
                Leg::LeftOut(i) => (Some(i), Some(i)),
            };
            slopes[VEHICLE] += f64::from(from.is_none());
            slopes[LEAVING_OUT] += f64::from(from == to);
            to.inspect(|i| slopes[FIRST_CUSTOMER + 2 * i] += 1.0);
            from.inspect(|i| slopes[FIRST_CUSTOMER + 2 * i + 1] += 1.0);
            let [a, b] = [from, to].map(|end| end.map_or(0, |i| self.ranks[i] + 1));
            changes[a.min(b)] += 1.0;
            changes[a.max(b)] -= 1.0;
        }
        slopes[DEPOT_RING] = 2.0 * self.needs[0] as f64 - changes[0];
        let mut crossings = 0.0;
        for (rank, (&need, width)) in self.needs.iter().zip(&self.widths).enumerate() {
            crossings += changes[rank];
            slopes[self.band(rank)] += width * (2.0 * need as f64 - crossings);
        }
        slopes
    }
}
