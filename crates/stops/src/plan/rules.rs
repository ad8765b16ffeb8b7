//! The written rules in the engine's numbers, and the line to blame where it refuses them.

use tercet_io::{Error, Input, message};
use tercet_plan::{Rules, Vehicle};

use super::Units;
use crate::written::{End, Notation, Time, WrittenFleet, WrittenRules, WrittenStop};

/// The rules of `count` stops, of which those after the sheet's `rows` are junctions.
pub(super) fn rules_of(
    written: &WrittenRules,
    fleet: &WrittenFleet,
    units: &Units,
    rows: usize,
    count: usize,
) -> Result<Rules, tercet_plan::Error> {
    let ticks = |time: Option<Time>| time.map(|time| units.ticks(time));
    let mut stops = vec![tercet_plan::Stop::default(); count];
    for (stop, WrittenStop { open, close, service, demand, after, pickup, .. }) in
        stops.iter_mut().zip(&written.stops)
    {
        (stop.open, stop.close) = (ticks(*open).unwrap_or(0), ticks(*close));
        stop.service = ticks(*service).unwrap_or(0);
        stop.demand = demand.map_or(0, |demand| units.load(demand));
        (stop.after, stop.pickup) = (after.clone(), *pickup);
    }
    for junction in &mut stops[rows..] {
        junction.skip = true;
    }
    let vehicles = fleet.vehicles.iter().map(|written| {
        let mut vehicle = Vehicle::at(written.start.unwrap_or_default());
        match written.end.unwrap_or_default() {
            End::AtStart => {}
            End::Anywhere => vehicle.end = None,
            End::At(end) => vehicle.end = Some(end),
        }
        (vehicle.open, vehicle.close) = (ticks(written.open).unwrap_or(0), ticks(written.close));
        vehicle.capacity = written.capacity.map(|capacity| units.load(capacity));
        vehicle
    });
    Rules::new(stops, vehicles.collect())
}

/// Puts rules that contradict each other on the line of their stop or their vehicle.
pub(super) fn locate(
    error: &tercet_plan::Error,
    cause: String,
    (sheet, written): (&Input, &WrittenRules),
    (list, fleet): (&Input, &WrittenFleet),
) -> Error {
    use tercet_plan::Error as E;
    let located = match *error {
        E::EmptyShift { vehicle } | E::VehicleTooLarge { vehicle } => {
            fleet.lines.error(list, fleet.vehicles[vehicle].line, cause)
        }
        E::EmptyWindow { stop }
        | E::StopTooLarge { stop }
        | E::RuleAtDepot { stop }
        | E::AfterUnserved { stop, .. } => {
            written.lines.error(sheet, written.stops[stop].line, cause)
        }
        E::Cycle { ref stops } => written.lines.error(sheet, written.stops[stops[0]].line, cause),
        _ => sheet.error(cause),
    };
    let is_clock = |time: Option<Time>| time.is_some_and(|time| time.notation == Notation::Clock);
    let past_midnight = "write a time after midnight as 24:00 or later, such as 25:30";
    match *error {
        E::EmptyWindow { stop } if is_clock(written.stops[stop].close) => {
            located.hint(past_midnight)
        }
        E::EmptyShift { vehicle } if is_clock(fleet.vehicles[vehicle].close) => {
            located.hint(past_midnight)
        }
        E::RuleAtDepot { stop: 0 } => {
            located.hint(message!("put the depot in the first row, or name it with {depot}"))
        }
        _ => located,
    }
}
