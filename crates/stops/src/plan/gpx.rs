//! A plan as GPX.

use std::collections::HashSet;
use std::io::{self, Write};

use tercet_plan::Route;

use super::{TimeStyle, Timetables};
use crate::Map;
use crate::gpx::{self, Drive, Waypoint};

impl Timetables<'_> {
    /// A waypoint for each depot, for each stop as it is served, and for each that is left out.
    /// Then a route for each vehicle, and its track.
    pub fn write_gpx(self, out: &mut dyn Write, map: &Map) -> io::Result<()> {
        let routes = (1..).zip(self.plan.routes());
        let drives: Vec<Drive> = routes.map(|(number, route)| self.drive(number, route)).collect();
        let mut seen = HashSet::new();
        let visited = drives.iter().flat_map(|drive| &drive.stops);
        let mut waypoints: Vec<Waypoint> =
            visited.filter(|waypoint| seen.insert(waypoint.stop)).cloned().collect();
        for (unserved, reason) in self.plan.unserved().iter().zip(self.reasons) {
            let (stop, remark) = (unserved.stop(), format!("not served: {reason}"));
            waypoints.push(Waypoint { stop, name: self.problem.stops.label(stop), remark });
        }
        gpx::write(out, map, self.tracks, &waypoints, &drives)
    }

    /// Stops have the numbers of their timetable, after that of the route if there are several.
    fn drive(self, number: usize, route: &Route) -> Drive {
        let (problem, vehicle) = (self.problem, self.problem.vehicle_name(route.vehicle()));
        let prefix = if self.plan.routes().len() > 1 { format!("{number}.") } else { "".into() };
        let has_clock = problem.has_times() && problem.units.style == TimeStyle::Seconds;
        let mut stops = Vec::new();
        for (step, visit) in route.timetable().enumerate() {
            let (stop, name) = (visit.stop(), problem.stops.label(visit.stop()));
            let (name, remark) = match (1..=route.visits().len()).contains(&step) {
                true if has_clock => {
                    let start = problem.units.cell(visit.start());
                    (format!("{prefix}{step} {name}"), format!("{vehicle} at {start}"))
                }
                true => (format!("{prefix}{step} {name}"), vehicle.clone()),
                false => (name, String::new()),
            };
            stops.push(Waypoint { stop, name, remark });
        }
        Drive { name: vehicle, stops, walk: problem.walk(route) }
    }
}
