//! A route as JSON, a CSV table, a TSPLIB tour, GeoJSON or GPX.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;
use tercet_io::{csv_text, printable, write_json};
use tercet_roads::{CREDIT, Tracks};
use tercet_route::{Costs, Route};

use crate::geojson::Features;
use crate::gpx::{self, Drive, Waypoint};
use crate::on_roads::OnRoads;
use crate::{Map, Mileage, Stops};

/// A route, as the writers need it.
pub struct Journey<'a> {
    stops: &'a Stops,
    route: &'a Route,
    tracks: Option<&'a Tracks>,
    /// Every stop passed.
    steps: Vec<Step>,
}

/// An arrival at a stop.
struct Step {
    stop: usize,
    /// The direct cost from the stop before.
    cost: u64,
    /// Whether it is served now, and not just passed.
    is_served: bool,
}

/// A route's cost beside its bound, in JSON.
#[derive(Serialize)]
struct Proof {
    cost: Box<RawValue>,
    lower_bound: Box<RawValue>,
    optimal: bool,
}

#[derive(Serialize)]
struct RouteJson<'a> {
    #[serde(flatten)]
    proof: Proof,
    order: &'a [usize],
    walk: &'a [usize],
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Vec<&'a str>>,
    #[serde(flatten)]
    on_roads: Option<OnRoads<'a>>,
}

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    proof: Proof,
    #[serde(flatten)]
    mileage: Option<Mileage>,
}

/// Those of a [`Line`] and a [`Visit`].
const GEOJSON_KEYS: [&str; 9] =
    ["cost", "lower_bound", "optimal", "metres", "seconds", "order", "stop", "name", "total"];

#[derive(Serialize)]
struct Visit {
    order: usize,
    stop: usize,
    name: String,
    total: Box<RawValue>,
}

impl<'a> Journey<'a> {
    /// The steps of `route`, which was found for these stops and costs.
    pub fn new(
        stops: &'a Stops,
        costs: &Costs,
        route: &'a Route,
        tracks: Option<&'a Tracks>,
    ) -> Self {
        let start =
            route.order().iter().take(1).map(|&stop| Step { stop, cost: 0, is_served: true });
        let mut steps: Vec<Step> = start.collect();
        for (index, leg) in route.legs().iter().enumerate() {
            let (mut from, is_return) = (leg.from(), index + 1 == route.order().len());
            let passed = leg.via().iter().map(|&stop| (stop, false));
            for (stop, is_served) in passed.chain([(leg.to(), !is_return)]) {
                steps.push(Step { stop, cost: costs.direct(from, stop).unwrap_or(0), is_served });
                from = stop;
            }
        }
        Self { stops, route, tracks, steps }
    }

    /// The whole route as one object.
    pub fn json(&self) -> impl Serialize + use<'a> {
        let Self { stops, route, .. } = *self;
        RouteJson {
            proof: self.proof(),
            order: route.order(),
            walk: route.walk(),
            names: stops.names.as_ref().map(|names| names.iter().collect()),
            on_roads: self.mileage().map(|mileage| OnRoads::new(stops, mileage)),
        }
    }

    /// [`Self::json`], on a line.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_json(out, &self.json())?;
        writeln!(out)
    }

    /// A row for each stop passed.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let Stops { names, map, scale, details, .. } = self.stops;
        let name = names.as_ref().map_or("", |_| ",name");
        let axes = map.as_ref().map_or("", |map| if map.on_globe { ",lon,lat" } else { ",x,y" });
        writeln!(
            out,
            "{}",
            details.csv_header(&format!("step,stop{name},served,cost,total{axes}"))
        )?;
        for (index, (step, total)) in self.with_totals().enumerate() {
            write!(out, "{index},{}", step.stop)?;
            if let Some(names) = names {
                write!(out, ",{}", csv_text(names.get(step.stop)))?;
            }
            write!(
                out,
                ",{},{},{}",
                step.is_served,
                scale.to_text(step.cost),
                scale.to_text(total)
            )?;
            match map.as_ref().map(|map| map.positions.get(step.stop)) {
                Some(Some([x, y])) => write!(out, ",{x},{y}")?,
                Some(None) => write!(out, ",,")?,
                None => {}
            }
            writeln!(out, "{}", details.csv_cells(step.stop))?;
        }
        Ok(())
    }

    /// The stops as served, counted from 1.
    pub fn write_tour(&self, out: &mut dyn Write, name: &str) -> io::Result<()> {
        let served = || self.steps.iter().filter(|step| step.is_served);
        let [cost, bound] = [self.route.cost(), self.route.lower_bound()]
            .map(|cost| self.stops.scale.to_text(cost));
        let credit = self.tracks.map(|_| format!(". {CREDIT}")).unwrap_or_default();
        writeln!(
            out,
            "NAME : {}\nCOMMENT : Length = {cost}, lower bound = {bound}{credit}",
            printable(name)
        )?;
        writeln!(out, "TYPE : TOUR\nDIMENSION : {}\nTOUR_SECTION", served().count())?;
        served().try_for_each(|step| writeln!(out, "{}", step.stop + 1))?;
        writeln!(out, "-1\nEOF")
    }

    /// The walk as a line, then a point for each stop served.
    pub fn write_geojson(&self, out: &mut dyn Write, map: &Map) -> io::Result<()> {
        let scale = self.stops.scale;
        let walk = self.stops.without_junctions(self.route.walk());
        let mut features =
            Features::start(out, map, self.tracks, &self.stops.details, &GEOJSON_KEYS)?;
        features.line(&walk, &Line { proof: self.proof(), mileage: self.mileage() })?;
        let served = self.with_totals().filter(|(step, _)| step.is_served);
        for (order, (step, total)) in served.enumerate() {
            let (stop, name, total) = (step.stop, self.stops.name(step.stop), scale.to_json(total));
            features.point(stop, &Visit { order, stop, name, total })?;
        }
        features.finish()
    }

    /// A waypoint for each stop as it is served, counted from 1, then the route and its track.
    pub fn write_gpx(&self, out: &mut dyn Write, map: &Map) -> io::Result<()> {
        let waypoint = |(number, &stop): (usize, &usize)| {
            let name = format!("{number} {}", self.stops.label(stop));
            Waypoint { stop, name, remark: String::new() }
        };
        let waypoints: Vec<Waypoint> = (1..).zip(self.route.order()).map(waypoint).collect();
        let is_round_trip = self.route.legs().len() == waypoints.len();
        let back = waypoints.first().filter(|_| is_round_trip);
        let stops = waypoints.iter().chain(back).cloned().collect();
        let drive = Drive { name: "Route".into(), stops, walk: self.route.walk().to_vec() };
        gpx::write(out, map, self.tracks, &waypoints, &[drive])
    }

    fn proof(&self) -> Proof {
        let (scale, cost, bound) = (self.stops.scale, self.route.cost(), self.route.lower_bound());
        Proof {
            cost: scale.to_json(cost),
            lower_bound: scale.to_json(bound),
            optimal: cost == bound,
        }
    }

    fn mileage(&self) -> Option<Mileage> {
        self.tracks.map(|tracks| Mileage::of(tracks, &[self.route.walk()]))
    }

    fn with_totals(&self) -> impl Iterator<Item = (&Step, u64)> {
        self.steps.iter().scan(0, |total, step| {
            *total += step.cost;
            Some((step, *total))
        })
    }
}
