//! Local search in the manner of Lin and Kernighan (1973), with kicks (Martin, Otto and Felten 1991).
//!
//! A step drops the arc from `t1` to `t2`, links `t2` to a candidate `t3`, drops an arc at `t3`, and
//! so on up to `t6`, which closes to `t1`; the gain must stay positive all along. If no step shortens
//! the tour, the most promising one is made on trial, and the next starts from its closing arc. On
//! asymmetric costs the only step is the one that reverses nothing.

use std::collections::VecDeque;

use fastrand::Rng;

use super::candidates::Candidate;
use super::graph::Graph;
use super::meter::Meter;
use super::ring::Ring;
use crate::problem::Tour;

/// A tour under local search.
pub(super) struct Climber {
    ring: Ring,
    length: i64,
    /// The nodes that may have an improving move, and a flag for each that says so.
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    /// Whether the ring is turned, so that its arcs stand for their opposites.
    turned: bool,
    /// The steps that are made on trial.
    chain: Vec<Step>,
}

/// How hard a search tries.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The most steps in a chain.
    pub depth: usize,
    /// The most nodes that a step may move.
    pub reach: usize,
}

#[derive(Clone, Copy)]
struct Step {
    kind: Kind,
    /// `t1` to `t6`.
    nodes: [u32; 6],
    /// The gain of the chain so far, without the closing arc.
    open_gain: i64,
}

/// The ring after a step, from `t1` on.
#[derive(Clone, Copy)]
enum Kind {
    /// `t4..t2 t3`, with `t5` and `t6` standing for `t3` and `t4` again.
    Reversal,
    /// That reversal, and then that of `t4..t6`.
    NestedReversals,
    /// `t6..t2 t3..t5 t4`, both paths reversed in place.
    AdjacentReversals,
    /// `t6..t3 t2..t5 t4`, two paths that trade places.
    Swap,
}

impl Climber {
    pub(super) fn new(tour: Tour) -> Self {
        Self {
            queue: tour.nodes.iter().copied().collect(),
            queued: vec![true; tour.nodes.len()],
            ring: Ring::new(tour.nodes),
            length: tour.length,
            turned: false,
            chain: Vec::new(),
        }
    }

    pub(super) fn length(&self) -> i64 {
        self.length
    }

    pub(super) fn tour(&self) -> Tour {
        Tour { nodes: self.ring.nodes(), length: self.length }
    }

    /// Makes improving moves until none is left or the meter stops it.
    pub(super) fn descend(&mut self, graph: &Graph, effort: Effort, meter: &mut Meter) {
        while !meter.must_stop()
            && let Some(node) = self.queue.pop_front()
        {
            self.queued[node as usize] = false;
            for _ in 0..2 {
                self.improve(graph, node, effort, meter);
                self.ring.turn();
                self.turned = !self.turned;
            }
        }
    }

    /// Reorders three short paths in a row (a double bridge), descends, and goes back if that made
    /// the tour longer.
    pub(super) fn kick(&mut self, graph: &Graph, effort: Effort, rng: &mut Rng, meter: &mut Meter) {
        self.ring.settle();
        let (mark, length) = (self.ring.mark(), self.length);
        let longest = 30.min((graph.nodes() - 2) / 3);
        let before = rng.u32(..graph.nodes() as u32);
        let mut after = self.ring.next(before);
        let [a, b, c] = [(); 3].map(|()| {
            let path = (after, self.ring.ahead(after, rng.usize(..longest)));
            after = self.ring.next(path.1);
            path
        });
        for (from, old, new) in
            [(before, a.0, c.0), (a.1, b.0, after), (b.1, c.0, a.0), (c.1, after, b.0)]
        {
            self.length += graph.cost(from, new) - graph.cost(from, old);
            self.wake(from);
            self.wake(old);
        }
        for (first, last) in [(a.0, c.1), (c.1, c.0), (b.1, b.0), (a.1, a.0)] {
            meter.add(20 + self.ring.reverse(first, last));
        }
        self.descend(graph, effort, meter);
        if self.length > length {
            meter.add(self.ring.rewind(mark));
            self.length = length;
        }
    }

    fn wake(&mut self, node: u32) {
        if !std::mem::replace(&mut self.queued[node as usize], true) {
            self.queue.push_back(node);
        }
    }

    /// Looks for a chain of steps that drops the arc out of `t1`, and keeps it if it gains.
    fn improve(&mut self, graph: &Graph, t1: u32, effort: Effort, meter: &mut Meter) {
        let mark = self.ring.mark();
        let mut gain = self.cost(graph, t1, self.ring.next(t1));
        self.chain.clear();
        while let Some(step) = self.best_step(graph, t1, gain, effort, meter) {
            gain = step.open_gain;
            let closed_gain = gain - self.cost(graph, t1, step.nodes[5]);
            meter.add(self.make(&step));
            self.chain.push(step);
            if closed_gain > 0 {
                self.length -= closed_gain;
                while let Some(step) = self.chain.pop() {
                    step.nodes.into_iter().for_each(|node| self.wake(node));
                }
                return;
            }
        }
        meter.add(self.ring.rewind(mark));
    }

