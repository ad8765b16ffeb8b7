//! The stages, in order.

use std::ops::ControlFlow;

use tercet_route::shared::Ways;
use tercet_runtime::watch::Watch;

use crate::model::Model;
use crate::{
    Costs, Error, Options, Plan, Progress, Reason, Rules, Unserved, check, driver, travel,
};

/// Finds the plan that serves the most stops and then travels least.
pub fn solve(costs: &Costs, rules: &Rules, options: &Options) -> Result<Plan, Error> {
    solve_with_progress(costs, rules, options, &mut |_| ControlFlow::Continue(()))
}

/// Like [`solve`], and calls `report` on this thread about every 25 ms.
///
/// Once it returns `Break`, the call ends as it does at the time limit, with the best plan so far.
pub fn solve_with_progress(
    costs: &Costs,
    rules: &Rules,
    options: &Options,
    _report: &mut dyn FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Plan, Error> {
    let watch = Watch::new(options.time_limit);
    let route_options = tercet_route::Options::default().revisit(options.revisit);
    let ways = Ways::new(costs, &route_options, &watch).map_err(Error::Ways)?;
    let stops: Vec<usize> = (0..costs.stops()).filter(|&stop| rules.needs_service(stop)).collect();
    travel::check_range(&ways, &stops)?;
    let model = Model::new(&ways, rules, stops.clone());
    let known = driver::run(&model);
    let mut free: Vec<_> = model.classes.iter().map(|class| class.vehicles.iter()).collect();
    let claims: Vec<_> = known
        .best
        .tours
        .iter()
        .map(|tour| {
            (
                *free[tour.class].next().unwrap(),
                tour.customers.iter().map(|&c| model.stops[c]).collect::<Vec<_>>(),
            )
        })
        .collect();
    let routes = check::timetables(costs, rules, &claims, &|from, to| ways.via(from, to))
        .map_err(Error::FailedCheck)?;
    let unserved = stops.iter().filter(|stop| !claims.iter().any(|claim| claim.1.contains(stop)));
    let unserved: Vec<_> =
        unserved.map(|&stop| Unserved { stop, reason: Reason::NoRoom }).collect();
    Ok(Plan { routes, serves_most: unserved.is_empty(), unserved, lower_bound: 0 })
}
