//! A k-d tree (Bentley 1975, 1990) over places in three dimensions.
//!
//! The tree knows only boxes. What is near, and which boxes are worth a look, is up to a [`Query`].

const LEAF_SITES: usize = 8;

pub(crate) type Position = [f64; 3];

#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub position: Position,
    pub node: u32,
}

/// Cell 1 is the root, and cell `c` splits into `2c` and `2c + 1`, each with half of its sites.
pub(crate) struct KdTree {
    sites: Vec<Site>,
    cells: Vec<Cell>,
}

/// Where splitting ends. The two differ in the order of ties and in the cells that a walk counts,
/// so a change from one to the other changes the result for a seed.
#[derive(Clone, Copy)]
pub(crate) enum Leaves {
    /// At the first depth where all cells are small enough.
    AtOneDepth,
    /// At each cell that is small enough.
    AtAnyDepth,
}

/// The sites `start..end`. A cell below a leaf has none.
#[derive(Clone, Copy)]
struct Cell {
    bounds: Bounds,
    start: u32,
    end: u32,
    is_split: bool,
}

/// A box around the sites of a cell.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub low: Position,
    pub high: Position,
}

/// What a walk through the tree is after.
pub(crate) trait Query<Distance = f64> {
    /// Whether a cell at this distance may hold something of use.
    fn enters(&self, cell: usize, bounds: &Bounds, distance: Distance) -> bool;
    fn meet(&mut self, site: &Site);
}

impl KdTree {
    /// Takes O(n log n). After each cell, `give_up` is told how many sites it had. A tree that was
    /// given up is right, but slow.
    pub(crate) fn new(
        mut sites: Vec<Site>,
        leaves: Leaves,
        mut give_up: impl FnMut(usize) -> bool,
    ) -> Self {
        let count = sites.len();
        let width = count.div_ceil(LEAF_SITES).next_power_of_two();
        let empty = Cell { bounds: Bounds::around(&sites), start: 0, end: 0, is_split: false };
        let (mut cells, mut is_sorting) = (vec![empty; 2 * width], true);
        cells[1].end = count as u32;
        // Level by level, so that giving up leaves all regions equally well sorted.
        for cell in 1..2 * width {
            let Cell { start, end, .. } = cells[cell];
            let own = &mut sites[start as usize..end as usize];
            let (is_split, middle) = match leaves {
                Leaves::AtOneDepth => {
                    let share = (2 * (cell - (1 << cell.ilog2())) + 1) as u64;
                    (cell < width, ((share * count as u64) >> (cell.ilog2() + 1)) as u32)
                }
                Leaves::AtAnyDepth => (own.len() > LEAF_SITES, start.midpoint(end)),
            };
            if is_split {
                debug_assert!(start < middle && middle < end);
                cells[cell].is_split = true;
                cells[2 * cell] = Cell { start, end: middle, ..empty };
                cells[2 * cell + 1] = Cell { start: middle, end, ..empty };
            }
            if is_sorting {
                cells[cell].bounds = Bounds::around(own);
                if is_split {
                    let axis = cells[cell].bounds.widest_axis();
                    let order = |a: &Site, b: &Site| a.position[axis].total_cmp(&b.position[axis]);
                    own.select_nth_unstable_by((middle - start) as usize, order);
                }
                is_sorting = !give_up(own.len());
            }
        }
        Self { sites, cells }
    }

    /// All nodes, near ones mostly next to each other.
    pub(crate) fn nodes(&self) -> Vec<u32> {
        self.sites.iter().map(|site| site.node).collect()
    }

    /// For each cell, the `join` of what `value` says of each of its sites, given that site's leaf.
    /// A cell without sites has the default.
    pub(crate) fn summarise<T: Copy + Default>(
        &self,
        mut value: impl FnMut(&Site, usize) -> T,
        join: impl Fn(T, T) -> T,
    ) -> Vec<T> {
        let mut summaries = vec![T::default(); self.cells.len()];
        for cell in (1..self.cells.len()).rev() {
            summaries[cell] = if self.cells[cell].is_split {
                join(summaries[2 * cell], summaries[2 * cell + 1])
            } else {
                let values = self.sites_of(cell).iter().map(|site| value(site, cell));
                values.reduce(&join).unwrap_or_default()
            };
        }
        summaries
    }

    /// Shows `query` the sites of the cells that it enters, those nearer to `from` first. Distances
    /// are squared. Returns how many cells it entered.
    pub(crate) fn walk(&self, from: Position, query: &mut impl Query) -> usize {
        self.walk_by(1, &|_, bounds| bounds.distance(from), query)
    }

    /// A [`walk`](Self::walk) from `cell` down, by any measure of the `distance` to a cell.
    pub(crate) fn walk_by<Distance: Copy + PartialOrd>(
        &self,
        cell: usize,
        distance: &impl Fn(usize, &Bounds) -> Distance,
        query: &mut impl Query<Distance>,
    ) -> usize {
        let mut entered = 1;
        if !self.cells[cell].is_split {
            for site in self.sites_of(cell) {
                query.meet(site);
            }
            return entered;
        }
        let half = |half: usize| (half, distance(half, &self.cells[half].bounds));
        let (a, b) = (half(2 * cell), half(2 * cell + 1));
        for (half, apart) in if a.1 <= b.1 { [a, b] } else { [b, a] } {
            if query.enters(half, &self.cells[half].bounds, apart) {
                entered += self.walk_by(half, distance, query);
            }
        }
        entered
    }

    fn sites_of(&self, cell: usize) -> &[Site] {
        &self.sites[self.cells[cell].start as usize..self.cells[cell].end as usize]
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
pub(crate) fn difference(a: Position, b: Position) -> Position {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline]
pub(crate) fn dot(a: Position, b: Position) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
pub(crate) fn squared_distance(a: Position, b: Position) -> f64 {
    dot(difference(a, b), difference(a, b))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The nodes within a squared distance of a place.
    struct Within(Position, f64, Vec<u32>);

    impl Query for Within {
        fn enters(&self, _: usize, _: &Bounds, distance: f64) -> bool {
            distance <= self.1
        }

        fn meet(&mut self, site: &Site) {
            self.2.extend((squared_distance(site.position, self.0) <= self.1).then_some(site.node));
        }
    }

    #[test]
    fn a_walk_finds_what_a_scan_does_in_a_whole_or_a_given_up_tree() {
        let (mut rng, mut found) = (fastrand::Rng::with_seed(11), 0);
        for count in 0..300 {
            let (side, patience) = (rng.u8(1..40), rng.choice([1, 5, usize::MAX]).unwrap());
            let mut place = || [0; 3].map(|_| f64::from(rng.u8(..side)));
            let sites: Vec<_> = (0..count).map(|node| Site { position: place(), node }).collect();
            for leaves in [Leaves::AtOneDepth, Leaves::AtAnyDepth] {
                let mut sorted = 1..;
                let tree = KdTree::new(sites.clone(), leaves, |_| sorted.next() >= Some(patience));
                assert_eq!(tree.summarise(|_, _| 1, |a, b| a + b)[1], count);
                let [mut walk, mut scan] = [place(); 2].map(|from| Within(from, 50.0, Vec::new()));
                tree.walk(walk.0, &mut walk);
                walk.2.sort_unstable();
                sites.iter().for_each(|site| scan.meet(site));
                assert_eq!(walk.2, scan.2);
                found += scan.2.len();
            }
        }
        assert!(found > 10_000, "{found}");
    }
}
