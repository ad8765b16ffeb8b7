//! A problem in two steps: its sheet and its fleet, and then its costs, which may take long to find.

use tercet_io::{Error, Input, Result, counted, grouped, message, printable};
use tercet_plan::MAX_STOPS;

use super::problem::vehicle_name;
use super::rules::{locate, rules_of};
use super::{Problem, Settings, Sources, fleet, times};
use crate::join::Matched;
use crate::written::{WrittenFleet, WrittenRules};
use crate::{Format, Purpose, ReadOptions, Rounding, Stops, Trips};

/// All of a [`Problem`] but its costs.
#[derive(Clone)]
pub struct Draft<'a> {
    /// The rows of the sheet, and then any junctions of the costs.
    pub stops: Stops,
    sheet: &'a Input,
    /// The list of vehicles, or else the sheet.
    list: &'a Input,
    settings: Settings,
    written: WrittenRules,
    fleet: WrittenFleet,
    revisit: bool,
}

impl Problem {
    /// Reads all of the `sources`.
    pub fn read(sources: Sources<'_>, settings: &Settings) -> Result<Self> {
        let (draft, trips) = Draft::read(sources, settings)?;
        draft.finish(trips)
    }
}

impl<'a> Draft<'a> {
    /// Reads all of the `sources`, and also gives the trips that they hold.
    pub fn read(sources: Sources<'a>, settings: &Settings) -> Result<(Self, Trips)> {
        let sheet = sources.stops.input;
        let reading = ReadOptions { purpose: Purpose::Plan, ..settings.reading.clone() };
        let (of_stops, of_costs) = sources.travel.split(&reading);
        let (mut stops, trips) = sources.stops.read(&of_stops)?;
        check_sheet(sheet, &stops, settings)?;
        let written = stops.rules.take().unwrap_or_default();
        let table = sources.travel.read(&of_costs)?;
        let matched = table.map(|table| Matched::new(sheet, &mut stops, &written, table));
        let matched = matched.transpose()?;
        let fleet = fleet::read(sheet, sources.vehicles, &stops, &written, settings)?;
        let revisit = settings.revisit.unwrap_or(stops.format != Format::Tsplib);
        let trips = match matched {
            Some(matched) => matched.into_trips(sheet, &mut stops, revisit)?,
            None => trips,
        };
        let (list, settings) =
            (sources.vehicles.map_or(sheet, |list| list.input), settings.clone());
        Ok((Self { stops, sheet, list, settings, written, fleet, revisit }, trips))
    }

    /// Finds the faults that no costs could mend, before the time is spent on them.
    pub fn check(&self) -> Result<()> {
        self.clone().finish(Trips::Roads(Vec::new())).map(drop)
    }

    /// The problem with these `trips`, which are in the stops' scale and unit.
    pub fn finish(self, mut trips: Trips) -> Result<Problem> {
        let Self { mut stops, sheet, list, settings, mut written, mut fleet, revisit } = self;
        if trips == Trips::Absent {
            return Err(lack_of_positions(sheet, &stops, &written));
        }
        let mut units =
            times::settle(sheet, &mut stops, &mut trips, &settings, &mut written, &mut fleet)?;
        let demands = written.stops.iter().filter_map(|stop| stop.demand);
        let capacities = fleet.vehicles.iter().filter_map(|vehicle| vehicle.capacity);
        units.fit_loads(sheet, &Vec::from_iter(demands), &Vec::from_iter(capacities));
        units.load_unit = written.load_unit.clone().or_else(|| fleet.load_unit.clone());

        let vehicle_names: Vec<_> = fleet.vehicles.iter().map(|own| own.name.clone()).collect();
        let (name, rows) = (|stop| stops.mention(stop), stops.rows());
        let rules = rules_of(&written, &fleet, &units, rows, stops.count).map_err(|error| {
            let cause = error.describe(&name, &|vehicle| vehicle_name(&vehicle_names, vehicle));
            locate(&error, cause, (sheet, &written), (list, &fleet))
        })?;
        let costs =
            trips.into_costs(stops.count).map_err(|error| sheet.error(error.describe(&name)))?;
        let headings = written.headings;
        Ok(Problem { stops, costs, rules, revisit, units, vehicle_names, headings })
    }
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
