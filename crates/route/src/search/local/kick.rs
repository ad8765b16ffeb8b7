//! A way out of a local optimum: the double bridge (Martin, Otto and Felten 1991).

use fastrand::Rng;

use super::{Climber, Effort};
use crate::search::graph::Graph;
use crate::search::work::Work;

/// The most nodes between two cuts that are chosen along the tour.
const LONGEST_PATH: usize = 50;
/// The steps of a random walk to a cut that is chosen through the candidates.
const WALK: usize = 25;

/// Four edges to cut. A kick still makes sense on another tour that has them.
#[derive(Clone, Copy)]
pub(in crate::search) struct Kick([[u32; 2]; 4]);

impl Climber {
    /// Edges that are close together, either along the tour or by their costs.
    pub fn random_kick(&self, graph: &Graph, rng: &mut Rng) -> Kick {
        let mut cuts = [rng.u32(..graph.nodes() as u32); 4];
        let along_the_tour = rng.bool();
        let longest = LONGEST_PATH.min((graph.nodes() - 2) / 3);
        for at in 1..4 {
            cuts[at] = if along_the_tour {
                self.ring.ahead(cuts[at - 1], rng.usize(1..=longest))
            } else {
                (0..WALK).fold(cuts[0], |node, _| {
                    let candidates = graph.candidates.leaving(node);
                    candidates[rng.usize(..candidates.len())].node
                })
            };
        }
        Kick(cuts.map(|cut| [cut, self.ring.next(cut)]))
    }

    /// Turns the three paths between the cuts, `a b c`, into `c b a`, which no step can undo. Then
    /// descends, and goes back if all that made the tour longer. Says whether it is now shorter.
    pub fn kick(&mut self, graph: &Graph, kick: Kick, effort: Effort, work: &mut Work) -> bool {
        work.add(500);
        let Some(cuts) = self.place(kick, graph.nodes(), effort.reach) else { return false };
        self.ring.settle();
        let (mark, length) = (self.ring.mark(), self.length);
        let (before, after) = (cuts[0], self.ring.next(cuts[3]));
        let [a, b, c] = [0, 1, 2].map(|cut| (self.ring.next(cuts[cut]), cuts[cut + 1]));
        for (from, old, new) in
            [(before, a.0, c.0), (a.1, b.0, after), (b.1, c.0, a.0), (c.1, after, b.0)]
        {
            self.length += graph.cost(from, new) - graph.cost(from, old);
            self.wake(from);
            self.wake(old);
        }
        for (first, last) in [(a.0, c.1), (c.1, c.0), (b.1, b.0), (a.1, a.0)] {
            work.add(self.ring.reverse(first, last));
        }
        self.descend(graph, effort, work);
        if self.length > length {
            work.add(self.ring.rewind(mark));
            self.length = length;
        }
        self.length < length
    }

    /// The nodes before the cuts in the order of the tour, with the longest path around the end.
    /// `None` if two are the same or they span more than `reach`.
    fn place(&self, Kick(edges): Kick, nodes: usize, reach: usize) -> Option<[u32; 4]> {
        let mut cuts = edges.map(|[a, b]| if self.ring.next(b) == a { b } else { a });
        let first = cuts[0];
        cuts.sort_by_key(|&cut| self.ring.steps(first, cut));
        let paths = [0, 1, 2, 3].map(|at| self.ring.steps(cuts[at], cuts[(at + 1) % 4]));
        let longest = (0..4).max_by_key(|&at| paths[at])?;
        cuts.rotate_left((longest + 1) % 4);
        (!paths.contains(&0) && nodes - paths[longest] <= reach).then_some(cuts)
    }
}
