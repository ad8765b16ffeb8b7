use fastrand::Rng;
use tercet_route::shared::Ways;
use tercet_runtime::watch::Watch;

use super::network::Network;
use super::{prover, quick};
use crate::model::Model;
use crate::prover::{Known, Turn};
use crate::solution::{Solution, Tour};
use crate::testing::{Case, assert_feasible, assert_true};
use crate::travel::MISSING;
use crate::{Costs, MAX_LOAD, MAX_TIME, Metric, Rules, Stop, Vehicle, plain, subset};

/// Runs `test` on so many seeded cases, and counts how often it says yes.
fn count(cases: u64, mut test: impl FnMut(&Model, &mut Rng) -> bool) -> usize {
    let passes = |seed: &u64| {
        let mut rng = Rng::with_seed(*seed);
        let (customers, vehicles) = (rng.usize(1..=6), rng.usize(1..=3));
        Case::random(&mut rng, customers, vehicles).with_model(|model| test(model, &mut rng))
    };
    (0..cases).filter(passes).count()
}

/// Each vehicle in turn takes whatever customers it can add at its end.
fn poor_plan(model: &Model) -> Solution {
    let (mut plan, mut left) = (Solution::default(), Vec::from_iter(0..model.customers));
    for (class, own) in model.classes.iter().enumerate() {
        for _ in &own.vehicles {
            let mut customers = Vec::new();
            left.retain(|&customer| {
                customers.push(customer);
                model.evaluate(class, &customers).is_none() && customers.pop().is_some()
            });
            plan.cost += model.evaluate(class, &customers).unwrap();
            plan.tours.extend((!customers.is_empty()).then_some(Tour { class, customers }));
        }
    }
    plan
}

fn prove(model: &Model, known: &mut Known, turns: usize) -> Turn {
    let mut prover = prover(model).unwrap();
    let is_spent =
        (0..turns).any(|_| prover.run(known, 50_000, &Watch::unlimited()) == Turn::Spent);
    if is_spent { Turn::Spent } else { Turn::More }
}

#[test]
fn counting_is_true_and_often_tight() {
    let mut limited = 0;
    let tight = count(3000, |model, _| {
        let mut known = Known::new(model.customers);
        quick(model, &mut known, &Watch::unlimited());
        let (served, cost) = assert_true(model, &known);
        limited += usize::from(known.most_served < model.customers);
        cost > 0 && known.bound_for(served) == cost
    });
    assert!(tight > 300 && limited > 200, "{tight} tight, {limited} limited");
}

#[test]
fn bounds_without_a_plan_are_true_and_mostly_tight() {
    let tight = count(1000, |model, _| {
        let mut known = Known::new(model.customers);
        known.most_served = plain::optimum(model).0;
        assert_eq!(prove(model, &mut known, 100_000), Turn::Spent);
        let (served, cost) = assert_true(model, &known);
        known.bound_for(served) == cost
    });
    assert!(tight > 800, "{tight}");
}

#[test]
fn bounds_are_true_whenever_they_are_stopped() {
    // Without a plan it aims at all customers, though they may not all fit.
    let raised = count(1500, |model, rng| {
        let mut known = Known::new(model.customers);
        if rng.bool() {
            known.best = poor_plan(model);
        }
        prove(model, &mut known, rng.usize(1..60));
        assert_true(model, &known);
        known.bound_for(model.customers) > 0
    });
    assert!(raised > 1000, "{raised}");
}

#[test]
fn a_poor_plan_is_made_the_cheapest_and_proven() {
    let improved = count(400, |model, _| {
        let mut known = Known::new(model.customers);
        known.best = poor_plan(model);
        let poor = known.best.rank();
        prove(model, &mut known, 100_000);
        assert_true(model, &known);
        assert_eq!(known.lower_bound(), known.best.cost);
        known.best.rank() < poor
    });
    assert!(improved > 120, "{improved}");
}

#[test]
fn proofs_agree_with_the_subset_programme() {
    // Large enough for cuts to be needed, and with more classes than are priced apart.
    let mut proven = 0;
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let (customers, vehicles) = if seed % 6 == 0 { (7, 25) } else { (11, rng.usize(3..=5)) };
        Case::random(&mut rng, customers, vehicles).with_model(|model| {
            let [mut exact, mut known] = [(); 2].map(|()| Known::new(customers));
            subset::solve(model, &mut exact, u64::MAX / 2, &Watch::unlimited());
            assert!(exact.is_proven());
            // The best plan, but it passes for a dearer one, so the proof must find it again.
            known.best = Solution { cost: exact.best.cost + 6, ..exact.best.clone() };
            prove(model, &mut known, 2000);
            assert!(known.lower_bound() <= exact.best.cost, "seed {seed}");
            if known.lower_bound() == known.best.cost {
                assert_feasible(model, &known.best);
                proven += 1;
            }
        });
    }
    assert!(proven > 110, "{proven}");
}

