//! Moves or reverses a long stretch of a ruined route, which no few insertions can do.

use fastrand::Rng;

use super::route::nodes;
use super::ruin::Hole;
use super::state::State;

/// Cuts a route at one of the `holes` and at a neighbour, and joins it in another way: the stretch
/// between the cuts is reversed, or goes to its best place. Returns false if the step must be undone.
pub(super) fn shift(
    state: &mut State,
    rng: &mut Rng,
    holes: &[Hole],
    order: &mut Vec<usize>,
) -> bool {
    let (part, Some(&Hole { route: index, at })) = (state.part, rng.choice(holes)) else {
        return true;
    };
    let route = &state.routes[index];
    if part.links.is_some() || !(1..route.len()).contains(&at) {
        return true;
    }
    // The nearer a neighbour on the route is, the likelier it is to be taken.
    let neighbours = part.neighbours(route.visits[at].node).iter().map(|&other| usize::from(other));
    let mut others = neighbours
        .filter(|&other| state.serving(other) == Some(index))
        .map(|other| route.position(other));
    let Some(other) = others.find(|&other| other.abs_diff(at) > 2 && rng.bool()) else {
        return true;
    };
    let visits = &route.visits;
    order.clear();
    order.extend(route.customers());
    if part.legs.is_symmetric() && rng.bool() {
        order[at.min(other)..at.max(other)].reverse();
    } else {
        // The customers `first..=last` leave, so that the two who are neighbours can meet.
        let (first, last) = if at < other { (at + 1, other - 1) } else { (other, at) };
        let (to, from) = (part.legs.to(visits[first].node), part.legs.from(visits[last].node));
        let added = |&place: &usize| {
            to.get(visits[place].node) + from.get(visits[place + 1].node) - visits[place + 1].leg
        };
        let Some(place) = (0..first - 1).chain(last + 1..=route.len()).min_by_key(added) else {
            return true;
        };
        order.drain(first - 1..last);
        let place = if place > last { place - (last + 1 - first) } else { place };
        order.splice(place..place, nodes(&visits[first..=last]));
    }
    state.work += 5 * order.len() as u64;
    state.replace(index, order)
}
