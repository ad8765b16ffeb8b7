//! The routes of a plan over the positions of its stops.

use tercet_plan::Route;
use tercet_stops::Map;

use super::Answer;
use super::colours::{UNSERVED, colour};
use crate::map::{Atlas, Line, Numbering, Pin, Scene};
use crate::page::INK;

/// The mark of a stop where vehicles start or end.
pub(super) const DEPOT: &str = "■";

impl<'a> Answer<'a> {
    /// With a line for each route.
    pub(super) fn atlas(&self, map: &'a Map) -> (Atlas<'a>, Vec<Line>) {
        let atlas = Atlas::new(map, self.tracks, &Vec::from_iter(0..self.problem.stops.rows()));
        let line = |(index, route)| atlas.line(index, &self.problem.walk(route), &colour(index));
        let lines = self.plan.routes().iter().enumerate().map(line).collect();
        (atlas, lines)
    }

    /// All routes, and the stops that are left out.
    pub(super) fn scene<'b>(&self, atlas: &Atlas<'_>, lines: &'b [Line]) -> Scene<'b> {
        let (rows, rules) = (self.problem.stops.rows(), &self.problem.rules);
        let numbering = Numbering::of(rows);
        let depots = (0..rows).filter(|&stop| !rules.needs_service(stop));
        let mut pins: Vec<Pin> = depots.map(|depot| self.depot(atlas, depot)).collect();
        for unserved in self.plan.unserved() {
            let mark = numbering.is_complete().then(|| "×".into());
            pins.push(self.pin(atlas, unserved.stop(), mark, UNSERVED));
        }
        // Counted through all routes, so that short ones get their share of a few numbers.
        let mut count = 0;
        for (route, line) in self.plan.routes().iter().zip(lines) {
            for (number, visit) in (1..).zip(route.visits()) {
                count += 1;
                if numbering.has_pin(count) {
                    let mark = numbering.mark(count).map(|_| format!("{number}"));
                    pins.push(self.pin(atlas, visit.stop(), mark, &line.colour));
                }
            }
        }
        Scene { lines, pins, stops: rows }
    }

    /// One `route` alone.
    pub(super) fn scene_of<'b>(
        &self,
        atlas: &Atlas<'_>,
        route: &Route,
        line: &'b Line,
    ) -> Scene<'b> {
        let (start, stops) = (route.start().stop(), route.visits().len());
        let end = route.end().map(|end| end.stop()).filter(|&end| end != start);
        let depots =
            [start].into_iter().chain(end).filter(|&stop| stop < self.problem.stops.rows());
        let mut pins: Vec<Pin> = depots.map(|depot| self.depot(atlas, depot)).collect();
        let numbering = Numbering::of(stops);
        for (number, visit) in (1..).zip(route.visits()) {
            if numbering.has_pin(number) {
                pins.push(self.pin(atlas, visit.stop(), numbering.mark(number), &line.colour));
            }
        }
        Scene { lines: std::slice::from_ref(line), pins, stops }
    }

    fn depot(&self, atlas: &Atlas<'_>, stop: usize) -> Pin {
        Pin { is_end: true, ..self.pin(atlas, stop, Some(DEPOT.into()), INK) }
    }

    fn pin(&self, atlas: &Atlas<'_>, stop: usize, mark: Option<String>, colour: &str) -> Pin {
        let name = self.problem.stops.names.as_ref().map(|_| self.wording().name(stop));
        let (at, title) = (atlas.stop(stop), self.stop(stop));
        Pin { at, mark, colour: colour.into(), title, name, is_end: false }
    }
}
