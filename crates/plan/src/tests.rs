//! The whole engine against brute force.

use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use tercet_runtime::watch::Watch;

use crate::model::Model;
use crate::prover::Known;
use crate::testing::{Case, assert_true};
use crate::{Binding, Costs, Error, NO_ROAD, Options, Plan, Progress, Rule, Rules, Stop, Vehicle};
use crate::{bindings, check, plain, relaxed, solve, solve_with_progress};

#[test]
fn a_small_plan_is_the_optimum_even_with_no_time() {
    let mut rng = Rng::with_seed(3);
    for index in 0..2000 {
        let case = Case::random(&mut rng, index % 7, 1 + index / 7 % 3);
        let options = Options::default().revisit(case.revisit).time_limit(Duration::ZERO);
        let plan = solve(&case.costs, &case.rules, &options).unwrap();
        let (served, cost) = case.with_model(plain::optimum);
        assert_eq!(
            (plan.unserved().len(), plan.cost()),
            (index % 7 - served, cost as u64),
            "{case:?}"
        );
        assert!(plan.is_optimal());
    }
}

#[test]
fn a_stop_that_is_called_impossible_is_on_no_feasible_route() {
    fn mark(model: &Model, class: usize, order: &mut Vec<usize>, is_possible: &mut [bool]) {
        if model.evaluate(class, order).is_some() {
            order.iter().for_each(|&customer| is_possible[customer] = true);
        }
        for customer in 0..model.customers {
            if !order.contains(&customer) {
                order.push(customer);
                mark(model, class, order, is_possible);
                order.pop();
            }
        }
    }
    let (mut rng, mut named, mut impossible) = (Rng::with_seed(4), 0, 0);
    for index in 0..3000 {
        let case = Case::random(&mut rng, 1 + index % 5, 1 + index / 5 % 3);
        case.with_model(|model| {
            let mut is_possible = vec![false; model.customers];
            (0..model.classes.len())
                .for_each(|class| mark(model, class, &mut Vec::new(), &mut is_possible));
            let reasons = crate::diagnosis::impossible(model, &case.rules, &Watch::unlimited());
            for (reason, is_possible) in reasons.iter().zip(is_possible) {
                assert!(
                    reason.as_ref().is_none_or(|reason| reason.is_impossible() && !is_possible),
                    "{case:?}"
                );
                named += usize::from(reason.is_some());
                impossible += usize::from(!is_possible);
            }
        });
    }
    assert!(named > 500 && named * 10 > impossible * 8, "{named} of {impossible}");
}

#[test]
fn where_no_rule_can_bind_the_shortest_route_is_the_optimum() {
    let (mut rng, mut solved) = (Rng::with_seed(5), 0);
    for index in 0..600 {
        let stops = 3 + index % 5;
        let cost = |_| if index % 3 == 0 && rng.u8(..3) == 0 { NO_ROAD } else { rng.u64(..40) };
        let costs = Costs::matrix(stops, (0..stops * stops).map(cost).collect()).unwrap();
        let mut rules = vec![Stop::default(); stops];
        (rules[2].open, rules[2].close) = (rng.u64(..20), rng.bool().then(|| rng.u64(20..200)));
        let vehicle =
            Vehicle { end: [None, Some(0), Some(0), Some(1)][rng.usize(..4)], ..Vehicle::at(0) };
        let rules = Rules::new(rules, vec![vehicle; rng.usize(1..3)]).unwrap();
        Case { costs, rules, revisit: rng.bool() }.with_model(|model| {
            let (served, cost) = plain::optimum(model);
            if relaxed::applies(model, if served == model.customers { cost } else { 1000 }) {
                let mut known = Known::new(model.customers);
                relaxed::solve(
                    model,
                    &Options::default(),
                    &mut known,
                    &Watch::unlimited(),
                    &|_| {},
                );
                assert_true(model, &known);
                assert_eq!(known.most_served == model.customers, served == model.customers);
                assert_eq!(known.is_proven(), served == model.customers || known.most_served == 0);
                solved += 1;
            }
        });
    }
    assert!(solved > 200, "{solved}");
}

