//! Inputs past the reach of the plain programme: known optima, threads, and running out of time.

use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use tercet_route::{
    Costs, End, Error, Metric, NO_ROAD, Options, Start, plain, solve, solve_with_progress,
};

use crate::cases::Case;

fn scattered(rng: &mut Rng, stops: usize) -> Costs {
    let points = (0..stops).map(|_| [rng.f64() * 1e4, rng.f64() * 1e4, 0.0]).collect();
    Costs::points(points, Metric::Euc2d).unwrap()
}

/// Distances with a little noise that depends on the direction, as on real roads.
fn road_like(rng: &mut Rng, stops: usize) -> Costs {
    let plane = scattered(rng, stops);
    let cost = |cell| plane.direct(cell / stops, cell % stops).unwrap() + rng.u64(..200);
    Costs::matrix(stops, (0..stops * stops).map(cost).collect()).unwrap()
}

/// A square of `side × side` junctions with two-way streets of cost 1.
fn streets(side: usize) -> Costs {
    let east = (0..side * side).filter(|at| at % side + 1 < side).map(|at| (at, at + 1));
    let south = (0..side * side - side).map(|at| (at, at + side));
    Costs::roads(side * side, east.chain(south).flat_map(|(a, b)| [(a, b, 1), (b, a, 1)])).unwrap()
}

#[test]
fn proofs_agree_whatever_the_threads_and_seed_and_runs_repeat() {
    let mut rng = Rng::with_seed(1);
    for make in [scattered, road_like].repeat(5) {
        let costs = make(&mut rng, 60);
        let case = Case { visit: (0..60).collect(), ..Case::on(&mut rng, costs) };
        let run = |threads, seed| {
            solve(
                &case.costs,
                &case.options().threads(threads).seed(seed).time_limit(Duration::MAX),
            )
            .unwrap()
        };
        let (alone, together) = (run(1, 0), run(3, 1));
        case.check(&alone);
        case.check(&together);
        assert!(alone.is_optimal() && together.is_optimal());
        assert_eq!(alone.cost(), together.cost());
        assert_eq!(together, run(3, 1));
    }
}

#[test]
fn an_odd_square_of_streets_needs_one_revisit() {
    let round_trip = Options::default().end(End::RoundTrip).time_limit(Duration::MAX);
    let route = solve(&streets(7), &round_trip).unwrap();
    assert_eq!((route.cost(), route.is_optimal()), (50, true));
    assert!(matches!(solve(&streets(7), &round_trip.revisit(false)), Err(Error::NoRoute(_))));
}

#[test]
fn a_few_stops_on_a_large_map_are_closed_by_searches() {
    let side = 100;
    let rim = (0..10).flat_map(|step| [11 * step, 11 * step * side, side * side - 1 - 11 * step]);
    for revisit in [true, false] {
        let visit = rim.clone().collect();
        let case =
            Case { costs: streets(side), start: Start::At(0), end: End::RoundTrip, revisit, visit };
        let route = solve(&case.costs, &case.options().time_limit(Duration::MAX)).unwrap();
        case.check(&route);
        assert_eq!((route.cost(), route.is_optimal()), (4 * 99, true));
    }
}

#[test]
fn with_no_time_there_is_still_a_route_and_it_claims_nothing() {
    let mut rng = Rng::with_seed(2);
    for costs in
        [scattered(&mut rng, 200), scattered(&mut rng, 3500), road_like(&mut rng, 200), streets(15)]
    {
        let visit = (0..costs.stops()).collect();
        let case = Case { revisit: true, visit, ..Case::on(&mut rng, costs) };
        let route = solve(&case.costs, &case.options().time_limit(Duration::ZERO)).unwrap();
        case.check(&route);
        assert!(!route.is_optimal());
    }
}

