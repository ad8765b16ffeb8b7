//! The routes to start the search from.

use std::collections::HashMap;

use tercet_draw::route::Wording;
use tercet_io::{Result, counted};
use tercet_plan::Plan;
use tercet_stops::Stop;
use tercet_stops::plan::Problem;

/// A route that the user knows.
#[derive(Clone, Debug)]
pub struct Initial {
    /// What an earlier plan called its vehicle, which may be gone. Else routes go to vehicles in turn.
    pub vehicle: Option<String>,
    /// Its stops, in order.
    pub stops: Vec<Stop>,
}

/// The stops of each vehicle.
pub(super) fn routes(initial: &[Initial], problem: &Problem) -> Result<Vec<Vec<usize>>> {
    if initial.is_empty() {
        return Ok(Vec::new());
    }
    let lists: Vec<&[Stop]> = initial.iter().map(|route| &route.stops[..]).collect();
    let found = Stop::find_all(&lists, &problem.stops, "initial")?;
    if initial.iter().all(|route| route.vehicle.is_none()) {
        return Ok(found);
    }
    let mut routes = vec![Vec::new(); problem.rules.vehicles().len()];
    let mut idle: HashMap<String, Vec<usize>> = HashMap::new();
    for vehicle in (0..routes.len()).rev() {
        idle.entry(problem.vehicle_name(vehicle)).or_default().push(vehicle);
    }
    for (route, stops) in initial.iter().zip(found) {
        if let Some(vehicle) = route.vehicle.as_ref().and_then(|name| idle.get_mut(name)?.pop()) {
            routes[vehicle] = stops;
        }
    }
    Ok(routes)
}

/// Names the stops at which those routes broke a rule, if there are any.
pub(super) fn note(plan: &Plan, problem: &Problem) -> Option<String> {
    const SHOWN: usize = 6;
    let (stops, wording) = (plan.displaced(), Wording::new(&problem.stops));
    let names: Vec<String> = stops.iter().take(SHOWN).map(|&stop| wording.mention(stop)).collect();
    let (count, more) =
        (counted(stops.len(), "stop"), if stops.len() > SHOWN { ", …" } else { "" });
    (!stops.is_empty()).then(|| {
        format!(
            "took {count} out of the initial routes to keep the rules: {}{more}",
            names.join(", ")
        )
    })
}
