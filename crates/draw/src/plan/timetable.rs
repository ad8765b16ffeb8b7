//! The plan as a timetable for each vehicle.

use tercet_io::counted;
use tercet_plan::{Route, Visit};
use tercet_stops::Format;

use super::Answer;
use crate::credit;
use crate::lists::columns;

impl Answer<'_> {
    /// A table for each vehicle that has a route, then the total and whether it is best.
    pub fn timetables(&self) -> String {
        let (is_timed, has_loads) = (self.problem.has_times(), self.has_loads());
        let tables = self.plan.routes().iter().map(|route| {
            format!("{}\n{}\n", self.heading(route), self.table(route, is_timed, has_loads))
        });
        let credit = credit::line(self.tracks, &self.problem.walks(self.plan));
        format!("{}{}\n{credit}", tables.collect::<String>(), self.summary())
    }

    pub(super) fn heading(&self, route: &Route) -> String {
        let (name, stops) = (self.vehicle(route.vehicle()), counted(route.visits().len(), "stop"));
        let travel = self.wording().total(self.problem.units.cost(route.cost()));
        format!("{name}: {stops}, travel {travel}")
    }

    fn table(&self, route: &Route, is_timed: bool, has_loads: bool) -> String {
        let (stops, units) = (&self.problem.stops, &self.problem.units);
        // Without a rule about time, the arrival is the travel so far, and the rest says no more.
        let shown = [true, true, true, is_timed, is_timed, is_timed, has_loads, true];
        let row = |cells: [String; 8]| {
            cells.into_iter().zip(shown).filter_map(|(cell, shown)| shown.then_some(cell)).collect()
        };
        let stop = match (&stops.names, stops.format) {
            (Some(_), _) => "stop",
            (None, Format::Tsplib) => "stop (the file's node 1 is stop 0)",
            (None, _) => "stop (from 0)",
        };
        let arrive = if is_timed { "arrive" } else { "so far" };
        let headings = ["#", "travel", arrive, "wait", "start", "leave", "load", stop];
        let mut rows = vec![row(headings.map(String::from))];
        for (step, visit) in route.timetable().enumerate() {
            let (is_start, is_end) = (step == 0, step > route.visits().len());
            let unless = |is_blank: bool, cell: String| if is_blank { String::new() } else { cell };
            rows.push(row([
                unless(is_start || is_end, step.to_string()),
                unless(is_start, self.wording().figure(units.cost(visit.travel()))),
                unless(is_start, self.time_figure(visit.arrive())),
                unless(visit.wait() == 0, self.time_figure(visit.wait())),
                unless(is_start || is_end, self.time_figure(visit.start())),
                unless(is_end, self.time_figure(visit.leave())),
                units.load_scale.to_fixed(visit.load(), units.load_scale.decimals()),
                self.place(visit),
            ]));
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
