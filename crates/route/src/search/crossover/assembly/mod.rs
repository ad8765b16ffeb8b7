//! Builds a child: trades the edges of some cycles, and joins the subtours that result.
//!
//! On asymmetric costs each subtour runs in its cheaper direction, and may turn round to be joined.
//! The mother's running sums price that at once, so the gain is exact for every kind of cost.

mod join;

use super::member::{Child, Member, Path, facing};
use crate::search::graph::Graph;
use crate::search::work::Work;

#[derive(Default)]
pub(super) struct Assembly {
    /// The port that each port is linked to. Between children, as in the mother.
    links: Vec<u32>,
    /// The positions after which the mother is cut.
    cuts: Vec<u32>,
    /// The paths between the cuts that the cycles made, in the mother's order.
    pieces: Vec<Piece>,
    /// For the first and the last position of each piece, its index.
    piece_at: Vec<u32>,
    subtours: Vec<Subtour>,
    /// The subtours that are not yet joined to another.
    separate: Vec<usize>,
    /// For each position, whether it is on the subtour that is being joined.
    inside: Vec<bool>,
    /// The pieces of that subtour.
    own: Vec<usize>,
    /// Whether some piece may be reversed, on costs where that matters.
    has_reversals: bool,
}

#[derive(Clone, Copy)]
struct Piece {
    path: Path,
    subtour: usize,
    /// The next in a ring of all pieces of the subtour, in no special order.
    sibling: usize,
}

#[derive(Clone, Copy)]
struct Subtour {
    piece: usize,
    nodes: usize,
    /// How much dearer it is the other way round.
    skew: i64,
}

const NO_SUBTOUR: usize = usize::MAX;

impl Assembly {
    pub(super) fn new(nodes: usize) -> Self {
        let links = (0..2 * nodes as u32).map(|port| facing(port, nodes)).collect();
        Self { links, piece_at: vec![0; nodes], inside: vec![false; nodes], ..Self::default() }
    }

