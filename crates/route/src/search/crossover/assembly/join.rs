//! Joins two subtours: each loses an edge, and two new edges link their loose ends.

use super::{Assembly, Subtour};
use crate::search::crossover::member::{Member, facing};
use crate::search::graph::Graph;
use crate::search::work::Work;

/// A join is looked for no further than this from the ends of a piece. Further in, the mother is
/// as she was, and has little to gain.
const MARGIN: usize = 30;

/// Links the ports `inner` and `outer`, and also the two that they were linked to.
#[derive(Clone, Copy)]
struct Join {
    cost: i64,
    inner: u32,
    outer: u32,
}

/// An edge that the small subtour could lose.
#[derive(Clone, Copy)]
struct Opening {
    port: u32,
    far_node: u32,
    /// What the edge costs, less the price of turning round if that port is to be the way out.
    saving: i64,
}

impl Assembly {
    /// Joins the subtour with the fewest nodes to another, and returns what that costs.
    pub(super) fn join_smallest(&mut self, graph: &Graph, mother: &Member, work: &mut Work) -> i64 {
        let size = |&at: &usize| self.subtours[self.separate[at]].nodes;
        let at = (0..self.separate.len()).min_by_key(size).unwrap_or(0);
        let small = self.separate.swap_remove(at);
        work.add(100 + self.separate.len() + self.subtours[small].nodes / 16);
        self.gather(small);
        self.set_inside(true);
        let Join { cost, inner, outer } =
            self.cheapest_join(graph, mother, self.subtours[small].skew, work);
        self.set_inside(false);

        if !graph.is_symmetric() && self.is_exit(inner) == self.is_exit(outer) {
            self.turn(small);
        }
        let far = [inner, outer].map(|port| self.links[port as usize]);
        let lost_skew = self.skew_at(graph, mother, [inner, outer]);
        self.cut(inner);
        self.cut(outer);
        self.link(inner, outer);
        self.link(far[0], far[1]);
        let large = self.pieces[self.piece_of(outer / 2)].subtour;
        self.subtours[large].skew += self.skew_at(graph, mother, [inner, far[0]]) - lost_skew;
        self.absorb(large, small);
        cost
    }

    /// The pieces of `small` must be gathered.
    fn absorb(&mut self, large: usize, small: usize) {
        let Subtour { piece, nodes, skew } = self.subtours[small];
        self.subtours[large].skew += skew;
        self.subtours[large].nodes += nodes;
        self.own.iter().for_each(|&piece| self.pieces[piece].subtour = large);
        // Trading the successors of one member of each makes one ring of two.
        let host = self.subtours[large].piece;
        (self.pieces[piece].sibling, self.pieces[host].sibling) =
            (self.pieces[host].sibling, self.pieces[piece].sibling);
    }

    fn set_inside(&mut self, inside: bool) {
        for &piece in &self.own {
            for range in self.pieces[piece].path.ranges(self.piece_at.len()) {
                self.inside[range].fill(inside);
            }
        }
    }

    fn is_exit(&self, port: u32) -> bool {
        self.exit(port / 2) == port
    }

    /// How much dearer the arcs at these ports are the other way.
    fn skew_at(&self, graph: &Graph, mother: &Member, ports: [u32; 2]) -> i64 {
        let skew = |port| {
            let skew = graph.skew(mother.node(port), self.linked_node(mother, port));
            if self.is_exit(port) { skew } else { -skew }
        };
        if graph.is_symmetric() { 0 } else { skew(ports[0]) + skew(ports[1]) }
    }

    /// The cheapest way out of the subtour that is marked as inside, and has this `skew`.
    fn cheapest_join(&self, graph: &Graph, mother: &Member, skew: i64, work: &mut Work) -> Join {
        let nodes = mother.nodes();
        let mut best = Join { cost: i64::MAX, inner: 0, outer: 0 };
        let paths = self.own.iter().map(|&piece| self.pieces[piece].path);
        for path in paths.clone() {
            let length = path.len(nodes);
            let head = length.min(MARGIN);
            for offset in (0..head).chain(head.max(length - head)..length) {
                let position = path.first as usize + offset;
                let position = if position < nodes { position } else { position - nodes };
                let exit = 2 * position as u32 + u32::from(!path.reversed);
                let mut openings = None;
                work.add(25);
                for candidate in graph.candidates.leaving(mother.node(exit)) {
                    let other = mother.positions[candidate.node as usize];
                    if !self.inside[other as usize] {
                        work.add(25);
                        let openings = openings
                            .get_or_insert_with(|| self.openings(graph, mother, exit, skew));
                        self.try_joins(graph, mother, openings, other, candidate.cost, &mut best);
                    }
                }
            }
        }
        if best.cost == i64::MAX {
            // No candidate leads out, but some edge that the mother lost does.
            for port in paths.flat_map(|path| [2 * path.first, 2 * path.last + 1]) {
                let other = facing(port, nodes);
                if !self.inside[other as usize / 2] {
                    let openings = self.openings(graph, mother, self.exit(port / 2), skew);
                    let cost = graph.cost(mother.node(port), mother.node(other));
                    self.try_joins(graph, mother, &openings, other / 2, cost, &mut best);
                }
            }
        }
        best
    }

    /// The two edges at the node of `exit`.
    #[inline(always)]
    fn openings(&self, graph: &Graph, mother: &Member, exit: u32, skew: i64) -> [Opening; 2] {
        let opening = |port, turn| {
            let far_node = self.linked_node(mother, port);
            Opening { port, far_node, saving: graph.cost(mother.node(exit), far_node) - turn }
        };
        [opening(exit, 0), opening(exit ^ 1, skew)]
    }

    /// Prices the joins with an arc, at `cost`, from the node of the `openings` to that at `position`.
    #[inline(always)]
    fn try_joins(
        &self,
        graph: &Graph,
        mother: &Member,
        openings: &[Opening; 2],
        position: u32,
        cost: i64,
        best: &mut Join,
    ) {
        let exit = self.exit(position);
        let sides = if graph.is_symmetric() { 2 } else { 1 };
        for &outer in &[exit ^ 1, exit][..sides] {
            let before = self.linked_node(mother, outer);
            let cost = cost - graph.cost(before, mother.node(exit));
            for opening in openings {
                if cost - opening.saving < best.cost {
                    let cost = cost - opening.saving + graph.cost(before, opening.far_node);
                    if cost < best.cost {
                        *best = Join { cost, inner: opening.port, outer };
                    }
                }
            }
        }
    }
}
