//! Local search in the manner of Lin and Kernighan (1973).
//!
//! A move is a chain of [`step`]s from one node. If no step shortens the tour, the most promising
//! one is made on trial, and the next starts from its closing arc. A chain that never gains is undone.

mod kick;
mod ring;
mod skews;
mod step;

use std::collections::VecDeque;

pub(super) use self::kick::Kick;
use self::ring::Ring;
use self::skews::Skews;
pub(super) use self::step::Effort;
use self::step::{Finder, Step};
use super::graph::Graph;
use super::work::Work;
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

    /// Makes improving moves until none is left or the watch stops it.
    pub(super) fn descend(&mut self, graph: &Graph, effort: Effort, work: &mut Work) {
        let mut changed = true;
        while !work.must_stop()
            && let Some(node) = self.queue.pop_front()
        {
            if changed && !graph.is_symmetric() {
                self.skews.add_up(graph, self.ring.nodes(), work);
            }
            self.queued[node as usize] = false;
            changed = self.improve(graph, node, false, effort, work);
            if !changed {
                self.ring.turn();
                changed = self.improve(graph, node, true, effort, work);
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
        work: &mut Work,
    ) -> bool {
        let mark = self.ring.mark();
        let mut gain = 0;
        self.chain.clear();
        loop {
            let (ring, chain, skews) = (&self.ring, &self.chain[..], &self.skews);
            let finder = Finder { graph: *graph, ring, turned, chain, skews, effort, best: None };
            let Some(step) = finder.find(t1, gain, work) else {
                work.add(self.ring.rewind(mark));
                return false;
            };
            gain = step.gain;
            work.add(step.make(&mut self.ring));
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
