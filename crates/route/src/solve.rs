//! The stages, in order.

use std::ops::ControlFlow;

use crate::closure::Ways;
use crate::reduction::Reduction;
use crate::request::Request;
use crate::watch::Watch;
use crate::{Costs, Error, Obstacle, Options, Progress, Route, subset};

/// So few stops take less time than starting a thread.
const TINY: usize = 12;

/// Finds the cheapest route that `options` allow, and proves it best if there is time.
///
/// The problem is NP-hard, so the call ends at the proof or at the time limit, with the best route
/// found and a lower bound. The same input, seed and threads give the same route unless the limit
/// cuts in.
pub fn solve(costs: &Costs, options: &Options) -> Result<Route, Error> {
    solve_with_progress(costs, options, &mut |_| ControlFlow::Continue(()))
}

/// Like [`solve`], and calls `report` on this thread about every 25 ms.
///
/// Once it returns `Break`, the call ends as it does at the time limit, with the best route so far.
pub fn solve_with_progress(
    costs: &Costs,
    options: &Options,
    report: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Route, Error> {
    let watch = Watch::new(options.time_limit);
    let request = Request::new(costs, options)?;
    if costs.stops() <= TINY {
        return run(costs, &request, &Watch::unlimited());
    }
    watch.supervise(report, || run(costs, &request, &watch))
}

fn run(costs: &Costs, request: &Request, watch: &Watch) -> Result<Route, Error> {
    if let [stop] = request.stops[..] {
        return Ok(request.route(costs, vec![stop], 0));
    }
    let ways = Ways::new(costs, request, watch)?;
    let reduction = Reduction::new(&ways, request)?;
    let problem = &reduction.problem;
    if subset::inner_nodes(problem) > subset::MAX_INNER_NODES {
        return Err(Error::TooManyStops {
            stops: request.stops.len(),
            limit: subset::MAX_INNER_NODES,
        });
    }
    let tour = match subset::inner_nodes(problem) {
        0 if problem.nodes() == 1 => None,
        _ => Some(
            subset::solve(tercet_runtime::simd::best(), problem, watch)?
                .ok_or(Error::NoRoute(Obstacle::NeedsRevisit))?,
        ),
    };
    let sequence = reduction.sequence(request, tour.as_ref().map_or(&[0], |tour| &tour.nodes));
    let mut walk = vec![sequence[0]];
    for leg in sequence.windows(2) {
        if ways.cost(leg[0], leg[1]) == crate::NO_ROAD {
            return Err(Error::NoRoute(Obstacle::NeedsRevisit));
        }
        walk.extend(ways.via(leg[0], leg[1]));
        walk.push(leg[1]);
    }
    let route = request.route(costs, walk, 0);
    Ok(Route { lower_bound: route.cost(), ..route })
}
