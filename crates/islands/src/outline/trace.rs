//! From the runs of one island to its rings.
//!
//! 1. Runs that share a side form a *part*, and each part is one polygon.
//! 2. Each run has two upright *edges*: the left one leads up, the right one down. Along the line
//!    between two rows, the edges that end there pair off from left to right, and each pair is
//!    joined by a level stretch of shore.
//! 3. Following those links gives the rings. The first ring of a part is its shell.
//!
//! The only choice is at a corner where two cells meet diagonally. Cells of two parts are kept
//! apart. Within a part the rings turn away from the land, so that no ring touches itself:
//!
//! ```text
//! # .      two polygons        # # .      a shell and a hole,
//! . #      that touch          # . #      which touch
//!                              # # #
//! ```

use crate::error::Result;
use crate::memory::Grow;

/// The shape of an island in a grid: a polygon for each part whose cells join by their sides.
///
/// A corner is `[x, y]`, where `[0, 0]` is the outer corner of the first cell. Rings follow the
/// sides of cells, have a corner only where they turn, and do not repeat their first. With `y`
/// pointing up, a shell runs counter-clockwise and a hole clockwise. An island that crosses a
/// wrapped edge is cut there.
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

/// A run of the island.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub y: u32,
    pub start: u32,
    pub end: u32,
}

/// Working memory. Run `n` has the left edge `2n` and the right edge `2n + 1`.
#[derive(Default)]
pub(super) struct Tracer {
    part_of: Vec<usize>,
    next_edge: Vec<usize>,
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

impl Tracer {
    /// `spans` are in the order of their first cells.
    pub fn trace(&mut self, spans: &[Span]) -> Result<&Outline> {
        self.find_parts(spans)?;
        self.next_edge.refill(2 * spans.len(), WALKED)?;
        let mut above = 0..0;
        for row in spans.chunk_by(|one, next| one.y == next.y) {
            let below = above.end..above.end + row.len();
            if above.is_empty() || spans[above.start].y + 1 == row[0].y {
                self.link(spans, above, below.clone());
            } else {
                self.link(spans, above, 0..0);
                self.link(spans, 0..0, below.clone());
            }
            above = below;
        }
        self.link(spans, above, 0..0);
        self.walk(spans)?;
        Ok(&self.outline)
    }

    /// Union-find, in which a run's parent is never a later run.
    fn find_parts(&mut self, spans: &[Span]) -> Result<()> {
        let parents = &mut self.part_of;
        parents.clear();
        parents.try_extend(0..spans.len())?;
        let mut above = 0;
        for (run, span) in spans.iter().enumerate() {
            let is_passed = |other: &Span| (other.y + 1, other.end) <= (span.y, span.start);
            while is_passed(&spans[above]) {
                above += 1;
            }
            let touches =
                |other: &usize| spans[*other].y < span.y && spans[*other].start < span.end;
            for other in (above..run).take_while(touches) {
                let roots = [find(parents, other), find(parents, run)];
                parents[roots[0].max(roots[1])] = roots[0].min(roots[1]);
            }
        }
        for run in 0..parents.len() {
            parents[run] = parents[parents[run]];
        }
        Ok(())
    }

    /// Links the edges that end on the line between two rows, which are given as ranges of runs.
    fn link(&mut self, spans: &[Span], above: Runs, below: Runs) {
        let (mut upper, upper_end) = (2 * above.start, 2 * above.end);
        let (mut lower, lower_end) = (2 * below.start, 2 * below.end);
        // The next edge from the left, and whether it leads to the line and not away from it.
        let mut take = || {
            let is_upper_first = lower == lower_end
                || upper < upper_end && {
                    let (upper_x, lower_x) = (x_of(spans, upper), x_of(spans, lower));
                    // At a diagonal meeting, the run that ends goes first if the cells stay apart.
                    let is_one_part = || self.part_of[upper / 2] == self.part_of[lower / 2];
                    upper_x < lower_x || upper_x == lower_x && is_right(upper) != is_one_part()
                };
            let edge = if is_upper_first { upper } else { lower };
            upper += usize::from(is_upper_first);
            lower += usize::from(!is_upper_first);
            (edge, is_right(edge) == is_upper_first)
        };
        for _ in 0..above.len() + below.len() {
            let ((one, arrives), (other, _)) = (take(), take());
            let (from, to) = if arrives { (one, other) } else { (other, one) };
            self.next_edge[from] = to;
        }
    }

    fn walk(&mut self, spans: &[Span]) -> Result<()> {
        let Outline { corners, rings } = &mut self.outline;
        corners.clear();
        corners.make_room(4 * spans.len())?;
        rings.clear();
        // Every ring has a left edge.
        for first in (0..2 * spans.len()).step_by(2) {
            let (mut edge, start) = (first, corners.len());
            while self.next_edge[edge] != WALKED {
                let next = std::mem::replace(&mut self.next_edge[edge], WALKED);
                let (x, next_x) = (x_of(spans, edge), x_of(spans, next));
                if x != next_x {
                    let y = spans[edge / 2].y + u32::from(is_right(edge));
                    corners.extend([[x, y], [next_x, y]]);
                }
                edge = next;
            }
            if corners.len() > start {
                rings.try_push(Ring {
                    part: self.part_of[first / 2],
                    start,
                    end: corners.len(),
                })?;
            }
        }
        rings.sort_unstable_by_key(|ring| (ring.part, ring.start));
        Ok(())
    }
}

type Runs = std::ops::Range<usize>;

fn is_right(edge: usize) -> bool {
    edge % 2 == 1
}

fn x_of(spans: &[Span], edge: usize) -> u32 {
    let Span { start, end, .. } = spans[edge / 2];
    if is_right(edge) { end } else { start }
}

/// The root of a run, halving the path to it.
fn find(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}
