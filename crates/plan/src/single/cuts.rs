//! Sets of arcs of which every tour takes one, and the search for those that a mix of walks avoids.
//!
//! A tour leaves a set of customers for the last time after all their predecessors, and enters it
//! for the first time before all their successors (Balas, Fischetti and Pulleyblank 1995).

use super::graph::{Graph, Square};
use super::set::Set;

/// A cut is wanted if less than this flows through it.
const VIOLATED: f64 = 0.9;
/// Arcs with less flow are ignored.
const TRICKLE: f64 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Crossing {
    LastExit,
    FirstEntry,
}

/// The arcs from `tails` to `heads`, by one of which a tour makes this crossing of `inside`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cut {
    pub inside: Set,
    pub crossing: Crossing,
    pub tails: Set,
    pub heads: Set,
}

impl Cut {
    fn new(graph: &Graph, inside: Set, crossing: Crossing) -> Self {
        let barred = inside.iter().fold(Set::EMPTY, |all, node| all | crossing.bars(graph, node));
        let (inner, outer) = (inside - barred, Set::of(0..graph.nodes) - inside - barred);
        match crossing {
            Crossing::LastExit => Self { inside, crossing, tails: inner, heads: outer },
            Crossing::FirstEntry => Self { inside, crossing, tails: outer, heads: inner },
        }
    }

    /// The same cut in the reversed graph.
    pub(super) fn reversed(&self) -> Self {
        let crossing = match self.crossing {
            Crossing::LastExit => Crossing::FirstEntry,
            Crossing::FirstEntry => Crossing::LastExit,
        };
        Self { inside: self.inside, crossing, tails: self.heads, heads: self.tails }
    }

    pub(super) fn has(&self, from: usize, to: usize) -> bool {
        self.tails.has(from) & self.heads.has(to)
    }

    pub(super) fn arcs(&self, graph: &Graph) -> impl Iterator<Item = (usize, usize)> {
        let from = |tail: usize| (graph.next[tail] & self.heads).iter().map(move |to| (tail, to));
        self.tails.iter().flat_map(from)
    }
}

impl Crossing {
    /// The nodes that take no part in this crossing of a set with `node` in it.
    fn bars(self, graph: &Graph, node: usize) -> Set {
        match self {
            Self::LastExit => graph.before[node],
            Self::FirstEntry => graph.after[node],
        }
    }
}

/// For each node, the other ends of its arcs and their flows.
type Links = Vec<Vec<(usize, f64)>>;

/// Cuts that `flow` violates, the worst first, and the work done. From each customer a set grows
/// along the strongest flow, and gives its worst cut of each kind.
pub(super) fn separate(graph: &Graph, flow: &Square<f64>) -> (Vec<Cut>, u64) {
    let mut out: Links = vec![Vec::new(); graph.nodes];
    let mut into = out.clone();
    for (from, to) in graph.arcs().filter(|&(from, to)| flow[from][to] > TRICKLE) {
        out[from].push((to, flow[from][to]));
        into[to].push((from, flow[from][to]));
    }
    let (mut found, mut work) = (Vec::new(), 0);
    for seed in (0..graph.nodes).filter(|&node| node != graph.start && node != graph.end) {
        let order = grow(graph, seed, [&out, &into]);
        work += (graph.nodes * (200 + order.len())) as u64;
        for (crossing, links) in
            [(Crossing::LastExit, [&out, &into]), (Crossing::FirstEntry, [&into, &out])]
        {
            let (through, size) = thinnest(graph, &order, crossing, links);
            if through < VIOLATED {
                let inside = Set::of(order[..size].iter().copied());
                found.push((through, Cut::new(graph, inside, crossing)));
            }
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    (found.into_iter().map(|(_, cut)| cut).collect(), work)
}

/// Customers from `seed` on, each being the one with the most flow to and from those before it.
fn grow(graph: &Graph, seed: usize, links: [&Links; 2]) -> Vec<usize> {
    let mut pull = vec![0.0; graph.nodes];
    (pull[graph.start], pull[graph.end]) = (f64::NEG_INFINITY, f64::NEG_INFINITY);
    let (mut order, mut fringe) = (Vec::new(), vec![seed]);
    let strongest = |fringe: &[usize], pull: &[f64]| {
        (0..fringe.len()).max_by(|&a, &b| pull[fringe[a]].total_cmp(&pull[fringe[b]]))
    };
    while let Some(index) = strongest(&fringe, &pull) {
        let node = fringe.swap_remove(index);
        order.push(node);
        pull[node] = f64::NEG_INFINITY;
        for &(other, flow) in links.iter().flat_map(|links| &links[node]) {
            if pull[other] == 0.0 {
                fringe.push(other);
            }
            pull[other] += flow;
        }
    }
    order
}

/// The least flow through the cut of a prefix of `order`, and the size of that prefix.
fn thinnest(
    graph: &Graph,
    order: &[usize],
    crossing: Crossing,
    [outward, inward]: [&Links; 2],
) -> (f64, usize) {
    let sum = |links: &[(usize, f64)], ends: &Set| -> f64 {
        links.iter().filter(|link| ends.has(link.0)).map(|link| link.1).sum()
    };
    let (mut inner, mut outer) = (Set::EMPTY, Set::of(0..graph.nodes));
    let (mut through, mut least) = (0.0, (f64::INFINITY, 0));
    for (&node, size) in order.iter().zip(1..) {
        if outer.has(node) {
            outer.remove(node);
            through += sum(&outward[node], &outer) - sum(&inward[node], &inner);
            inner = inner.with(node);
        }
        for barred in (crossing.bars(graph, node) & (inner | outer)).iter() {
            through -= match inner.has(barred) {
                true => sum(&outward[barred], &outer),
                false => sum(&inward[barred], &inner),
            };
            inner.remove(barred);
            outer.remove(barred);
        }
        // A larger set must be clearly thinner, as its cut is more work.
        if size > 1 && through < least.0 - 0.02 {
            least = (through, size);
        }
    }
    least
}
