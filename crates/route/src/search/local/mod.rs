//! Local search in the manner of Lin and Kernighan (1973).
//!
//! A move is a chain of [`step`]s from one node. If no step shortens the tour, the most promising
//! one is made on trial, and the next starts from its closing arc. A chain that never gains is undone.

mod kick;
mod ring;
mod skews;
mod step;

use std::collections::VecDeque;

use fastrand::Rng;

pub(super) use self::kick::Kick;
use self::ring::Ring;
use self::skews::Skews;
use self::step::{Finder, Step};
use super::graph::Graph;
use super::meter::Meter;
use crate::problem::Tour;

/// A tour under local search.
#[derive(Clone)]
pub(super) struct Climber {
    ring: Ring,
    length: i64,
    /// The nodes that may have an improving move, and a flag for each that says so.
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    /// The steps that are made on trial.
    chain: Vec<Step>,
    skews: Skews,
}

/// How hard a search tries.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The most steps in a chain.
    pub depth: usize,
    /// The most nodes that a step may move.
    pub reach: usize,
}

impl Effort {
    /// For a tour that is far from good: the cheap gains first.
    pub(super) const RISING: [Self; 3] =
        [Self { depth: 1, reach: 1000 }, Self { depth: 1, reach: 50_000 }, Self::AFTER_A_KICK];
    pub(super) const THOROUGH: Self = Self { depth: 12, reach: 50_000 };
    /// For moves that will most likely be undone.
    pub(super) const AFTER_A_KICK: Self = Self { depth: 10, reach: 5000 };

    /// For a member of a population. Equally deep searches would all shun the same edges.
    pub(super) fn random(rng: &mut Rng) -> Self {
        Self { depth: rng.usize(1..=7), ..Self::THOROUGH }
    }
}

impl Climber {
    pub(super) fn new(tour: Tour) -> Self {
        Self {
            queue: tour.nodes.iter().copied().collect(),
            queued: vec![true; tour.nodes.len()],
            ring: Ring::new(tour.nodes),
            length: tour.length,
            chain: Vec::new(),
            skews: Skews::default(),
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
        let mut changed = true;
        while !meter.must_stop()
            && let Some(node) = self.queue.pop_front()
        {
            if changed && !graph.is_symmetric() {
                self.skews.add_up(graph, self.ring.nodes(), meter);
            }
            self.queued[node as usize] = false;
            changed = self.improve(graph, node, false, effort, meter);
            if !changed {
                self.ring.turn();
                changed = self.improve(graph, node, true, effort, meter);
                self.ring.turn();
            }
        }
    }

    /// Has the next descent look at every node again.
    pub(super) fn wake_all(&mut self) {
        self.ring.nodes().into_iter().for_each(|node| self.wake(node));
    }

    fn wake(&mut self, node: u32) {
        if !std::mem::replace(&mut self.queued[node as usize], true) {
            self.queue.push_back(node);
        }
    }

    /// Looks for a chain that drops the arc out of `t1`, and keeps it if it gains.
    fn improve(
        &mut self,
        graph: &Graph,
        t1: u32,
        turned: bool,
        effort: Effort,
        meter: &mut Meter,
    ) -> bool {
        let mark = self.ring.mark();
        let mut gain = 0;
        self.chain.clear();
        loop {
            let (ring, chain, skews) = (&self.ring, &self.chain[..], &self.skews);
            let finder = Finder { graph: *graph, ring, turned, chain, skews, effort, best: None };
            let Some(step) = finder.find(t1, gain, meter) else {
                meter.add(self.ring.rewind(mark));
                return false;
            };
            gain = step.gain;
            meter.add(step.make(&mut self.ring));
            self.chain.push(step);
            if gain > 0 {
                self.length -= gain;
                while let Some(step) = self.chain.pop() {
                    step.nodes.into_iter().for_each(|node| self.wake(node));
                }
                return true;
            }
        }
    }
}
