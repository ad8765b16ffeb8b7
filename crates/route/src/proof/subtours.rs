//! Finds sets of nodes that a fractional point hardly leaves.
//!
//! A tour crosses each border at least twice. Sets crossed less give subtour inequalities; sets
//! crossed little more are what stronger cuts are made of, and what to branch on.

use std::collections::{BinaryHeap, HashSet, VecDeque};

use super::groups::Groups;
use super::point::Flow;

/// Sets with less slack are violated.
pub(super) const VIOLATED: f64 = -1e-4;
/// Sets with more slack are of no use.
const LOOSE: f64 = 0.8;

pub(super) struct Set {
    /// At least two nodes and at most half of all.
    pub nodes: Vec<u16>,
    /// Half of what crosses the border, less one.
    pub slack: f64,
    /// Tells it from other sets, in every family.
    pub name: u64,
}

/// Distinct sets with little slack.
pub(super) struct Family {
    pub sets: Vec<Set>,
    /// Roughly in nanoseconds.
    pub work: u64,
    /// A random word for each node. A set is known by the XOR of its words.
    words: Vec<u64>,
    all_words: u64,
    known: HashSet<u64>,
}

impl Family {
    /// The sets that shrinking brings to light. If any set at all is violated, one of them is.
    pub(super) fn new(nodes: usize, point: &[Flow]) -> Self {
        let mut rng = fastrand::Rng::with_seed(0);
        let words: Vec<u64> = (0..nodes).map(|_| rng.u64(..)).collect();
        let all_words = words.iter().fold(0, |all, word| all ^ word);
        let work = 200 * point.len() as u64;
        let mut family = Self { sets: Vec::new(), work, words, all_words, known: HashSet::new() };
        let mut graph = Groups::new(nodes, point);
        graph.shrink_safely(&mut family);
        graph.find_minimum_cuts(&mut family);
        family
    }

    /// Takes in the union of two disjoint lists of nodes, if it is new and tight enough.
    pub(super) fn add(&mut self, parts: [&[u16]; 2], crossing: f64) {
        let (size, nodes, slack) =
            (parts[0].len() + parts[1].len(), self.words.len(), crossing / 2.0 - 1.0);
        if slack > LOOSE || size < 2 || size + 2 > nodes {
            return;
        }
        let members = || parts[0].iter().chain(parts[1]).map(|&node| usize::from(node));
        let word = members().fold(0, |word, node| word ^ self.words[node]);
        self.work += 60 + 2 * size as u64;
        let name = word.min(word ^ self.all_words);
        if !self.known.insert(name) {
            return;
        }
        let nodes = if 2 * size <= nodes {
            parts.concat()
        } else {
            let mut outside = vec![true; nodes];
            members().for_each(|node| outside[node] = false);
            (0..nodes as u16).filter(|&node| outside[usize::from(node)]).collect()
        };
        self.sets.push(Set { nodes, slack, name });
    }
}

impl Groups {
    /// Offers `group` together with each of its neighbours.
    fn offer_pairs(&self, group: usize, family: &mut Family) {
        for &(other, value) in &self.links[group] {
            let crossing = self.borders[group] + self.borders[other] - 2.0 * value;
            family.add([&self.members[group], &self.members[other]], crossing);
        }
    }

    /// Merges two groups while one sends half of its border to the other, which loses no violated
    /// set but those offered on the way (Padberg and Rinaldi 1990).
    fn shrink_safely(&mut self, family: &mut Family) {
        let mut queue: VecDeque<usize> = (0..self.members.len()).collect();
        queue.iter().for_each(|&group| self.offer_pairs(group, family));
        while let Some(group) = queue.pop_front() {
            let is_safe = |&&(other, value): &&(usize, f64)| {
                2.0 * value + 1e-6 >= self.borders[group].max(self.borders[other])
            };
            if let Some(&(other, _)) = self.links[group].iter().find(is_safe) {
                self.merge(group, other);
                self.offer_pairs(group, family);
                queue.push_back(group);
            }
        }
    }

    /// Offers the cut of each phase of Stoer and Wagner (1997), one of which is a minimum cut.
    fn find_minimum_cuts(&mut self, family: &mut Family) {
        let mut groups = self.linked();
        let mut pull = vec![0.0; self.members.len()];
        let (mut heap, mut order) = (BinaryHeap::new(), Vec::new());
        while groups.len() > 2 {
            groups.iter().for_each(|&group| pull[group] = 0.0);
            heap.push((0, groups[family.sets.len() % groups.len()]));
            order.clear();
            let (mut crossing, mut tightest) = (0.0, (f64::INFINITY, 0));
            while let Some((_, group)) = heap.pop() {
                if pull[group] == f64::NEG_INFINITY {
                    continue;
                }
                crossing += self.borders[group] - 2.0 * pull[group];
                pull[group] = f64::NEG_INFINITY;
                order.push(group);
                if crossing < tightest.0 && order.len() > 1 && order.len() + 1 < groups.len() {
                    tightest = (crossing, order.len());
                }
                for &(other, value) in &self.links[group] {
                    pull[other] += value;
                    if pull[other] > 0.0 {
                        heap.push((pull[other].to_bits(), other));
                    }
                }
            }
            family.work += 70 * order.len() as u64;
            if tightest.0 < 2.0 + 2.0 * LOOSE {
                let prefix = order[..tightest.1].iter().flat_map(|&group| &self.members[group]);
                family.add([&prefix.copied().collect::<Vec<_>>(), &[]], tightest.0);
            }
            if let [.., kept, gone] = order[..] {
                self.merge(kept, gone);
                family.add([&self.members[kept], &[]], self.borders[kept]);
                self.offer_pairs(kept, family);
            }
            groups.retain(|&group| !self.links[group].is_empty());
        }
    }
}
