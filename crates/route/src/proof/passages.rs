//! Widens an arc to a passage between two neighbourhoods.
//!
//! On nearly symmetric costs, forbidding one arc of a street hardly lifts the bound: the point
//! takes the same street the same way, with two stops swapped. Forbidding all arcs from one stretch
//! of it to the next leaves no such way out.

use super::groups::Groups;
use super::model::Edge;
use super::point::Point;

/// The nodes of both sides together.
const NODES: usize = 12;
/// How much the flow through the passage may grow beyond that of its arc, and up to what.
const GROWTH: f64 = 0.2;
const MOST_FLOW: f64 = 0.92;
/// What a step away from the arc takes off a node's attachment to a side.
const REMOTENESS: f64 = 0.1;

pub(super) struct Passage {
    pub sides: [Vec<u16>; 2],
    /// From the first side to the second, and back if `both_ways`.
    pub flow: f64,
}

/// A node beside the passage.
struct Neighbour {
    node: usize,
    steps: f64,
    /// What passes between it and each side.
    attachments: [f64; 2],
    /// What it would add to the flow on each side.
    flows: [f64; 2],
}

impl Passage {
    /// Each side takes in turn the node that is most attached to it. `graph` is that of `point`.
    pub(super) fn around(arc: Edge, both_ways: bool, point: &Point, graph: &Groups) -> Self {
        let (from, to) = arc.nodes();
        let through =
            |from, to| point.value(from, to) + if both_ways { point.value(to, from) } else { 0.0 };
        let most = (through(from, to) + GROWTH).min(MOST_FLOW);
        let mut passage = Self { sides: [vec![arc.from], vec![arc.to]], flow: through(from, to) };
        let mut near: Vec<Neighbour> = Vec::new();
        let meet =
            |near: &mut Vec<Neighbour>, passage: &Self, node: usize, side: usize, steps: f64| {
                for &(other, value) in &graph.links[node] {
                    if passage.side_of(other).is_some() {
                        continue;
                    }
                    let index =
                        near.iter().position(|known| known.node == other).unwrap_or(near.len());
                    if index == near.len() {
                        near.push(Neighbour {
                            node: other,
                            steps,
                            attachments: [0.0; 2],
                            flows: [0.0; 2],
                        });
                    }
                    near[index].steps = near[index].steps.min(steps);
                    near[index].attachments[side] += value;
                    near[index].flows[1 - side] +=
                        if side == 0 { through(node, other) } else { through(other, node) };
                }
            };
        meet(&mut near, &passage, from, 0, 1.0);
        meet(&mut near, &passage, to, 1, 1.0);
        for _ in 2..NODES {
            let fitting =
                (0..near.len()).filter(|&at| passage.flow + near[at].flows[near[at].side()] < most);
            let Some(best) = fitting.max_by(|&a, &b| near[a].merit().total_cmp(&near[b].merit()))
            else {
                break;
            };
            let next = near.swap_remove(best);
            passage.sides[next.side()].push(next.node as u16);
            passage.flow += next.flows[next.side()];
            meet(&mut near, &passage, next.node, next.side(), next.steps + 1.0);
        }
        passage
    }

    /// Whether the ends of `arc` are on different sides.
    pub(super) fn holds(&self, arc: Edge) -> bool {
        let (from, to) = arc.nodes();
        self.side_of(from).zip(self.side_of(to)).is_some_and(|(from, to)| from != to)
    }

    fn side_of(&self, node: usize) -> Option<usize> {
        self.sides.iter().position(|side| side.contains(&(node as u16)))
    }
}

impl Neighbour {
    fn side(&self) -> usize {
        usize::from(self.attachments[1] > self.attachments[0])
    }

    fn merit(&self) -> f64 {
        self.attachments[self.side()] - REMOTENESS * self.steps
    }
}
