//! The timetable of a plan, worked out from the rules and the direct costs alone.
//!
//! It shares no code with the search or the provers, so no plan is shown on their word.

use std::collections::HashMap;

use crate::plan::{Route, Visit};
use crate::{Costs, Rules};

/// A route as it is claimed: its vehicle, and the stops to serve.
pub(crate) type Claim = (usize, Vec<usize>);

/// The timetables of `claims`, or the first rule that they break. `via` gives the stops between two.
pub(crate) fn timetables(
    costs: &Costs,
    rules: &Rules,
    claims: &[Claim],
    via: &dyn Fn(usize, usize) -> Vec<usize>,
) -> Result<Vec<Route>, String> {
    let mut is_used = vec![false; rules.vehicles().len()];
    let mut is_served = vec![false; rules.stops().len()];
    let mut routes = Vec::new();
    for (vehicle, stops) in claims {
        if std::mem::replace(&mut is_used[*vehicle], true) {
            return Err(format!("vehicle {vehicle} has two routes"));
        }
        for &stop in stops {
            if std::mem::replace(&mut is_served[stop], true) || !rules.needs_service(stop) {
                return Err(format!("stop {stop} is served once too often"));
            }
        }
        routes.push(timetable(costs, rules, *vehicle, stops, via)?);
    }
    Ok(routes)
}

fn timetable(
    costs: &Costs,
    rules: &Rules,
    index: usize,
    stops: &[usize],
    via: &dyn Fn(usize, usize) -> Vec<usize>,
) -> Result<Route, String> {
    let vehicle = &rules.vehicles()[index];
    let loaded = loaded_at_each(rules, vehicle.start, stops)?;
    let travel_on = |last: &Visit, stop: usize| {
        let (via, mut here, mut travel) = (via(last.stop, stop), last.stop, 0);
        for &next in via.iter().chain([&stop]) {
            travel +=
                costs.direct(here, next).ok_or(format!("no road leads from {here} to {next}"))?;
            here = next;
        }
        let time = last.leave + travel;
        Ok::<_, String>(Visit {
            stop,
            via,
            travel,
            arrive: time,
            start: time,
            leave: time,
            load: last.load,
        })
    };

    let (stop, leave) = (vehicle.start, rules.earliest_departure(index));
    let ready = leave - rules.stops()[stop].service;
    let mut start = Visit {
        stop,
        via: Vec::new(),
        travel: 0,
        arrive: ready,
        start: ready,
        leave,
        load: loaded[&stop],
    };
    let mut visits: Vec<Visit> = Vec::new();
    for &stop in stops {
        let (mut visit, own) =
            (travel_on(visits.last().unwrap_or(&start), stop)?, &rules.stops()[stop]);
        visit.start = visit.arrive.max(own.open);
        visit.leave = visit.start + own.service;
        visit.load = visit.load - own.demand + loaded[&stop];
        if own.close.is_some_and(|close| visit.start > close) {
            return Err(format!("stop {stop} is served late"));
        }
        visits.push(visit);
    }
    let end = vehicle.end.map(|end| travel_on(visits.last().unwrap_or(&start), end)).transpose()?;
    if let Some(first) = visits.first_mut() {
        let wait = first.wait();
        for time in [&mut start.arrive, &mut start.start, &mut start.leave, &mut first.arrive] {
            *time += wait;
        }
    }

    let route = Route { vehicle: index, start, visits, end };
    for line in route.timetable() {
        if vehicle.capacity.is_some_and(|capacity| line.load > capacity) {
            return Err(format!("vehicle {index} is overloaded at stop {}", line.stop));
        } else if rules.latest_end(index).is_some_and(|latest| line.leave > latest) {
            return Err(format!("vehicle {index} is still out after its shift"));
        }
    }
    Ok(route)
}

/// What is loaded at the `start` and at each of `stops`, if each follows its predecessors.
fn loaded_at_each(
    rules: &Rules,
    start: usize,
    stops: &[usize],
) -> Result<HashMap<usize, u64>, String> {
    let mut loaded = HashMap::from([(start, 0)]);
    for &stop in stops {
        let own = &rules.stops()[stop];
        if let Some(other) = own.predecessors().find(|other| !loaded.contains_key(other)) {
            return Err(format!("stop {stop} does not follow stop {other}"));
        }
        *loaded.entry(own.pickup.unwrap_or(start)).or_default() += own.demand;
        loaded.insert(stop, 0);
    }
    Ok(loaded)
}
