//! Puts the customers of the queue back, one after the other.

use fastrand::Rng;

use super::insert::Inserter;
use super::state::{QUEUED, State};

/// The most kinds of unused vehicle that a first solution tries for one customer.
const FIRST_SPARE_KINDS: usize = 100;

/// Inserts the queue in one of several orders. Returns whether that added less than `allowance` to the
/// objective; if not, it may stop early, and the step must be undone. `order` is scratch space.
pub(super) fn recreate(
    state: &mut State,
    inserter: &mut Inserter,
    rng: &mut Rng,
    mut allowance: i64,
    order: &mut Vec<(i64, usize)>,
) -> bool {
    let part = state.part;
    sort(state, rng, order);
    for &customer in &state.queue {
        inserter.is_waiting[customer] = true;
    }
    while let Some((_, customer)) = order.pop() {
        if !inserter.is_waiting[customer] {
            continue;
        } else if let Some(first) =
            awaited(state, customer).filter(|&first| inserter.is_waiting[first])
        {
            order.extend([(0, customer), (0, first)]);
            continue;
        }
        inserter.is_waiting[customer] = false;
        let ceiling = if part.is_metric { allowance } else { i64::MAX };
        let added = inserter.insert(state, Some(rng), customer, ceiling);
        allowance -= added.unwrap_or(inserter.prices.absence(customer));
        if (part.is_metric && allowance <= 0) || (added.is_none() && is_needed(state, customer)) {
            for (_, customer) in order.drain(..) {
                inserter.is_waiting[customer] = false;
            }
            return false;
        }
    }
    allowance > 0
}

/// Inserts all who are left out, by their numbers and group by group. No rule is bent.
pub(super) fn construct(state: &mut State) {
    let mut inserter = Inserter::new(state, FIRST_SPARE_KINDS);
    let links = state.part.links.as_ref();
    let mut is_tried = vec![false; state.route_of.len()];
    // Off the list, they need not be sifted after each step.
    for customer in std::mem::take(&mut state.absent) {
        if is_tried[customer] {
            continue;
        }
        let group = links.map_or(std::slice::from_ref(&customer), |links| links.group(customer));
        for &member in group {
            is_tried[member] = true;
            if state.serving(member).is_none() {
                state.route_of[member] = QUEUED;
                state.queue.push(member);
                inserter.is_waiting[member] = true;
            }
        }
        for &member in group {
            if std::mem::take(&mut inserter.is_waiting[member]) {
                inserter.insert(state, None, member, i64::MAX);
            }
        }
        state.commit();
    }
}

/// Fills `order` with the queue, the first to insert last.
fn sort(state: &mut State, rng: &mut Rng, order: &mut Vec<(i64, usize)>) {
    let part = state.part;
    let rule = rng.u8(..if part.is_timed { 15 } else { 11 });
    for &customer in &state.queue {
        let own = &part.customers[customer];
        let urgency = match rule {
            0..4 => rng.i64(..),
            4..8 if own.demand == 0 => rng.i64(..0),
            4..8 => own.demand,
            8..10 => part.remoteness(customer),
            10 => -part.remoteness(customer),
            11..13 => own.open - own.close,
            13 => -own.open,
            _ => own.close,
        };
        order.push((urgency, customer));
    }
    order.sort_unstable_by_key(|&(urgency, _)| urgency);
    state.work += 30 * state.queue.len() as u64;
}

/// Who must have its turn before `customer`. In a large group that is only its pickup, so that any
/// other member may choose its place first.
fn awaited(state: &State, customer: usize) -> Option<usize> {
    match state.part.links.as_ref()?.group(customer) {
        &[first, second] => (customer == second).then_some(first),
        _ => state.part.customers[customer].pickup,
    }
}

/// Whether one who is served must follow `customer`.
fn is_needed(state: &State, customer: usize) -> bool {
    let successors = state.part.links.as_ref().map_or(&[][..], |links| &links.successors[customer]);
    successors.iter().any(|&other| state.serving(other).is_some())
}
