//! How varied a population is: the entropy of its edges, taken without direction.

use super::crossover::Child;
use crate::problem::{Tour, arcs};

pub(super) struct Diversity {
    /// For each node, the higher nodes that some tour has next to it, and how many tours do.
    counts: Vec<Vec<(u32, u32)>>,
    /// The entropy that an edge in so many tours stands for.
    entropy: Vec<f64>,
}

impl Diversity {
    /// For up to `size` tours, of which none is counted yet.
    pub(super) fn new(nodes: usize, size: usize) -> Self {
        let share = |count: usize| count as f64 / size as f64;
        let entropy = (1..=size + 1).map(share).map(|share| -share * share.ln());
        Self {
            counts: vec![Vec::new(); nodes],
            entropy: [0.0].into_iter().chain(entropy).collect(),
        }
    }

    pub(super) fn add(&mut self, tour: &Tour) {
        arcs(&tour.nodes).for_each(|(a, b)| self.add_edge([a as u32, b as u32]));
    }

    pub(super) fn remove(&mut self, tour: &Tour) {
        arcs(&tour.nodes).for_each(|(a, b)| self.remove_edge([a as u32, b as u32]));
    }

    /// Counts `child` in place of its mother.
    pub(super) fn replace(&mut self, child: &Child) {
        child.dropped.iter().for_each(|&edge| self.remove_edge(edge));
        child.added.iter().for_each(|&edge| self.add_edge(edge));
    }

    /// About how much entropy would be lost if `child` replaced its mother.
    pub(super) fn loss(&self, child: &Child) -> f64 {
        let step = |count: usize| self.entropy[count + 1] - self.entropy[count];
        let dropped: f64 = child.dropped.iter().map(|&edge| step(self.count(edge) - 1)).sum();
        let added: f64 = child.added.iter().map(|&edge| step(self.count(edge))).sum();
        dropped - added
    }

    fn count(&self, [a, b]: [u32; 2]) -> usize {
        let entry = self.counts[a.min(b) as usize].iter().find(|entry| entry.0 == a.max(b));
        entry.map_or(0, |entry| entry.1 as usize)
    }

    fn add_edge(&mut self, [a, b]: [u32; 2]) {
        let entries = &mut self.counts[a.min(b) as usize];
        match entries.iter_mut().find(|entry| entry.0 == a.max(b)) {
            Some(entry) => entry.1 += 1,
            None => entries.push((a.max(b), 1)),
        }
    }

    fn remove_edge(&mut self, [a, b]: [u32; 2]) {
        let entries = &mut self.counts[a.min(b) as usize];
        let at = entries.iter().position(|entry| entry.0 == a.max(b)).expect("the edge is counted");
        entries[at].1 -= 1;
        if entries[at].1 == 0 {
            entries.swap_remove(at);
        }
    }
}
