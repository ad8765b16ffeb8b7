//! The length of each island's shore in a grid, where the sides of cells differ in length.

use std::ops::Range;

use tercet_io::Result;
use tercet_islands::{Row, Run, Summary};
use tercet_raster::geo::SideLengths;

use crate::islands::stats::computed;

pub(super) struct Boundary {
    sides: SideLengths,
    width: usize,
    wraps: [bool; 2],
    first: Vec<Run>,
    latest: Vec<Run>,
    rows: u64,
    lengths: Vec<f64>,
}

impl Boundary {
    pub fn new(sides: SideLengths, summary: Summary, wraps: [bool; 2]) -> Result<Self> {
        let (width, lengths) =
            (summary.width() as usize, computed(summary.count() as usize, |_| 0.0)?);
        Ok(Self { sides, width, wraps, first: vec![], latest: vec![], rows: 0, lengths })
    }

    pub fn add(&mut self, row: Row<'_>) {
        let (runs, y, mut latest) = (row.runs(), row.number(), std::mem::take(&mut self.latest));
        self.add_upright(runs, y);
        if y == 0 {
            self.first = runs.to_vec();
        } else {
            self.add_level(runs, &latest, y);
            self.add_level(&latest, runs, y);
        }
        runs.clone_into(&mut latest);
        (self.latest, self.rows) = (latest, y + 1);
    }

    pub fn finish(mut self) -> Vec<f64> {
        let (first, last) = (std::mem::take(&mut self.first), std::mem::take(&mut self.latest));
        self.add_level(&first, if self.wraps[1] { &last } else { &[] }, 0);
        self.add_level(&last, if self.wraps[1] { &first } else { &[] }, self.rows);
        self.lengths
    }

    /// Adds both ends of each run, but those that meet across the wrapped edge.
    fn add_upright(&mut self, runs: &[Run], y: u64) {
        let is_joined = runs.first().zip(runs.last()).is_some_and(|(first, last)| {
            let ends = [first.columns().start, last.columns().end];
            self.wraps[0] && first.label() == last.label() && ends == [0, self.width]
        });
        let sides = self.sides;
        let length_at = |x: usize| sides.at([x as f64, y as f64], 1);
        let even = sides.is_even_along_rows().then(|| length_at(0));
        for run in runs.iter().filter(|run| run.label() != 0) {
            for x in [run.columns().start, run.columns().end] {
                if !(is_joined && [0, self.width].contains(&x)) {
                    self.lengths[run.label() as usize - 1] += even.unwrap_or_else(|| length_at(x));
                }
            }
        }
    }

    /// Adds the sides of `runs` on the line `y` that their own island does not cover in `others`.
    fn add_level(&mut self, runs: &[Run], mut others: &[Run], y: u64) {
        let sides = self.sides;
        let length_at = |x: usize| sides.at([x as f64, y as f64], 0);
        let even = sides.is_even_along_rows().then(|| length_at(0));
        let length_of = |columns: Range<usize>| match even {
            Some(side) => side * columns.len() as f64,
            None => columns.map(length_at).sum(),
        };
        for run in runs.iter().filter(|run| run.label() != 0) {
            let (Range { mut start, end }, length) =
                (run.columns(), &mut self.lengths[run.label() as usize - 1]);
            let passed = others.iter().take_while(|other| other.columns().end <= start).count();
            others = &others[passed..];
            for other in others.iter().take_while(|other| other.columns().start < end) {
                if other.label() == run.label() {
                    *length += length_of(start..other.columns().start);
                    start = other.columns().end;
                }
            }
            *length += length_of(start..end);
        }
    }
}
