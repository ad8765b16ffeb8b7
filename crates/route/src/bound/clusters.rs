//! Turns the degrees of a tree into a direction for the prices.
//!
//! The plain subgradient moves single nodes, all by the same step. On clustered input that fails:
//! a dense region needs tiny steps, while a far cluster must move as a whole, by as much as the
//! distance to it. So each cluster of the single-linkage hierarchy, down to the single nodes, moves
//! by its own lack of edges times the width of the moat around it.

use crate::partition::Partition;

/// Nodes at one place have no moat, and must still move: by this share of the usual one.
const LEAST_MOAT: f64 = 0.1;
/// A hub with hundreds of edges must not leap.
const MOST_LACK: f64 = 2.0;

/// The nodes, then the clusters in the order that they form.
pub(super) struct Clusters {
    /// A cluster that is part of no other is its own parent.
    parents: Vec<usize>,
    moats: Vec<f64>,
}

impl Clusters {
    /// `edges` are a forest on `nodes` nodes, each with its length.
    pub(super) fn new(nodes: usize, mut edges: Vec<(i64, usize, usize)>) -> Self {
        edges.sort_unstable();
        let mut parents: Vec<usize> = (0..nodes).collect();
        let (mut heights, mut tops) = (vec![0.0; nodes], parents.clone());
        let mut components = Partition::new(nodes);
        for &(length, a, b) in &edges {
            let cluster = parents.len();
            [a, b].into_iter().for_each(|node| parents[tops[components.root(node)]] = cluster);
            components.join(a, b);
            tops[components.root(a)] = cluster;
            parents.push(cluster);
            heights.push(length as f64);
        }
        let moat = |cluster: usize| heights[parents[cluster]] - heights[cluster];
        let mut moats: Vec<f64> = (0..parents.len()).map(moat).collect();
        let usual = moats[..nodes].iter().sum::<f64>() / nodes as f64;
        moats[..nodes].iter_mut().for_each(|moat| *moat += LEAST_MOAT * usual + 1.0);
        Self { parents, moats }
    }

    /// The move of each node, given how many edges each one lacks.
    pub(super) fn direction(&self, lacks: &[f64]) -> Vec<f64> {
        let mut values = lacks.to_vec();
        values.resize(self.parents.len(), 0.0);
        for (cluster, &parent) in
            self.parents.iter().enumerate().filter(|(cluster, parent)| cluster != *parent)
        {
            values[parent] += values[cluster];
        }
        for (cluster, &parent) in self.parents.iter().enumerate().rev() {
            let own = self.moats[cluster] * values[cluster].clamp(-MOST_LACK, MOST_LACK);
            values[cluster] = if parent == cluster { 0.0 } else { values[parent] + own };
        }
        values.truncate(lacks.len());
        values
    }
}