fn with_model<T>(costs: &Costs, rules: &Rules, test: impl FnOnce(&Model) -> T) -> T {
    let options = tercet_route::Options::default().revisit(false).threads(1);
    let ways = Ways::new(costs, &options, &Watch::unlimited()).unwrap();
    test(&Model::new(&ways, rules, (1..costs.stops()).collect()))
}

#[test]
fn the_largest_times_and_loads_overflow_nothing() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let costs = Costs::matrix(6, (0..36).map(|_| rng.u64(..=MAX_TIME)).collect()).unwrap();
        let mut stops = vec![Stop::default(); 6];
        for stop in &mut stops[1..] {
            (stop.demand, stop.close) = (rng.u64(..MAX_LOAD / 2), rng.bool().then_some(MAX_TIME));
        }
        let mut van = Vehicle::at(0);
        van.capacity = Some(MAX_LOAD);
        with_model(&costs, &Rules::new(stops, vec![van; 2]).unwrap(), |model| {
            let mut known = Known::new(model.customers);
            if rng.bool() {
                known.best = poor_plan(model);
            }
            quick(model, &mut known, &Watch::unlimited());
            prove(model, &mut known, 100_000);
            let (served, cost) = assert_true(model, &known);
            assert!(known.best.served() < served || known.bound_for(served) > cost / 2);
        });
    }
}

#[test]
fn neighbours_among_points_are_those_of_a_full_scan() {
    let mut rng = Rng::with_seed(2);
    for metric in [Metric::Euc2d, Metric::Man2d, Metric::Max2d, Metric::Att, Metric::Geo].repeat(10)
    {
        let side = rng.f64() * 60.0;
        let points = (0..60).map(|_| [rng.f64() * side, rng.f64() * side, 0.0]).collect();
        let mut stops = vec![Stop::default(); 60];
        for stop in &mut stops[1..] {
            stop.open = rng.u64(..100);
            (stop.close, stop.service) = (rng.bool().then_some(stop.open + 5), rng.u64(..20));
        }
        let rules = Rules::new(stops, vec![Vehicle::at(0)]).unwrap();
        with_model(&Costs::points(points, metric).unwrap(), &rules, |model| {
            let network = Network::new(model, &Watch::unlimited()).unwrap();
            for (i, near) in network.neighbours(3, &Watch::unlimited()).unwrap().iter().enumerate()
            {
                let costs = (0..model.customers).map(|j| network.arc(i, j).min(network.arc(j, i)));
                let mut costs: Vec<i64> = costs.filter(|&cost| cost < MISSING).collect();
                costs.sort_unstable();
                costs.truncate(3);
                assert_eq!(near.iter().map(|near| near.0).collect::<Vec<_>>(), costs);
            }
        });
    }
}

#[test]
fn legs_that_round_to_nothing_do_not_fool_the_radial_bound() {
    // One vehicle goes down the line for free, though its end is 1,000 from the depot.
    let points = (0..=2500).map(|i| [0.4 * f64::from(i), 0.0, 0.0]).collect();
    let mut stops = vec![Stop::default(); 2501];
    stops[2500].demand = 1;
    let mut van = Vehicle::at(0);
    (van.capacity, van.end) = (Some(1), None);
    let rules = Rules::new(stops, vec![van]).unwrap();
    with_model(&Costs::points(points, Metric::Euc2d).unwrap(), &rules, |model| {
        assert_eq!(model.evaluate(0, &Vec::from_iter(0..2500)), Some(0));
        let mut known = Known::new(model.customers);
        quick(model, &mut known, &Watch::unlimited());
        assert_eq!(known.bound_for(2500), 0);
    });
}

#[test]
fn pricing_alone_sees_the_detour_that_crossing_deliveries_force() {
    // Goods go from each end of a line to the other, so one end is visited twice.
    let points = [0.0, 100.0, -100.0, -101.0, 101.0, 30.0, -30.0].map(|x| [x, 0.0, 0.0]);
    let mut stops = vec![Stop::default(); 7];
    (stops[2].pickup, stops[4].pickup) = (Some(1), Some(3));
    let rules = Rules::new(stops, vec![Vehicle::at(0); 2]).unwrap();
    with_model(&Costs::points(points.into(), Metric::Euc2d).unwrap(), &rules, |model| {
        let mut known = Known::new(model.customers);
        prove(model, &mut known, 100_000);
        assert_eq!(assert_true(model, &known), (6, 604));
        assert_eq!(known.bound_for(6), 604);
    });
}
