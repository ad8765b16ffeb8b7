//! A route as an HTML page.

use std::io::{self, Write};

use tercet_io::counted;

use super::{Answer, diagram};
use crate::html::{self, Leg, Row, Timetable};
use crate::map::Ground;
use crate::page::{LINE, Page, START, TOP};

/// The table lists so many stops, which is as many as a plan may have.
const MOST_ROWS: usize = 20_000;

impl Answer<'_> {
    /// Writes one page that needs no network: a map or a diagram, and a row for each stop.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let (wording, route) = (self.wording(), self.route);
        let mut body = html::element("h1", &self.title());
        body += &html::facts([
            html::travel(self.stops, self.tracks, route.cost(), &[route.walk()]),
            wording.verdict(route.cost(), route.lower_bound()),
        ]);
        if self.stops.map.is_some() {
            body += &html::jumps(&[("timetable", "Timetable")]);
        }
        body += &self.picture();
        let is_cut = route.order().len() > MOST_ROWS;
        let rows: Vec<Row<'_>> = self.rows().take(MOST_ROWS + usize::from(!is_cut)).collect();
        let (stops, tracks) = (self.stops, self.tracks);
        body += &Timetable { stops, tracks, is_timed: false, colour: LINE }.of("timetable", &rows);
        if is_cut {
            let rest = counted(route.order().len() - MOST_ROWS, "more stop");
            body += &html::element("p", &format!("… and {rest}, too many for this page."));
        }
        body += &html::footer(tracks, stops.map.is_some());
        html::write(out, &self.title(), &body)
    }

    fn picture(&self) -> String {
        let Some(map) = &self.stops.map else {
            let mut page = Page::new();
            let bottom = diagram::draw(&mut page, self);
            return html::diagram(page, TOP, bottom);
        };
        let (atlas, lines) = self.atlas(map);
        let ground = Ground::new(&atlas);
        html::ground(&ground, &lines) + &html::maps(&self.scene(&atlas, &lines), &ground)
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let (order, mut so_far) = (self.route.order(), 0);
        let row = |stop, number: usize, leg, time| Row {
            stop,
            mark: number.to_string(),
            colour: (number == 1).then_some(START),
            leg,
            time: [time, String::new()],
            ..Row::default()
        };
        let start = order.first().map(|&start| row(start, 1, None, "start".into()));
        start.into_iter().chain((1..).zip(self.route.legs()).map(move |(step, leg)| {
            so_far += leg.cost();
            let way = Leg { from: leg.from(), via: leg.via(), cost: leg.cost() };
            // The return of a round trip leads to number 1 again.
            row(leg.to(), step % order.len() + 1, Some(way), self.wording().rounded(so_far))
        }))
    }
}
