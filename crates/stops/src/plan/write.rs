//! A plan as JSON, a CSV table, GeoJSON or a VRPLIB solution.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;
use tercet_io::{csv_text, write_json};
use tercet_plan::{Plan, Route, Visit};
use tercet_roads::Tracks;

use super::{Problem, TimeStyle};
use crate::geojson::Features;
use crate::on_roads::OnRoads;
use crate::{Map, Mileage, Unit};

/// A plan, as the writers need it.
#[derive(Clone, Copy)]
pub struct Timetables<'a> {
    /// What was asked.
    pub problem: &'a Problem,
    /// The answer.
    pub plan: &'a Plan,
    /// Why each of its unserved stops is left out.
    pub reasons: &'a [String],
    /// The ways on a map, if the costs are from one.
    pub tracks: Option<&'a Tracks>,
}

type Decimal = Box<RawValue>;

/// Those of a route, a visit and a stop that is left out.
const GEOJSON_KEYS: &str = "vehicle name cost metres seconds stops starts step stop travel arrive \
                            wait start leave load via reason impossible";

#[derive(Serialize)]
struct PlanJson<'a> {
    cost: Decimal,
    lower_bound: Decimal,
    optimal: bool,
    serves_most: bool,
    cost_unit: Option<&'a str>,
    time_unit: Option<&'a str>,
    names: Option<Vec<&'a str>>,
    unserved: Vec<UnservedJson<'a>>,
    routes: Vec<RouteJson>,
    #[serde(flatten)]
    on_roads: Option<OnRoads<'a>>,
}

#[derive(Serialize)]
struct UnservedJson<'a> {
    stop: usize,
    name: String,
    reason: &'a str,
    impossible: bool,
}

#[derive(Serialize)]
struct RouteJson {
    vehicle: usize,
    name: String,
    cost: Decimal,
    #[serde(flatten)]
    mileage: Option<Mileage>,
    stops: Vec<usize>,
    starts: Vec<Decimal>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    timetable: Vec<VisitJson>,
}

#[derive(Serialize)]
struct VisitJson {
    stop: usize,
    name: String,
    travel: Decimal,
    arrive: Decimal,
    wait: Decimal,
    start: Decimal,
    leave: Decimal,
    load: Decimal,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    via: Vec<String>,
}

