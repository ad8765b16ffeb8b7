//! Raises the weights of an inequality until none can rise further (sequential lifting).
//!
//! It was found on the arcs that the point uses. Without weights on the others, the next point
//! would get round it by them.

use crate::bits::ones_of_word;
use crate::proof::cut::MAX_WEIGHT;

/// The time doubles with each node.
pub(super) const MAX_NODES: usize = 10;

/// A number for each node, in whole vectors.
type Lanes = [i16; 16];

/// `weights` has a row for each node, and no path through all weighs over `limit`. That stays so.
pub(super) fn lift(nodes: usize, weights: &mut [u8], limit: usize, work: &mut u64) {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    let mut has_changed = true;
    for from in 0..nodes {
        if std::mem::take(&mut has_changed) {
            heaviest_paths(nodes, |a, b| weights[a * nodes + b], &mut before);
            heaviest_paths(nodes, |a, b| weights[b * nodes + a], &mut after);
            *work += 3 * (nodes << nodes) as u64;
        }
        // A path has only one of the arcs from a node, so these all rise at once.
        for to in (0..nodes).filter(|&to| to != from) {
            let others = ((1 << nodes) - 1) ^ (1 << from | 1 << to);
            let (mut set, mut heaviest) = (others, after[0][to] + before[others][from]);
            while set != 0 {
                set = (set - 1) & others;
                heaviest = heaviest.max(before[set][from] + after[others ^ set][to]);
            }
            let room = (limit - heaviest as usize).min(MAX_WEIGHT.into()) as u8;
            has_changed |= std::mem::replace(&mut weights[from * nodes + to], room) != room;
        }
    }
}

/// `table[set][next]` becomes the weight of the heaviest path through `set` and on to `next`.
fn heaviest_paths(nodes: usize, weight: impl Fn(usize, usize) -> u8, table: &mut Vec<Lanes>) {
    let mut rows = [Lanes::default(); MAX_NODES];
    for (from, row) in rows.iter_mut().enumerate().take(nodes) {
        (0..nodes).for_each(|to| row[to] = weight(from, to).into());
    }
    table.resize(1 << nodes, Lanes::default());
    for set in 1..table.len() {
        let mut heaviest = Lanes::default();
        for last in ones_of_word(set as u64) {
            let so_far = table[set ^ 1 << last][last];
            for (heaviest, weight) in heaviest.iter_mut().zip(rows[last]) {
                *heaviest = (*heaviest).max(so_far + weight);
            }
        }
        table[set] = heaviest;
    }
}
