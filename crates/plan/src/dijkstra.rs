//! Dijkstra's method on a full table, in O(n²).

/// Lowers `lengths`, which are those of the direct arcs from a source, by the steps
/// `extend(settled, its length, other)`. It ends with `None` once `give_up`, which is told how many
/// nodes are settled, says so.
pub(crate) fn dijkstra(
    mut lengths: Vec<i64>,
    extend: impl Fn(usize, i64, usize) -> i64,
    give_up: impl Fn(usize) -> bool,
) -> Option<Vec<i64>> {
    let mut open: Vec<usize> = (0..lengths.len()).collect();
    while let Some(at) = (0..open.len()).min_by_key(|&at| lengths[open[at]]) {
        // In rising order, the others are read along a row of the table.
        let settled = open.remove(at);
        if give_up(lengths.len() - open.len()) {
            return None;
        }
        for &other in &open {
            lengths[other] = lengths[other].min(extend(settled, lengths[settled], other));
        }
    }
    Some(lengths)
}
