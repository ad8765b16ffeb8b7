//! A plan as an HTML page: an overview for the dispatcher, then a sheet for each driver.

use std::io::{self, Write};

use tercet_io::counted;
use tercet_plan::Route;

use super::colours::{UNSERVED, colour};
use super::rows::only_if;
use super::{Answer, day};
use crate::html::{self, Timetable, element};
use crate::map::Ground;
use crate::page::{Page, escaped};
use crate::stations::{self, MOST_STATIONS};

/// So many vehicles have a picture of their own. The others have their timetables.
const MOST_PICTURES: usize = 100;

impl Answer<'_> {
    /// Writes one page that needs no network: all vehicles, then each with its map and timetable.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let (routes, stops, tracks) = (self.plan.routes(), &self.problem.stops, self.tracks);
        let footer = html::footer(tracks, stops.map.is_some());
        let (overview, pictures) = self.pictures();
        let mut body = element(r#"h1 id="overview""#, &self.title());
        body += &html::facts([self.travel_of(routes), self.verdict()]);
        body += &(self.fleet() + &self.left_out() + &overview);
        // With one vehicle, its sheet is the overview.
        let class = if routes.len() > 1 { "sheet" } else { "only" };
        if routes.len() != 1 {
            body += &footer;
        }
        let is_timed = self.problem.has_times();
        for (index, route) in routes.iter().enumerate() {
            let (colour, anchor) = (&colour(index), anchor(route));
            let table = format!("{anchor}-timetable");
            body += &format!("<section id=\"{anchor}\" class=\"{class}\">\n");
            body += &format!("<h2>{}</h2>\n", self.label(route, colour));
            body += &html::facts(self.facts(route));
            let jumps = [(table.as_str(), "Timetable"), ("overview", "All vehicles")];
            body += &html::jumps(&jumps[..routes.len().min(2)]);
            body += pictures.get(index).map_or("", String::as_str);
            body += &Timetable { stops, tracks, is_timed, colour }.of(&table, &self.rows(route));
            body += &format!("{footer}</section>\n");
        }
        html::write(out, &self.title(), &body)
    }

    /// That of all routes, and that of each.
    fn pictures(&self) -> (String, Vec<String>) {
        let routes = self.plan.routes().iter().take(MOST_PICTURES);
        let Some(map) = &self.problem.stops.map else {
            let diagram = |(index, route)| {
                let mut page = Page::new();
                page.pen = colour(index);
                let line = self.stations(route, &page.pen, MOST_STATIONS);
                let bottom = stations::draw(&mut page, 0.0, &line);
                let hidden = route.visits().len().saturating_sub(line.len() - 1);
                stations::note_rest(&mut page, bottom, hidden);
                html::diagram(page, 0.0, bottom)
            };
            return (String::new(), routes.enumerate().map(diagram).collect());
        };
        let (atlas, lines) = self.atlas(map);
        let ground = Ground::new(&atlas);
        let mut overview = html::ground(&ground, &lines);
        if lines.len() != 1 || !self.plan.unserved().is_empty() {
            overview += &html::maps(&self.scene(&atlas, &lines), &ground);
        }
        let own = |(route, line)| html::maps(&self.scene_of(&atlas, route, line), &ground);
        (overview, routes.zip(&lines).map(own).collect())
    }

    /// A line for each vehicle, which leads to its sheet.
    fn fleet(&self) -> String {
        if self.plan.routes().len() < 2 {
            return String::new();
        }
        let line = |(index, route)| {
            let (label, facts) =
                (self.label(route, &colour(index)), html::facts(self.facts(route)));
            format!("<a href=\"#{}\"><b>{label}</b>{facts}</a>\n", anchor(route))
        };
        let lines: String = self.plan.routes().iter().enumerate().map(line).collect();
        format!("<nav>\n{lines}</nav>\n")
    }

    fn left_out(&self) -> String {
        let unserved = self.plan.unserved();
        if unserved.is_empty() {
            return String::new();
        }
        let heading = format!("{} not served", counted(unserved.len(), "stop"));
        let mut text = format!("<h2>{} {heading}</h2>\n", html::badge("×", UNSERVED));
        text += "<ul class=\"unserved\">\n";
        for (stop, reason) in unserved.iter().zip(self.reasons()) {
            let [name, reason] = [self.stop(stop.stop()), reason].map(|words| escaped(&words));
            text += &format!("<li><b dir=\"auto\">{name}</b>: {reason}</li>\n");
        }
        text + "</ul>\n"
    }

    fn label(&self, route: &Route, colour: &str) -> String {
        html::badge("", colour) + " " + &element("bdi", &self.vehicle(route.vehicle()))
    }

    fn facts(&self, route: &Route) -> [String; 4] {
        let most = day::peak_load(route);
        let load = match self.problem.rules.vehicles()[route.vehicle()].capacity {
            Some(capacity) => format!("load {} of {}", self.load(most), self.load(capacity)),
            None => format!("load {}", self.load(most)),
        };
        let [from, to] = [route.start().leave(), day::finish(route)].map(|time| self.minute(time));
        [
            counted(route.visits().len(), "stop"),
            only_if(self.problem.has_times(), format!("{from} to {to}")),
            self.travel_of(std::slice::from_ref(route)),
            only_if(most > 0, load),
        ]
    }

    fn travel_of(&self, routes: &[Route]) -> String {
        let cost = self.problem.units.cost(routes.iter().map(Route::cost).sum());
        let walks: Vec<Vec<usize>> = routes.iter().map(|route| self.problem.walk(route)).collect();
        let walks: Vec<&[usize]> = walks.iter().map(Vec::as_slice).collect();
        html::travel(&self.problem.stops, self.tracks, cost, &walks)
    }
}

/// The vehicles count from 1, in the order of their list.
fn anchor(route: &Route) -> String {
    format!("vehicle-{}", route.vehicle() + 1)
}
