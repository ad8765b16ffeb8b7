//! From the runs of one island to its rings.
//!
//! 1. Each run has two upright *edges*: the left one leads up, the right one down. Along the line
//!    between two rows, the edges that end there pair off from left to right, and each pair is
//!    joined by a level stretch of shore. One merge of the edges' lower and upper ends finds all
//!    pairs, and also the runs that share a side. Those form a *part*, which is one polygon.
//! 2. Following the links gives the rings. The first ring of a part is its shell.
//!
//! The only choice is at a corner where two cells meet diagonally. Cells of two parts are kept
//! apart. Within a part the rings turn away from the land, so that no ring touches itself:
//!
//! ```text
//! # .      two polygons        # # .      a shell and a hole,
//! . #      that touch          # . #      which touch
//!                              # # #
//! ```

use std::hint::select_unpredictable;

use crate::error::Result;
use crate::memory::Grow;

/// The shape of an island in a grid: a polygon for each part whose cells join by their sides.
///
/// A corner is `[x, y]`, where `[0, 0]` is the outer corner of the first cell. Rings follow the
/// sides of cells, start along a row, have a corner only where they turn, and do not repeat their
/// first. With `y` pointing up, a shell runs counter-clockwise and a hole clockwise. An island that
/// crosses a wrapped edge is cut there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    corners: Vec<[u32; 2]>,
    rings: Vec<Ring>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Ring {
    /// The first run of its part.
    part: usize,
    /// Its place among the corners.
    start: usize,
    end: usize,
}

/// An upright edge, as a number that sorts by `y`, then by `x`, and then right before left.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge(u64);

/// Working memory. Run `n` has the left edge `2n` and the right edge `2n + 1`.
#[derive(Default)]
pub(super) struct Tracer {
    next_edge: Vec<usize>,
    /// The pairs of runs that share a side.
    contacts: Vec<[usize; 2]>,
    /// For each corner where cells meet diagonally, the two edges that lead to it: first where they
    /// come by way of a level stretch, and then where they end there. The second kind changes which
    /// edge leads to a stretch, so it must be mended last.
    diagonals: [Vec<[usize; 2]>; 2],
    /// The first run of each run's part.
    part_of: Vec<usize>,
    outline: Outline,
}

const WALKED: usize = usize::MAX;

impl Outline {
    /// Each polygon as its rings, the shell first.
    pub fn polygons(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = &[[u32; 2]]>> {
        let polygons = self.rings.chunk_by(|one, next| one.part == next.part);
        polygons.map(|rings| rings.iter().map(|ring| &self.corners[ring.start..ring.end]))
    }
}

impl Edge {
    /// The rows that leave room for the line below the last, and for [`Self::PAST_ALL`].
    pub const MOST_ROWS: u64 = (1 << 31) - 2;
    const ROW: u64 = 1 << 33;
    const PAST_ALL: Self = Self(u64::MAX - Self::ROW);

    pub fn of_run(y: u32, start: u32, end: u32) -> [Self; 2] {
        let row = u64::from(y) * Self::ROW;
        [Self(row | u64::from(start) << 1 | 1), Self(row | u64::from(end) << 1)]
    }

    pub fn y(self) -> u32 {
        (self.0 / Self::ROW) as u32
    }

    fn x(self) -> u32 {
        (self.0 >> 1) as u32
    }
}

impl Tracer {
    /// `edges` are those of the island's runs, in order.
    pub fn trace(&mut self, edges: &[Edge]) -> Result<&Outline> {
        self.link(edges)?;
        self.find_parts(edges.len() / 2)?;
        for &[one, other] in self.diagonals.iter().flatten() {
            if self.part_of[one / 2] == self.part_of[other / 2] {
                self.next_edge.swap(one, other);
            }
        }
        self.walk(edges)?;
        Ok(&self.outline)
    }

    /// Links the edges as if cells that meet diagonally were always apart.
    fn link(&mut self, edges: &[Edge]) -> Result<()> {
        self.next_edge.try_resize(edges.len(), WALKED)?;
        self.contacts.clear();
        self.contacts.make_room(edges.len())?;
        self.diagonals.iter_mut().for_each(Vec::clear);
        // The next edge that is to come as one of the upper row, and as one of the lower row.
        let (mut upper, mut lower) = (0, 0);
        let (mut last_from, mut last_end) = (0, u64::MAX - 1);
        for _ in 0..edges.len() {
            // Where the next edge ends, its index, and whether it leads to the line.
            let mut take = || {
                let at = |index: usize| edges.get(index).unwrap_or(&Edge::PAST_ALL).0;
                let (upper_end, lower_end) = (at(upper) + Edge::ROW, at(lower));
                let is_upper = upper_end < lower_end;
                let edge = select_unpredictable(is_upper, upper, lower);
                upper += usize::from(is_upper);
                lower += usize::from(!is_upper);
                (upper_end.min(lower_end), edge, is_right(edge) == is_upper)
            };
            let ((start, one, arrives), (end, other, _)) = (take(), take());
            let [from, to] = select_unpredictable(arrives, [one, other], [other, one]);
            self.next_edge[from] = to;
            // A right edge, and then a left one at the same place.
            if start ^ last_end == 1 {
                self.diagonals[usize::from(arrives)].try_push([last_from, from])?;
            }
            (last_from, last_end) = (from, end);
            // After a pair, both rows are at sea or both are on land.
            extend_if(is_right(upper), &mut self.contacts, [[upper / 2, lower / 2]]);
        }
        Ok(())
    }

    /// Union-find, in which a run's parent is never a later run.
    fn find_parts(&mut self, runs: usize) -> Result<()> {
        let parents = &mut self.part_of;
        parents.clear();
        parents.try_extend(0..runs)?;
        for &[upper, lower] in &self.contacts {
            if parents[lower] == lower {
                parents[lower] = parents[upper];
            } else {
                let roots = [find(parents, upper), find(parents, lower)];
                parents[roots[0].max(roots[1])] = roots[0].min(roots[1]);
            }
        }
        for run in 0..runs {
            parents[run] = parents[parents[run]];
        }
        Ok(())
    }

    fn walk(&mut self, edges: &[Edge]) -> Result<()> {
        let Outline { corners, rings } = &mut self.outline;
        corners.clear();
        corners.make_room(2 * edges.len())?;
        rings.clear();
        // Every ring has a left edge.
        for first in (0..edges.len()).step_by(2) {
            let (mut edge, start) = (first, corners.len());
            while self.next_edge[edge] != WALKED {
                let next = std::mem::replace(&mut self.next_edge[edge], WALKED);
                let (x, next_x) = (edges[edge].x(), edges[next].x());
                let y = edges[edge].y() + u32::from(is_right(edge));
                extend_if(x != next_x, corners, [[x, y], [next_x, y]]);
                edge = next;
            }
            let end = corners.len();
            if end > start {
                rings.try_push(Ring { part: self.part_of[first / 2], start, end })?;
            }
        }
        rings.sort_unstable_by_key(|ring| (ring.part, ring.start));
        Ok(())
    }
}

/// With no branch, since the condition follows no pattern.
#[inline(always)]
fn extend_if<T, const N: usize>(condition: bool, items: &mut Vec<T>, more: [T; N]) {
    let len = items.len();
    items.extend(more);
    items.truncate(len + N * usize::from(condition));
}

fn is_right(edge: usize) -> bool {
    edge % 2 == 1
}

/// The root of a run, halving the path to it.
fn find(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
