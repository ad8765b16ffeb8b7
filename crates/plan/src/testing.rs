//! Seeded cases with every rule, and what must hold of their results.

use fastrand::Rng;
use tercet_route::shared::Ways;
use tercet_runtime::watch::Watch;

use crate::model::Model;
use crate::prover::Known;
use crate::solution::Solution;
use crate::{Costs, NO_ROAD, Rules, Stop, Vehicle, plain};

#[derive(Debug)]
pub(crate) struct Case {
    pub costs: Costs,
    pub rules: Rules,
    pub revisit: bool,
}

impl Case {
    /// Each kind of rule is there in about half of the cases. Often not all customers can be served.
    pub(crate) fn random(rng: &mut Rng, customers: usize, vehicles: usize) -> Self {
        let depots = if rng.u8(..3) == 0 { 2 } else { 1 };
        let costs = random_costs(rng, depots + customers);
        let day = 60 + 30 * (customers / vehicles) as u64;
        let [windows, services, loads, mixed] = [(); 4].map(|()| rng.bool());
        let [orders, pickups] = [(); 2].map(|()| rng.u8(..3) == 0);

        let mut stops = vec![Stop::default(); depots + customers];
        let mut order: Vec<usize> = (depots..stops.len()).collect();
        rng.shuffle(&mut order);
        for (rank, &index) in order.iter().enumerate() {
            let stop = &mut stops[index];
            if windows && rng.u8(..5) > 0 {
                stop.open = rng.u64(..day * 2 / 3);
                stop.close = (rng.u8(..6) > 0).then(|| stop.open + rng.u64(..day * 2 / 3));
            }
            stop.service = if services { rng.u64(..8) } else { 0 };
            stop.demand = if loads { rng.u64(..7) } else { 0 };
            while orders && rank > 0 && rng.u8(..3) == 0 {
                stop.after.push(order[rng.usize(..rank)]);
            }
            if pickups && rank > 0 && rng.u8(..5) < 2 {
                stop.pickup = Some(order[rng.usize(..rank)]);
            }
        }
        for depot in &mut stops[..depots] {
            depot.skip = true;
            if windows && rng.bool() {
                (depot.open, depot.close, depot.service) =
                    (rng.u64(..10), Some(day + 20), rng.u64(..3));
            }
        }

        let mut fleet: Vec<Vehicle> = Vec::new();
        for _ in 0..vehicles {
            let mut vehicle = Vehicle::at(rng.usize(..depots));
            vehicle.end = (rng.u8(..4) > 0).then(|| rng.usize(..depots));
            let share = 3 * customers.div_ceil(vehicles) as u64;
            vehicle.capacity = (rng.u8(..5) > 0).then(|| share + rng.u64(..=share));
            if rng.u8(..4) == 0 {
                (vehicle.open, vehicle.close) = (rng.u64(..20), Some(day / 2 + rng.u64(..day)));
            }
            fleet.push(fleet.first().filter(|_| !mixed).cloned().unwrap_or(vehicle));
        }
        Self { costs, rules: Rules::new(stops, fleet).unwrap(), revisit: rng.u8(..3) == 0 }
    }

    /// Runs `test` on the model of all customers, those that cannot be served included.
    pub(crate) fn with_model<T>(&self, test: impl FnOnce(&Model) -> T) -> T {
        let options = tercet_route::Options::default().revisit(self.revisit).threads(1);
        let ways = Ways::new(&self.costs, &options, &Watch::unlimited()).unwrap();
        let stops = (0..self.costs.stops()).filter(|&stop| self.rules.needs_service(stop));
        test(&Model::new(&ways, &self.rules, stops.collect()))
    }
}

/// Symmetric or not, with or without the triangle inequality, with zeros or missing roads.
fn random_costs(rng: &mut Rng, stops: usize) -> Costs {
    let (kind, has_gaps) = (rng.u8(..4), rng.u8(..4) == 0);
    let side = if rng.u8(..8) == 0 { 3 } else { 25 };
    let points: Vec<[f64; 2]> =
        (0..stops).map(|_| [(); 2].map(|()| f64::from(rng.u8(..side)))).collect();
    let mut costs = Vec::new();
    for from in &points {
        for to in &points {
            let distance = (from[0] - to[0]).hypot(from[1] - to[1]).round() as u64;
            costs.push(match kind {
                _ if has_gaps && rng.u8(..4) == 0 => NO_ROAD,
                0 => rng.u64(..30),
                1 => distance + rng.u64(..5),
                _ => distance,
            });
        }
    }
    Costs::matrix(stops, costs).unwrap()
}

/// Panics unless `solution` is feasible and costs what it says.
pub(crate) fn assert_feasible(model: &Model, solution: &Solution) {
    let (mut is_served, mut used) = (vec![false; model.customers], vec![0; model.classes.len()]);
    let mut cost = 0;
    for tour in &solution.tours {
        cost += model.evaluate(tour.class, &tour.customers).expect("a feasible tour");
        used[tour.class] += 1;
        assert!(
            !tour.customers.is_empty()
                && used[tour.class] <= model.classes[tour.class].vehicles.len()
        );
        for &customer in &tour.customers {
            assert!(!std::mem::replace(&mut is_served[customer], true), "{customer} twice");
        }
    }
    assert_eq!(cost, solution.cost);
}

/// Panics unless all that `known` says is true by brute force. Returns the optimum.
pub(crate) fn assert_true(model: &Model, known: &Known) -> (usize, i64) {
    assert_feasible(model, &known.best);
    let mut optimum = (0, 0);
    for (served, cost) in plain::least_costs(model).into_iter().enumerate() {
        let Some(cost) = cost else { continue };
        let bound = known.bound_for(served);
        assert!(served <= known.most_served, "{served} can be served, not {}", known.most_served);
        assert!(bound <= cost, "{served} can be served for {cost}, below the bound of {bound}");
        optimum = (served, cost);
    }
    optimum
}
