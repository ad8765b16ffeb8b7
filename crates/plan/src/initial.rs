//! The routes that the caller knows already, made to keep today's rules.

use tercet_runtime::watch::Watch;

use crate::model::Model;
use crate::solution::{Solution, Tour};
use crate::{Error, Rules};

/// Even when the time is up, the repair may look at so many visits.
const GRACE: usize = 4_000_000;

/// For each stop to serve, the vehicle that has it in these `routes`.
pub(crate) fn owners(rules: &Rules, routes: &[Vec<usize>]) -> Result<Vec<Option<usize>>, Error> {
    let (stops, vehicles) = (rules.stops().len(), rules.vehicles().len());
    if routes.len() > vehicles {
        return Err(Error::TooManyRoutes { routes: routes.len(), vehicles });
    }
    let mut owners = vec![None; stops];
    for (vehicle, route) in routes.iter().enumerate() {
        for &stop in route {
            if stop >= stops {
                return Err(Error::UnknownStop { stop, stops });
            } else if rules.needs_service(stop) && owners[stop].replace(vehicle).is_some() {
                return Err(Error::ServedTwice { stop });
            }
        }
    }
    Ok(owners)
}

/// The `routes`, which [`owners`] has checked, without the stops at which they break a rule.
pub(crate) fn repair(model: &Model, routes: &[Vec<usize>], watch: &Watch) -> Solution {
    let (mut solution, mut work) = (Solution::default(), 0);
    for (class, alike) in model.classes.iter().enumerate() {
        for route in alike.vehicles.iter().filter_map(|&vehicle| routes.get(vehicle)) {
            let given: Vec<usize> =
                route.iter().filter_map(|stop| model.stops.binary_search(stop).ok()).collect();
            // A stretch that cannot follow what is kept is halved, down to the stop to blame.
            let (mut customers, mut cost, mut stretches) = (Vec::new(), 0, vec![&given[..]]);
            while let Some(stretch) = stretches.pop() {
                let kept = customers.len();
                customers.extend(stretch);
                work += customers.len();
                if let Some(longer) = model.evaluate(class, &customers) {
                    cost = longer;
                    continue;
                }
                customers.truncate(kept);
                if stretch.len() > 1 && (work < GRACE || !watch.must_stop()) {
                    let (first, second) = stretch.split_at(stretch.len() / 2);
                    stretches.extend([second, first]);
                }
            }
            solution.cost += cost;
            solution.tours.extend((!customers.is_empty()).then_some(Tour { class, customers }));
        }
    }
    solution
}

/// The stops that have an owner, but that the `repaired` solution lacks.
pub(crate) fn displaced(
    model: &Model,
    owners: &[Option<usize>],
    repaired: &Solution,
) -> Vec<usize> {
    let mut owners = owners.to_vec();
    for &customer in repaired.tours.iter().flat_map(|tour| &tour.customers) {
        owners[model.stops[customer]] = None;
    }
    (0..owners.len()).filter(|&stop| owners[stop].is_some()).collect()
}
