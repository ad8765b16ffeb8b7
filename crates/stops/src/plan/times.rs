//! Brings the times of the sheet, of the fleet and of travel to one unit.

use tercet_io::{Input, Result};

use super::{Settings, Units, travel};
use crate::written::{Notation, Time, WrittenFleet, WrittenRules, WrittenVehicle};
use crate::{Stops, Trips};

/// Leaves `trips` in ticks.
pub(super) fn settle(
    input: &Input,
    stops: &mut Stops,
    trips: &mut Trips,
    settings: &Settings,
    written: &WrittenRules,
    fleet: &WrittenFleet,
) -> Result<Units> {
    if trips.set_outliers_aside(stops.scale).map_err(|_| input.no_memory())?.is_some() {
        input.note("took the costs that are far above all others for missing roads");
    }
    let of_stops = written.stops.iter().flat_map(|stop| [stop.open, stop.close, stop.service]);
    let of_fleet = fleet.vehicles.iter().flat_map(|vehicle| [vehicle.open, vehicle.close]);
    let times: Vec<Time> = of_stops.chain(of_fleet).flatten().collect();
    let mut notations = Vec::new();
    // No time at all is the same in any unit.
    for time in times.iter().filter(|time| time.value != 0.into()) {
        if !notations.contains(&time.notation) {
            notations.push(time.notation);
        }
    }
    let seconds = travel::settle(input, stops, trips, settings, &notations)?;
    if seconds == Some(1) && notations.contains(&Notation::Bare) {
        input.note("read the times without a unit as minutes; a heading such as \"service (s)\" names another");
    }
    let leaves_at_midnight = |vehicle: &WrittenVehicle| {
        let depot = vehicle.start.and_then(|start| written.stops.get(start));
        vehicle.open.is_none() && depot.is_none_or(|depot| depot.open.is_none())
    };
    let mut closes = written.stops.iter().filter_map(|stop| stop.close);
    if closes.any(|close| close.notation == Notation::Clock)
        && fleet.vehicles.iter().any(leaves_at_midnight)
    {
        input.note("the depot has no time at which it opens, so the day starts at 0:00");
    }
    Units::new(input, stops, trips, seconds, &times)
}
