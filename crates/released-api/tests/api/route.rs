use std::ops::ControlFlow;
use std::time::Duration;

use tercet_route::{
    Costs, End, Error, Leg, Metric, NO_ROAD, Obstacle, Options, Progress, Route, Start, max_cost,
    solve, solve_with_progress,
};

use crate::Ordinary;

#[test]
fn traits() {
    implement!([Ordinary + Copy + Eq] End, Start);
    implement!([Ordinary + Copy + PartialEq] Metric);
    implement!([Ordinary + Copy] Progress);
    implement!([Ordinary + Clone + Eq] Error, Leg, Obstacle, Route);
    implement!([Ordinary + Clone] Costs, Options);
    implement!([Default] Options);
    implement!([std::error::Error] Error);
}

#[test]
fn signatures() {
    type Callback<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;
    type Roads = std::iter::Once<(usize, usize, u64)>;
    typed! {
        solve => fn(&Costs, &Options) -> Result<Route, Error>;
        solve_with_progress => fn(&Costs, &Options, Callback<'_>) -> Result<Route, Error>;
        max_cost => fn(usize) -> u64;

        Costs::matrix => fn(usize, Vec<u64>) -> Result<Costs, Error>;
        Costs::roads => fn(usize, Roads) -> Result<Costs, Error>;
        Costs::points => fn(Vec<[f64; 3]>, Metric) -> Result<Costs, Error>;
        Costs::stops => fn(&Costs) -> usize;
        Costs::direct => fn(&Costs, usize, usize) -> Option<u64>;

        Options::start => fn(Options, Start) -> Options;
        Options::end => fn(Options, End) -> Options;
        Options::revisit => fn(Options, bool) -> Options;
        Options::visit => fn(Options, std::ops::Range<usize>) -> Options;
        Options::time_limit => fn(Options, Duration) -> Options;
        Options::seed => fn(Options, u64) -> Options;
        Options::threads => fn(Options, usize) -> Options;

        [Route::cost, Route::lower_bound] => [fn(&Route) -> u64; 2];
        Route::is_optimal => fn(&Route) -> bool;
        [Route::order, Route::walk] => [fn(&Route) -> &[usize]; 2];
        Route::legs => fn(&Route) -> &[Leg];
        [Leg::from, Leg::to] => [fn(&Leg) -> usize; 2];
        Leg::via => fn(&Leg) -> &[usize];
        Leg::cost => fn(&Leg) -> u64;
        Progress::cost => fn(&Progress) -> Option<u64>;
        Progress::lower_bound => fn(&Progress) -> u64;
        Error::describe => fn(&Error, &dyn Fn(usize) -> String) -> String;
    }
}

#[test]
fn variants_and_constants() {
    let (stop, stops, limit, scale) = (0_usize, 1_usize, 1_u64, 1_f64);
    typed! {
        [Start::At(stop), Start::Anywhere] => [Start; 2];
        [End::Anywhere, End::At(stop), End::RoundTrip] => [End; 3];

        [Metric::Plane { scale }, Metric::Globe { scale }] => [Metric; 2];
        [Metric::Euc2d, Metric::Man2d, Metric::Max2d, Metric::Ceil2d] => [Metric; 4];
        [Metric::Euc3d, Metric::Man3d, Metric::Max3d, Metric::Att, Metric::Geo] => [Metric; 5];

        [Error::NoStops, Error::BadScale, Error::OutOfTime, Error::Cancelled] => [Error; 4];
        Error::TooManyStops { stops, limit: stops } => Error;
        Error::NotSquare { stops, costs: stops } => Error;
        Error::UnknownStop { stop, stops } => Error;
        Error::CostTooLarge { from: stop, to: stop, limit } => Error;
        Error::PointsTooFarApart { limit } => Error;
        Error::BadPoint { stop } => Error;
        Error::TotalTooLarge { limit } => Error;
        Error::OutOfMemory { bytes: stops } => Error;
        Error::NoRoute(Obstacle::NeedsRevisit) => Error;

        Obstacle::Unreachable { start: stop, stops: vec![stop] } => Obstacle;
        Obstacle::NoWayToEnd { stops: vec![stop], end: stop } => Obstacle;
        Obstacle::Apart { first: stop, second: stop } => Obstacle;
        Obstacle::TooFewExits { stops: vec![stop], exits: vec![stop] } => Obstacle;
        Obstacle::Bottleneck { gate: stop, stops: vec![stop] } => Obstacle;
    }
    assert_eq!((NO_ROAD, max_cost(1000)), (u64::MAX, 10_u64.pow(15)));
}

#[test]
fn a_route_is_found() {
    let costs = Costs::matrix(3, vec![0, 1, 2, 1, 0, 50, 9, NO_ROAD, 0]).unwrap();
    let route = solve(&costs, &Options::default()).unwrap();
    assert_eq!((route.cost(), route.lower_bound(), route.is_optimal()), (4, 4, true));
    assert_eq!((route.order(), route.walk()), (&[0, 1, 2][..], &[0, 1, 0, 2][..]));
    let leg = &route.legs()[1];
    assert_eq!((leg.from(), leg.via(), leg.to(), leg.cost()), (1, &[0][..], 2, 3));

    let round_trip = Options::default().end(End::RoundTrip).revisit(false);
    assert_eq!(solve(&costs, &round_trip).unwrap().cost(), 60);
    let points = Costs::points(vec![[0.0; 3], [3.0, 4.0, 0.0]], Metric::Euc2d).unwrap();
    assert_eq!(solve(&points, &round_trip).unwrap().cost(), 10);
}

#[test]
fn a_refusal_has_its_cause() {
    let one_way = Costs::roads(2, [(1, 0, 5)]).unwrap();
    let obstacle = Obstacle::Unreachable { start: 0, stops: vec![1] };
    assert_eq!(solve(&one_way, &Options::default()), Err(Error::NoRoute(obstacle)));
    assert_eq!(Costs::matrix(2, vec![0]).unwrap_err(), Error::NotSquare { stops: 2, costs: 1 });
}
