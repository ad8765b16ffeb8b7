//! The alternating cycles of two tours.

use fastrand::Rng;

use super::member::{Member, facing};
use crate::search::work::Work;

const UNSEEN: u32 = u32::MAX;

/// When two tours count as sharing an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) enum Edges {
    /// In either direction. A child may run paths of its mother backwards.
    Undirected,
    /// Only in the same direction.
    Directed,
}

/// Cycles with no edge in common. Each is a list of ports: the mother's edge at each is dropped, and
/// the port at its far end is linked to the next of the list.
#[derive(Default)]
pub(super) struct Cycles {
    ports: Vec<u32>,
    ends: Vec<usize>,
    /// The forward ports of the edges that only the mother has.
    starts: Vec<u32>,
    /// For each parent and each port, whether a cycle has its edge. The father's are by his sides.
    used: [Vec<bool>; 2],
    /// The positions of an alternating walk, and the ports of the mother's edges on it.
    walk: Vec<u32>,
    walk_ports: Vec<u32>,
    /// For each position, its even and its odd index in the walk.
    seen: Vec<[u32; 2]>,
}

impl Cycles {
    pub(super) fn new(nodes: usize) -> Self {
        let used = [vec![false; 2 * nodes], vec![false; 2 * nodes]];
        Self { used, seen: vec![[UNSEEN; 2]; nodes], ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn get(&self, index: usize) -> &[u32] {
        &self.ports[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    /// Finds up to `most` cycles at random, in O(n).
    pub(super) fn find(
        &mut self,
        mother: &Member,
        father: &Member,
        edges: Edges,
        most: usize,
        rng: &mut Rng,
        work: &mut Work,
    ) {
        self.ports.clear();
        self.ends.clear();
        self.used.iter_mut().for_each(|used| used.fill(false));
        self.list_starts(mother, father, edges);
        while self.len() < most && !self.starts.is_empty() {
            let start = self.starts.swap_remove(rng.usize(..self.starts.len()));
            match edges {
                _ if self.used[0][start as usize] => {}
                Edges::Directed => self.follow_arcs(mother, father, start),
                Edges::Undirected => self.wander(mother, father, start / 2, most, rng),
            }
        }
        work.add(200 + 2 * mother.nodes() + 70 * self.ports.len());
    }

    fn list_starts(&mut self, mother: &Member, father: &Member, edges: Edges) {
        let nodes = mother.nodes() as u32;
        let either_way = edges == Edges::Undirected;
        self.starts.resize(nodes as usize, 0);
        let mut count = 0;
        let mut next = father.positions[mother.node(0) as usize];
        for (position, &node) in mother.tour.nodes.iter().enumerate().rev() {
            let here = father.positions[node as usize];
            let follows = |a: u32, b: u32| (a + 1 == b) | (a + 1 == b + nodes);
            let shared = follows(here, next) | (either_way & follows(next, here));
            self.starts[count] = 2 * position as u32 + 1;
            count += usize::from(!shared);
            next = here;
        }
        self.starts.truncate(count);
    }

    /// Forwards along the mother's arcs and backwards along the father's, which leaves no choice.
    fn follow_arcs(&mut self, mother: &Member, father: &Member, mut port: u32) {
        while !std::mem::replace(&mut self.used[0][port as usize], true) {
            self.ports.push(port);
            let [before, _] = father.neighbours(mother.node(facing(port, mother.nodes())));
            port = 2 * mother.positions[before as usize] + 1;
        }
        self.ends.push(self.ports.len());
    }

    /// Walks at random from `start`, and cuts a cycle off whenever the walk meets itself in step.
    /// A node has as many unused edges of one parent as of the other, so it can only end at `start`.
    fn wander(&mut self, mother: &Member, father: &Member, start: u32, most: usize, rng: &mut Rng) {
        self.seen[start as usize][0] = 0;
        self.walk.push(start);
        while self.len() < most
            && let Some(position) = self.step(mother, father, rng)
        {
            let index = self.walk.len();
            let met = self.seen[position as usize][index % 2];
            if met == UNSEEN {
                self.seen[position as usize][index % 2] = index as u32;
                self.walk.push(position);
            } else {
                self.ports.extend(self.walk_ports.drain((met as usize).div_ceil(2)..));
                self.ends.push(self.ports.len());
                self.shorten_walk(met as usize + 1);
            }
        }
        self.shorten_walk(0);
        self.walk_ports.clear();
    }

    /// Uses up an edge of the parent whose turn it is, and returns the position that it leads to.
    fn step(&mut self, mother: &Member, father: &Member, rng: &mut Rng) -> Option<u32> {
        let turn = (self.walk.len() - 1) % 2;
        let position = self.walk[self.walk.len() - 1];
        let node = mother.node(2 * position);
        let both = [mother.neighbours(node), father.neighbours(node)];
        let (own, other, used) = (both[turn], both[1 - turn], &mut self.used[turn]);
        let port = |position: u32, side: usize| 2 * position as usize + side;
        let is_open = |side: usize| !used[port(position, side)] && !other.contains(&own[side]);
        let first = usize::from(rng.bool());
        let side = [first, 1 - first].into_iter().find(|&side| is_open(side))?;
        let reached = mother.positions[own[side] as usize];
        used[port(position, side)] = true;
        used[port(reached, 1 - side)] = true;
        if turn == 0 {
            self.walk_ports.push(port(position, side) as u32);
        }
        Some(reached)
    }

    fn shorten_walk(&mut self, length: usize) {
        for (index, position) in (length..).zip(self.walk.drain(length..)) {
            self.seen[position as usize][index % 2] = UNSEEN;
        }
    }
}
