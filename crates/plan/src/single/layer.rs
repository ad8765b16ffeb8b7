//! The paths of one length that a beam keeps: none is dominated, and those with the least bounds stay.

use super::set::Set;

const NONE: u32 = u32::MAX;
/// The bound of a label that another has come to dominate.
const DOMINATED: i64 = i64::MAX;

/// A path from the start.
#[derive(Clone, Copy)]
pub(super) struct Label<const WORDS: usize> {
    pub visited: Set<WORDS>,
    pub cost: i64,
    /// When service starts at the last node.
    pub time: i64,
    pub load: i64,
    /// The base, and the reduced prices and tolls so far.
    pub price: i64,
    /// No tour that starts so has a lower price.
    pub bound: i64,
    pub link: Link,
    /// The next label in the same slot of the table.
    pub chain: u32,
}

/// The last node of a path, and the index of the rest in the layer before.
#[derive(Clone, Copy)]
pub(super) struct Link(u32);

impl Link {
    const NODES: u32 = super::set::MAX_NODES as u32;

    pub(super) fn new(parent: usize, node: usize) -> Self {
        Self(parent as u32 * Self::NODES + node as u32)
    }

    pub(super) fn parent(self) -> usize {
        (self.0 / Self::NODES) as usize
    }

    pub(super) fn node(self) -> usize {
        (self.0 % Self::NODES) as usize
    }
}

pub(super) struct Layer<const WORDS: usize> {
    width: usize,
    labels: Vec<Label<WORDS>>,
    /// A hash table by the visited set and the last node, of the first label of each chain.
    slots: Vec<u32>,
    /// The least bound of a label that was dropped for lack of room. No label from there up is wanted.
    pub cutoff: i64,
    pub work: u64,
}

impl<const WORDS: usize> Layer<WORDS> {
    pub(super) fn new(width: usize) -> Self {
        Self { width, labels: Vec::new(), slots: vec![NONE; 16], cutoff: i64::MAX, work: 0 }
    }

    pub(super) fn insert(&mut self, mut label: Label<WORDS>) {
        self.work += 40;
        let slot = self.slot(&label);
        let (mut index, mut previous) = (self.slots[slot], NONE);
        while let Some(other) = self.labels.get_mut(index as usize) {
            let next = other.chain;
            if other.link.node() == label.link.node() && other.visited == label.visited {
                if other.cost <= label.cost && other.time <= label.time {
                    return;
                } else if other.cost >= label.cost && other.time >= label.time {
                    other.bound = DOMINATED;
                    match self.labels.get_mut(previous as usize) {
                        Some(previous) => previous.chain = next,
                        None => self.slots[slot] = next,
                    }
                    index = previous;
                }
            }
            (previous, index) = (index, next);
        }
        label.chain = std::mem::replace(&mut self.slots[slot], self.labels.len() as u32);
        self.labels.push(label);
        if self.labels.len() >= (2 * self.width).min(self.slots.len() / 2) {
            self.trim();
            self.index(4 * self.labels.len());
        }
    }

    /// Moves the labels to `full`, starts anew, and returns the cutoff.
    pub(super) fn finish(&mut self, full: &mut Vec<Label<WORDS>>) -> i64 {
        self.trim();
        std::mem::swap(&mut self.labels, full);
        self.labels.clear();
        self.index(4 * full.len());
        std::mem::replace(&mut self.cutoff, i64::MAX)
    }

    fn trim(&mut self) {
        self.work += 15 * self.labels.len() as u64;
        self.labels.retain(|label| label.bound != DOMINATED);
        if self.labels.len() > self.width {
            let rank = |label: &Label<WORDS>| (label.bound, label.time);
            let (_, dropped, _) = self.labels.select_nth_unstable_by_key(self.width, rank);
            self.cutoff = self.cutoff.min(dropped.bound);
            self.labels.truncate(self.width);
        }
    }

    fn index(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots.max(16).next_power_of_two(), NONE);
        for index in 0..self.labels.len() {
            let slot = self.slot(&self.labels[index]);
            self.labels[index].chain = std::mem::replace(&mut self.slots[slot], index as u32);
        }
    }

    fn slot(&self, label: &Label<WORDS>) -> usize {
        let mix = |hash: u64, word: &u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = label.visited.0.iter().fold(mix(0, &(label.link.node() as u64)), mix);
        (hash >> (64 - self.slots.len().ilog2())) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_layer_keeps_just_the_undominated() {
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 0..100 {
            let random = |_| (rng.u64(..8), rng.usize(..3), rng.i64(0..9), rng.i64(0..9));
            let mut paths: Vec<_> = (0..200).map(random).collect();
            let (mut layer, mut kept) = (Layer::new(200), Vec::new());
            for &(set, node, cost, time) in &paths {
                let (visited, link) = (Set([set]), Link::new(0, node));
                layer.insert(Label {
                    visited,
                    cost,
                    time,
                    load: 0,
                    price: 0,
                    bound: 0,
                    link,
                    chain: 0,
                });
            }
            assert_eq!(layer.finish(&mut kept), i64::MAX);
            let kept = kept.iter().map(|l| (l.visited.0[0], l.link.node(), l.cost, l.time));
            let mut kept: Vec<_> = kept.collect();
            kept.sort_unstable();
            paths.sort_unstable();
            paths.dedup_by(|dearer, p| (dearer.0, dearer.1) == (p.0, p.1) && dearer.3 >= p.3);
            assert_eq!(kept, paths);
        }
    }
}
