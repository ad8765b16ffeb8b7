//! Merges the nodes of sets that the point enters about once.
//!
//! A stretch that the point runs through is kept as two groups. As one, it would lose its direction.

use fastrand::Rng;

use crate::proof::groups::Groups;
use crate::proof::subtours::Set;

/// At the finest scale, a group's border may be crossed this much more than twice.
const LOOSENESS: f64 = 0.01;
/// From one scale to the next, that grows by this factor, and so does the size of the sets.
const GROWTH: f64 = 2.5;
/// The share of the sets that is used, so that every call finds other groups.
const SHARE: f64 = 0.9;

/// Takes `groups` from the scale before to this one. At scale 0 only paths are shortened.
pub(super) fn to_scale(groups: &mut Groups, sets: &[Set], scale: i32, rng: &mut Rng) {
    let growth = GROWTH.powi(scale);
    let most_crossing = 2.0 + LOOSENESS * growth;
    let fits = |set: &&Set| set.nodes.len() as f64 <= 2.0 * growth && crossing(set) < most_crossing;
    let mut sets: Vec<&Set> = sets.iter().filter(|set| fits(set) && rng.f64() < SHARE).collect();
    rng.shuffle(&mut sets);
    sets.sort_by_key(|set| set.nodes.len());
    sets.into_iter().for_each(|set| merge_set(groups, set, most_crossing));
    shorten_paths(groups, most_crossing, rng);
}

fn crossing(set: &Set) -> f64 {
    2.0 + 2.0 * set.slack
}

/// Merges `set` if it is made of three whole groups or more. One at an end of it stays apart.
fn merge_set(groups: &mut Groups, set: &Set, most_crossing: f64) {
    let mut parts: Vec<usize> =
        set.nodes.iter().map(|&node| groups.of_node[usize::from(node)]).collect();
    parts.sort_unstable();
    parts.dedup();
    let nodes: usize = parts.iter().map(|&part| groups.members[part].len()).sum();
    if parts.len() < 3 || nodes != set.nodes.len() {
        return;
    }
    let is_end = |&part: &usize| {
        let inward = groups.links[part].iter().filter(|link| parts.binary_search(&link.0).is_ok());
        let inward: f64 = inward.map(|link| link.1).sum();
        crossing(set) - groups.borders[part] + 2.0 * inward < most_crossing
    };
    if let Some(end) = parts.iter().position(is_end) {
        parts.remove(end);
    }
    parts[1..].iter().for_each(|&part| groups.merge(parts[0], part));
}

/// Merges each group that lies between two others with one of them.
fn shorten_paths(groups: &mut Groups, most_crossing: f64, rng: &mut Rng) {
    let mut waiting = groups.linked();
    rng.shuffle(&mut waiting);
    while let Some(group) = waiting.pop() {
        let links = &groups.links[group];
        let lies_inside = |&&(other, value): &&(usize, f64)| {
            groups.borders[group] + groups.borders[other] - 2.0 * value < most_crossing
                && links.iter().any(|link| link.0 != other && link.1 > 3.0 - most_crossing)
        };
        if let Some(&(other, _)) = links.iter().find(lies_inside) {
            groups.merge(group, other);
            waiting.push(group);
        }
    }
}
