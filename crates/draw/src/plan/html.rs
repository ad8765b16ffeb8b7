//! A plan as an HTML page: an overview for the dispatcher, then a sheet for each driver.

use std::io::{self, Write};

use tercet_io::counted;
use tercet_plan::{Route, Visit};
use tercet_stops::plan::TimeStyle;

use super::Answer;
use super::colours::{UNSERVED, colour};
use super::map::DEPOT;
use crate::html::{self, Leg, Row, Timetable, element};
use crate::map::Ground;
use crate::page::{INK, Page, escaped};
use crate::rounded;
use crate::stations::{self, MOST_STATIONS};

/// So many vehicles have a picture of their own. The others have their timetables.
const MOST_PICTURES: usize = 100;

impl Answer<'_> {
    /// Writes one page that needs no network: all vehicles, then each with its map and timetable.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let (routes, stops) = (self.plan.routes(), &self.problem.stops);
        let footer = html::footer(self.tracks, stops.map.is_some());
        let (overview, pictures) = self.pictures();
        let mut body = element(r#"h1 id="overview""#, &self.title());
        body += &html::facts([self.travel_of(routes), self.verdict()]);
        body += &(self.fleet() + &self.left_out() + &overview);
        // With one vehicle, its sheet is the overview.
        let class = if routes.len() > 1 { "sheet" } else { "only" };
        if routes.len() != 1 {
            body += &footer;
        }
        let time_heading = if self.problem.has_times() { "Time" } else { "So far" };
        for (index, route) in routes.iter().enumerate() {
            let colour = &colour(index);
            body += &format!(
                "<section id=\"{}\" class=\"{class}\">\n<a class=\"up\" href=\"#overview\">All vehicles</a>\n\
                 <h2>{}</h2>\n",
                anchor(route),
                self.label(route, colour)
            );
            body += &html::facts(self.facts(route));
            body += pictures.get(index).map_or("", String::as_str);
            body += &Timetable { stops, tracks: self.tracks, time_heading, colour }
                .of(&self.rows(route));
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
            let name = element(r#"b dir="auto""#, &self.stop(stop.stop()));
            text += &format!("<li>{name}{}</li>\n", escaped(&reason));
        }
        text + "</ul>\n"
    }

    fn label(&self, route: &Route, colour: &str) -> String {
        html::badge("", colour) + " " + &element("bdi", &self.vehicle(route.vehicle()))
    }

    fn facts(&self, route: &Route) -> [String; 4] {
        let (start, last) = (route.start(), route.timetable().last().unwrap_or(route.start()));
        let end = route.end().map_or(last.leave(), Visit::arrive);
        let most = route.timetable().map(Visit::load).max().unwrap_or(0);
        let load = match self.problem.rules.vehicles()[route.vehicle()].capacity {
            Some(capacity) => format!("load {} of {}", self.load(most), self.load(capacity)),
            None => format!("load {}", self.load(most)),
        };
        let day = format!("{} to {}", self.minute(start.leave()), self.minute(end));
        [
            counted(route.visits().len(), "stop"),
            only_if(self.problem.has_times(), day),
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

    fn rows<'r>(&self, route: &'r Route) -> Vec<Row<'r>> {
        let (start, units) = (route.start(), &self.problem.units);
        let depot = |visit: &Visit, time: u64, remark: &str| Row {
            stop: visit.stop(),
            mark: DEPOT.into(),
            colour: Some(INK),
            time: [self.moment(time), remark.into()],
            ..Row::default()
        };
        let load = only_if(start.load() > 0, format!("load {}", self.load(start.load())));
        let mut rows =
            vec![Row { load: [load, String::new()], ..depot(start, start.leave(), "leave") }];
        for (number, (before, visit)) in (1..).zip(route.timetable().zip(route.timetable().skip(1)))
        {
            let leg =
                Leg { from: before.stop(), via: visit.via(), cost: units.cost(visit.travel()) };
            let row = match number <= route.visits().len() {
                true => self.service(number, before, visit),
                false => depot(visit, visit.arrive(), "arrive"),
            };
            rows.push(Row { leg: Some(leg), ..row });
        }
        rows
    }

    fn service(&self, number: usize, before: &Visit, visit: &Visit) -> Row<'static> {
        let rules = &self.problem.rules.stops()[visit.stop()];
        let wait =
            format!("arrive {}, wait {}", self.minute(visit.arrive()), self.span(visit.wait()));
        let window = match (rules.open, rules.close.map(|close| self.time(close))) {
            (0, None) => String::new(),
            (0, Some(close)) => format!("by {close}"),
            (open, None) => format!("from {}", self.time(open)),
            (open, Some(close)) => format!("{}–{close}", self.time(open)),
        };
        let stay = only_if(rules.service > 0, format!("stay {}", self.duration(rules.service)));
        let loaded = (visit.load() + rules.demand).saturating_sub(before.load());
        let moves = [("unload", rules.demand), ("load", loaded)].into_iter().filter(|m| m.1 > 0);
        let moves: Vec<String> =
            moves.map(|(verb, load)| format!("{verb} {}", self.load(load))).collect();
        let aboard =
            only_if(!moves.is_empty(), format!("then {} on board", self.load(visit.load())));
        Row {
            stop: visit.stop(),
            mark: number.to_string(),
            time: [self.moment(visit.start()), only_if(visit.wait() > 0, wait)],
            window: [window, stay],
            load: [moves.join(", "), aboard],
            ..Row::default()
        }
    }

    /// The time of day, or the travel so far if no rule has a time.
    fn moment(&self, ticks: u64) -> String {
        match self.problem.has_times() {
            true => self.minute(ticks),
            false => self.wording().rounded(self.problem.units.cost(ticks)),
        }
    }

    /// A time of day as a clock shows it, without its seconds.
    fn minute(&self, ticks: u64) -> String {
        let minutes = self.seconds(ticks).map(|seconds| (seconds / 60.0) as u64);
        minutes.map_or_else(|| self.time(ticks), |m| format!("{}:{:02}", m / 60, m % 60))
    }

    fn span(&self, ticks: u64) -> String {
        self.seconds(ticks).map_or_else(|| self.duration(ticks), rounded::span)
    }

    fn seconds(&self, ticks: u64) -> Option<f64> {
        let units = &self.problem.units;
        (units.style == TimeStyle::Seconds).then(|| units.time_scale.to_f64(units.time(ticks)))
    }
}

/// The vehicles count from 1, in the order of their list.
fn anchor(route: &Route) -> String {
    format!("vehicle-{}", route.vehicle() + 1)
}

fn only_if(is_shown: bool, text: String) -> String {
    if is_shown { text } else { String::new() }
}
