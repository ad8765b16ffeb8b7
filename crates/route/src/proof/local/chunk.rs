//! A few neighbouring groups, and the part of the point between them.

use fastrand::Rng;

use crate::proof::groups::Groups;
use crate::proof::point::Point;

/// What a step away from the seed takes off a group's attachment to the chunk.
const REMOTENESS: f64 = 0.2;
/// Each step counts for up to so much more, so that every call finds other chunks.
const NOISE: f64 = 0.5;
/// Arcs with less are left out, which keeps the graph thin.
const LEAST_VALUE: f64 = 0.03;

/// From one group of a chunk to another, by their places in it.
pub(super) type Arc = (usize, usize);

pub(super) struct Chunk {
    /// The seed, and the others as they were added.
    pub groups: Vec<usize>,
    pub arcs: Vec<Arc>,
    /// Of each arc.
    pub values: Vec<f64>,
}

/// A group beside the chunk.
struct Neighbour {
    group: usize,
    attachment: f64,
    steps: f64,
}

impl Chunk {
    /// Has up to `size` of the `groups` of `point`.
    pub(super) fn around(
        seed: usize,
        size: usize,
        groups: &Groups,
        point: &Point,
        rng: &mut Rng,
    ) -> Self {
        let chosen = grow(seed, size, groups, rng);
        let size = chosen.len();
        let mut table = vec![0.0; size * size];
        for (from, &group) in chosen.iter().enumerate() {
            let members = groups.members[group].iter();
            for &(edge, value) in members.flat_map(|&node| point.leaving(node.into())) {
                let other = groups.of_node[usize::from(edge.to)];
                if other != group
                    && let Some(to) = chosen.iter().position(|&known| known == other)
                {
                    // As if both were entered only once, or a group's own slack would be all that is found.
                    table[from * size + to] +=
                        2.0 * value / groups.borders[group].max(groups.borders[other]);
                }
            }
        }
        let kept = table.iter().enumerate().filter(|&(_, &value)| value > LEAST_VALUE);
        let (arcs, values) = kept.map(|(at, &value)| ((at / size, at % size), value)).unzip();
        Self { groups: chosen, arcs, values }
    }
}

/// Takes in, one by one, the group that is most attached to those so far.
fn grow(seed: usize, size: usize, groups: &Groups, rng: &mut Rng) -> Vec<usize> {
    let mut chosen = Vec::with_capacity(size);
    let mut near = vec![Neighbour { group: seed, attachment: 0.0, steps: 0.0 }];
    let merit = |neighbour: &Neighbour| neighbour.attachment - REMOTENESS * neighbour.steps;
    while chosen.len() < size
        && let Some(best) =
            (0..near.len()).max_by(|&a, &b| merit(&near[a]).total_cmp(&merit(&near[b])))
    {
        let next = near.swap_remove(best);
        chosen.push(next.group);
        for &(group, value) in
            groups.links[next.group].iter().filter(|link| !chosen.contains(&link.0))
        {
            let steps = next.steps + 1.0 + NOISE * rng.f64();
            match near.iter_mut().find(|known| known.group == group) {
                Some(known) => {
                    (known.attachment, known.steps) =
                        (known.attachment + value, known.steps.min(steps))
                }
                None => near.push(Neighbour { group, attachment: value, steps }),
            }
        }
    }
    chosen
}
