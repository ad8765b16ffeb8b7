//! Small inputs, whose best cost the plain programme knows.

use fastrand::Rng;
use tercet_route::{Error, plain, solve};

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
