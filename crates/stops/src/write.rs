//! A route as a CSV table, a TSPLIB tour or GeoJSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;
use tercet_io::{csv_text, printable};
use tercet_route::{Costs, Route};

use crate::geojson::Features;
use crate::{Map, Scale, Stops};

/// A route, as the writers need it.
pub struct Journey<'a> {
    stops: &'a Stops,
    /// Every stop passed.
    steps: Vec<Step>,
    lower_bound: u64,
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
pub struct Proof {
    cost: Box<RawValue>,
    lower_bound: Box<RawValue>,
    optimal: bool,
}

#[derive(Serialize)]
struct Visit {
    order: usize,
    stop: usize,
    name: String,
    total: Box<RawValue>,
}

impl Proof {
    /// For a cost and a bound in units of `scale`.
    pub fn new(scale: Scale, cost: u64, lower_bound: u64) -> Self {
        let optimal = cost == lower_bound;
        Self { cost: scale.to_json(cost), lower_bound: scale.to_json(lower_bound), optimal }
    }
}

impl<'a> Journey<'a> {
    /// The steps of `route`, which was found for these stops and costs.
    pub fn new(stops: &'a Stops, costs: &Costs, route: &Route) -> Self {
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
        Self { stops, steps, lower_bound: route.lower_bound() }
    }

    /// A row for each stop passed.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let Stops { names, map, scale, .. } = self.stops;
        let name = names.as_ref().map_or("", |_| ",name");
        let axes = map.as_ref().map_or("", |map| if map.on_globe { ",lon,lat" } else { ",x,y" });
        writeln!(out, "step,stop{name},served,cost,total{axes}")?;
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
            if let Some([x, y]) = map.as_ref().map(|map| map.positions[step.stop]) {
                write!(out, ",{x},{y}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// The stops as served, counted from 1.
    pub fn write_tour(&self, out: &mut dyn Write, name: &str) -> io::Result<()> {
        let served = || self.steps.iter().filter(|step| step.is_served);
        let [cost, bound] =
            [self.cost(), self.lower_bound].map(|cost| self.stops.scale.to_text(cost));
        writeln!(
            out,
            "NAME : {}\nCOMMENT : Length = {cost}, lower bound = {bound}",
            printable(name)
        )?;
        writeln!(out, "TYPE : TOUR\nDIMENSION : {}\nTOUR_SECTION", served().count())?;
        served().try_for_each(|step| writeln!(out, "{}", step.stop + 1))?;
        writeln!(out, "-1\nEOF")
    }

    /// The walk as a line, then a point for each stop served.
    pub fn write_geojson(&self, out: &mut dyn Write, map: &Map) -> io::Result<()> {
        let scale = self.stops.scale;
        let walk: Vec<usize> = self.steps.iter().map(|step| step.stop).collect();
        let mut features = Features::start(out, map)?;
        features.line(&walk, &Proof::new(scale, self.cost(), self.lower_bound))?;
        let served = self.with_totals().filter(|(step, _)| step.is_served);
        for (order, (step, total)) in served.enumerate() {
            let (stop, name, total) = (step.stop, self.stops.name(step.stop), scale.to_json(total));
            features.point(stop, &Visit { order, stop, name, total })?;
        }
        features.finish()
    }

    fn cost(&self) -> u64 {
        self.steps.iter().map(|step| step.cost).sum()
    }

    fn with_totals(&self) -> impl Iterator<Item = (&Step, u64)> {
        self.steps.iter().scan(0, |total, step| {
            *total += step.cost;
            Some((step, *total))
        })
    }
}
