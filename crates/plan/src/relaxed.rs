//! Where no rule can bind, a plan is the shortest route, and `tercet_route` finds and proves it.

use std::ops::ControlFlow;
use std::time::Duration;

use tercet_route::{End, Error, Route};
use tercet_runtime::watch::Watch;

use crate::Options;
use crate::model::Model;
use crate::prover::Known;
use crate::solution::{Solution, Tour};

/// Whether the best plan is a single route, and every order of the customers that travels at most
/// `cost` keeps the rules.
pub(crate) fn applies(model: &Model, cost: i64) -> bool {
    let [class] = &model.classes[..] else { return false };
    let (start, end) = model.depots[0];
    // Round trips from one depot can be joined at no cost, if passing the depot saves nothing.
    let is_one_route = model.vehicles() == 1 || (end == Some(start) && model.ways.are_closed());
    let nodes = || model.nodes.iter();
    let last_open = nodes().map(|node| node.open).max().unwrap_or(0);
    let finish = last_open + nodes().map(|node| node.service).sum::<i64>() + cost;
    is_one_route
        && model.predecessors.iter().all(Vec::is_empty)
        && nodes().map(|node| node.demand).sum::<i64>() <= class.capacity
        && nodes().all(|node| finish <= node.close)
}

/// Solves a model to which this [`applies`]. `post` is told each cost and bound on the way.
pub(crate) fn solve(
    model: &Model,
    options: &Options,
    known: &mut Known,
    watch: &Watch,
    post: &dyn Fn(Option<u64>, u64),
) {
    match shortest_route(model, options, watch, post) {
        Ok(route) => {
            let order = route.order().iter().copied();
            let customers: Vec<usize> = order
                .filter(|stop| (1..=model.customers).contains(stop))
                .map(|stop| stop - 1)
                .collect();
            if let Some(cost) = model.evaluate(0, &customers) {
                known
                    .best
                    .keep_better(Solution { tours: vec![Tour { class: 0, customers }], cost });
            }
            known.raise(model.customers, route.lower_bound() as i64);
        }
        Err(Error::NoRoute(_)) => known.most_served = known.most_served.min(model.customers - 1),
        // The search goes on with the time that is left.
        Err(_) => {}
    }
}

/// Its stops are the start, the customers, and the end if that is another stop.
fn shortest_route(
    model: &Model,
    options: &Options,
    watch: &Watch,
    post: &dyn Fn(Option<u64>, u64),
) -> Result<Route, Error> {
    let (start, end) = model.depots[0];
    let mut stops = vec![start];
    stops.extend(&model.stops);
    let end = match end {
        None => End::Anywhere,
        Some(end) if end == start => End::RoundTrip,
        Some(end) => {
            stops.push(end);
            End::At(stops.len() - 1)
        }
    };
    let costs = model.ways.select(&stops)?;
    let options = tercet_route::Options::default()
        .end(end)
        .revisit(false)
        .seed(options.seed)
        .threads(options.threads);
    let options = options.time_limit(watch.left().unwrap_or(Duration::MAX));
    tercet_route::solve_with_progress(&costs, &options, &mut |progress| {
        post(progress.cost(), progress.lower_bound());
        if watch.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}
