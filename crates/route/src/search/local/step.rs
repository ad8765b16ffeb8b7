//! A step trades two or three arcs.
//!
//! It drops the arc from `t1` to `t2`, links `t2` to a candidate `t3`, drops an arc at `t3`, and so
//! on up to `t6`, which closes to `t1`. The gain must stay positive until then, which prunes most.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::ring::Ring;
use super::skews::Skews;
use crate::search::graph::Graph;
use crate::search::work::Work;

/// The most nodes that a step on trial may move.
const TRIAL_REACH: usize = 1000;

/// How hard a search tries.
#[derive(Clone, Copy)]
pub(in crate::search) struct Effort {
    /// The most steps in a chain.
    pub depth: usize,
    /// The most nodes that a step may move.
    pub reach: usize,
}

impl Effort {
    /// For a tour that is far from good: the cheap gains first.
    pub const RISING: [Self; 3] =
        [Self { depth: 1, reach: 1000 }, Self { depth: 1, reach: 50_000 }, Self::AFTER_A_KICK];
    pub const THOROUGH: Self = Self { depth: 12, reach: 50_000 };
    /// For moves that will most likely be undone.
    pub const AFTER_A_KICK: Self = Self { depth: 10, reach: 5000 };

    /// For a member of a population. Equally deep searches would all shun the same edges.
    pub fn random(rng: &mut Rng) -> Self {
        Self { depth: rng.usize(1..=7), ..Self::THOROUGH }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    kind: Kind,
    /// `t1` to `t6`.
    pub nodes: [u32; 6],
    /// The gain of the chain up to here, without and with the closing arc.
    open_gain: i64,
    pub gain: i64,
}

/// The ring after a step, from `t1` on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// `t6..t3 t2..t5 t4`: two paths trade places, and nothing is reversed.
    Swap,
    /// `t6..t3 t2..t4 t5`: they trade places, and the second is reversed.
    SwapReversingSecond,
    /// `t6..t4 t5..t2 t3`: they trade places, and the first is reversed.
    SwapReversingFirst,
    /// `t6..t2 t3..t5 t4`: both are reversed in place.
    TwoReversals,
    /// `t4..t2 t3`, with `t5` and `t6` standing for `t3` and `t4` again.
    Reversal,
}

/// The search for the next step of a chain.
pub(super) struct Finder<'a> {
    pub graph: Graph<'a>,
    pub ring: &'a Ring,
    /// Whether the ring is turned, so that its arcs stand for their opposites.
    pub turned: bool,
    pub chain: &'a [Step],
    /// Those of the ring before the chain, so only its first step may reverse asymmetric costs.
    pub skews: &'a Skews,
    pub effort: Effort,
    pub best: Option<Step>,
}

impl Step {
    /// Returns the ticks that it took.
    pub(super) fn make(&self, ring: &mut Ring) -> usize {
        let [_, t2, t3, t4, t5, t6] = self.nodes;
        let paths: &[(u32, u32)] = match self.kind {
            Kind::Swap => &[(t2, t3), (t3, t6), (t5, t2)],
            Kind::SwapReversingFirst | Kind::SwapReversingSecond => &[(t2, t4), (t4, t6)],
            Kind::TwoReversals => &[(t2, t6), (t5, t3)],
            Kind::Reversal => &[(t2, t4)],
        };
        paths.iter().map(|&(first, last)| 30 + ring.reverse(first, last)).sum()
    }
}

impl<'a> Finder<'a> {
    /// The first step from `t1` that makes a chain with this `gain` shorten the tour, or else the
    /// best one to go on from.
    pub(super) fn find(mut self, t1: u32, gain: i64, work: &mut Work) -> Option<Step> {
        work.add(25);
        let _ = self.try_all(t1, gain, work);
        self.best
    }

