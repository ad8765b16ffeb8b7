//! The route puzzle.

mod bugs;
mod cases;
mod experiments;
mod searches;

use std::fmt;
use std::ops::RangeInclusive;

use tercet_io::{Input, counted};
use tercet_route::{Costs, Options, Route, Start};
use tercet_table::puzzle::RouteText;

use super::grid::Grid;
use super::{Pass, Puzzle, Size, Trait, breach};
use crate::Trial;

const PLANETS: RangeInclusive<usize> = 2..=10;
const MAX_TIME: i32 = 1000;

/// The times between planets, and where to start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trip {
    times: Grid,
    start: usize,
}

impl Puzzle for Trip {
    const PASSES: &[Pass<Self>] = &[Self::fewer_planets, Self::earlier_start, Self::shorter_times];

    // A time of 0 has a hint of its own, in `experiments`.
    const TRAITS: &[Trait<Self>] = &[
        ("a start other than planet 0", |trip| trip.start > 0),
        ("its start at planet 0", |trip| trip.start == 0),
        ("its start at the last planet", |trip| trip.start + 1 == trip.planets()),
        ("only two planets", |trip| trip.planets() == 2),
        ("four planets or more", |trip| trip.planets() >= 4),
        ("nine planets or more", |trip| trip.planets() >= 9),
        ("ten planets", |trip| trip.planets() == 10),
        ("times that differ by direction", |trip| trip.times != trip.times.transposed()),
        ("a time of 1000", |trip| trip.times.values.contains(&MAX_TIME)),
        ("an answer of 0", |trip| trip.answers() == [0]),
        ("an answer above 1000", |trip| trip.answers()[0] > 1000),
    ];

    fn numbers(&self) -> usize {
        2 + self.times.values.len()
    }

    fn answers(&self) -> Vec<u64> {
        vec![self.solve().1.cost()]
    }

    fn explain(&self, _: &Trial) -> Option<String> {
        let (costs, route) = self.solve();
        Some(tercet_draw::route::explain_puzzle(&costs, &route))
    }

    fn from_numbers(numbers: &[i32]) -> Self {
        let planets = numbers[0] as usize;
        Self::new(planets, numbers[1] as usize, |from, to| numbers[2 + from * planets + to])
    }

    fn validate(input: &Input) -> tercet_io::Result<Size> {
        let mut text = RouteText::open(input)?;
        let planets = text.planets;
        if let Some(cause) = breach("the number of planets", planets, PLANETS) {
            return Err(text.error_at(0, cause));
        }
        let mut from = 0;
        while let Some(row) = text.next_row()? {
            let complaint = |(to, &time): (usize, &i64)| match time {
                1.. if to == from => {
                    Some((to, format!("the time from a planet to itself must be 0, not {time}")))
                }
                _ => Some((to, breach("a time", time, 0..=MAX_TIME as usize)?)),
            };
            if let Some((to, cause)) = row.iter().enumerate().find_map(complaint) {
                return Err(text.error_at(to, cause));
            }
            from += 1;
        }
        let summary = counted(planets, "planet");
        Ok(Size { summary, lines: 1 + planets, numbers: 2 + planets * planets })
    }
}

impl Trip {
    /// A trip whose times off the diagonal are `time(from, to)`.
    fn new(planets: usize, start: usize, mut time: impl FnMut(usize, usize) -> i32) -> Self {
        let times =
            Grid::from_fn(planets, planets, |from, to| if from == to { 0 } else { time(from, to) });
        Self { times, start }
    }

    fn planets(&self) -> usize {
        self.times.height
    }

    fn has_a_free_trip(&self) -> bool {
        self.times.cells().any(|(from, to)| from != to && self.times[(from, to)] == 0)
    }

    fn solve(&self) -> (Costs, Route) {
        const SURE: &str = "a trip within the puzzle limits has a route";
        let times = self.times.values.iter().map(|time| time.unsigned_abs().into()).collect();
        let costs = Costs::matrix(self.planets(), times).expect(SURE);
        let options = Options::default().start(Start::At(self.start)).threads(1);
        let route = tercet_route::solve(&costs, &options).expect(SURE);
        (costs, route)
    }

    fn fewer_planets(&self) -> Vec<Self> {
        let without = |planet: usize| Self {
            times: self.times.without(planet..planet + 1, planet..planet + 1),
            start: if planet <= self.start { self.start.saturating_sub(1) } else { self.start },
        };
        (0..self.planets()).filter(|_| self.planets() > *PLANETS.start()).map(without).collect()
    }

    fn earlier_start(&self) -> Vec<Self> {
        (0..self.start).map(|start| Self { start, ..self.clone() }).collect()
    }

    /// No time is lowered to 0: a free trip would puzzle the reader, or wake another mistake.
    fn shorter_times(&self) -> Vec<Self> {
        let all = self.times.flattened(1).into_iter().chain(self.times.lessened(&[1, 2, 9]));
        all.map(|times| Self { times, ..*self }).collect()
    }
}

impl fmt::Display for Trip {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}\n{}", self.planets(), self.start, self.times)
    }
}
