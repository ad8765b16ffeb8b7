use fastrand::Rng;
use tercet_runtime::watch::Watch;

use super::exchange::Exchange;
use super::graph::Graph;
use super::passes::{Effort, Passes};
use super::tighten::tighten;
use crate::model::Model;
use crate::prover::{Known, Prover, Turn};
use crate::solution::{Solution, Tour};
use crate::testing::{Case, assert_feasible, assert_true};
use crate::{Costs, NO_ROAD, Rules, Stop, Vehicle};

/// Beams that overflow, clocks from coarse to exact, and an ascent that may run its course.
fn tiny(rng: &mut Rng, max_width: usize) -> Effort {
    let (clock_size, ascent_share) = (1 << rng.u8(..14), 1 << rng.u8(..8));
    Effort { first_width: 1, max_width, clock_size, ascent_share }
}

/// Windows around the times of a quick tour, so that a cheap path is often too late.
fn planted_windows(rng: &mut Rng, costs: &Costs, customers: usize) -> Rules {
    let mut stops = vec![Stop::default(); costs.stops()];
    let mut time = 0;
    for (index, stop) in stops.iter_mut().enumerate().skip(1) {
        time += costs.direct(index - 1, index).unwrap_or(0) * 3 / 4;
        (stop.open, stop.close) = (time.saturating_sub(rng.u64(..50)), Some(time + rng.u64(..50)));
    }
    stops[customers + 1..].fill(Stop { skip: true, ..Stop::default() });
    Rules::new(stops, vec![Vehicle::at(0)]).unwrap()
}

/// One case in four has its times stretched, up to near the largest that are allowed.
fn random_case(rng: &mut Rng, customers: usize) -> Case {
    let mut case = Case::random(rng, customers, 1);
    if rng.u8(..3) == 0 {
        case.rules = planted_windows(rng, &case.costs, customers);
    }
    if rng.u8(..4) > 0 {
        return case;
    }
    let (unit, count) = (10_u64.pow(rng.u32(1..=10)), case.costs.stops());
    let has_mixed_scales = rng.bool();
    let stretch = |index| match case.costs.direct(index / count, index % count) {
        None => NO_ROAD,
        Some(cost) if has_mixed_scales && rng.bool() => cost,
        Some(cost) => cost * unit + rng.u64(..3),
    };
    let costs = Costs::matrix(count, (0..count * count).map(stretch).collect()).unwrap();
    let (mut stops, mut fleet) = (case.rules.stops().to_vec(), case.rules.vehicles().to_vec());
    for stop in &mut stops {
        (stop.open, stop.service) = (stop.open * unit, stop.service * unit);
        stop.close = stop.close.map(|close| close * unit);
    }
    (fleet[0].open, fleet[0].close) = (fleet[0].open * unit, fleet[0].close.map(|c| c * unit));
    Case { costs, rules: Rules::new(stops, fleet).unwrap(), ..case }
}

/// The least cost of serving all, from every undominated cost and time of each set and last node.
fn plain_optimum(model: &Model) -> Option<i64> {
    let (class, customers) = (&model.classes[0], model.customers);
    let mut paths = vec![Vec::new(); 1 << customers];
    paths[0].push((class.start, 0, model.nodes[class.start].open));
    let mut least = None;
    for set in 0..paths.len() {
        let has = |customer: usize| set >> customer & 1 == 1;
        let on_board = (0..customers).filter(|&c| !has(c) && model.nodes[c].pickup.is_none_or(has));
        if on_board.map(|customer| model.nodes[customer].demand).sum::<i64>() > class.capacity {
            continue;
        }
        let mut own = std::mem::take(&mut paths[set]);
        own.sort_unstable();
        own.dedup_by(|later, kept| later.0 == kept.0 && later.2 >= kept.2);
        for (last, cost, time) in own {
            let go = |to: usize| {
                let (travel, node) = (model.travel(last, to), &model.nodes[to]);
                let start = node.open.max(time + travel);
                (start <= node.close).then_some((to, cost + travel, start + node.service))
            };
            for to in (0..customers).filter(|&to| !has(to)) {
                if model.predecessors[to].iter().all(|&other| has(other)) {
                    paths[set | 1 << to].extend(go(to));
                }
            }
            if (0..customers).all(has) {
                least = least.into_iter().chain(go(class.end).map(|path| path.1)).min();
            }
        }
    }
    least
}

#[test]
fn proofs_agree_with_brute_force() {
    let (mut rng, mut proven, mut refuted) = (Rng::with_seed(1), 0, 0);
    for _ in 0..2000 {
        let customers = rng.usize(1..=6);
        random_case(&mut rng, customers).with_model(|model| {
            let mut known = Known::new(customers);
            let mut prover = Passes::<1>::new(model, tiny(&mut rng, 1 << 10));
            assert_eq!(prover.run(&mut known, u64::MAX, &Watch::unlimited()), Turn::Spent);
            let (served, cost) = assert_true(model, &known);
            if served == customers {
                assert!(known.is_proven() && known.best.cost == cost);
                assert_eq!(plain_optimum(model), Some(cost));
                proven += 1;
            } else {
                assert_eq!((known.most_served, plain_optimum(model)), (customers - 1, None));
                refuted += 1;
            }
        });
    }
    assert!(proven > 1500 && refuted > 200, "{proven} proven, {refuted} refuted");
}