    fn try_all(&mut self, t1: u32, gain: i64, work: &mut Work) -> ControlFlow<()> {
        let ring = self.ring;
        let reverses = self.graph.is_symmetric() || self.chain.is_empty();
        let t2 = ring.next(t1);
        for (t3, gain) in self.links(t2, gain + self.cost(t1, t2)).filter(|link| link.0 != t1) {
            work.add(25);
            let (span, t4) = (ring.steps(t2, t3), ring.next(t3));
            for (t5, gain) in self.links(t4, gain + self.cost(t3, t4)) {
                work.add(16);
                if ring.steps(t2, t5) < span {
                    let t6 = ring.next(t5);
                    self.weigh(Kind::Swap, [t1, t2, t3, t4, t5, t6], gain + self.cost(t5, t6))?;
                    if reverses && t5 != t2 {
                        let t6 = ring.previous(t5);
                        let gain = gain + self.cost(t6, t5);
                        self.weigh(Kind::TwoReversals, [t1, t2, t3, t4, t5, t6], gain)?;
                    }
                }
            }
            if reverses && span > 1 {
                self.try_reversals([t1, t2, t3, ring.previous(t3)], gain, work)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The steps where `t4` comes before `t3`.
    #[inline(always)]
    fn try_reversals(
        &mut self,
        [t1, t2, t3, t4]: [u32; 4],
        gain: i64,
        work: &mut Work,
    ) -> ControlFlow<()> {
        let (ring, gain) = (self.ring, gain + self.cost(t4, t3));
        if gain > self.cost(t1, t4) {
            self.weigh(Kind::Reversal, [t1, t2, t3, t4, t3, t4], gain)?;
        }
        let span = ring.steps(t2, t3);
        for (t5, gain) in self.links(t4, gain).filter(|link| link.0 != t1 && link.0 != t3) {
            work.add(if self.graph.is_symmetric() { 20 } else { 35 });
            if ring.steps(t2, t5) > span {
                let t6 = ring.previous(t5);
                let gain = gain + self.cost(t6, t5);
                self.weigh(Kind::SwapReversingSecond, [t1, t2, t3, t4, t5, t6], gain)?;
            } else if ring.next(t5) != t4 {
                let t6 = ring.next(t5);
                let gain = gain + self.cost(t5, t6);
                self.weigh(Kind::SwapReversingFirst, [t1, t2, t3, t4, t5, t6], gain)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Keeps the step if it is the best so far, and breaks if it shortens the tour.
    #[inline(always)]
    fn weigh(&mut self, kind: Kind, nodes: [u32; 6], mut open_gain: i64) -> ControlFlow<()> {
        if kind != Kind::Swap && !self.graph.is_symmetric() {
            open_gain -= self.surcharge(kind, nodes);
        }
        let gain = open_gain - self.cost(nodes[0], nodes[5]);
        let promises = self.chain.len() + 1 < self.effort.depth
            && open_gain > self.best.map_or(0, |best| best.open_gain);
        if gain > 0 || promises {
            return self.keep(Step { kind, nodes, open_gain, gain });
        }
        ControlFlow::Continue(())
    }

    fn keep(&mut self, step: Step) -> ControlFlow<()> {
        let [_, _, t3, t4, t5, t6] = step.nodes;
        let moved = self.moved_by(&step);
        if step.gain > 0 && moved <= self.effort.reach {
            self.best = Some(step);
            return ControlFlow::Break(());
        }
        if moved <= self.effort.reach.min(TRIAL_REACH)
            && !self.has_added(t3, t4)
            && !self.has_added(t5, t6)
        {
            self.best = Some(step);
        }
        ControlFlow::Continue(())
    }

    /// What it costs that a step runs paths backwards, and links against the way they were priced.
    #[inline(always)]
    fn surcharge(&self, kind: Kind, [_, t2, t3, t4, t5, t6]: [u32; 6]) -> i64 {
        let link = |from, to| self.cost(to, from) - self.cost(from, to);
        let path = |first, last| match self.turned {
            true => self.skews.of_path(last, first),
            false => self.skews.of_path(first, last),
        };
        match kind {
            Kind::Swap => 0,
            Kind::SwapReversingSecond => link(t5, t4) + path(t3, t6),
            Kind::SwapReversingFirst => link(t3, t2) + link(t5, t4) + path(t2, t5),
            Kind::TwoReversals => link(t3, t2) + path(t2, t6) + path(t5, t3),
            Kind::Reversal => link(t3, t2) + path(t2, t4),
        }
    }

    /// The candidates to come before `node` that leave something of `gain`, and what they leave.
    #[inline]
    fn links(&self, node: u32, gain: i64) -> impl Iterator<Item = (u32, i64)> + use<'a> {
        let candidates = self.graph.candidates;
        let list = if self.turned { candidates.leaving(node) } else { candidates.entering(node) };
        list.iter().map(move |link| (link.node, gain - link.cost)).take_while(|link| link.1 > 0)
    }

    #[inline(always)]
    fn cost(&self, from: u32, to: u32) -> i64 {
        let (from, to) = if self.turned { (to, from) } else { (from, to) };
        self.graph.cost(from, to)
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
}
