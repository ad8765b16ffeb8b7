//! What a map adds to a route, for its files and pictures.

use std::collections::HashMap;

use crate::Mode;

/// What the map's licence asks every output to say.
pub const CREDIT: &str = "Map data © OpenStreetMap contributors, ODbL";

/// Where [`CREDIT`] leads, in a format that has links.
pub const CREDIT_LINK: &str = "https://www.openstreetmap.org/copyright";

/// `[longitude, latitude]` in degrees, to seven decimals.
pub type Position = [f64; 2];

/// The ways that a route or a plan takes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tracks {
    /// The means of travel.
    pub mode: Mode,
    /// The way from one stop to another, for each two that follow each other in a walk.
    pub legs: HashMap<(usize, usize), Track>,
    /// The roads around them, the least first. Empty unless there is a picture to draw.
    pub streets: Vec<Street>,
}

/// The way from one stop to another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// From the one's place on a road to the other's; at least one position.
    pub line: Vec<Position>,
    /// How long it is.
    pub metres: f64,
    /// How long it takes.
    pub seconds: f64,
    /// The named roads that it follows, in order, with its metres on each.
    pub roads: Vec<(String, f64)>,
}

/// A road to draw behind a route.
#[derive(Clone, Debug, PartialEq)]
pub struct Street {
    /// How bold to draw it.
    pub rank: Rank,
    /// Its name or its number; empty if it has neither.
    pub name: String,
    /// At least two positions.
    pub line: Vec<Position>,
}

/// How much a road matters on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// A path, a track, a service road or a ferry.
    Path,
    /// A street of houses, or a country lane.
    Minor,
    /// A primary, secondary or tertiary road.
    Major,
    /// A motorway or a trunk road.
    Motorway,
}

impl Tracks {
    /// The track of each step of a `walk` through stops.
    pub fn along(&self, walk: &[usize]) -> impl Iterator<Item = &Track> {
        walk.windows(2).filter_map(|ends| self.legs.get(&(ends[0], ends[1])))
    }

    /// The line of a `walk` through stops, along the roads.
    pub fn line(&self, walk: &[usize]) -> Vec<Position> {
        let mut line: Vec<Position> =
            self.along(walk).flat_map(|leg| leg.line.iter().copied()).collect();
        line.dedup();
        line
    }
}