#[test]
fn a_binding_rule_is_all_that_stands_in_the_way_of_its_saving() {
    let (mut rng, mut kinds) = (Rng::with_seed(9), [0; 4]);
    for index in 0..1500 {
        let case = Case::random(&mut rng, 3 + index % 4, 1 + index % 3);
        let options = Options::default().revisit(case.revisit);
        let plan = solve(&case.costs, &case.rules, &options).unwrap();
        for Binding { rule, excess, saving, .. } in bindings(&case.costs, &case.rules, &plan) {
            let (mut stops, mut vehicles) =
                (case.rules.stops().to_vec(), case.rules.vehicles().to_vec());
            let ease = |limit: &mut Option<u64>| *limit = limit.map(|limit| limit + excess);
            match rule {
                Rule::Close { stop } => ease(&mut stops[stop].close),
                Rule::Capacity { vehicle } => ease(&mut vehicles[vehicle].capacity),
                Rule::Shift { vehicle } => {
                    let own = &mut vehicles[vehicle];
                    ease(&mut own.close);
                    ease(&mut stops[own.end.unwrap_or(own.start)].close);
                }
                Rule::Order { stop, other } => {
                    stops[stop].after.retain(|&first| first != other);
                    stops[stop].pickup.take_if(|pickup| *pickup == other);
                }
            }
            let eased =
                solve(&case.costs, &Rules::new(stops, vehicles).unwrap(), &options).unwrap();
            let serves_more = eased.unserved().len() < plan.unserved().len();
            assert!(serves_more || eased.cost() + saving <= plan.cost(), "{rule:?} of {case:?}");
            kinds[match rule {
                Rule::Close { .. } => 0,
                Rule::Capacity { .. } => 1,
                Rule::Shift { .. } => 2,
                Rule::Order { .. } => 3,
            }] += 1;
        }
    }
    assert!(kinds.iter().all(|&count| count > 10), "{kinds:?}");
}

#[test]
fn the_final_check_refuses_what_the_model_does() {
    let (mut rng, mut refused) = (Rng::with_seed(10), 0);
    for index in 0..3000 {
        let case = Case::random(&mut rng, 1 + index % 6, 1);
        case.with_model(|model| {
            let mut order: Vec<usize> = (0..model.customers).collect();
            rng.shuffle(&mut order);
            order.truncate(rng.usize(1..=order.len()));
            let claim = (0, order.iter().map(|&customer| model.stops[customer]).collect());
            let via = |from, to| model.ways.via(from, to);
            let routes =
                check::timetables(&case.costs, &case.rules, std::slice::from_ref(&claim), &via);
            assert_eq!(
                routes.as_ref().ok().map(|routes| routes[0].cost() as i64),
                model.evaluate(0, &order),
                "{case:?}"
            );
            assert!(
                check::timetables(&case.costs, &case.rules, &[claim.clone(), claim], &via).is_err()
            );
            refused += usize::from(routes.is_err());
        });
    }
    assert!((500..2500).contains(&refused), "{refused}");
}

#[test]
fn a_larger_plan_passes_its_check_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(11);
    for index in 0..24 {
        let case = Case::random(&mut rng, [14, 40, 300][index % 3], 1 + index % 5 * 3);
        let options = Options::default().revisit(case.revisit).threads(1 + index % 4);
        let plan = solve(&case.costs, &case.rules, &options.time_limit(Duration::from_millis(40)))
            .unwrap();
        let served: usize = plan.routes().iter().map(|route| route.visits().len()).sum();
        assert_eq!(served + plan.unserved().len(), [14, 40, 300][index % 3]);
    }
}