#[test]
fn each_bound_on_the_way_is_true() {
    let (mut rng, mut proven, mut unproven) = (Rng::with_seed(2), 0, 0);
    for _ in 0..1000 {
        let customers = rng.usize(7..=10);
        random_case(&mut rng, customers).with_model(|model| {
            let optimum = plain_optimum(model);
            let (mut known, max_width) = (Known::new(customers), 1 << rng.u8(..4));
            let mut prover = Passes::<2>::new(model, tiny(&mut rng, max_width));
            let mut order: Vec<usize> = (0..customers).collect();
            while prover.run(&mut known, 20_000, &Watch::unlimited()) == Turn::More {
                // A poor tour may turn up between any two turns.
                rng.shuffle(&mut order);
                if let Some(cost) = model.evaluate(0, &order) {
                    let tours = vec![Tour { class: 0, customers: order.clone() }];
                    known.best.keep_better(Solution { tours, cost });
                }
            }
            assert_feasible(model, &known.best);
            if let Some(optimum) = optimum {
                assert!(known.bound_for(customers) <= optimum && known.most_served == customers);
                *if known.is_proven() { &mut proven } else { &mut unproven } += 1;
            }
        });
    }
    assert!(proven > 300 && unproven > 100, "{proven} proven, {unproven} unproven");
}

/// With the optimum just below the ceiling, the least excess of a bound or a deletion loses it.
#[test]
fn the_optimum_is_found_below_a_tight_ceiling() {
    let (mut rng, mut found) = (Rng::with_seed(3), 0);
    for _ in 0..600 {
        let customers = rng.usize(7..=10);
        random_case(&mut rng, customers).with_model(|model| {
            let Some(optimum) = plain_optimum(model) else { return };
            let mut known = Known::new(customers);
            let mut prover = Passes::<1>::new(model, tiny(&mut rng, 1 << 20));
            prover.too_dear = optimum + 1;
            prover.run(&mut known, u64::MAX, &Watch::unlimited());
            assert_feasible(model, &known.best);
            assert_eq!((known.best.cost, known.lower_bound()), (optimum, optimum));
            found += 1;
        });
    }
    assert!(found > 400, "{found} found");
}

#[test]
fn a_stopped_watch_ends_the_turn_and_the_next_resumes() {
    let case = Case::random(&mut Rng::with_seed(4), 14, 1);
    case.with_model(|model| {
        let (mut known, mut prover) = (Known::new(14), super::prover(model).unwrap());
        let stopped = Watch::new(std::time::Duration::ZERO);
        assert_eq!(prover.run(&mut known, u64::MAX, &stopped), Turn::More);
        assert_eq!(prover.run(&mut known, u64::MAX, &Watch::unlimited()), Turn::Spent);
        assert_eq!(Some(known.lower_bound()), plain_optimum(model));
    });
}

#[test]
fn the_exchange_keeps_the_rules_and_finds_most_optima() {
    let (mut rng, mut tried, mut optimal) = (Rng::with_seed(5), 0, 0);
    for _ in 0..400 {
        random_case(&mut rng, 8).with_model(|model| {
            let graph = tighten(Graph::new(model, 1 << 50), &Watch::unlimited());
            let Ok(graph) = graph else { return };
            let mut order: Vec<usize> = (0..8).collect();
            let is_feasible = |_| {
                rng.shuffle(&mut order);
                model.evaluate(0, &order).is_some()
            };
            if (0..100).any(is_feasible) {
                let mut exchange = Exchange::new(graph, &order);
                for _ in 0..300 {
                    if let Some(cost) = exchange.step().map(|order| model.evaluate(0, order)) {
                        assert_eq!(cost, Some(exchange.least));
                    }
                }
                tried += 1;
                optimal += usize::from(Some(exchange.least) == plain_optimum(model));
            }
        });
    }
    assert!(tried > 100 && optimal > tried * 9 / 10, "{optimal} of {tried}");
}

/// Every third stop is a gate that fixes the order, so only the two between may change places.
#[test]
fn sets_of_each_size_hold_their_nodes() {
    let mut rng = Rng::with_seed(6);
    for count in [63, 66, 129, 258] {
        let costs: Vec<u64> = (0..count * count).map(|_| rng.u64(..100)).collect();
        let mut stops = vec![Stop::default(); count];
        for (index, stop) in stops.iter_mut().enumerate().skip(3) {
            stop.after =
                if index % 3 == 0 { vec![index - 2, index - 1] } else { vec![index / 3 * 3] };
        }
        let path = |stops: [usize; 4]| -> u64 {
            stops.windows(2).map(|arc| costs[arc[0] * count + arc[1] % count]).sum()
        };
        let block = |g| path([g, g + 1, g + 2, g + 3]).min(path([g, g + 2, g + 1, g + 3]));
        let optimum: u64 = (0..count).step_by(3).map(block).sum();
        let rules = Rules::new(stops, vec![Vehicle::at(0)]).unwrap();
        let case = Case { costs: Costs::matrix(count, costs).unwrap(), rules, revisit: false };
        case.with_model(|model| {
            let mut known = Known::new(model.customers);
            super::prover(model).unwrap().run(&mut known, u64::MAX, &Watch::unlimited());
            assert_feasible(model, &known.best);
            assert!(known.is_proven() && known.best.cost == optimum as i64);
        });
    }
}
