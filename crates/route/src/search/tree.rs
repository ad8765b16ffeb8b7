//! A k-d tree (Bentley 1990) over the nodes that are places.

use std::ops::Range;

use super::meter::Meter;
use crate::metric::Points;

const LEAF_SITES: usize = 8;

type Position = [f64; 3];

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub position: Position,
    pub node: u32,
}

/// Cell 1 is the root, and cell `c` splits into `2c` and `2c + 1`, each with half of its sites.
pub(super) struct Tree {
    sites: Vec<Site>,
    cells: Vec<Bounds>,
}

/// The smallest box around the sites of a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub low: Position,
    pub high: Position,
}

/// What a walk through the tree is after. Distances are squared.
pub(super) trait Query {
    /// Whether a cell at this distance may hold something of use.
    fn enters(&self, cell: usize, bounds: &Bounds, distance: f64) -> bool;
    fn meet(&mut self, site: &Site, distance: f64);
}

impl Tree {
    /// A tree over `nodes`, in O(n log n). One that the meter cut short is right, but slow.
    pub(super) fn new(points: &Points, nodes: Range<usize>, meter: &mut Meter) -> Self {
        let site = |node| Site { position: points.position(node), node: node as u32 };
        let sites: Vec<Site> = nodes.map(site).collect();
        let leaves = sites.len().div_ceil(LEAF_SITES).next_power_of_two();
        let mut tree = Self { sites, cells: vec![Bounds::default(); 2 * leaves] };
        let mut whole = Bounds::default();
        // Level by level, so that an early stop leaves all regions equally well sorted.
        for cell in 1..2 * leaves {
            let range = tree.range(cell);
            let sites = &mut tree.sites[range.clone()];
            if cell > 1 && meter.must_stop() {
                tree.cells[cell..].fill(whole);
                break;
            }
            let bounds = Bounds::around(sites);
            if cell == 1 {
                whole = bounds;
            }
            tree.cells[cell] = bounds;
            if cell < leaves {
                let (axis, half) = (bounds.widest_axis(), tree.range(2 * cell).len());
                tree.sites[range.clone()].select_nth_unstable_by(half, |a, b| {
                    a.position[axis].total_cmp(&b.position[axis])
                });
            }
            meter.add(25 * range.len());
        }
        tree
    }

    /// All sites, near ones mostly next to each other.
    pub(super) fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// Cells are numbered below this.
    pub(super) fn cells(&self) -> usize {
        self.cells.len()
    }

    /// The cells without children.
    pub(super) fn leaves(&self) -> Range<usize> {
        self.cells.len() / 2..self.cells.len()
    }

    /// Where the sites of `cell` are in [`Tree::sites`].
    pub(super) fn range(&self, cell: usize) -> Range<usize> {
        let level = cell.ilog2();
        let edge = |index: usize| ((index as u64 * self.sites.len() as u64) >> level) as usize;
        let index = cell - (1 << level);
        edge(index)..edge(index + 1)
    }

    /// Shows `query` the sites of the cells that it enters, nearer cells first.
    pub(super) fn walk(&self, from: Position, query: &mut impl Query, meter: &mut Meter) {
        self.descend(1, from, query, meter);
    }

    fn descend(&self, cell: usize, from: Position, query: &mut impl Query, meter: &mut Meter) {
        meter.add(25);
        if self.leaves().contains(&cell) {
            for site in &self.sites[self.range(cell)] {
                let offset = difference(site.position, from);
                query.meet(site, dot(offset, offset));
            }
            return;
        }
        let half = |half: usize| (half, self.cells[half].distance(from));
        let (a, b) = (half(2 * cell), half(2 * cell + 1));
        for (half, distance) in if a.1 <= b.1 { [a, b] } else { [b, a] } {
            if query.enters(half, &self.cells[half], distance) {
                self.descend(half, from, query, meter);
            }
        }
    }
}

impl Bounds {
    fn around(sites: &[Site]) -> Self {
        let mut bounds = Self { low: [f64::MAX; 3], high: [f64::MIN; 3] };
        for site in sites {
            for (axis, &value) in site.position.iter().enumerate() {
                bounds.low[axis] = bounds.low[axis].min(value);
                bounds.high[axis] = bounds.high[axis].max(value);
            }
        }
        bounds
    }

    fn widest_axis(&self) -> usize {
        let widths = difference(self.high, self.low);
        (0..3).max_by(|&a, &b| widths[a].total_cmp(&widths[b])).unwrap_or(0)
    }

    #[inline]
    fn distance(&self, from: Position) -> f64 {
        let positive = |value: f64| if value > 0.0 { value } else { 0.0 };
        let (below, above) = (difference(self.low, from), difference(from, self.high));
        let along = |axis: usize| positive(below[axis]) + positive(above[axis]);
        let gap = [along(0), along(1), along(2)];
        dot(gap, gap)
    }
}

#[inline]
pub(super) fn difference(a: Position, b: Position) -> Position {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub(super) fn dot(a: Position, b: Position) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
