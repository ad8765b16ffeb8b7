//! Where no rule can bind, a plan is the shortest route, and `tercet_route` finds and proves it.

use std::ops::ControlFlow;
use std::time::Duration;

use tercet_route::{End, Error, Progress};
use tercet_runtime::watch::Watch;

use crate::Options;
use crate::model::Model;
use crate::prover::Known;
use crate::solution::{Solution, Tour};

/// A tour of more customers gains from a search of its own.
const LONG: usize = 100;

/// Whether the best plan is a single route, and every order of the customers that travels at most
/// `cost` keeps the rules.
pub(crate) fn applies(model: &Model, cost: i64) -> bool {
    let (start, end) = model.depots[0];
    // Round trips from one depot can be joined at no cost, if passing the depot saves nothing.
    let can_join = model.classes.len() == 1 && end == Some(start) && model.ways.are_closed();
    (model.vehicles() == 1 || can_join) && is_free(model, &whole_tour(model), cost)
}

/// Solves a model to which this [`applies`]. `post` is told each cost and bound on the way.
pub(crate) fn solve(
    model: &Model,
    options: &Options,
    known: &mut Known,
    watch: &Watch,
    post: &dyn Fn(&Progress),
) {
    let goes_on = !options.initial.is_empty() && known.best.served() == model.customers;
    let mut whole = whole_tour(model);
    if goes_on {
        whole.customers = known.best.tours.iter().flat_map(|tour| tour.customers.clone()).collect();
    }
    match shortest(model, &whole, goes_on, options, watch, post) {
        Ok((tour, lower_bound)) => {
            if let Some(cost) = model.evaluate(0, &tour.customers) {
                known.best.keep_better(Solution { tours: vec![tour], cost });
            }
            known.raise(model.customers, lower_bound);
        }
        Err(Error::NoRoute(_)) => known.most_served = known.most_served.min(model.customers - 1),
        // The search goes on with the time that is left.
        Err(_) => {}
    }
}

/// The share of the time to keep for [`reorder`]. The longer a tour, the worse annealing orders it.
pub(crate) fn share_to_reorder(model: &Model, solution: &Solution) -> f64 {
    let tours = solution.tours.iter().filter(|tour| is_long_and_free(model, tour));
    tours
        .map(|tour| tour.customers.len())
        .max()
        .map_or(0.0, |longest| (longest as f64 / 2000.0).min(0.4))
}

/// Gives each long tour in which no rule can bind its shortest order, as far as the time allows.
pub(crate) fn reorder(model: &Model, options: &Options, solution: &mut Solution, watch: &Watch) {
    let mut tours: Vec<&mut Tour> =
        solution.tours.iter_mut().filter(|tour| is_long_and_free(model, tour)).collect();
    while let Some(tour) = tours.pop().filter(|_| !watch.must_stop()) {
        let watch = watch.share(1.0 / (tours.len() + 1) as f64);
        if let Ok((new, _)) = shortest(model, tour, false, options, &watch, &|_| {})
            && let Some(cost) = model.evaluate(new.class, &new.customers)
            && let Some(old) = model.evaluate(tour.class, &tour.customers).filter(|&old| old > cost)
        {
            solution.cost += cost - old;
            *tour = new;
        }
    }
}

fn whole_tour(model: &Model) -> Tour {
    Tour { class: 0, customers: (0..model.customers).collect() }
}

fn is_long_and_free(model: &Model, tour: &Tour) -> bool {
    tour.customers.len() > LONG
        && model
            .evaluate(tour.class, &tour.customers)
            .is_some_and(|cost| is_free(model, tour, cost))
}

/// Whether every order of `tour` that travels at most `cost` keeps the rules.
fn is_free(model: &Model, tour: &Tour, cost: i64) -> bool {
    let class = &model.classes[tour.class];
    let nodes =
        || tour.customers.iter().chain([&class.start, &class.end]).map(|&node| &model.nodes[node]);
    let last_open = nodes().map(|node| node.open).max().unwrap_or(0);
    let finish = last_open + nodes().map(|node| node.service).sum::<i64>() + cost;
    tour.customers.iter().all(|&customer| model.predecessors[customer].is_empty())
        && nodes().map(|node| node.demand).sum::<i64>() <= class.capacity
        && nodes().all(|node| finish <= node.close)
}

/// The shortest order of `tour` under no rule, and a bound. If it `goes_on`, it starts from that order.
fn shortest(
    model: &Model,
    tour: &Tour,
    goes_on: bool,
    options: &Options,
    watch: &Watch,
    post: &dyn Fn(&Progress),
) -> Result<(Tour, i64), Error> {
    let (start, end) = model.depots[tour.class];
    let mut stops = vec![start];
    stops.extend(tour.customers.iter().map(|&customer| model.stops[customer]));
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
    let options = if goes_on { options.initial(0..stops.len()) } else { options };
    let route = tercet_route::solve_with_progress(&costs, &options, &mut |progress| {
        post(progress);
        if watch.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let customers =
        route.order()[1..].iter().filter_map(|stop| tour.customers.get(stop - 1).copied());
    Ok((Tour { class: tour.class, customers: customers.collect() }, route.lower_bound() as i64))
}
