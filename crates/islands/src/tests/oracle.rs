//! Flood fills, one cell at a time, for every option and every measure.

use crate::{Connectivity, Wrap};

type Point = [i64; 3];

/// A raster in which 0 is sea, and the options to apply to it.
#[derive(Clone, Debug)]
pub struct Case {
    pub size: [usize; 3],
    pub cells: Vec<u8>,
    pub connectivity: Connectivity,
    pub by_value: bool,
    pub wrap: Wrap,
    pub min_cells: u64,
    pub weights: Option<Vec<f64>>,
    pub steps: Steps,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Steps {
    pub fill_holes: bool,
    pub sieve: u64,
    pub max_cells: Option<u64>,
    pub clear_edge: bool,
    pub largest: Option<u64>,
}

#[derive(Debug, PartialEq)]
pub struct Expected {
    pub cells: u64,
    pub min: [u64; 3],
    pub max: [u64; 3],
    pub centroid: [f64; 3],
    pub perimeter: Option<u64>,
    pub holes: Option<u64>,
    pub value: Option<crate::Value>,
    pub weight: Option<f64>,
    pub weighted_centroid: Option<[f64; 3]>,
}

struct Region {
    /// Each cell's index, and where it lies when the region is laid out unbroken.
    cells: Vec<(usize, Point)>,
    winds: [bool; 3],
    reaches_edge: bool,
}

/// The steps to the cells that differ in at most so many coordinates.
fn steps(is_volume: bool, most_axes: usize) -> Vec<Point> {
    let all = (0..27).map(|n| [n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1]);
    let axes = |step: &Point| step.iter().filter(|&&along| along != 0).count();
    all.filter(|step| (1..=most_axes).contains(&axes(step)) && (is_volume || step[2] == 0))
        .collect()
}

impl Case {
    pub fn is_volume(&self) -> bool {
        self.connectivity.is_for_volume()
    }

    pub fn solve(&self) -> (Vec<u64>, Vec<Expected>) {
        let changed = self.changed();
        let islands = changed.islands();
        let labels = self.painted(&islands);
        let expected = islands.iter().map(|island| changed.measure(island, &labels)).collect();
        (labels, expected)
    }

    pub fn labels(&self) -> Vec<u64> {
        self.painted(&self.changed().islands())
    }

    /// The case with its holes filled and its patches sieved.
    pub fn changed(&self) -> Self {
        let mut case = self.clone();
        if self.steps.fill_holes {
            case.cells = case.filled();
        }
        if self.steps.sieve > 1 {
            case.cells = case.sieved();
        }
        case
    }

    fn most_axes(&self) -> usize {
        match self.connectivity {
            Connectivity::Four | Connectivity::Six => 1,
            Connectivity::Eight | Connectivity::Eighteen => 2,
            Connectivity::TwentySix => 3,
        }
    }

    fn patches(&self) -> Vec<Region> {
        let class = |cell: usize| match self.cells[cell] {
            0 => None,
            value => Some(if self.by_value { value } else { 1 }),
        };
        self.regions(&steps(self.is_volume(), self.most_axes()), class)
    }

    fn islands(&self) -> Vec<Region> {
        let sizes = self.min_cells..=self.steps.max_cells.unwrap_or(u64::MAX);
        let mut islands = self.patches();
        islands.retain(|island| sizes.contains(&(island.cells.len() as u64)));
        islands.retain(|island| !(self.steps.clear_edge && island.reaches_edge));
        if let Some(count) = self.steps.largest {
            islands.sort_by_key(|island| std::cmp::Reverse(island.cells.len()));
            islands.truncate(count as usize);
            islands.sort_by_key(|island| island.cells[0].0);
        }
        islands
    }

    fn painted(&self, islands: &[Region]) -> Vec<u64> {
        let mut labels = vec![0; self.cells.len()];
        for (label, island) in (1..).zip(islands) {
            island.cells.iter().for_each(|&(cell, _)| labels[cell] = label);
        }
        labels
    }

    fn filled(&self) -> Vec<u8> {
        let dual = steps(self.is_volume(), if self.most_axes() == 1 { 3 } else { 1 });
        let mut cells = self.cells.clone();
        for sea in self.regions(&dual, |cell| (self.cells[cell] == 0).then_some(1)) {
            if !sea.reaches_edge && sea.winds == [false; 3] {
                let [x, y, z] = sea.cells[0].1;
                let mut leftwards = (1..).map(|back| self.cell_at([x - back, y, z]).unwrap());
                let shore = leftwards.find(|&cell| self.cells[cell] != 0).unwrap();
                sea.cells.iter().for_each(|&(cell, _)| cells[cell] = self.cells[shore]);
            }
        }
        cells
    }

    fn sieved(&self) -> Vec<u8> {
        // The rows that a cell is compared with, in order, and then the cell to its left.
        let rows: &[[i64; 2]] =
            if self.is_volume() { &[[-1, 0], [0, -1], [-1, -1], [1, -1]] } else { &[[-1, 0]] };
        let mut earlier: Vec<Point> =
            rows.iter().flat_map(|&[y, z]| [0, -1, 1].map(|x| [x, y, z])).collect();
        earlier.push([-1, 0, 0]);
        earlier.retain(|step| steps(self.is_volume(), self.most_axes()).contains(step));

        let patches = self.patches();
        let labels = self.painted(&patches);
        let size =
            |label: u64| if label == 0 { 0 } else { patches[label as usize - 1].cells.len() };
        let mut largest = vec![0; patches.len() + 1];
        for cell in 0..labels.len() {
            let [x, y, z] = self.point(cell);
            for other in
                earlier.iter().filter_map(|by| self.cell_at([x + by[0], y + by[1], z + by[2]]))
            {
                for (own, other) in [(labels[cell], labels[other]), (labels[other], labels[cell])] {
                    if own != 0 && own != other && size(other) > size(largest[own as usize]) {
                        largest[own as usize] = other;
                    }
                }
            }
        }
        let mut cells = self.cells.clone();
        for (label, patch) in (1..).zip(&patches) {
            let chain = std::iter::successors(Some(label), |&at| Some(largest[at as usize]));
            let mut chain = chain.take(patches.len());
            if let Some(end) = chain.find(|&at| size(at) as u64 >= self.steps.sieve) {
                let value = self.cells[patches[end as usize - 1].cells[0].0];
                patch.cells.iter().for_each(|&(cell, _)| cells[cell] = value);
            }
        }
        cells
    }

