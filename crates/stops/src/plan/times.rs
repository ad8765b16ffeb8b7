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
    written: &mut WrittenRules,
    fleet: &mut WrittenFleet,
) -> Result<Units> {
    if trips.set_outliers_aside(stops.scale).map_err(|_| input.no_memory())?.is_some() {
        input.note("took the costs that are far above all others for missing roads");
    }
    let mut notations = Vec::new();
    // No time at all is the same in any unit.
    for time in all_times(written, fleet).filter(|time| time.value != 0.into()) {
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
    if notations == [Notation::Bare] {
        drop_endless_closes(stops, trips, written, fleet);
    }
    Units::new(input, stops, trips, seconds, &all_times(written, fleet).collect::<Vec<_>>())
}

fn all_times(written: &WrittenRules, fleet: &WrittenFleet) -> impl Iterator<Item = Time> {
    let of_stops = written.stops.iter().flat_map(|stop| [stop.open, stop.close, stop.service]);
    let of_fleet = fleet.vehicles.iter().flat_map(|vehicle| [vehicle.open, vehicle.close]);
    of_stops.chain(of_fleet).flatten()
}

/// Programs write a huge number for "never", which would take the digits of all other times. It
/// goes where no route can last so long. A bare number is never in a smaller unit than the costs.
fn drop_endless_closes(
    stops: &Stops,
    trips: &Trips,
    written: &mut WrittenRules,
    fleet: &mut WrittenFleet,
) {
    const HUGE: f64 = 1e8;
    let size = |time: Option<Time>| time.map_or(0.0, |time| time.value.to_f64());
    if all_times(written, fleet).all(|time| size(Some(time)) < HUGE) {
        return;
    }
    let opens = written.stops.iter().map(|stop| stop.open);
    let latest =
        opens.chain(fleet.vehicles.iter().map(|own| own.open)).map(size).fold(0.0, f64::max);
    let services: f64 = written.stops.iter().map(|stop| size(stop.service)).sum();
    // A leg may be a detour through every stop, but not between points.
    let count = stops.count as f64 + 1.0;
    let steps = if matches!(trips, Trips::Points(..)) { count } else { count * count };
    let longest = stops.scale.to_f64(travel::longest(trips));
    let horizon = (latest + services + steps * longest).max(HUGE);
    let closes = written.stops.iter_mut().map(|stop| &mut stop.close);
    for close in closes.chain(fleet.vehicles.iter_mut().map(|own| &mut own.close)) {
        close.take_if(|time| size(Some(*time)) > horizon);
    }
}
