//! Lets two ruined routes swap their tails, which no few insertions can do (Potvin and Rousseau 1995).

use fastrand::Rng;

use super::prices::Prices;
use super::route::{Route, nodes};
use super::ruin::Hole;
use super::state::State;

/// Swaps the tail after one of the `holes` for the best tail of another route. Returns false if the
/// step must be undone.
pub(super) fn swap(
    state: &mut State,
    rng: &mut Rng,
    holes: &[Hole],
    prices: &Prices,
    buffers: &mut [Vec<usize>; 2],
) -> bool {
    let Some(&Hole { route: own, at }) = rng.choice(holes) else { return true };
    let other = match rng.choice(&state.spare) {
        Some(alike) if rng.f64() < 0.1 => alike[0],
        _ => holes[rng.usize(..holes.len())].route,
    };
    let (a, b) = (&state.routes[own], &state.routes[other]);
    let at = at.min(a.len());
    let Some(cut) = best_cut(state, a, b, at, prices).filter(|_| own != other) else { return true };

    let [first, second] = buffers;
    first.clear();
    second.clear();
    first.extend(nodes(&a.visits[1..=at]).chain(nodes(&b.visits[cut + 1..=b.len()])));
    second.extend(nodes(&b.visits[1..=cut]).chain(nodes(&a.visits[at + 1..=a.len()])));
    if splits_a_group(state, a, at) || splits_a_group(state, b, cut) {
        return true;
    }
    state.work += 10 * b.len() as u64;
    let is_on_time = state.replace(own, first) & state.replace(other, second);
    let fits = |route: usize| !state.part.has_pickups || state.routes[route].overload() == 0;
    is_on_time && fits(own) && fits(other)
}

/// After how many customers to cut `b`, when `a` is cut after `at`. The estimate is exact where both
/// have the same frame and nothing is picked up.
fn best_cut(state: &State, a: &Route, b: &Route, at: usize, prices: &Prices) -> Option<usize> {
    let part = state.part;
    let (head, tail) = (&a.visits[at], &a.visits[at + 1]);
    let (from, to) = (part.legs.from(head.node), part.legs.to(tail.node));
    let demand =
        |customer: usize| if part.has_pickups { 0 } else { part.customers[customer].demand };
    // What `a` gives up, less what it gets.
    let mut shift: i64 = nodes(&a.visits[at + 1..=a.len()]).map(demand).sum();
    shift -= b.customers().map(demand).sum::<i64>();
    let is_alike = (a.capacity, a.visits[0]) == (b.capacity, b.visits[0]);
    let mut best = None;
    for (cut, pair) in b.visits.windows(2).enumerate() {
        shift += if cut > 0 { demand(pair[0].node) } else { 0 };
        let (there, back) = (from.get(pair[1].node), to.get(pair[0].node));
        let is_late = head.leave + there > pair[1].latest || pair[0].leave + back > tail.latest;
        let is_same = (at == a.len() && cut == b.len()) || (is_alike && at + cut == 0);
        if (part.is_timed && is_late) || is_same {
            continue;
        }
        let overload = (a.peak - shift - a.capacity).max(0) + (b.peak + shift - b.capacity).max(0);
        let cost = there + back - pair[1].leg + prices.overload(overload);
        if best.is_none_or(|(least, _)| cost < least) {
            best = Some((cost, cut));
        }
    }
    best.map(|(_, cut)| cut)
}

fn splits_a_group(state: &State, route: &Route, at: usize) -> bool {
    let Some(links) = &state.part.links else { return false };
    let groups =
        |visits| nodes(visits).filter(|&c| links.group(c).len() > 1).map(|c| links.group_of[c]);
    let mut head: Vec<usize> = groups(&route.visits[1..=at]).collect();
    head.sort_unstable();
    groups(&route.visits[at + 1..=route.len()]).any(|group| head.binary_search(&group).is_ok())
}
