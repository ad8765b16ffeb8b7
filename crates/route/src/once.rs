//! Routes without revisits on which some stops are optional.
//!
//! The ways between the stops to visit are found one by one, so two of them may pass the same
//! optional stop. Every true route either avoids that stop or passes it once, as if it were to be
//! visited. Both cases are solved in turn, the one with the lower bound first.

use tercet_runtime::watch::Watch;

use crate::closure::Dijkstra;
use crate::progress::Board;
use crate::request::Request;
use crate::walk::best_walk;
use crate::{Costs, Error, Obstacle, Route};

/// The share of the remaining time that one case may take.
const TIME_SHARE: f64 = 0.8;

#[derive(Clone, Default)]
struct Case {
    lower_bound: u64,
    passed: Vec<usize>,
    banned: Vec<usize>,
}

pub(crate) fn solve(
    costs: &Costs,
    request: &Request,
    watch: &Watch,
    board: &Board,
) -> Result<Route, Error> {
    let (mut cases, mut best) = (vec![Case::default()], None::<Route>);
    // The least bound of the cases that were left without a proof.
    let mut unproven = u64::MAX;
    while let Some(mut case) = cases.pop() {
        if best.as_ref().is_some_and(|best| best.cost() <= case.lower_bound) {
            continue;
        }
        board.post(best.as_ref().map(Route::cost), case.lower_bound.min(unproven));
        let mut narrowed = request.clone();
        narrowed.stops.extend(&case.passed);
        narrowed.stops.sort_unstable();
        narrowed.hint.take_if(|_| !case.passed.is_empty());
        let walk =
            match best_walk(costs, &narrowed, &case.banned, &watch.share(TIME_SHARE), &|_, _| {}) {
                Ok((walk, lower_bound)) => {
                    case.lower_bound = case.lower_bound.max(lower_bound);
                    walk
                }
                Err(Error::NoRoute(_)) if !(case.passed.is_empty() && case.banned.is_empty()) => {
                    continue;
                }
                // A route in hand is worth more than the reason why this case failed.
                Err(error)
                    if best.is_some() || matches!(error, Error::OutOfTime | Error::Cancelled) =>
                {
                    unproven = unproven.min(case.lower_bound);
                    break;
                }
                Err(error) => return Err(error),
            };
        let repeated = repeated_stop(costs, &walk);
        let route = request.route(costs, walk, 0)?;
        let untangled =
            if repeated.is_some() { untangle(costs, request, &route, watch) } else { Some(route) };
        best = best.into_iter().chain(untangled).min_by_key(Route::cost);
        match repeated {
            Some(stop) if !watch.must_stop() => {
                let mut avoiding = case.clone();
                avoiding.banned.push(stop);
                case.passed.push(stop);
                let place = cases.partition_point(|other| other.lower_bound >= case.lower_bound);
                cases.splice(place..place, [case, avoiding]);
            }
            _ => unproven = unproven.min(case.lower_bound),
        }
        if watch.must_stop() {
            break;
        }
    }
    let lower_bound = cases.iter().map(|case| case.lower_bound).fold(unproven, u64::min);
    match best {
        Some(best) => Ok(Route { lower_bound: lower_bound.min(best.cost()), ..best }),
        None if lower_bound == u64::MAX => Err(Error::NoRoute(Obstacle::NeedsRevisit)),
        None => Err(Error::stopped(watch)),
    }
}

/// The first stop is left out: only the return of a round trip can repeat it.
fn repeated_stop(costs: &Costs, walk: &[usize]) -> Option<usize> {
    let mut seen = vec![false; costs.stops()];
    walk[1..].iter().copied().find(|&stop| std::mem::replace(&mut seen[stop], true))
}

/// The stops of `route` in the same order, with each leg avoiding what earlier ones have passed.
fn untangle(costs: &Costs, request: &Request, route: &Route, watch: &Watch) -> Option<Route> {
    let (mut taken, mut dijkstra) = (request.marks(costs.stops()), Dijkstra::new(costs));
    let mut walk = vec![route.order()[0]];
    for leg in route.legs() {
        if watch.must_stop() && costs.direct(leg.from(), leg.to()).is_some() {
            walk.push(leg.to());
        } else {
            dijkstra.extend(&mut walk, &|stop| stop == leg.to(), Some(&mut taken))?;
        }
    }
    request.route(costs, walk, 0).ok()
}
