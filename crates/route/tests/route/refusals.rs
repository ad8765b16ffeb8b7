//! Bad input, and requests that no route meets.

use tercet_route::{Costs, End, Error, Metric, Obstacle, Options, Start, max_cost, solve};

fn one_way(stops: usize, roads: &[(usize, usize)]) -> Costs {
    Costs::roads(stops, roads.iter().map(|&(from, to)| (from, to, 1))).unwrap()
}

fn two_way(stops: usize, roads: &[(usize, usize)]) -> Costs {
    Costs::roads(stops, roads.iter().flat_map(|&(a, b)| [(a, b, 1), (b, a, 1)])).unwrap()
}

fn obstacle(costs: &Costs, options: &Options) -> Obstacle {
    match solve(costs, options) {
        Err(Error::NoRoute(obstacle)) => obstacle,
        other => panic!("{other:?}"),
    }
}

#[test]
fn bad_costs_are_refused() {
    let limit = max_cost(2);
    let refusal = |costs: Result<Costs, Error>| costs.unwrap_err();
    assert_eq!(refusal(Costs::matrix(0, vec![])), Error::NoStops);
    assert_eq!(refusal(Costs::matrix(2, vec![0; 3])), Error::NotSquare { stops: 2, costs: 3 });
    assert_eq!(
        refusal(Costs::matrix(2, vec![0, 1, limit + 1, 0])),
        Error::CostTooLarge { from: 1, to: 0, limit }
    );
    assert_eq!(refusal(Costs::roads(2, [(0, 2, 1)])), Error::UnknownStop { stop: 2, stops: 2 });
    assert!(matches!(refusal(Costs::roads(usize::MAX, [])), Error::TooManyStops { .. }));
    let points = |x, metric| refusal(Costs::points(vec![[0.0; 3], [x, 0.0, 0.0]], metric));
    assert_eq!(points(f64::NAN, Metric::Euc2d), Error::BadPoint { stop: 1 });
    assert_eq!(points(91.0, Metric::Globe { scale: 1.0 }), Error::BadPoint { stop: 1 });
    assert_eq!(points(1.0, Metric::Plane { scale: 0.0 }), Error::BadScale);
    assert_eq!(points(1e300, Metric::Ceil2d), Error::PointsTooFarApart { limit });
}

#[test]
fn bad_options_are_refused() {
    let costs = two_way(2, &[(0, 1)]);
    let unknown = Err(Error::UnknownStop { stop: 2, stops: 2 });
    assert_eq!(solve(&costs, &Options::default().end(End::At(2))), unknown);
    assert_eq!(solve(&costs, &Options::default().visit([1, 2])), unknown);
    assert_eq!(
        solve(&costs, &Options::default().start(Start::Anywhere).visit([])),
        Err(Error::NoStops)
    );
}

#[test]
fn the_largest_costs_add_up_exactly_or_are_refused() {
    let (most, round_trip) = (max_cost(5), Options::default().end(End::RoundTrip));
    let complete = Costs::matrix(5, vec![most; 25]).unwrap();
    assert_eq!(solve(&complete, &round_trip).map(|route| route.cost()), Ok(5 * most));
    let star = Costs::roads(5, (1..5).flat_map(|leaf| [(0, leaf, most), (leaf, 0, most)])).unwrap();
    assert!(matches!(solve(&star, &round_trip), Err(Error::TotalTooLarge { .. })));
}

#[test]
fn stops_out_of_reach_are_named() {
    let (line, fork) = (one_way(3, &[(0, 1), (1, 2)]), one_way(3, &[(0, 1), (0, 2)]));
    let options = Options::default;
    assert_eq!(
        obstacle(&line, &options().start(Start::At(1))),
        Obstacle::Unreachable { start: 1, stops: vec![0] }
    );
    assert_eq!(
        obstacle(&line, &options().end(End::RoundTrip)),
        Obstacle::NoWayToEnd { stops: vec![1, 2], end: 0 }
    );
    let error = solve(&fork, &options()).unwrap_err();
    assert_eq!(
        error.describe(&|stop| ["Hub", "North", "South"][stop].into()),
        "no route exists: neither North nor South can reach the other"
    );
}

#[test]
fn stops_that_force_a_revisit_are_named() {
    let once = Options::default().end(End::RoundTrip).revisit(false);
    let bow_tie = two_way(5, &[(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 2)]);
    assert_eq!(obstacle(&bow_tie, &once), Obstacle::Bottleneck { gate: 2, stops: vec![3, 4] });
    let three_bridges = two_way(5, &[(0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4)]);
    let crowded = Obstacle::TooFewExits { stops: vec![2, 3, 4], exits: vec![0, 1] };
    assert_eq!(obstacle(&three_bridges, &once), crowded);
}

#[test]
fn a_generalised_petersen_graph_is_proven_to_have_no_round_trip() {
    // GP(n, 2) has none exactly when n is 5 modulo 6 (Bondy 1972).
    let petersen = |n: usize| {
        let roads =
            (0..n).flat_map(|at| [(at, (at + 1) % n), (at, n + at), (n + at, n + (at + 2) % n)]);
        two_way(2 * n, &roads.collect::<Vec<_>>())
    };
    let once =
        Options::default().end(End::RoundTrip).revisit(false).time_limit(std::time::Duration::MAX);
    assert_eq!(obstacle(&petersen(17), &once), Obstacle::NeedsRevisit);
    assert_eq!(solve(&petersen(18), &once).map(|route| route.cost()), Ok(36));
}
