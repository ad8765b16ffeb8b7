//! Takes strings of customers out of routes that pass near one another.

use fastrand::Rng;

use super::state::{ABSENT, State};

/// How many customers a step takes as a mean, and the most in one string.
const MEAN_TAKEN: f64 = 10.0;
const LONGEST_STRING: f64 = 10.0;
/// The chance that the stretch that stays in a string ends, after each of its customers.
const KEPT_ENDS: f64 = 0.02;
/// A group of up to so many customers is always taken whole, so that it can change its vehicle.
const SMALL_GROUP: usize = 5;
/// The most customers that were left out and get another try in one step.
const RETRIES: usize = 4;

/// Where a string was: in this route, after this many customers that stay.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    pub route: usize,
    pub at: usize,
}

/// Fills the queue around a customer of the `focus`, or any, and lists the `holes`. Returns false if
/// the step must be undone.
pub(super) fn ruin(
    state: &mut State,
    rng: &mut Rng,
    focus: &[usize],
    holes: &mut Vec<Hole>,
) -> bool {
    let part = state.part;
    let served = part.customers.len() - state.absent.len();
    let longest = (served as f64 / state.used.len().max(1) as f64).clamp(1.0, LONGEST_STRING);
    let most_strings = 4.0 * MEAN_TAKEN / (1.0 + longest) - 1.0;
    let strings = (1.0 + rng.f64() * most_strings) as usize;
    let seed = match state.absent.len() {
        absent if absent > 0 && rng.bool() => state.absent[rng.usize(..absent)],
        _ => rng.choice(focus).copied().unwrap_or_else(|| rng.usize(..part.customers.len())),
    };
    // With few routes, the neighbours are mostly on the same one.
    let repeats = rng.f64() < 0.1 || state.used.len() < strings;

    holes.clear();
    let mut retries = 0;
    let neighbours = part.neighbours(seed).iter().map(|&other| usize::from(other));
    for customer in std::iter::once(seed).chain(neighbours) {
        state.work += 3;
        match state.serving(customer) {
            Some(route) if repeats || !state.is_touched(route) => {
                let at = take_string(state, rng, route, customer, longest);
                holes.push(Hole { route, at });
                if holes.len() == strings {
                    break;
                }
            }
            None if state.route_of[customer] == ABSENT && retries < RETRIES => {
                state.take(customer);
                retries += 1;
            }
            _ => {}
        }
    }
    close_up(state, rng)
}

/// Takes a string that holds `customer`, perhaps with a stretch in it that stays. Returns how many
/// customers stay before it.
fn take_string(
    state: &mut State,
    rng: &mut Rng,
    route: usize,
    customer: usize,
    longest: f64,
) -> usize {
    let count = state.routes[route].len();
    let length = ((1.0 + rng.f64() * longest.min(count as f64)) as usize).min(count);
    let mut kept = 0;
    if 1 < length && length < count && rng.bool() {
        kept = 1;
        while length + kept < count && rng.f64() > KEPT_ENDS {
            kept += 1;
        }
    }
    let (span, at) = (length + kept, state.routes[route].position(customer));
    let first = rng.usize((at + 1).saturating_sub(span).max(1)..=at.min(count + 1 - span));
    let kept_from = if kept > 0 { first + rng.usize(1..length) } else { first + length };
    for index in (first..kept_from).chain(kept_from + kept..first + span) {
        state.take(state.routes[route].visits[index].node);
    }
    state.work += 60 + at as u64 / 2;
    first - 1
}

/// Takes out whoever must go along, and then whoever would be late. Returns false if a stretch is
/// late even when it is empty.
fn close_up(state: &mut State, rng: &mut Rng) -> bool {
    let mut followed = 0;
    loop {
        take_linked(state, rng, &mut followed);
        for index in 0..state.touched.len() {
            let route = state.touched[index];
            if !state.close_up(route) {
                let Some(late) = state.routes[route].first_late(state.part) else { return false };
                state.take(late);
            }
        }
        if followed == state.queue.len() {
            return true;
        }
    }
}

/// A pickup takes its deliveries along. `followed` counts those of the queue that have been seen to.
fn take_linked(state: &mut State, rng: &mut Rng, followed: &mut usize) {
    let part = state.part;
    if let Some(links) = &part.links {
        let has_choice = part.frames.len() > 1;
        let largest = if has_choice && rng.u8(..16) == 0 { 10 * SMALL_GROUP } else { SMALL_GROUP };
        while let Some(&customer) = state.queue.get(*followed) {
            *followed += 1;
            let is_whole = links.group(customer).len() <= largest;
            if !is_whole && !part.has_pickups {
                continue;
            }
            for &other in if is_whole { links.group(customer) } else { &links.successors[customer] }
            {
                if is_whole || part.customers[other].pickup == Some(customer) {
                    state.take(other);
                }
            }
        }
    }
    *followed = state.queue.len();
}