impl<'a> Timetables<'a> {
    /// The whole plan as one object.
    pub fn json(self) -> impl Serialize + 'a {
        let Self { problem, plan, .. } = self;
        let cost_unit = match &problem.stops.unit {
            Unit::Unknown => None,
            Unit::Clock => Some("s"),
            Unit::Named(unit) => Some(unit.as_str()),
        };
        let route = |route: &Route| RouteJson {
            timetable: route.timetable().map(|visit| self.visit(visit)).collect(),
            ..self.route(route)
        };
        let names = problem.stops.names.as_ref();
        let mileage = self.tracks.map(|tracks| Mileage::of(tracks, &problem.walks(plan)));
        PlanJson {
            cost: self.cost(plan.cost()),
            lower_bound: self.cost(plan.lower_bound()),
            optimal: problem.is_optimal(plan),
            serves_most: plan.serves_most(),
            cost_unit,
            time_unit: if problem.units.style == TimeStyle::Seconds {
                Some("s")
            } else {
                cost_unit
            },
            names: names.map(|names| names.iter().take(problem.stops.rows()).collect()),
            unserved: self.unserved().collect(),
            routes: plan.routes().iter().map(route).collect(),
            on_roads: mileage.map(|mileage| OnRoads::new(&problem.stops, mileage)),
        }
    }

    /// A row for each line of each timetable, and then for each stop that is left out.
    pub fn write_csv(self, out: &mut dyn Write) -> io::Result<()> {
        let Self { problem, plan, .. } = self;
        let (map, details) = (problem.stops.map.as_ref(), &problem.stops.details);
        let axes = map.map_or("", |map| if map.on_globe { ",lon,lat" } else { ",x,y" });
        let position = |stop: usize| {
            map.map(|map| map.positions[stop]).map(|[x, y]| format!(",{x},{y}")).unwrap_or_default()
        };
        let header =
            format!("vehicle,step,stop,name,travel,arrive,wait,start,leave,load{axes},unserved");
        writeln!(out, "{}", details.csv_header(&header))?;
        for route in plan.routes() {
            let vehicle = csv_text(&problem.vehicle_name(route.vehicle()));
            for (step, visit) in route.timetable().enumerate() {
                let VisitJson { stop, name, travel, load, .. } = self.visit(visit);
                let times = [visit.arrive(), visit.wait(), visit.start(), visit.leave()];
                let times = times.map(|ticks| problem.units.cell(ticks)).join(",");
                let (name, position) = (csv_text(&name), position(stop));
                write!(out, "{vehicle},{step},{stop},{name},{travel},{times},{load}{position},")?;
                writeln!(out, "{}", details.csv_cells(stop))?;
            }
        }
        for UnservedJson { stop, name, reason, .. } in self.unserved() {
            let (name, position, reason) = (csv_text(&name), position(stop), csv_text(reason));
            writeln!(out, ",,{stop},{name},,,,,,{position},{reason}{}", details.csv_cells(stop))?;
        }
        Ok(())
    }

    /// A line for each route, then a point for each line of its timetable and each stop left out.
    pub fn write_geojson(self, out: &mut dyn Write, map: &Map) -> io::Result<()> {
        #[derive(Serialize)]
        struct Point {
            vehicle: usize,
            step: usize,
            #[serde(flatten)]
            visit: VisitJson,
        }
        let keys: Vec<&str> = GEOJSON_KEYS.split(' ').collect();
        let mut features =
            Features::start(out, map, self.tracks, &self.problem.stops.details, &keys)?;
        for route in self.plan.routes() {
            features.line(&self.problem.walk(route), &self.route(route))?;
        }
        for route in self.plan.routes() {
            for (step, visit) in route.timetable().enumerate() {
                let point = Point { vehicle: route.vehicle(), step, visit: self.visit(visit) };
                features.point(visit.stop(), &point)?;
            }
        }
        for unserved in self.unserved() {
            features.point(unserved.stop, &unserved)?;
        }
        features.finish()
    }

    /// The routes without their ends, and the cost. Stops count from 0, as is the custom there.
    pub fn write_solution(self, out: &mut dyn Write) -> io::Result<()> {
        for (number, route) in (1..).zip(self.plan.routes()) {
            let stops: Vec<String> = route.stops().iter().map(usize::to_string).collect();
            writeln!(out, "Route #{number}: {}", stops.join(" "))?;
        }
        writeln!(out, "Cost {}", self.cost(self.plan.cost()))
    }

    /// [`Self::json`], on a line.
    pub fn write_json(self, out: &mut dyn Write) -> io::Result<()> {
        write_json(out, &self.json())?;
        writeln!(out)
    }

    fn route(self, route: &Route) -> RouteJson {
        RouteJson {
            vehicle: route.vehicle(),
            name: self.problem.vehicle_name(route.vehicle()),
            cost: self.cost(route.cost()),
            mileage: self.tracks.map(|tracks| Mileage::of(tracks, &[self.problem.walk(route)])),
            stops: route.stops(),
            starts: route.visits().iter().map(|visit| self.time(visit.start())).collect(),
            timetable: Vec::new(),
        }
    }

    fn visit(self, visit: &Visit) -> VisitJson {
        let Problem { stops, units, .. } = self.problem;
        VisitJson {
            stop: visit.stop(),
            name: stops.name(visit.stop()),
            travel: self.cost(visit.travel()),
            arrive: self.time(visit.arrive()),
            wait: self.time(visit.wait()),
            start: self.time(visit.start()),
            leave: self.time(visit.leave()),
            load: units.load_scale.to_json(visit.load()),
            via: visit.via().iter().map(|&stop| stops.name(stop)).collect(),
        }
    }

    fn unserved(self) -> impl Iterator<Item = UnservedJson<'a>> {
        self.plan.unserved().iter().zip(self.reasons).map(|(unserved, reason)| UnservedJson {
            stop: unserved.stop(),
            name: self.problem.stops.name(unserved.stop()),
            reason,
            impossible: unserved.reason().is_impossible(),
        })
    }

    fn cost(self, ticks: u64) -> Decimal {
        self.problem.stops.scale.to_json(self.problem.units.cost(ticks))
    }

    fn time(self, ticks: u64) -> Decimal {
        self.problem.units.time_scale.to_json(self.problem.units.time(ticks))
    }
}