    /// The child that trades these `cycles`, if it is shorter than its mother.
    pub(super) fn shorter_child<'a>(
        &mut self,
        graph: &Graph,
        mother: &Member,
        cycles: impl Iterator<Item = &'a [u32]>,
        work: &mut Work,
    ) -> Option<Child> {
        let nodes = mother.nodes();
        for cycle in cycles {
            for (&port, &next) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                self.cut(port);
                self.link(facing(port, nodes), next);
            }
        }
        let child = self.assemble(graph, mother, work);
        work.add(60 + 70 * self.cuts.len());
        while let Some(cut) = self.cuts.pop() {
            self.link(2 * cut + 1, facing(2 * cut + 1, nodes));
        }
        child
    }

    fn assemble(&mut self, graph: &Graph, mother: &Member, work: &mut Work) -> Option<Child> {
        if self.cuts.is_empty() {
            return None;
        }
        let arc = |&cut: &u32| Self::mothers_edge(mother, cut);
        let dropped: i64 = self.cuts.iter().map(arc).map(|[from, to]| graph.cost(from, to)).sum();
        // A join may gain too, but hardly more than two edges cost.
        let slack = (dropped / self.cuts.len() as i64).max(0) * 2;
        self.cut_into_pieces();
        let mut gain = dropped - self.find_subtours(graph, mother);
        while self.separate.len() > 1 {
            if gain + slack < 0 || work.must_stop() {
                return None;
            }
            gain -= self.join_smallest(graph, mother, work);
        }
        (gain > 0).then(|| self.describe(mother, gain, work))
    }

    fn mothers_edge(mother: &Member, cut: u32) -> [u32; 2] {
        [2 * cut + 1, facing(2 * cut + 1, mother.nodes())].map(|port| mother.node(port))
    }

    /// Notes that the mother's edge at `port` may be gone.
    fn cut(&mut self, port: u32) {
        let forward = if port % 2 == 1 { port } else { facing(port, self.inside.len()) };
        self.cuts.push(forward / 2);
    }

    fn link(&mut self, a: u32, b: u32) {
        self.links[a as usize] = b;
        self.links[b as usize] = a;
    }

    fn cut_into_pieces(&mut self) {
        self.cuts.sort_unstable();
        self.cuts.dedup();
        self.pieces.clear();
        let mut before = self.cuts[self.cuts.len() - 1];
        for (index, &last) in self.cuts.iter().enumerate() {
            let first = facing(2 * before + 1, self.inside.len()) / 2;
            let path = Path { first, last, reversed: false };
            self.pieces.push(Piece { path, subtour: NO_SUBTOUR, sibling: index });
            self.piece_at[first as usize] = index as u32;
            self.piece_at[last as usize] = index as u32;
            before = last;
        }
    }

    /// The piece that `position` is on. The first is the one that may wrap around.
    fn piece_of(&self, position: u32) -> usize {
        let index = self.pieces.partition_point(|piece| piece.path.last < position);
        if index == self.pieces.len() { 0 } else { index }
    }

    /// The piece that follows `path`, and whether it is entered from behind.
    fn after(&self, path: Path) -> (usize, bool) {
        let entry = self.links[path.exit() as usize];
        (self.piece_at[entry as usize / 2] as usize, entry % 2 == 1)
    }

    /// Returns what the new edges and the reversals cost.
    fn find_subtours(&mut self, graph: &Graph, mother: &Member) -> i64 {
        self.subtours.clear();
        self.has_reversals = false;
        let mut total = 0;
        for start in 0..self.pieces.len() {
            if self.pieces[start].subtour != NO_SUBTOUR {
                continue;
            }
            let mut subtour = Subtour { piece: start, nodes: 0, skew: 0 };
            let (mut index, mut reversed) = (start, false);
            while self.pieces[index].subtour == NO_SUBTOUR {
                let path = Path { reversed, ..self.pieces[index].path };
                let (from, to) = (mother.node(path.exit()), self.linked_node(mother, path.exit()));
                total += graph.cost(from, to);
                subtour.nodes += path.len(mother.nodes());
                if !graph.is_symmetric() {
                    let skew = mother.skew(path);
                    total += if reversed { skew } else { 0 };
                    subtour.skew += graph.skew(from, to) + if reversed { -skew } else { skew };
                    self.has_reversals |= reversed;
                }
                let next = self.after(path);
                self.pieces[index] = Piece { path, subtour: self.subtours.len(), sibling: next.0 };
                (index, reversed) = next;
            }
            self.subtours.push(subtour);
            if subtour.skew < 0 {
                total += subtour.skew;
                self.turn(self.subtours.len() - 1);
            }
        }
        self.separate.clear();
        self.separate.extend(0..self.subtours.len());
        total
    }

    #[inline]
    fn linked_node(&self, mother: &Member, port: u32) -> u32 {
        mother.node(self.links[port as usize])
    }

    /// Puts the pieces of `subtour` into `own`.
    fn gather(&mut self, subtour: usize) {
        let first = self.subtours[subtour].piece;
        let next = |&piece: &usize| Some(self.pieces[piece].sibling).filter(|&next| next != first);
        self.own.clear();
        self.own.extend(std::iter::successors(Some(first), next));
    }

    fn turn(&mut self, subtour: usize) {
        self.gather(subtour);
        self.own.iter().for_each(|&piece| self.pieces[piece].path.reversed ^= true);
        self.subtours[subtour].skew *= -1;
        self.has_reversals = true;
    }

    /// The port by which the subtour leaves `position`. On symmetric costs either will do.
    #[inline]
    fn exit(&self, position: u32) -> u32 {
        let reversed = self.has_reversals && self.pieces[self.piece_of(position)].path.reversed;
        2 * position + u32::from(!reversed)
    }

    /// Reads the finished tour off the links.
    fn describe(&mut self, mother: &Member, gain: i64, work: &mut Work) -> Child {
        let backwards = self.exit(0) == 0;
        self.cut_into_pieces();
        let count = self.pieces.len();
        let mut next = (0, backwards);
        let mut paths = Vec::with_capacity(count);
        paths.extend((0..count).map(|_| {
            let path = Path { reversed: next.1, ..self.pieces[next.0].path };
            next = self.after(path);
            path
        }));
        let edge = |path: &Path| [mother.node(path.exit()), self.linked_node(mother, path.exit())];
        let added = paths.iter().map(edge).collect();
        let dropped = self.cuts.iter().map(|&cut| Self::mothers_edge(mother, cut)).collect();
        work.add(150 + 80 * count);
        Child { gain, dropped, added, paths }
    }
}