    /// The first step that shortens the tour, or else the best one to go on from.
    fn best_step(
        &self,
        graph: &Graph,
        t1: u32,
        gain: i64,
        effort: Effort,
        meter: &mut Meter,
    ) -> Option<Step> {
        let ring = &self.ring;
        let t2 = ring.next(t1);
        let goes_on = self.chain.len() + 1 < effort.depth;
        let mut best: Option<Step> = None;
        // Notes a step, and says whether it shortens the tour.
        let mut gains = |kind, nodes: [u32; 6], open_gain: i64| {
            let step = Step { kind, nodes, open_gain };
            if open_gain > self.cost(graph, t1, nodes[5]) {
                let allowed = self.moved_by(&step) <= effort.reach;
                if allowed {
                    best = Some(step);
                }
                return allowed;
            }
            if goes_on
                && best.is_none_or(|best| open_gain > best.open_gain)
                && !self.has_added(nodes[4], nodes[5])
                && !self.has_added(nodes[2], nodes[3])
                && self.moved_by(&step) <= effort.reach.min(1000)
            {
                best = Some(step);
            }
            false
        };
        meter.add(25);
        'search: for (t3, gain) in self.links(graph, t2, gain).filter(|link| link.0 != t1) {
            let span = ring.steps(t2, t3);
            let t4 = ring.next(t3);
            let open = gain + self.cost(graph, t3, t4);
            meter.add(25);
            for (t5, gain) in self.links(graph, t4, open) {
                meter.add(12);
                if ring.steps(t2, t5) >= span {
                    continue;
                }
                let t6 = ring.next(t5);
                if gains(Kind::Swap, [t1, t2, t3, t4, t5, t6], gain + self.cost(graph, t5, t6)) {
                    break 'search;
                }
                let t6 = ring.previous(t5);
                if graph.is_symmetric() && t5 != t2 {
                    let nodes = [t1, t2, t3, t4, t5, t6];
                    if gains(Kind::AdjacentReversals, nodes, gain + graph.cost(t5, t6)) {
                        break 'search;
                    }
                }
            }
            if !graph.is_symmetric() || span == 1 {
                continue;
            }
            let t4 = ring.previous(t3);
            let open = gain + graph.cost(t3, t4);
            if open > graph.cost(t1, t4) && gains(Kind::Reversal, [t1, t2, t3, t4, t3, t4], open) {
                break;
            }
            for (t5, gain) in self.links(graph, t4, open) {
                meter.add(20);
                let t6 = if ring.steps(t2, t5) < span { ring.next(t5) } else { ring.previous(t5) };
                if t5 != t1 && t5 != t3 && t6 != t4 {
                    let nodes = [t1, t2, t3, t4, t5, t6];
                    if gains(Kind::NestedReversals, nodes, gain + graph.cost(t5, t6)) {
                        break 'search;
                    }
                }
            }
        }
        best
    }

    /// The candidates to come before `node` that leave something of `gain`, and what they leave.
    #[inline]
    fn links<'a>(
        &self,
        graph: &'a Graph,
        node: u32,
        gain: i64,
    ) -> impl Iterator<Item = (u32, i64)> + use<'a> {
        let candidates = &graph.candidates;
        let list: &[Candidate] =
            if self.turned { candidates.leaving(node) } else { candidates.entering(node) };
        list.iter().map(move |link| (link.node, gain - link.cost)).take_while(|link| link.1 > 0)
    }

    #[inline(always)]
    fn cost(&self, graph: &Graph, from: u32, to: u32) -> i64 {
        if self.turned { graph.cost(to, from) } else { graph.cost(from, to) }
    }

    /// Whether the chain brought in the edge between `a` and `b`.
    fn has_added(&self, a: u32, b: u32) -> bool {
        let mut added = self.chain.iter().flat_map(|step| [&step.nodes[1..3], &step.nodes[3..5]]);
        added.any(|edge| edge == [a, b] || edge == [b, a])
    }

    /// About how many nodes a step moves: all but the longest of the paths between its cuts.
    fn moved_by(&self, step: &Step) -> usize {
        let [t1, t2, t3, _, t5, _] = step.nodes;
        let (a, b) = (self.ring.steps(t2, t3), self.ring.steps(t2, t5));
        let (near, far, all) = (a.min(b), a.max(b), self.ring.steps(t2, t1));
        all - near.max(far - near).max(all - far)
    }

    /// Returns the ticks that it took.
    fn make(&mut self, step: &Step) -> usize {
        let [_, t2, t3, t4, t5, t6] = step.nodes;
        let paths: &[(u32, u32)] = match step.kind {
            Kind::Reversal => &[(t2, t4)],
            Kind::NestedReversals => &[(t2, t4), (t4, t6)],
            Kind::AdjacentReversals => &[(t2, t6), (t5, t3)],
            Kind::Swap => &[(t2, t3), (t3, t6), (t5, t2)],
        };
        paths.iter().map(|&(first, last)| 30 + self.ring.reverse(first, last)).sum()
    }
}
