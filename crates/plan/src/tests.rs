//! The whole engine against brute force.

use std::time::Duration;

use fastrand::Rng;
use tercet_runtime::watch::Watch;

use crate::model::Model;
use crate::prover::Known;
use crate::testing::{Case, assert_true};
use crate::{Costs, NO_ROAD, Options, Rules, Stop, Vehicle, plain, relaxed, solve};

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
                    &|_, _| {},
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
