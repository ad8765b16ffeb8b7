//! A route that the caller knows already.

use std::time::Duration;

use fastrand::Rng;
use tercet_route::{Costs, End, Error, Flaw, Metric, NO_ROAD, Options, Start, plain, solve};

use crate::cases::Case;

fn random_case(rng: &mut Rng, stops: usize) -> Case {
    let points = (0..stops).map(|_| [rng.f64() * 100.0, rng.f64() * 100.0, 0.0]).collect();
    match rng.choice([None, None, Some(Metric::Euc2d), Some(Metric::Plane { scale: 1e6 })]) {
        Some(Some(metric)) => Case::on(rng, Costs::points(points, metric).unwrap()),
        _ => Case::random(rng, stops),
    }
}

#[test]
fn with_no_time_the_answer_is_no_worse_than_an_earlier_route() {
    let (mut rng, mut helped) = (Rng::with_seed(1), 0);
    for stops in [2, 5, 14, 20, 26].repeat(60) {
        let case = random_case(&mut rng, stops);
        let options = case.options().threads(1);
        let Ok(earlier) =
            solve(&case.costs, &options.clone().time_limit(Duration::from_millis(30)))
        else {
            continue;
        };
        let hurried = options.time_limit(Duration::ZERO);
        let (walk, order) = (earlier.walk().to_vec(), earlier.order().to_vec());
        let by_walk = solve(&case.costs, &hurried.clone().initial_walk(walk)).unwrap();
        case.check(&by_walk);
        assert!(by_walk.cost() <= earlier.cost(), "{case:?}");
        // Else the order does not tell which leg may pass which stop.
        if case.revisit || case.visit.len() == stops {
            let by_order = solve(&case.costs, &hurried.clone().initial(order)).unwrap();
            case.check(&by_order);
            assert!(by_order.cost() <= earlier.cost(), "{case:?}");
        }
        let alone = solve(&case.costs, &hurried);
        helped += usize::from(!alone.is_ok_and(|alone| alone.cost() <= by_walk.cost()));
    }
    assert!(helped > 20, "{helped}");
}

#[test]
fn a_poor_order_does_not_keep_the_search_from_the_best_route() {
    let (mut rng, mut solved) = (Rng::with_seed(2), 0);
    for stops in [3, 6, 14].repeat(50) {
        let case = random_case(&mut rng, stops);
        let is_inner = |&stop: &usize| case.start != Start::At(stop) && case.end != End::At(stop);
        let mut order: Vec<usize> = case.visit.iter().copied().filter(is_inner).collect();
        rng.shuffle(&mut order);
        match solve(&case.costs, &case.options().initial(order)) {
            Ok(route) => {
                case.check(&route);
                assert_eq!(Some(route.cost()), plain::shortest(&case.costs, &case.options()));
                solved += usize::from(route.is_optimal());
            }
            Err(Error::BadInitial(Flaw::NoWay { from, to })) => {
                assert_eq!(case.costs.direct(from, to), None);
            }
            Err(error) => assert!(matches!(error, Error::NoRoute(_)), "{error}"),
        }
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn a_bad_order_is_refused_with_its_flaw() {
    let mut cells = vec![1; 16];
    cells[2] = NO_ROAD;
    let costs = Costs::matrix(4, cells).unwrap();
    let all = Options::default;
    for (options, order, flaw) in [
        (all(), vec![0, 1, 1, 2, 3], Flaw::Repeats { stop: 1 }),
        (all(), vec![0, 2], Flaw::Lacks { stops: vec![1, 3] }),
        (all(), vec![1, 0, 2, 3], Flaw::StartsElsewhere { start: 0 }),
        (all().end(End::At(2)), vec![0, 1, 2, 3], Flaw::EndsElsewhere { end: 2 }),
        (all().visit([1]), vec![0, 1, 2], Flaw::NotToVisit { stop: 2 }),
        (all().revisit(false), vec![0, 2, 1, 3], Flaw::NoWay { from: 0, to: 2 }),
    ] {
        assert_eq!(solve(&costs, &options.initial(order)), Err(Error::BadInitial(flaw)));
    }
    assert_eq!(solve(&costs, &all().initial([4])), Err(Error::UnknownStop { stop: 4, stops: 4 }));
    let turned = solve(&costs, &all().end(End::RoundTrip).initial([2, 1, 0, 3, 2])).unwrap();
    assert_eq!(turned.walk(), [0, 3, 2, 1, 0]);
}
