//! Polygons in map coordinates, laid flat as GeoArrow lays them.

use std::ops::Range;

/// Rings are closed. A shell comes before its holes, and runs counter-clockwise.
#[derive(Default)]
pub struct Polygons {
    /// The points of all rings.
    pub points: Vec<[f64; 2]>,
    /// Where each ring ends among the points.
    pub ring_ends: Vec<usize>,
    /// Where each polygon ends among the rings.
    pub polygon_ends: Vec<usize>,
}

impl Polygons {
    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.ring_ends.clear();
        self.polygon_ends.clear();
    }

    /// The least and the greatest coordinates.
    pub(super) fn bounds(&self) -> [[f64; 2]; 2] {
        let (mut min, mut max) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        let shells = (0..self.polygon_ends.len()).map(|polygon| self.rings_of(polygon).start);
        for point in shells.flat_map(|shell| &self.points[self.points_of(shell..shell + 1)]) {
            min = [0, 1].map(|axis| if point[axis] < min[axis] { point[axis] } else { min[axis] });
            max = [0, 1].map(|axis| if point[axis] > max[axis] { point[axis] } else { max[axis] });
        }
        [min, max]
    }

    /// The rings of a polygon.
    pub(super) fn rings_of(&self, polygon: usize) -> Range<usize> {
        start_of(&self.polygon_ends, polygon)..self.polygon_ends[polygon]
    }

    /// The points of some rings, which are at least one.
    pub(super) fn points_of(&self, rings: Range<usize>) -> Range<usize> {
        start_of(&self.ring_ends, rings.start)..self.ring_ends[rings.end - 1]
    }
}

fn start_of(ends: &[usize], index: usize) -> usize {
    index.checked_sub(1).map_or(0, |before| ends[before])
}