#[test]
fn with_no_limit_a_proven_plan_repeats_and_a_report_can_end_the_run() {
    let mut rng = Rng::with_seed(12);
    for index in 0..6 {
        let case = Case::random(&mut rng, 14, 1 + index % 3);
        let options = Options::default().revisit(case.revisit).threads(2).time_limit(Duration::MAX);
        let [first, second] = [(); 2].map(|()| solve(&case.costs, &case.rules, &options).unwrap());
        assert!(first.is_optimal());
        assert_eq!(first, second);
    }
    let case = Case::random(&mut rng, 400, 20);
    let options = Options::default().time_limit(Duration::MAX);
    let mut report = |progress: &Progress| {
        if progress.cost().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    assert!(
        !solve_with_progress(&case.costs, &case.rules, &options, &mut report)
            .unwrap()
            .routes()
            .is_empty()
    );
}

fn routes_of(plan: &Plan, vehicles: usize) -> Vec<Vec<usize>> {
    let mut routes = vec![Vec::new(); vehicles];
    plan.routes().iter().for_each(|route| routes[route.vehicle()] = route.stops());
    routes
}

#[test]
fn with_no_time_a_plan_is_no_worse_than_an_earlier_one() {
    let (mut rng, mut helped) = (Rng::with_seed(13), 0);
    for index in 0..60 {
        let vehicles = 1 + index % 5;
        let case = Case::random(&mut rng, [6, 30, 120][index % 3], vehicles);
        let options = Options::default().revisit(case.revisit).threads(1);
        let run = |options: Options, milliseconds| {
            let options = options.time_limit(Duration::from_millis(milliseconds));
            solve(&case.costs, &case.rules, &options).unwrap()
        };
        let rank = |plan: &Plan| (plan.unserved().len(), plan.cost());
        let earlier = run(options.clone(), 15);
        let again = run(options.clone().initial(routes_of(&earlier, vehicles)), 0);
        assert!(rank(&again) <= rank(&earlier) && again.displaced().is_empty(), "{case:?}");
        helped += usize::from(rank(&again) < rank(&run(options, 0)));
    }
    assert!(helped > 10, "{helped}");
}

#[test]
fn any_initial_routes_are_repaired_and_completed() {
    let (mut rng, mut repaired) = (Rng::with_seed(14), 0);
    for index in 0..900 {
        let (customers, vehicles) = ([5, 16, 30][index % 3], 1 + index % 4);
        let case = Case::random(&mut rng, customers, vehicles);
        let mut routes = vec![Vec::new(); vehicles + 1];
        (0..case.costs.stops()).for_each(|stop| routes[rng.usize(..=vehicles)].push(stop));
        routes.pop();
        routes.iter_mut().for_each(|route| rng.shuffle(route));
        let options = Options::default().revisit(case.revisit).time_limit(Duration::ZERO);
        let alone = solve(&case.costs, &case.rules, &options).unwrap();
        let options = options.initial(routes).threads(1);
        let plan = solve(&case.costs, &case.rules, &options).unwrap();
        if index % 10 == 0 {
            let searched = options.time_limit(Duration::from_millis(10));
            let searched = solve(&case.costs, &case.rules, &searched).unwrap();
            assert!(searched.unserved().len() <= plan.unserved().len());
        }
        assert!((plan.unserved().len(), plan.cost()) <= (alone.unserved().len(), alone.cost()));
        assert!(customers > 5 || (plan.is_optimal() && plan.cost() == alone.cost()));
        repaired += usize::from(!plan.displaced().is_empty());
    }
    assert!((300..850).contains(&repaired), "{repaired}");
}

#[test]
fn equal_vehicles_keep_their_initial_routes() {
    let costs = Costs::matrix(4, vec![1; 16]).unwrap();
    let mut stops = vec![Stop { demand: 1, ..Stop::default() }; 4];
    stops[0].demand = 0;
    let rules =
        Rules::new(stops, vec![Vehicle { capacity: Some(1), ..Vehicle::at(0) }; 4]).unwrap();
    let run = |routes: Vec<Vec<usize>>| solve(&costs, &rules, &Options::default().initial(routes));
    let plan = run(vec![vec![0, 3, 0], vec![], vec![], vec![1, 2]]).unwrap();
    assert_eq!(routes_of(&plan, 4), [vec![3], vec![2], vec![], vec![1]]);
    assert_eq!(plan.displaced(), [2]);
    assert_eq!(run(vec![vec![1], vec![1]]), Err(Error::ServedTwice { stop: 1 }));
    assert_eq!(run(vec![vec![]; 5]), Err(Error::TooManyRoutes { routes: 5, vehicles: 4 }));
}
