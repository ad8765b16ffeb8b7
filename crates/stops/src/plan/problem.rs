//! All that the engine needs, and what its numbers stand for.

use tercet_io::{Error, Input, Result, counted, grouped, message, printable, quoted};
use tercet_plan::{Costs, MAX_STOPS, Plan, Route, Rules};

use super::join::Matched;
use super::rules::{locate, rules_of};
use super::{Settings, Source, Sources, Travel, Units, fleet, times};
use crate::written::WrittenRules;
use crate::{Format, Purpose, ReadOptions, Role, Rounding, Stops, Trips, sheet};

/// The stops, the fleet and the travel times of a plan.
pub struct Problem {
    /// The rows of the sheet, and then any junctions of the costs, which have no positions.
    pub stops: Stops,
    /// How many of them are rows of the sheet.
    pub rows: usize,
    /// The travel times, in ticks.
    pub costs: Costs,
    /// The rules, in ticks and in the unit of loads.
    pub rules: Rules,
    /// Whether a leg may pass other stops.
    pub revisit: bool,
    /// What ticks and loads stand for.
    pub units: Units,
    vehicle_names: Vec<Option<String>>,
    headings: Vec<(Role, String)>,
}

impl Problem {
    /// Reads all of the `sources`.
    pub fn read(sources: Sources<'_>, settings: &Settings) -> Result<Self> {
        let input = sources.stops.input;
        let (of_stops, of_costs) = split(&settings.reading, &sources.travel);
        let (mut stops, trips) = read_source(sources.stops, &of_stops)?;
        check_sheet(input, &stops, settings)?;
        let (mut written, rows) = (stops.rules.take().unwrap_or_default(), stops.count);
        let table = match sources.travel {
            Travel::Own => None,
            Travel::File(source) => Some(read_source(source, &of_costs)?),
            Travel::Table(stops, trips) => Some((*stops, trips)),
        };
        let matched = table.map(|table| Matched::new(input, &mut stops, &written, table));
        let matched = matched.transpose()?;
        let mut fleet = fleet::read(input, sources.vehicles, &stops, &written, settings)?;
        let revisit = settings.revisit.unwrap_or(stops.format != Format::Tsplib);
        let mut trips = match matched {
            Some(matched) => matched.into_trips(input, &mut stops, revisit)?,
            None if trips == Trips::Absent => {
                return Err(lack_of_positions(input, &stops, &written));
            }
            None => trips,
        };
        let mut units =
            times::settle(input, &mut stops, &mut trips, settings, &mut written, &mut fleet)?;
        let demands = written.stops.iter().filter_map(|stop| stop.demand);
        let capacities = fleet.vehicles.iter().filter_map(|vehicle| vehicle.capacity);
        units.fit_loads(input, &Vec::from_iter(demands), &Vec::from_iter(capacities));
        units.load_unit = written.load_unit.clone().or_else(|| fleet.load_unit.clone());

        let vehicle_names: Vec<_> = fleet.vehicles.iter().map(|own| own.name.clone()).collect();
        let name = |stop| mention(&stops, stop);
        let rules = rules_of(&written, &fleet, &units, rows, stops.count).map_err(|error| {
            let cause = error.describe(&name, &|vehicle| vehicle_name(&vehicle_names, vehicle));
            let list = sources.vehicles.map_or(input, |list| list.input);
            locate(&error, cause, (input, &written), (list, &fleet))
        })?;
        let costs =
            trips.into_costs(stops.count).map_err(|error| input.error(error.describe(&name)))?;
        let headings = written.headings;
        Ok(Self { stops, rows, costs, rules, revisit, units, vehicle_names, headings })
    }

    /// Whether `plan` is proven best. No cost lies between two units of the costs, as a bound may.
    pub fn is_optimal(&self, plan: &Plan) -> bool {
        plan.serves_most() && self.units.cost(plan.lower_bound()) == self.units.cost(plan.cost())
    }

