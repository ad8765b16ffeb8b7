use fastrand::Rng;
use tercet_runtime::watch::Watch;

use super::chain::Stint;
use super::part::Part;
use super::place::{Choice, Newcomer, allowed};
use super::state::State;
use super::whole::Whole;
use super::{Search, breed, curve};
use crate::model::Model;
use crate::plain;
use crate::solution::Solution;
use crate::testing::{Case, assert_feasible};

#[test]
fn the_search_alone_finds_nearly_every_small_optimum() {
    let (mut rng, mut found) = (Rng::with_seed(6), 0);
    for index in 0..400 {
        Case::random(&mut rng, 1 + index % 6, 1 + index / 6 % 3).with_model(|model| {
            let mut search = Search::new(model, index as u64, 1);
            let (mut best, optimum) = (search.first_solution(), plain::optimum(model));
            for _ in 0..20 {
                assert_feasible(model, &best);
                if (best.served(), best.cost) == optimum {
                    return found += 1;
                }
                search.run(&mut best, 1, &Watch::unlimited());
            }
        });
    }
    assert!(found >= 385, "{found}");
}

#[test]
fn annealing_in_parts_and_breeding_keep_every_rule() {
    let (mut rng, mut gained) = (Rng::with_seed(7), 0);
    for index in 0..200 {
        let case = Case::random(&mut rng, 20 + index % 40, 1 + index % 7);
        case.with_model(|model| {
            let whole = Whole::new(model, &curve::order(model));
            let first = whole.construct(&Solution::default());
            let (mut current, mut best) = (first.clone(), first.clone());
            for parts in [2, 3, 1, 5] {
                let stint = Stint {
                    temperatures: [2.0, 0.5],
                    work: 200_000,
                    presses: rng.bool(),
                    price: rng.bool().then_some(3.0),
                };
                let outcome =
                    whole.anneal(&current, stint, parts, 1, rng.fork(), &Watch::unlimited());
                assert_feasible(model, &outcome.current);
                assert_feasible(model, &outcome.best);
                assert!(outcome.best.rank() <= current.rank());
                let child = breed::cross(model, &best, &outcome.current, &mut rng);
                assert_feasible(model, &child);
                assert_feasible(
                    model,
                    &whole
                        .educate(&child, [&best, &current], stint, rng.fork(), &Watch::unlimited())
                        .best,
                );
                best.keep_better(outcome.best);
                current = outcome.current;
            }
            gained += usize::from(best.rank() < first.rank());
        });
    }
    assert!(gained > 180, "{gained}");
}

/// The least that inserting `new`, in this order, adds to `tour`: by evaluating each way to do it.
fn plain_insertion(
    model: &Model,
    part: &Part,
    class: usize,
    tour: &[usize],
    new: &[usize],
) -> Option<i64> {
    let cost = |tour: &[usize]| {
        model.evaluate(class, &tour.iter().map(|&c| part.legs.origins[c]).collect::<Vec<_>>())
    };
    let mut tours = vec![tour.to_vec()];
    for &customer in new {
        let with = |tour: &Vec<usize>, at: usize| [&tour[..at], &[customer], &tour[at..]].concat();
        tours =
            tours.iter().flat_map(|tour| (0..=tour.len()).map(move |at| with(tour, at))).collect();
    }
    Some(tours.iter().filter_map(|tour| cost(tour)).min()? - cost(tour)?)
}

#[test]
fn the_cheapest_place_is_that_of_evaluating_every_place() {
    let (mut rng, mut placed) = (Rng::with_seed(8), [0; 2]);
    for index in 0..3000 {
        let mut case = Case::random(&mut rng, 3 + index % 8, 1);
        // A pair's search cuts corners that only a detour could pass.
        case.revisit = true;
        case.with_model(|model| {
            let whole = Whole::new(model, &curve::order(model));
            let (part, Some(tour)) =
                (&whole.part, whole.construct(&Solution::default()).tours.pop())
            else {
                return;
            };
            let local = |customer: &usize| {
                whole.curve().iter().position(|other| other == customer).unwrap()
            };
            let mut tour: Vec<usize> = tour.customers.iter().map(local).collect();
            let customer = rng.usize(..model.customers);
            let new =
                part.links.as_ref().map_or(vec![customer], |links| links.group(customer).to_vec());
            let new = if new.len() > 2 { vec![new[new.len() - 1]] } else { new };
            tour.retain(|other| !new.contains(other));
            let needs = part.links.as_ref().map_or(&[][..], |links| &links.predecessors[new[0]]);
            if part.legs.has_gaps || !needs.iter().all(|other| tour.contains(other)) {
                return;
            }
            let state = State::new(part, std::slice::from_ref(&tour));
            let (route, mut choice) = (&state.routes[0], Choice::new(i64::MAX, None));
            if let [first, second] = new[..] {
                choice.try_pair(part, (0, route), [first, second], 0);
            } else if part.has_pickups
                || route.peak + part.customers[new[0]].demand <= route.capacity
            {
                choice.try_single(
                    &Newcomer::new(part, new[0]),
                    (0, route),
                    allowed(part, route, new[0]),
                    0,
                );
            }
            assert_eq!(
                choice.place.map(|_| choice.cost),
                plain_insertion(model, part, 0, &tour, &new),
                "{case:?}"
            );
            placed[new.len() - 1] += usize::from(choice.place.is_some());
        });
    }
    assert!(placed[0] > 1000 && placed[1] > 100, "{placed:?}");
}
