//! Which rules stand in the way of a shorter plan.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use tercet_route::shared::Ways;
use tercet_runtime::watch::Watch;

use crate::{Costs, Plan, Route, Rules, Visit, travel};

/// The most places that are tried for one stop.
const MOVES_PER_STOP: usize = 12;
/// The most places that are priced, and the most visits that are worked out, for all moves together.
const MAX_EFFORT: usize = 10_000_000;

/// A rule of a stop or of a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Rule {
    /// Service at this `stop` must start by its close.
    Close { stop: usize },
    /// The route of this `vehicle` must end by [a time](Rules::latest_end).
    Shift { vehicle: usize },
    /// This `vehicle` must keep within its capacity.
    Capacity { vehicle: usize },
    /// This `stop` must follow an `other`.
    Order { stop: usize, other: usize },
}

/// A rule, and a move of one stop that would shorten the plan but breaks this rule and no other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binding {
    /// The rule that the move breaks.
    pub rule: Rule,
    /// By how much: in time, or in load for a capacity. It is 0 for an order.
    pub excess: u64,
    /// The travel time that the move saves.
    pub saving: u64,
    /// The stop that moves.
    pub stop: usize,
    /// The vehicle that would serve it.
    pub vehicle: usize,
    /// The stop that it would follow, which may be the vehicle's start.
    pub after: usize,
}

/// The rules that bind `plan`, each with its best move, the largest saving first.
///
/// It tries the dozen best places for each stop on the routes of the plan; past 3,000 stops, only for
/// those with the longest detours. So a rule that only a larger change would run into is not listed.
/// `costs` and `rules` must be those of the plan.
pub fn bindings(costs: &Costs, rules: &Rules, plan: &Plan) -> Vec<Binding> {
    let mut visited: Vec<usize> =
        plan.routes.iter().flat_map(Route::timetable).map(Visit::stop).collect();
    visited.push(rules.vehicles()[0].start);
    let Ok(ways) = travel::ways(costs, visited, plan.revisits, 0, &Watch::unlimited()) else {
        return Vec::new();
    };
    let mut moves = shortening_moves(&ways, plan);
    moves.sort_by_key(|candidate| Reverse(candidate.saving));

    let (mut bindings, mut effort) = (Vec::new(), 0);
    let mut listed = BTreeSet::new();
    for Move { saving, from, stop, to, after } in moves {
        let mut source = plan.routes[from].stops();
        source.retain(|&other| other != stop);
        let mut target =
            if from == to { std::mem::take(&mut source) } else { plan.routes[to].stops() };
        target.insert(target.iter().position(|&other| other == after).map_or(0, |at| at + 1), stop);
        let vehicle = plan.routes[to].vehicle;
        let mut broken = broken_rules(&ways, rules, vehicle, &target);
        broken.extend(broken_rules(&ways, rules, plan.routes[from].vehicle, &source));
        if let [(rule, excess)] = broken[..]
            && listed.insert(rule)
        {
            bindings.push(Binding { rule, excess, saving, stop, vehicle, after });
        }
        effort += source.len() + target.len();
        if effort > MAX_EFFORT {
            break;
        }
    }
    bindings
}

/// A `stop` goes `from` one route `to` another or the same, right `after` a stop.
struct Move {
    saving: u64,
    from: usize,
    stop: usize,
    to: usize,
    after: usize,
}

fn shortening_moves(ways: &Ways, plan: &Plan) -> Vec<Move> {
    // An open route's last leg leads nowhere, for nothing.
    let leg = |from: usize, to: Option<usize>| to.map_or(0, |to| i128::from(ways.cost(from, to)));
    let lines: Vec<Vec<usize>> =
        plan.routes.iter().map(|route| route.timetable().map(Visit::stop).collect()).collect();
    let mut gaps = Vec::new();
    for (to, (line, route)) in lines.iter().zip(&plan.routes).enumerate() {
        for at in 0..=route.visits.len() {
            let (after, next) = (line[at], line.get(at + 1).copied());
            gaps.push((to, after, next, leg(after, next)));
        }
    }
    let mut detours = Vec::new();
    for (from, (line, route)) in lines.iter().zip(&plan.routes).enumerate() {
        for at in 1..=route.visits.len() {
            let (before, stop, next) = (line[at - 1], line[at], line.get(at + 1).copied());
            let shortcut = if route.visits.len() == 1 { 0 } else { leg(before, next) };
            detours.push((leg(before, Some(stop)) + leg(stop, next) - shortcut, from, stop));
        }
    }
    detours.sort_by_key(|&(detour, ..)| Reverse(detour));
    detours.truncate(MAX_EFFORT / gaps.len().max(1));

    let mut moves = Vec::new();
    for (detour, from, stop) in detours {
        let mut own = Vec::new();
        for &(to, after, next, old) in
            gaps.iter().filter(|gap| gap.1 != stop && gap.2 != Some(stop))
        {
            let room = detour + old - leg(after, Some(stop));
            if room > 0
                && let Ok(saving @ 1..) = u64::try_from(room - leg(stop, next))
            {
                own.push(Move { saving, from, stop, to, after });
            }
        }
        own.sort_by_key(|candidate| Reverse(candidate.saving));
        moves.extend(own.into_iter().take(MOVES_PER_STOP));
    }
    moves
}

/// Each rule that `vehicle` breaks if it serves `stops`, and by how much.
fn broken_rules(ways: &Ways, rules: &Rules, vehicle: usize, stops: &[usize]) -> Vec<(Rule, u64)> {
    let (own, mut broken) = (&rules.vehicles()[vehicle], Vec::new());
    if stops.is_empty() {
        return broken;
    }
    let (mut here, mut time) = (own.start, rules.earliest_departure(vehicle));
    let mut positions = HashMap::new();
    // What the load gains at the start, and at each stop.
    let mut gains = vec![0; stops.len() + 1];
    for (&stop, at) in stops.iter().zip(1..) {
        let rule = &rules.stops()[stop];
        let start = (time + ways.cost(here, stop)).max(rule.open);
        broken.extend(excess(start, rule.close).map(|excess| (Rule::Close { stop }, excess)));
        let missing: BTreeSet<usize> =
            rule.predecessors().filter(|other| !positions.contains_key(other)).collect();
        broken.extend(missing.into_iter().map(|other| (Rule::Order { stop, other }, 0)));
        gains[rule.pickup.and_then(|pickup| positions.get(&pickup).copied()).unwrap_or(0)] +=
            rule.demand as i64;
        gains[at] -= rule.demand as i64;
        positions.insert(stop, at);
        (here, time) = (stop, start + rule.service);
    }
    time += own.end.map_or(0, |end| ways.cost(here, end));
    broken.extend(
        excess(time, rules.latest_end(vehicle)).map(|excess| (Rule::Shift { vehicle }, excess)),
    );
    let (mut load, mut peak) = (0, 0);
    for gain in gains {
        load += gain;
        peak = peak.max(load as u64);
    }
    broken.extend(excess(peak, own.capacity).map(|excess| (Rule::Capacity { vehicle }, excess)));
    broken
}

fn excess(value: u64, limit: Option<u64>) -> Option<u64> {
    value.checked_sub(limit?).filter(|&excess| excess > 0)
}
