//! A coarse clock that moves on along every arc.
//!
//! At a node of a tour it reads the time in whole buckets, plus the number of counted nodes so far.
//! A node is counted if some arc into it takes less than a bucket. Where there are no times, all
//! nodes are counted and the clock reads the position.

use super::graph::Graph;
use super::set::{MAX_NODES, Set};

/// No reading is higher, so no walk has more arcs.
const MAX_READING: i64 = 1 << 14;

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub from: usize,
    pub to: usize,
    /// The clock moves on by at least so much, which is at least 1.
    pub steps: i32,
}

pub(super) struct Clock {
    bucket: i64,
    counted: Set,
    /// Whether the clock may move on by more than the steps of an arc.
    pub waits: bool,
    /// The least and the greatest reading at each node.
    pub first: Vec<i32>,
    pub last: Vec<i32>,
    pub arcs: Vec<Arc>,
    pub start: usize,
    pub end: usize,
}

impl Clock {
    /// A clock whose buckets make about `size` pairs of an arc and a reading.
    pub(super) fn new(graph: &Graph, size: u64) -> Self {
        let Graph { open, close, duration, .. } = graph;
        let span = |(from, to): (usize, usize)| {
            (close[from].min(close[to] - duration[from][to]) - open[from]).max(0) as u128
        };
        let by_size = (graph.arcs().map(span).sum::<u128>() / u128::from(size)) as i64;
        let bucket = 1 + by_size.max(graph.horizon() / (MAX_READING - MAX_NODES as i64));
        let short = graph.arcs().filter(|&(from, to)| duration[from][to] < bucket);
        let counted = Set::of(short.map(|(_, to)| to));
        let reading = |time: i64, passed: Set| (time / bucket) as i32 + passed.len() as i32;
        let first = |node: usize| reading(open[node], counted & graph.before[node].with(node));
        let last = |node: usize| reading(close[node], counted - graph.after[node]);
        let arc = |(from, to): (usize, usize)| {
            let steps = (duration[from][to] / bucket) as i32 + i32::from(counted.has(to));
            Arc { from, to, steps }
        };
        Self {
            bucket,
            counted,
            waits: graph.horizon() > 0,
            first: (0..graph.nodes).map(first).collect(),
            last: (0..graph.nodes).map(last).collect(),
            arcs: graph.arcs().map(arc).collect(),
            start: graph.start,
            end: graph.end,
        }
    }

    /// The clock of the arcs that are `wanted`.
    pub(super) fn restricted(&self, wanted: impl Fn(usize, usize) -> bool) -> Self {
        let arcs = self.arcs.iter().copied().filter(|arc| wanted(arc.from, arc.to)).collect();
        Self { first: self.first.clone(), last: self.last.clone(), arcs, ..*self }
    }

    /// The clock that runs backwards: it reads minus what this one reads.
    pub(super) fn mirrored(&self) -> Self {
        let negated = |readings: &[i32]| readings.iter().map(|reading| -reading).collect();
        Self {
            first: negated(&self.last),
            last: negated(&self.first),
            arcs: self.arcs.iter().map(|&arc| Arc { from: arc.to, to: arc.from, ..arc }).collect(),
            start: self.end,
            end: self.start,
            ..*self
        }
    }

    /// The reading at the end of a path that has `visited` these nodes.
    pub(super) fn reading<const WORDS: usize>(&self, time: i64, visited: Set<WORDS>) -> i32 {
        (time / self.bucket) as i32 + (visited & self.counted.narrow()).len() as i32
    }
}
