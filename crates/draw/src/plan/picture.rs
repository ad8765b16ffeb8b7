//! A plan as an SVG file, with a colour for each vehicle.

use std::io::{self, Write};

use tercet_io::counted;
use tercet_plan::{Route, Unserved, Visit};
use tercet_stops::Map;

use super::Answer;
use crate::atlas::{Atlas, MOST_DOTS, label, line_weight};
use crate::page::{GREY, INK, Page, Point, TOP, WIDTH, fitted};
use crate::stations::{self, MOST_STATIONS, Station};

/// Dark enough for a white number. The first few also differ to those who confuse red and green.
const COLOURS: [&str; 12] = [
    "#2b6cb0", "#d9730d", "#0f8b6d", "#b83280", "#6b46c1", "#8a6d00", "#0e9aa7", "#7b341e",
    "#5b8c00", "#1a365d", "#e0529c", "#5a67d8",
];
const UNSERVED: &str = "#dc2626";
/// Up to this many stops have numbers, names and arrows.
const MOST_LABELS: usize = 80;
const MOST_IN_KEY: usize = 24;
/// The pixels that a badge needs to the nearest stop.
const BADGE_ROOM: f64 = 17.0;
const LINE_HEIGHT: f64 = 22.0;

impl Answer<'_> {
    /// Draws a map where the stops have positions, and else a line of stations for each vehicle.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut page = Page::new();
        let bottom = match &self.problem.stops.map {
            Some(map) => {
                let bottom = self.draw_map(&mut page, map);
                self.draw_key(&mut page, bottom)
            }
            None => self.draw_stations(&mut page),
        };
        let height = self.list_unserved(&mut page, bottom) + 8.0;
        page.write(out, height, [&self.headline(), &self.verdict()], &self.summary())
    }

    fn coloured(&self) -> impl Iterator<Item = (&Route, String)> {
        self.plan.routes().iter().zip((0..).map(colour))
    }

    /// Returns where it ends, as do the others.
    fn draw_map(&self, page: &mut Page, map: &Map) -> f64 {
        let (problem, rows) = (self.problem, self.problem.rows);
        let walks: Vec<Vec<usize>> = self.plan.routes().iter().map(|r| problem.walk(r)).collect();
        let every_stop: Vec<usize> = (0..rows).collect();
        let shown = walks.iter().map(Vec::as_slice).chain(every_stop.chunks(1));
        let atlas = Atlas::around(map, &shown.collect::<Vec<_>>());
        let (is_labelled, weight) = (rows <= MOST_LABELS, line_weight(rows));
        for (walk, (_, colour)) in walks.iter().zip(self.coloured()) {
            page.pen = colour;
            atlas.draw_walk(page, walk, weight, is_labelled);
        }
        // In a crowd, badges would hide each other and the lines.
        let places: Vec<Point> = (0..rows).map(|stop| atlas.place(stop)).collect();
        let has_room = |stop: usize| {
            let [x, y] = places[stop];
            let is_near = |other: &&Point| (other[0] - x).hypot(other[1] - y) < BADGE_ROOM;
            is_labelled && places.iter().filter(is_near).count() == 1
        };
        let mark =
            |page: &mut Page, stop: usize, colour: &str, mark: &str, radius: f64| match has_room(
                stop,
            ) {
                true => page.badge(places[stop], colour, mark, &self.stop(stop)),
                false => page.dot(places[stop], radius, colour, &self.stop(stop)),
            };
        for (route, colour) in self.coloured().filter(|_| rows <= MOST_DOTS) {
            for (number, visit) in (1..).zip(route.visits()) {
                mark(page, visit.stop(), &colour, &format!("{number}"), 1.75 * weight);
            }
        }
        for unserved in self.plan.unserved() {
            mark(page, unserved.stop(), UNSERVED, "×", (2.25 * weight).max(2.5));
        }
        for depot in (0..rows).filter(|&stop| !problem.rules.needs_service(stop)) {
            mark(page, depot, INK, "■", 6.0);
        }
        if is_labelled && problem.stops.names.is_some() {
            let (named, crowded): (Vec<_>, Vec<_>) = (0..rows).partition(|&stop| has_room(stop));
            let places: Vec<Point> = named.iter().chain(&crowded).map(|&at| places[at]).collect();
            label(page, &places, named.iter().map(|&stop| self.wording().name(stop)));
        }
        atlas.bottom()
    }

    /// The vehicles in two columns, if they are few enough to tell by their colours.
    fn draw_key(&self, page: &mut Page, top: f64) -> f64 {
        let routes = self.plan.routes().len();
        if routes > MOST_IN_KEY {
            return top;
        }
        for (index, (route, colour)) in self.coloured().enumerate() {
            let x = 30.0 + (index % 2) as f64 * (WIDTH / 2.0 - 10.0);
            self.draw_entry(page, [x, top + (index / 2) as f64 * LINE_HEIGHT], route, &colour);
        }
        top + routes.div_ceil(2) as f64 * LINE_HEIGHT
    }

    fn draw_entry(&self, page: &mut Page, [x, y]: Point, route: &Route, colour: &str) {
        page.dot([x, y], 6.0, colour, &self.vehicle(route.vehicle()));
        page.text([x + 13.0, y + 4.5], "start", 13.0, INK, &fitted(&self.heading(route), 330.0).0);
    }

    fn draw_stations(&self, page: &mut Page) -> f64 {
        let (is_timed, mut bottom, mut room, mut hidden) =
            (self.problem.has_times(), TOP, MOST_STATIONS, 0);
        for (route, colour) in self.coloured() {
            let station = |(step, visit): (usize, &Visit)| Station {
                name: self.stop(visit.stop()),
                badge: Some(match (1..=route.visits().len()).contains(&step) {
                    true => (step.to_string(), colour.clone()),
                    false => ("■".into(), INK.into()),
                }),
                cost: self.travel(visit.travel()),
                skipped: visit.via().len(),
                caption: match step {
                    _ if !is_timed => String::new(),
                    0 => self.time(visit.leave()),
                    _ => self.time(visit.start()),
                },
            };
            let line: Vec<Station> =
                route.timetable().enumerate().take(room).map(station).collect();
            hidden += route.visits().len().saturating_sub(line.len().saturating_sub(1));
            room -= line.len();
            if !line.is_empty() {
                self.draw_entry(page, [30.0, bottom + 10.0], route, &colour);
                page.pen = colour;
                bottom = stations::draw(page, bottom + 24.0, &line) - 8.0;
            }
        }
        stations::note_rest(page, bottom + 8.0, hidden);
        bottom + 8.0
    }

    fn list_unserved(&self, page: &mut Page, top: f64) -> f64 {
        let stops: Vec<usize> = self.plan.unserved().iter().map(Unserved::stop).collect();
        if stops.is_empty() {
            return top;
        }
        let text = format!(
            "{} not served: {}",
            counted(stops.len(), "stop"),
            self.wording().list(&stops, ", ")
        );
        page.dot([30.0, top], 6.0, UNSERVED, "not served");
        page.text([43.0, top + 4.5], "start", 13.0, GREY, &fitted(&text, WIDTH - 110.0).0);
        top + LINE_HEIGHT
    }
}

/// After the chosen colours, hues a golden angle apart, so that no two routes share one.
fn colour(route: usize) -> String {
    if let Some(&chosen) = COLOURS.get(route) {
        return chosen.into();
    }
    let (hue, lightness) = (route as f64 * 137.508, [95.0, 120.0, 145.0][route % 3]);
    let [red, green, blue] =
        [0.0, 120.0, 240.0].map(|turn| (lightness + 85.0 * (hue - turn).to_radians().cos()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
