//! Which pixels of a frame are taken.

use super::frame::{Area, between, distance};
use crate::page::Point;

pub(super) struct Room {
    bounds: Area,
    columns: usize,
    taken: Vec<bool>,
}

impl Room {
    pub fn new(bounds: Area) -> Self {
        let [columns, rows] = bounds.size().map(|length| length as usize + 1);
        Self { bounds, columns, taken: vec![false; columns * rows] }
    }

    pub fn diagonal(&self) -> f64 {
        distance(self.bounds.low, self.bounds.high)
    }

    /// Whether a disc lies inside the frame, and on nothing that is taken.
    pub fn is_free(&self, centre: Point, radius: f64) -> bool {
        self.bounds.grown([-radius; 2]).holds(centre)
            && rows_of(self.bounds, centre, radius).all(|(row, first, last)| {
                !self.taken[row * self.columns..][first..=last].contains(&true)
            })
    }

    pub fn take(&mut self, centre: Point, radius: f64) {
        for (row, first, last) in rows_of(self.bounds, centre, radius) {
            self.taken[row * self.columns..][first..=last].fill(true);
        }
    }

    /// The same for a band around a straight line, such as a word.
    pub fn is_free_along(&self, from: Point, to: Point, radius: f64) -> bool {
        steps(from, to, radius).all(|centre| self.is_free(centre, radius))
    }

    pub fn take_along(&mut self, from: Point, to: Point, radius: f64) {
        for centre in steps(from, to, radius) {
            self.take(centre, radius);
        }
    }
}

/// Each row of pixels that a disc covers inside `bounds`, with its first and its last column.
fn rows_of(
    bounds: Area,
    centre: Point,
    radius: f64,
) -> impl Iterator<Item = (usize, usize, usize)> {
    let ([width, height], [x, y]) =
        (bounds.size(), [0, 1].map(|axis| centre[axis] - bounds.low[axis]));
    let rows = (y - radius).ceil() as usize..((y + radius).min(height) + 1.0) as usize;
    rows.filter_map(move |row| {
        let half = (radius.powi(2) - (row as f64 - y).powi(2)).max(0.0).sqrt();
        let (first, last) = ((x - half).max(0.0).ceil(), (x + half).min(width).floor());
        (first <= last).then_some((row, first as usize, last as usize))
    })
}

/// Points from one end to the other, at most `step` apart.
fn steps(from: Point, to: Point, step: f64) -> impl Iterator<Item = Point> {
    let count = (distance(from, to) / step) as usize + 1;
    (0..=count).map(move |index| between(from, to, index as f64 / count as f64))
}