    /// Whether any stop or vehicle has a rule about time.
    pub fn has_times(&self) -> bool {
        let (stops, vehicles) = (self.rules.stops(), self.rules.vehicles());
        stops.iter().any(|stop| stop.open > 0 || stop.close.is_some() || stop.service > 0)
            || vehicles.iter().any(|vehicle| vehicle.open > 0 || vehicle.close.is_some())
    }

    /// The rows of the sheet that `route` passes, its ends included.
    pub fn walk(&self, route: &Route) -> Vec<usize> {
        let legs = route.timetable().map(|visit| visit.via().iter().copied().chain([visit.stop()]));
        legs.flatten().filter(|&stop| stop < self.rows).collect()
    }

    /// What the list of vehicles calls one, or else `Vehicle 1` and so on.
    pub fn vehicle_name(&self, vehicle: usize) -> String {
        vehicle_name(&self.vehicle_names, vehicle)
    }

    /// The heading of the sheet's column for `role`.
    pub fn heading(&self, role: Role) -> Option<&str> {
        let found =
            self.headings.iter().find(|(known, heading)| *known == role && !heading.is_empty());
        found.map(|(_, heading)| heading.as_str())
    }
}

fn vehicle_name(names: &[Option<String>], vehicle: usize) -> String {
    names[vehicle].clone().unwrap_or_else(|| format!("Vehicle {}", vehicle + 1))
}

fn mention(stops: &Stops, stop: usize) -> String {
    match &stops.names {
        Some(names) => quoted(names.get(stop)),
        None => format!("stop {stop}"),
    }
}

/// What is said of the stops, and what of the costs.
fn split(reading: &ReadOptions, travel: &Travel<'_>) -> (ReadOptions, ReadOptions) {
    if matches!(travel, Travel::Own) {
        return (ReadOptions { purpose: Purpose::Plan, ..reading.clone() }, ReadOptions::default());
    }
    let (of_roads, columns) =
        reading.columns.iter().cloned().partition(|told| told.role.is_of_roads());
    let ReadOptions { format, cost, undirected, rounding, .. } = reading.clone();
    let none = ReadOptions::default;
    (
        ReadOptions { format, columns, rounding, purpose: Purpose::PlanWithCosts, ..none() },
        ReadOptions { cost, columns: of_roads, undirected, purpose: Purpose::Costs, ..none() },
    )
}

fn read_source(source: Source<'_>, options: &ReadOptions) -> Result<(Stops, Trips)> {
    let read = if source.is_frame { sheet::read_records } else { crate::read };
    read(source.input, options)
}

fn check_sheet(input: &Input, stops: &Stops, settings: &Settings) -> Result<()> {
    // Each vehicle may have a depot of its own, so the engine has the last word.
    if stops.count > 2 * MAX_STOPS {
        let (stops, limit) = (counted(stops.count, "stop"), grouped(MAX_STOPS));
        return Err(input.error(format!("{stops} are too many for a plan: the limit is {limit}")));
    }
    let is_rounded = settings.reading.rounding.is_some_and(|given| given != Rounding::Exact);
    if is_rounded && stops.format != Format::Tsplib {
        return Err(input.error(message!("{rounding} is for the coordinates of VRPLIB")));
    }
    Ok(())
}

fn lack_of_positions(input: &Input, stops: &Stops, written: &WrittenRules) -> Error {
    let hint = message!("give the travel times with {costs}, or each stop lat and lon, or x and y");
    let Some(name) =
        stops.unplaced.iter().next().filter(|_| stops.unplaced.iter().len() < stops.count)
    else {
        return input
            .error("the stops have no positions, and there are no travel times")
            .hint(hint);
    };
    let stop = stops.names.as_ref().and_then(|names| names.find_exactly(name).first().copied());
    let line = stop.map_or(0, |stop| written.stops[stop].line);
    written.lines.error(input, line, format!("{} has no position", printable(name))).hint(hint)
}