#[test]
fn with_no_time_for_the_closure_a_missing_road_is_still_not_taken_for_no_route() {
    // Stops 1 and 2 can be entered only from stop 0, which must therefore be passed twice.
    let cost = |cell: usize| if cell >= 40 && matches!(cell % 40, 1 | 2) { NO_ROAD } else { 7 };
    let costs = Costs::matrix(40, (0..40 * 40).map(cost).collect()).unwrap();
    let route = solve(&costs, &Options::default().time_limit(Duration::ZERO)).unwrap();
    assert_eq!(plain::cost_of_walk(&costs, route.walk()), Some(route.cost()));
    assert_eq!((route.order().len(), route.is_optimal()), (40, false));
}

#[test]
fn running_out_of_time_is_not_taken_for_no_route() {
    let options = Options::default().end(End::RoundTrip).revisit(false).time_limit(Duration::ZERO);
    let result = solve(&streets(40), &options).map(|route| route.cost());
    assert!(matches!(result, Ok(1600) | Err(Error::OutOfTime)), "{result:?}");
}

#[test]
fn with_no_time_a_large_table_still_gets_a_route_of_nearest_stops() {
    let (mut rng, stops) = (Rng::with_seed(4), 3000);
    let plane = scattered(&mut rng, stops);
    for (revisit, missing) in [(false, 0.0), (true, 0.0), (true, 0.1)] {
        let cost = |cell| plane.direct(cell / stops, cell % stops).filter(|_| rng.f64() >= missing);
        let cells = (0..stops * stops).map(cost).map(|cost| cost.unwrap_or(NO_ROAD));
        let costs = Costs::matrix(stops, cells.collect()).unwrap();
        let visit = (0..stops).collect();
        let case = Case { costs, start: Start::At(0), end: End::RoundTrip, revisit, visit };
        let route = solve(&case.costs, &case.options().time_limit(Duration::ZERO)).unwrap();
        case.check(&route);
        // The best is near 0.72 √(stops × area), and a random order costs 40 times that.
        assert!((route.cost() as f64) < 1.1 * 1e4 * (stops as f64).sqrt(), "{}", route.cost());
        assert!(route.lower_bound() > 0);
    }
}

#[test]
fn with_no_time_the_stops_around_a_hub_are_each_served_once() {
    const SPOKES: usize = 25_000;
    let length = |spoke: usize| 1 + (spoke % 97) as u64;
    let all_spokes: u64 = (1..=SPOKES).map(length).sum();
    let there_and_back = |spoke| [(0, spoke, length(spoke)), (spoke, 0, length(spoke))];
    let one_way_loop = |spoke| {
        [(0, spoke, length(spoke)), (spoke, SPOKES + spoke, 0), (SPOKES + spoke, 0, length(spoke))]
    };
    for costs in [
        Costs::roads(SPOKES + 1, (1..=SPOKES).flat_map(there_and_back)).unwrap(),
        Costs::roads(2 * SPOKES + 1, (1..=SPOKES).flat_map(one_way_loop)).unwrap(),
    ] {
        let visit = (0..costs.stops()).collect();
        let case = Case { costs, start: Start::At(0), end: End::RoundTrip, revisit: true, visit };
        let route = solve(&case.costs, &case.options().time_limit(Duration::ZERO)).unwrap();
        case.check(&route);
        assert_eq!(route.cost(), 2 * all_spokes);
    }
}

#[test]
fn a_cancelled_run_returns_the_best_route_so_far() {
    let mut rng = Rng::with_seed(3);
    let (costs, visit) = (scattered(&mut rng, 2500), (0..2500).collect());
    let case = Case { costs, start: Start::At(7), end: End::Anywhere, revisit: false, visit };
    let (caller, mut last) = (std::thread::current().id(), None);
    let route = solve_with_progress(
        &case.costs,
        &case.options().time_limit(Duration::MAX),
        &mut |progress| {
            assert_eq!(std::thread::current().id(), caller);
            last = progress.cost().zip(Some(progress.lower_bound()).filter(|&bound| bound > 0));
            if last.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    );
    let (route, (cost, lower_bound)) = (route.unwrap(), last.unwrap());
    case.check(&route);
    assert!(lower_bound <= route.lower_bound() && route.cost() <= cost && !route.is_optimal());
}
