//! Positions on a plane that is true to shape at its middle, with y downwards.

use tercet_roads::{Position, Tracks};
use tercet_stops::{Map, cut_at_date_line};

use super::frame::Area;
use super::scene::Line;
use crate::page::Point;

/// Whole units are fine enough to store: on roads about half a metre.
const UNITS_IN_DEGREE: f64 = 200_000.0;
/// Without roads, the units from one end of the stops to the other.
const UNITS_ACROSS: f64 = 100_000.0;
/// Of latitude, on a sphere of the Earth's mean radius.
const METRES_IN_DEGREE: f64 = 111_195.0;

pub(crate) struct Atlas<'a> {
    map: &'a Map,
    pub tracks: Option<&'a Tracks>,
    /// On the globe, the longitude opposite the cut.
    meridian: Option<f64>,
    middle: Position,
    /// The plane's units in one of the positions, across and up.
    units: Point,
}

impl<'a> Atlas<'a> {
    /// The plane for these `stops`.
    pub fn new(map: &'a Map, tracks: Option<&'a Tracks>, stops: &[usize]) -> Self {
        let meridian = map.on_globe.then(|| central_meridian(map, stops));
        let area = Area::around(stops.iter().map(|&stop| turned(map.positions[stop], meridian)));
        let (middle, [across, up]) = (area.middle(), area.size());
        let squeeze = if map.on_globe { middle[1].to_radians().cos().max(0.05) } else { 1.0 };
        let units = match UNITS_ACROSS / (across * squeeze).max(up) {
            units if tracks.is_none() && units.is_finite() => units,
            _ => UNITS_IN_DEGREE,
        };
        Self { map, tracks, meridian, middle, units: [units * squeeze, units] }
    }

    pub fn stop(&self, stop: usize) -> Point {
        self.point(self.map.positions[stop])
    }

    pub fn point(&self, position: Position) -> Point {
        self.flat(turned(position, self.meridian))
    }

    /// The length of a unit, on a map of roads. Other maps may span too much of the globe for one.
    pub fn metres_in_unit(&self) -> Option<f64> {
        self.tracks.map(|_| METRES_IN_DEGREE / self.units[1])
    }

    /// The line through the stops of `walk`: along the roads if there are any, and else straight.
    pub fn line(&self, id: usize, walk: &[usize], colour: &str) -> Line {
        let mut line = match self.tracks {
            Some(tracks) => tracks.line(walk),
            None => walk.iter().map(|&stop| self.map.positions[stop]).collect(),
        };
        for position in &mut line {
            *position = turned(*position, self.meridian);
        }
        let mut parts = if self.map.on_globe { cut_at_date_line(&line) } else { vec![line] };
        for point in parts.iter_mut().flatten() {
            *point = self.flat(*point);
        }
        Line { id, colour: colour.into(), parts, approaches: self.approaches(walk) }
    }

    /// From the road to each stop that a leg starts or ends at.
    fn approaches(&self, walk: &[usize]) -> Vec<Vec<Point>> {
        let Some(tracks) = self.tracks else { return Vec::new() };
        let mut ends = Vec::new();
        for leg in walk.windows(2) {
            if let Some(track) = tracks.legs.get(&(leg[0], leg[1])) {
                ends.extend([(leg[0], track.line[0]), (leg[1], track.line[track.line.len() - 1])]);
            }
        }
        ends.dedup();
        ends.into_iter().map(|(stop, road)| vec![self.point(road), self.stop(stop)]).collect()
    }

    fn flat(&self, [x, y]: Position) -> Point {
        [(x - self.middle[0]) * self.units[0], (self.middle[1] - y) * self.units[1]]
    }
}

/// With its longitude counted from the `meridian`.
fn turned([x, y]: Position, meridian: Option<f64>) -> Position {
    [meridian.map_or(x, |meridian| (x - meridian + 180.0).rem_euclid(360.0) - 180.0), y]
}

/// The longitude opposite the widest gap between the stops, which is where the map is cut.
fn central_meridian(map: &Map, stops: &[usize]) -> f64 {
    let mut longitudes: Vec<f64> =
        stops.iter().map(|&stop| map.positions[stop][0].rem_euclid(360.0)).collect();
    longitudes.sort_by(f64::total_cmp);
    longitudes.extend(longitudes.first().map(|first| first + 360.0));
    let widest = longitudes.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    widest.map_or(0.0, |gap| gap[0].midpoint(gap[1]) + 180.0)
}
