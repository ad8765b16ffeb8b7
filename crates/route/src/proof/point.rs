//! A solution of the linear programme.

use super::model::{Edge, Model};

/// An edge with its value.
pub(super) type Flow = (Edge, f64);

/// The edges that have a value, in order.
#[derive(Default)]
pub(super) struct Point {
    flows: Vec<Flow>,
    /// Where the edges from each node begin, and the end of all.
    starts: Vec<usize>,
}

impl Point {
    /// The values of equal edges add up.
    pub(super) fn new(model: &Model, mut flows: Vec<Flow>) -> Self {
        flows.sort_by_key(|flow| flow.0);
        flows.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            kept.1 += if is_same { next.1 } else { 0.0 };
            is_same
        });
        let start = |node| flows.partition_point(|flow| usize::from(flow.0.from) < node);
        Self { starts: (0..=model.nodes).map(start).collect(), flows }
    }

    /// The same point in `model`, which may be the undirected form of its own.
    pub(super) fn seen_in(&self, model: &Model) -> Self {
        let flows = self.flows.iter().map(|&(edge, value)| {
            let (from, to) = edge.nodes();
            (model.edge(from, to), value)
        });
        Self::new(model, flows.collect())
    }

    pub(super) fn flows(&self) -> &[Flow] {
        &self.flows
    }

    /// The edges whose `from` is `node`.
    #[inline]
    pub(super) fn leaving(&self, node: usize) -> &[Flow] {
        &self.flows[self.starts[node]..self.starts[node + 1]]
    }

    pub(super) fn value(&self, from: usize, to: usize) -> f64 {
        let flow = self.leaving(from).iter().find(|flow| usize::from(flow.0.to) == to);
        flow.map_or(0.0, |flow| flow.1)
    }
}
