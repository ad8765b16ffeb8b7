//! A plan as an SVG file, with a colour for each vehicle.

use std::io::{self, Write};

use tercet_io::counted;
use tercet_plan::{Route, Unserved, Visit};

use super::Answer;
use super::colours::{UNSERVED, colour};
use super::map::DEPOT;
use crate::map;
use crate::page::{GREY, INK, Page, Point, TOP, WIDTH, fitted};
use crate::stations::{self, MOST_STATIONS, Station};

const MOST_IN_KEY: usize = 24;
const LINE_HEIGHT: f64 = 22.0;

impl Answer<'_> {
    /// Draws a map where the stops have positions, and else a line of stations for each vehicle.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut page = Page::new();
        let bottom = match &self.problem.stops.map {
            Some(positions) => {
                let (atlas, lines) = self.atlas(positions);
                let bottom = map::draw(&mut page, &atlas, &self.scene(&atlas, &lines));
                self.draw_key(&mut page, bottom + LINE_HEIGHT)
            }
            None => self.draw_stations(&mut page),
        };
        let height = self.list_unserved(&mut page, bottom) + 8.0;
        page.write(out, height, [&self.headline(), &self.verdict()], &self.summary())
    }

    fn coloured(&self) -> impl Iterator<Item = (&Route, String)> {
        self.plan.routes().iter().zip((0..).map(colour))
    }

    /// The vehicles in two columns, if they are few enough to tell by their colours. Returns
    /// where it ends, as do the others.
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
        let (mut bottom, mut room, mut hidden) = (TOP, MOST_STATIONS, 0);
        for (route, colour) in self.coloured() {
            let line = self.stations(route, &colour, room);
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

    /// The first `most` stops of `route`, its start included.
    pub(super) fn stations(&self, route: &Route, colour: &str, most: usize) -> Vec<Station> {
        let is_timed = self.problem.has_times();
        let station = |(step, visit): (usize, &Visit)| Station {
            name: self.stop(visit.stop()),
            badge: Some(match (1..=route.visits().len()).contains(&step) {
                true => (step.to_string(), colour.into()),
                false => (DEPOT.into(), INK.into()),
            }),
            cost: self.travel(visit.travel()),
            skipped: visit.via().len(),
            caption: match step {
                _ if !is_timed => String::new(),
                0 => self.time(visit.leave()),
                _ => self.time(visit.start()),
            },
        };
        route.timetable().enumerate().take(most).map(station).collect()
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
