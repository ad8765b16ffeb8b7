//! The plan as a timetable for each vehicle.

use tercet_io::counted;
use tercet_plan::{Route, Visit};
use tercet_stops::Format;

use super::Answer;
use crate::lists::columns;

impl Answer<'_> {
    /// A table for each vehicle that has a route, then the total and whether it is best.
    pub fn timetables(&self) -> String {
        let (is_timed, has_loads) = (self.is_timed(), self.has_loads());
        let tables = self.plan.routes().iter().map(|route| {
            format!("{}\n{}\n", self.heading(route), self.table(route, is_timed, has_loads))
        });
        format!("{}{}\n", tables.collect::<String>(), self.summary())
    }

    pub(super) fn heading(&self, route: &Route) -> String {
        let (name, stops) = (self.vehicle(route.vehicle()), counted(route.visits().len(), "stop"));
        let travel = self.wording().total(self.problem.units.cost(route.cost()));
        format!("{name}: {stops}, travel {travel}")
    }

    fn table(&self, route: &Route, is_timed: bool, has_loads: bool) -> String {
        let (stops, units) = (&self.problem.stops, &self.problem.units);
        let row = |number: String,
                   travel: String,
                   times: [String; 4],
                   load: String,
                   stop: String| {
            let times = times.into_iter().filter(|_| is_timed);
            let load = Some(load).filter(|_| has_loads);
            [number, travel].into_iter().chain(times).chain(load).chain([stop]).collect::<Vec<_>>()
        };
        let stop = match (&stops.names, stops.format) {
            (Some(_), _) => "stop",
            (None, Format::Tsplib) => "stop (the file's node 1 is stop 0)",
            (None, _) => "stop (from 0)",
        };
        let times = ["arrive", "wait", "start", "leave"].map(String::from);
        let mut rows = vec![row("#".into(), "travel".into(), times, "load".into(), stop.into())];
        for (step, visit) in route.timetable().enumerate() {
            let (is_start, is_end) = (step == 0, step > route.visits().len());
            let shown = |ticks: u64, is_shown: bool| match is_shown {
                true => self.time_figure(ticks),
                false => String::new(),
            };
            let times = [
                shown(visit.arrive(), !is_start),
                shown(visit.wait(), visit.wait() > 0),
                shown(visit.start(), !is_start && !is_end),
                shown(visit.leave(), !is_end),
            ];
            let number = if is_start || is_end { String::new() } else { step.to_string() };
            let travel = self.wording().figure(units.cost(visit.travel()));
            let travel = if is_start { String::new() } else { travel };
            let load = units.load_scale.to_fixed(visit.load(), units.load_scale.decimals());
            rows.push(row(number, travel, times, load, self.place(visit)));
        }
        columns(&rows)
    }

    fn place(&self, visit: &Visit) -> String {
        let name = self.wording().name(visit.stop());
        match visit.via() {
            [] => name,
            via => format!("{name}  (via {})", self.wording().list(via, " → ")),
        }
    }
}
