//! The stages, in order.

use std::ops::ControlFlow;

use tercet_runtime::watch::Watch;

use crate::initial::Initial;
use crate::obstacle::Ranks;
use crate::progress::Board;
use crate::request::Request;
use crate::walk::best_walk;
use crate::{Costs, Error, Options, Progress, Route, fallback, once};

/// So few stops take less time than starting a thread.
const TINY: usize = 12;

/// Finds the cheapest route that `options` allow, and proves it best if there is time.
///
/// The problem is NP-hard, so the call ends at the proof or at the time limit, with the best route
/// found and a lower bound. The same input, seed and threads give the same route unless the limit
/// cuts in.
///
/// # Method
///
/// 1. With revisits, the costs are closed: by Floyd–Warshall in O(n³), or on sparse roads by
///    Dijkstra from each stop to visit. If the time will not do, the route takes direct or
///    nearest-first ways, and its bound is weak.
/// 2. A dozen stops go to the subset programme (Held and Karp 1962), which also stands behind the
///    next stage up to 22 stops.
/// 3. A search (Nagata and Kobayashi 2013) takes turns with branch and cut (Padberg and Rinaldi
///    1991), or past 2,000 stops with the 1-tree bound (Held and Karp 1971).
///
/// Points take O(n) memory, and other costs O(n²) for n stops to visit. Past 20,000 of those, the
/// route only goes to the nearest stop first.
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
    let mut request = Request::new(costs, options)?;
    let initial = options.initial.as_ref().map(|given| Initial::new(costs, &request, given));
    let initial = initial.transpose()?;
    request.hint = initial.as_ref().map(|initial| initial.order(costs, &request));
    let board = Board::new();
    let run = |watch: &Watch| run(costs, &request, initial.as_ref(), watch, &board);
    if costs.stops() <= TINY {
        return run(&Watch::unlimited());
    }
    watch.supervise(&mut || report(&board.progress()), || run(&watch))
}

fn run(
    costs: &Costs,
    request: &Request,
    initial: Option<&Initial>,
    watch: &Watch,
    board: &Board,
) -> Result<Route, Error> {
    if let [stop] = request.stops[..] {
        return request.route(costs, vec![stop], 0);
    }
    let ranks = Ranks::new(costs, request)?;
    let known = initial.map_or(Ok(None), |initial| initial.route(costs, request))?;
    board.post(known.as_ref().map(Route::cost), 0);
    match (search(costs, request, &ranks, watch, board), known) {
        (Ok(found), Some(known)) if known.cost() <= found.cost() => {
            Ok(Route { lower_bound: found.lower_bound, ..known })
        }
        (Err(_), Some(known)) => {
            Ok(Route { lower_bound: fallback::bound(costs, request, watch), ..known })
        }
        (found, _) => found,
    }
}

fn search(
    costs: &Costs,
    request: &Request,
    ranks: &Ranks,
    watch: &Watch,
    board: &Board,
) -> Result<Route, Error> {
    let route = if !request.revisit && request.stops.len() < costs.stops() {
        once::solve(costs, request, watch, board)
    } else {
        best_walk(costs, request, &[], watch, &|cost, lower_bound| board.post(cost, lower_bound))
            .and_then(|(walk, lower_bound)| request.route(costs, walk, lower_bound))
    };
    match route {
        Err(error) if !matches!(error, Error::NoRoute(_)) => {
            // Time, memory or the range of sums ran out, and a plainer route may still be had.
            let walk = fallback::walk(costs, request, ranks, watch)?.ok_or(error)?;
            request.route(costs, walk, fallback::bound(costs, request, watch))
        }
        _ => route,
    }
}