    fn point(&self, cell: usize) -> Point {
        let [width, height, _] = self.size;
        [cell % width, cell / width % height, cell / width / height].map(|along| along as i64)
    }

    fn cell_at(&self, point: Point) -> Option<usize> {
        let wraps = [self.wrap.x(), self.wrap.y(), false];
        (0..3).rev().try_fold(0, |cell, axis| {
            let (along, size) = (point[axis], self.size[axis]);
            let inside = (0..size as i64).contains(&along);
            let along = if inside { along } else { along.rem_euclid(size as i64) };
            (inside || wraps[axis]).then_some(cell * size + along as usize)
        })
    }

    fn regions(&self, steps: &[Point], class: impl Fn(usize) -> Option<u8>) -> Vec<Region> {
        let mut placed: Vec<Option<Point>> = vec![None; self.cells.len()];
        let mut regions = Vec::new();
        for first in 0..self.cells.len() {
            if placed[first].is_some() || class(first).is_none() {
                continue;
            }
            placed[first] = Some(self.point(first));
            let cells = vec![(first, self.point(first))];
            let mut region = Region { cells, winds: [false; 3], reaches_edge: false };
            let mut done = 0;
            while let Some(&(_, [x, y, z])) = region.cells.get(done) {
                done += 1;
                for step in steps {
                    let point = [x + step[0], y + step[1], z + step[2]];
                    match self.cell_at(point).map(|cell| (cell, placed[cell])) {
                        None => region.reaches_edge = true,
                        Some((cell, _)) if class(cell) != class(first) => {}
                        Some((_, Some(other))) => {
                            (0..3)
                                .for_each(|axis| region.winds[axis] |= other[axis] != point[axis]);
                        }
                        Some((cell, None)) => {
                            placed[cell] = Some(point);
                            region.cells.push((cell, point));
                        }
                    }
                }
            }
            regions.push(region);
        }
        regions
    }

    fn measure(&self, island: &Region, labels: &[u64]) -> Expected {
        let first = island.cells[0].0;
        let along =
            |axis: usize| island.cells.iter().map(move |&(cell, _)| self.point(cell)[axis] as u64);
        let centroid = self.centre(island, |_| 1.0);
        let weight_of = |cell: usize| self.weights.as_ref().unwrap()[self.point(cell)[1] as usize];
        let weight: Option<f64> = self
            .weights
            .as_ref()
            .map(|_| island.cells.iter().map(|&(cell, _)| weight_of(cell)).sum());
        let is_own = |cell: usize| labels[cell] == labels[first];
        Expected {
            cells: island.cells.len() as u64,
            min: [0, 1, 2].map(|axis| along(axis).min().unwrap()),
            max: [0, 1, 2].map(|axis| along(axis).max().unwrap()),
            centroid,
            perimeter: (!self.is_volume()).then(|| self.perimeter(island, is_own)),
            holes: (!self.is_volume()).then(|| self.holes(island, is_own)),
            value: self.by_value.then(|| self.cells[first].into()),
            weight,
            weighted_centroid: weight
                .map(|weight| if weight > 0.0 { self.centre(island, weight_of) } else { centroid }),
        }
    }

    /// Exact, because the tests' weights are small multiples of a power of two.
    fn centre(&self, island: &Region, weight_of: impl Fn(usize) -> f64) -> [f64; 3] {
        [0, 1, 2].map(|axis| {
            let (mut mass, mut sum) = (0.0, 0.0);
            for &(cell, unbroken) in &island.cells {
                let point = if island.winds[axis] { self.point(cell) } else { unbroken };
                mass += weight_of(cell);
                sum += weight_of(cell) * point[axis] as f64;
            }
            let period = self.size[axis] as f64 * mass;
            let sum = sum.rem_euclid(period);
            (if sum > period - mass / 2.0 { sum - period } else { sum }) / mass
        })
    }

    fn perimeter(&self, island: &Region, is_own: impl Fn(usize) -> bool) -> u64 {
        let sides = |&(_, [x, y, _]): &(usize, Point)| {
            [[x - 1, y, 0], [x + 1, y, 0], [x, y - 1, 0], [x, y + 1, 0]]
        };
        let is_shore = |&side: &Point| !self.cell_at(side).is_some_and(&is_own);
        island.cells.iter().flat_map(sides).filter(is_shore).count() as u64
    }

    fn holes(&self, island: &Region, is_own: impl Fn(usize) -> bool) -> u64 {
        // Saves most of the time: a speck cannot enclose a cell unless the world is tiny.
        if island.cells.len() < 4 && self.size[0].min(self.size[1]) > 2 {
            return 0;
        }
        let dual = steps(false, if self.connectivity == Connectivity::Four { 2 } else { 1 });
        let others = self.regions(&dual, |cell| (!is_own(cell)).then_some(1));
        others.iter().filter(|other| !other.reaches_edge && other.winds == [false; 3]).count()
            as u64
    }
}
