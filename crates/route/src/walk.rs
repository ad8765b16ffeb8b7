//! From a request to one closed-tour problem, and from its best tour back to a walk.

use tercet_runtime::watch::Watch;

use crate::closure::Ways;
use crate::driver::{Driver, Outcome};
use crate::reduction::Reduction;
use crate::request::Request;
use crate::twins::Merged;
use crate::{Costs, Error, fallback};

/// The cheapest walk found, and a lower bound. `banned` is as for [`Ways::new`].
pub(crate) fn best_walk(
    costs: &Costs,
    request: &Request,
    banned: &[usize],
    watch: &Watch,
    post: &(dyn Fn(Option<u64>, u64) + Sync),
) -> Result<(Vec<usize>, u64), Error> {
    let ways = Ways::new(costs, request, banned, watch)?;
    let weak_bound = (!ways.are_cheapest).then(|| fallback::bound(costs, request, watch));
    let post = |cost, lower_bound| post(cost, weak_bound.unwrap_or(lower_bound));
    let reduction = Reduction::new(&ways, request, watch)?;
    let merged = Merged::new(&reduction.problem, ways.are_closed, watch)?;
    let problem = merged.as_ref().map_or(&reduction.problem, |merged| &merged.problem);
    let driver = Driver { seed: request.seed, threads: request.threads, watch, post: &post };
    let hint = request.hint.as_ref().map(|order| {
        let nodes = reduction.nodes_along(order);
        problem.tour(merged.as_ref().map(|merged| merged.contract(&nodes)).unwrap_or(nodes))
    });
    match driver.solve(problem, hint.as_ref())? {
        Outcome::Found { tour, lower_bound } => {
            let nodes = merged.map_or_else(|| tour.nodes.clone(), |merged| merged.expand(&tour));
            Ok((ways.walk(&reduction.sequence(request, &nodes)), weak_bound.unwrap_or(lower_bound)))
        }
        // Direct roads alone give no route, but the ways that there was no time for might.
        Outcome::Impossible if !ways.are_cheapest => Err(Error::stopped(watch)),
        Outcome::Impossible => Err(Error::NoRoute(reduction.obstacle(request, watch))),
    }
}
