//! Joins the pieces that touch across a seam: between two strips, or at a wrapped edge.
//!
//! Gluing two parts together takes from their Euler number the number of separate stretches in
//! which they meet, and from their perimeter twice the sides that they share.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::forest::Forest;
use super::total::Laps;
use crate::plan::Plan;
use crate::strip::{Ends, Face, StripSummary, for_each_touch};

/// A row of a face.
type Row<'a> = (&'a Face, usize);

/// Joins the last layer of one strip to the first of the next, which lies `y_laps` on.
pub(super) fn between_layers(
    forest: &mut Forest,
    plan: &Plan<'_>,
    [above, below]: [&Face; 2],
    y_laps: i64,
) {
    let rows = plan.layer_rows.cast_signed();
    for row in 0..rows {
        for neighbour in plan.neighbours().iter().filter(|neighbour| neighbour.layers_back == 1) {
            let beside = row + neighbour.row_step;
            let laps = -beside.div_euclid(rows) as i64;
            if laps == 0 || plan.wraps_rows() {
                let pair = [(above, beside.rem_euclid(rows) as usize), (below, row as usize)];
                join_rows(forest, plan, pair, neighbour.corners, y_laps + laps);
            }
        }
    }
}

/// Joins the pieces of one strip that touch across a wrapped edge.
pub(super) fn within_strip(forest: &mut Forest, plan: &Plan<'_>, strip: &StripSummary) {
    if plan.wraps_rows() {
        let layers = (strip.layers.end - strip.layers.start) as usize;
        for neighbour in plan.neighbours() {
            let (earlier, own) = match neighbour.row_step {
                -1 => (&strip.last_rows, &strip.first_rows),
                1 => (&strip.first_rows, &strip.last_rows),
                _ => continue,
            };
            for layer in neighbour.layers_back..layers {
                let pair = [(earlier, layer - neighbour.layers_back), (own, layer)];
                join_rows(forest, plan, pair, neighbour.corners, -neighbour.row_step as i64);
            }
        }
    }
    for (row, &ends) in strip.ends.iter().enumerate() {
        if let Some((right, left)) = alike(forest, ends.right, ends.left) {
            forest.join(right, left, [1, 0]);
            forest.mend(left, 1, -1);
        }
        let (layer, row) = (row / plan.layer_rows, row % plan.layer_rows);
        for neighbour in plan.neighbours() {
            if let Some(layer) = layer.checked_sub(neighbour.layers_back)
                && let Some(row) = row.checked_add_signed(neighbour.row_step)
                && row < plan.layer_rows
            {
                let above = strip.ends[layer * plan.layer_rows + row];
                join_ends(forest, [above, ends], neighbour.corners, 0);
            }
        }
    }
}

fn join_rows(forest: &mut Forest, plan: &Plan<'_>, rows: [Row; 2], corners: bool, y_laps: i64) {
    dispatch!(plan.tuning.level, simd => join_runs(simd, forest, plan, rows, corners, [0, y_laps]));
    if plan.options.wrap.x() {
        join_ends(forest, rows.map(|(face, row)| face.ends(plan, row)), corners, y_laps);
    }
}

#[simd]
fn join_runs<S: Simd>(
    _: S,
    forest: &mut Forest,
    plan: &Plan<'_>,
    rows: [Row; 2],
    corners: bool,
    step: Laps,
) {
    let [above, below] = rows.map(|(face, _)| &face.pieces);
    let mut last_pair = None;
    for_each_touch(rows.map(|(face, row)| face.line(plan, row)), corners, |touch| {
        let (above, below) = (above[touch.above - 1], below[touch.below - 1]);
        if forest.are_alike(above, below) {
            if last_pair.replace((above, below)) != Some((above, below)) {
                forest.join(above, below, step);
            }
            forest.mend(below, touch.sides, -i64::from(touch.is_first));
        }
    });
}

/// Looks at the corner where two neighbouring rows cross the wrapped edge in `x`.
fn join_ends(forest: &mut Forest, [above, below]: [Ends; 2], corners: bool, y_laps: i64) {
    let diagonals = [
        (above.right, below.left, 1, [above.left, below.right]),
        (above.left, below.right, -1, [above.right, below.left]),
    ];
    for (upper, lower, x_laps, others) in diagonals {
        let Some((upper, lower)) = alike(forest, upper, lower) else { continue };
        if corners {
            forest.join(upper, lower, [x_laps, y_laps]);
        }
        match others.map(|other| alike(forest, Some(upper), other).is_some()) {
            // The corner is a stretch of its own.
            [false, false] if corners => forest.mend(lower, 0, -1),
            // Each row has counted a stretch, but they are one. Both diagonals come here.
            [true, true] if x_laps == 1 => forest.mend(lower, 0, 1),
            _ => {}
        }
    }
}

fn alike(forest: &Forest, first: Option<u32>, second: Option<u32>) -> Option<(u32, u32)> {
    first.zip(second).filter(|&(first, second)| forest.are_alike(first, second))
}
