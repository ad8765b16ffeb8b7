//! Finds the stops that no plan can serve, whatever else it leaves out.

use tercet_runtime::watch::Watch;

use crate::dijkstra::dijkstra;
use crate::model::{Class, Model};
use crate::travel::MISSING;
use crate::{Reason, Rules, rules};

/// For each customer, the proof that it cannot be served, if one is found in the time.
pub(crate) fn impossible(model: &Model, rules: &Rules, watch: &Watch) -> Vec<Option<Reason>> {
    let in_order = rules::in_order(rules.stops());
    let order: Vec<usize> =
        in_order.iter().filter_map(|stop| model.stops.binary_search(stop).ok()).collect();
    let unknown = vec![None; model.customers];
    // The direct roads settle most, so detours are searched only if some customer needs them.
    let Some(direct) = closest(model, &order, watch, &|class| Some(direct_times(model, class)))
    else {
        return unknown;
    };
    if direct == unknown || model.ways.are_closed() {
        return direct;
    }
    let Some(entry) = least_entries(model, watch) else { return unknown };
    closest(model, &order, watch, &|class| detour_times(model, class, &entry, watch))
        .unwrap_or(unknown)
}

/// Bounds for one class of vehicles, by customer. They are [`MISSING`] or more where there is no way.
struct Times<'a> {
    /// The earliest arrival.
    arrival: Vec<i64>,
    /// The least time from leaving to the vehicle's end.
    to_end: Vec<i64>,
    /// The least travel on any leg that enters, if a detour may be quicker than the direct road.
    entry: Option<&'a [i64]>,
}

/// For each customer that no class can serve, the reason of the class that comes closest.
fn closest<'a>(
    model: &Model,
    order: &[usize],
    watch: &Watch,
    times: &dyn Fn(&Class) -> Option<Times<'a>>,
) -> Option<Vec<Option<Reason>>> {
    let mut closest = vec![Some(Reason::NoRoom); model.customers];
    for (index, class) in model.classes.iter().enumerate() {
        if closest.iter().all(Option::is_none) {
            break;
        } else if index * model.customers > 1_000_000 && watch.must_stop() {
            return None;
        }
        for (old, new) in closest.iter_mut().zip(reasons(model, class, order, &times(class)?)) {
            if old
                .as_ref()
                .is_some_and(|old| new.as_ref().is_none_or(|new| nearness(new) > nearness(old)))
            {
                *old = new;
            }
        }
    }
    Some(closest)
}

/// How near a vehicle with this `reason` comes to serving the stop.
fn nearness(reason: &Reason) -> (u8, i64) {
    match *reason {
        Reason::NoRoom | Reason::NeedsUnserved { .. } => (0, 0),
        Reason::NeedsImpossible { .. } => (1, 0),
        Reason::Unreachable => (2, 0),
        Reason::NoWayBack => (3, 0),
        Reason::TooLate { earliest, .. } => (4, -(earliest as i64)),
        Reason::OutOfShift { earliest, latest } => (5, latest as i64 - earliest as i64),
        Reason::TooHeavy { capacity } => (6, capacity as i64),
    }
}

/// Why `class` cannot serve each customer. In `order`, each comes after its predecessors.
fn reasons(model: &Model, class: &Class, order: &[usize], times: &Times) -> Vec<Option<Reason>> {
    let mut reasons: Vec<Option<Reason>> = vec![None; model.customers];
    let mut leaves = vec![0; model.customers];
    for &customer in order {
        let (node, predecessors) = (&model.nodes[customer], &model.predecessors[customer]);
        if let Some(&other) = predecessors.iter().find(|&&other| reasons[other].is_some()) {
            reasons[customer] = Some(Reason::NeedsImpossible { stop: model.stops[other] });
            continue;
        }
        let (mut arrival, mut after) = (times.arrival[customer], None);
        for &other in predecessors {
            let travel = times.entry.map_or(model.travel(other, customer), |entry| entry[customer]);
            if leaves[other] + travel > arrival {
                (arrival, after) = (leaves[other] + travel, Some(model.stops[other]));
            }
        }
        leaves[customer] = arrival.max(node.open) + node.service;
        let (finish, latest) =
            (leaves[customer] + times.to_end[customer], model.nodes[class.end].close);
        reasons[customer] = if arrival >= MISSING {
            Some(Reason::Unreachable)
        } else if times.to_end[customer] >= MISSING {
            Some(Reason::NoWayBack)
        } else if arrival > node.close {
            Some(Reason::TooLate { earliest: arrival as u64, after })
        } else if finish > latest {
            Some(Reason::OutOfShift { earliest: finish as u64, latest: latest as u64 })
        } else {
            (node.demand > class.capacity)
                .then_some(Reason::TooHeavy { capacity: class.capacity as u64 })
        };
    }
    reasons
}

fn direct_times(model: &Model, class: &Class) -> Times<'static> {
    let open = model.nodes[class.start].open;
    Times {
        arrival: (0..model.customers).map(|to| open + model.travel(class.start, to)).collect(),
        to_end: (0..model.customers).map(|from| model.travel(from, class.end)).collect(),
        entry: None,
    }
}

/// On ways that serve other customers. Windows are heeded only as far as they make a vehicle wait, so
/// that a stop is never called unreachable for the lateness of another.
fn detour_times<'a>(
    model: &Model,
    class: &Class,
    entry: &'a [i64],
    watch: &Watch,
) -> Option<Times<'a>> {
    let Times { arrival, to_end, .. } = direct_times(model, class);
    let onward = |from: usize, time: i64, to: usize| {
        time.max(model.nodes[from].open) + model.nodes[from].service + model.travel(from, to)
    };
    let backward =
        |to: usize, time: i64, from: usize| time + model.nodes[to].service + model.travel(from, to);
    let give_up = |settled| watch.must_stop_at(settled);
    Some(Times {
        arrival: dijkstra(arrival, onward, give_up)?,
        to_end: dijkstra(to_end, backward, give_up)?,
        entry: Some(entry),
    })
}

/// For each customer, the least travel to it from any other.
fn least_entries(model: &Model, watch: &Watch) -> Option<Vec<i64>> {
    let mut entry = vec![MISSING; model.customers];
    for from in 0..model.customers {
        if watch.must_stop_at(from) {
            return None;
        }
        for (to, entry) in entry.iter_mut().enumerate().filter(|&(to, _)| to != from) {
            *entry = model.travel(from, to).min(*entry);
        }
    }
    Some(entry)
}
