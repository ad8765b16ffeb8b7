//! Bounds by counting, for each number of customers served.

use tercet_runtime::watch::Watch;

use super::network::{Network, ROUNDING, least_sums, must_stop};
use crate::dijkstra::dijkstra;
use crate::model::{Model, UNLIMITED};
use crate::prover::Known;
use crate::travel::MISSING;

/// Up to this many customers, shortest paths are found even between points.
const MAX_PATH_CUSTOMERS: usize = 2000;

/// Bounds that cost little at any size, for each number of customers served.
pub(crate) fn quick(model: &Model, known: &mut Known, watch: &Watch) {
    let Some(network) = Network::new(model, watch) else { return };
    limit_by_load(&network, known);
    by_reach(&network, known, watch);
    if let Some(neighbours) = network.neighbours(2, watch) {
        by_legs(&network, &neighbours, known);
        limit_by_time(&network, &neighbours, known);
    }
}

fn limit_by_load(network: &Network, known: &mut Known) {
    let classes = network.model.classes.iter();
    let room = classes.map(|class| i128::from(class.capacity) * class.vehicles.len() as i128);
    limit(known, network.visits.iter().map(|visit| visit.weight), room.sum());
}

/// Each service, and the leg before it, takes some of the time that the vehicles have.
fn limit_by_time(network: &Network, neighbours: &[Vec<(i64, usize)>], known: &mut Known) {
    let (model, visits) = (network.model, &network.visits);
    let dusk = visits.iter().map(|visit| visit.close + visit.service).max().unwrap_or(0);
    let room = model.classes.iter().map(|class| {
        let shift = model.nodes[class.end].close.min(dusk) - model.nodes[class.start].open;
        i128::from(shift.max(0)) * class.vehicles.len() as i128
    });
    let needs = neighbours.iter().zip(&network.fleet.first).zip(visits);
    let needs = needs.map(|((near, &first), visit)| nth_cost(near, 0).min(first) + visit.service);
    limit(known, needs, room.sum::<i128>().min(UNLIMITED.into()));
}

/// No more customers are served than have their `needs` fit into the `room`.
fn limit(known: &mut Known, needs: impl Iterator<Item = i64>, room: i128) {
    let fitting = least_sums(needs).partition_point(|&sum| i128::from(sum) <= room);
    known.most_served = known.most_served.min(fitting - 1);
}

fn nth_cost(neighbours: &[(i64, usize)], rank: usize) -> i64 {
    neighbours.get(rank).map_or(MISSING, |neighbour| neighbour.0)
}

/// Each leg has two ends. A customer is at the ends of two legs, and so is each vehicle.
fn by_legs(network: &Network, neighbours: &[Vec<(i64, usize)>], known: &mut Known) {
    let (firsts, lasts) = (&network.fleet.first, &network.fleet.last);
    let at_customers = least_sums(neighbours.iter().enumerate().map(|(i, near)| {
        let mut legs = [nth_cost(near, 0), nth_cost(near, 1), firsts[i], lasts[i]];
        legs.sort_unstable();
        legs[0] + legs[1]
    }));
    let [at_starts, at_ends] = [firsts, lasts].map(|legs| least_sums(legs.iter().copied()));
    for (served, vehicles) in network.fewest_vehicles().into_iter().enumerate() {
        let vehicles = vehicles.min(served);
        let twice = at_customers[served] + at_starts[vehicles] + at_ends[vehicles];
        known.raise(served, (twice + 1) / 2);
    }
}

/// A tour costs at least the way to its furthest customer and on to the end. So each customer pays
/// for its own such way, by the share of a vehicle that it fills.
fn by_reach(network: &Network, known: &mut Known, watch: &Watch) -> Option<()> {
    let (model, fleet) = (network.model, &network.fleet);
    let is_direct = model.customers > MAX_PATH_CUSTOMERS && network.are_distances;
    let reaches: Vec<i64> = if is_direct {
        let reach = |i| direct_reach(model, i);
        let rows = (0..model.customers)
            .map(|i| (!must_stop(watch, i, model.classes.len())).then(|| reach(i)));
        rows.collect::<Option<_>>()?
    } else {
        let give_up = |settled| must_stop(watch, settled, model.customers);
        let onward = |from, length, to| length + network.arc(from, to);
        let backward = |to, length, from| length + network.arc(from, to);
        let out = dijkstra(fleet.first.clone(), onward, give_up)?;
        let back = dijkstra(fleet.last.clone(), backward, give_up)?;
        out.iter().zip(back).map(|(out, back)| out + back).collect()
    };
    let capacity = i128::from(fleet.capacity.max(1));
    let parts = reaches.iter().zip(&network.visits);
    let mut shares: Vec<i128> =
        parts.map(|(&reach, visit)| i128::from(reach) * i128::from(visit.weight)).collect();
    shares.sort_unstable();
    let mut sum = 0;
    for (share, served) in shares.into_iter().zip(1..) {
        sum += share;
        let rounding = if is_direct { ROUNDING * served as i64 } else { 0 };
        known.raise(served, (sum / capacity).min(MISSING.into()) as i64 - rounding);
    }
    Some(())
}

/// Between points, no tour through `customer` is shorter, but for the rounding of one leg for each
/// customer on it. The 3 are for its last leg, and the two here.
fn direct_reach(model: &Model, customer: usize) -> i64 {
    let classes = model.classes.iter();
    let ways = classes.map(|c| model.travel(c.start, customer) + model.travel(customer, c.end));
    (ways.min().unwrap_or(0) - 3 * ROUNDING).max(0)
}
