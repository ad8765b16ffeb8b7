//! Small inputs, whose best cost the plain programme knows.

use fastrand::Rng;
use tercet_route::{Costs, Error, Metric, NO_ROAD, plain, solve};

use crate::cases::Case;

/// Whether a route exists.
fn agrees_with_the_plain_programme(case: &Case) -> bool {
    let expected = plain::shortest(&case.costs, &case.options());
    match solve(&case.costs, &case.options()) {
        Ok(route) => {
            case.check(&route);
            assert_eq!((Some(route.cost()), route.is_optimal()), (expected, true), "{case:?}");
        }
        Err(error) => {
            assert!(matches!(error, Error::NoRoute(_)) && expected.is_none(), "{error} {case:?}")
        }
    }
    expected.is_some()
}

#[test]
fn every_kind_of_route_is_the_best_one() {
    let mut rng = Rng::with_seed(1);
    let cases = (1..=9).cycle().take(4000).map(|stops| Case::random(&mut rng, stops));
    let routes = cases.filter(agrees_with_the_plain_programme).count();
    assert!((2500..3700).contains(&routes), "{routes} of 4000 cases have a route");
}

#[test]
fn past_the_subset_programme_routes_are_still_the_best() {
    let mut rng = Rng::with_seed(2);
    let cases = (13..=14).cycle().take(200).map(|stops| Case::random(&mut rng, stops));
    let routes = cases.filter(agrees_with_the_plain_programme).count();
    assert!(routes > 150, "{routes} of 200 cases have a route");
}

#[test]
fn stops_at_one_address_are_merged_only_where_that_is_safe() {
    let mut rng = Rng::with_seed(3);
    let mut routes = 0;
    for stops in (4..=9).cycle().take(1500) {
        let addresses = Case::random(&mut rng, stops / 2 + 1).costs;
        let homes: Vec<usize> = (0..stops).map(|_| rng.usize(..addresses.stops())).collect();
        let cost = |cell: usize| addresses.direct(homes[cell / stops], homes[cell % stops]);
        let cells = (0..stops * stops).map(|cell| cost(cell).map_or(NO_ROAD, |cost| cost / 8));
        let case = Case::on(&mut rng, Costs::matrix(stops, cells.collect()).unwrap());
        routes += usize::from(agrees_with_the_plain_programme(&case));
    }
    assert!(routes > 900, "{routes}");
}

#[test]
fn points_give_the_best_route_also_where_rounding_makes_detours_pay() {
    let mut rng = Rng::with_seed(4);
    let metrics =
        [Metric::Euc2d, Metric::Man3d, Metric::Max2d, Metric::Ceil2d, Metric::Att, Metric::Geo];
    for metric in metrics.repeat(100) {
        let points = (0..rng.usize(1..9)).map(|_| [0; 3].map(|_| rng.f64() * 4.0)).collect();
        assert!(agrees_with_the_plain_programme(&Case::on(
            &mut rng,
            Costs::points(points, metric).unwrap()
        )));
    }
}
