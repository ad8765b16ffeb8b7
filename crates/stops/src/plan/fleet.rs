//! The vehicles: from their list, the options and the file of the stops, in that order.

use tercet_io::Part::Subject;
use tercet_io::{Error, Input, Result, grouped, message, quoted};
use tercet_plan::MAX_VEHICLES;

use super::Settings;
use crate::written::{End, WrittenFleet, WrittenRules, WrittenVehicle};
use crate::{Source, Stops, sheet};

/// A fleet in which each vehicle has a start and an end.
pub(super) fn read(
    input: &Input,
    list: Option<Source<'_>>,
    stops: &Stops,
    rules: &WrittenRules,
    settings: &Settings,
) -> Result<WrittenFleet> {
    let mut fleet = match list {
        Some(list) => sheet::read_fleet(list.input, list.is_frame, stops)?,
        None => alike(settings.vehicles.or(rules.vehicles).unwrap_or(1))?,
    };
    if let (Some(own), Some(other), Some(list)) = (&fleet.load_unit, &rules.load_unit, list)
        && own != other
    {
        let cause = format!("the capacities are in {own}, but the demands in {other}");
        return Err(list.input.error(cause).hint("write both in one unit"));
    }
    let depot = settings.depot.as_ref().map(|depot| depot.find(stops, "depot")).transpose();
    let depot = depot.map_err(|error| error.in_file(input.name()))?.unwrap_or(stops.start);
    for vehicle in &mut fleet.vehicles {
        vehicle.start.get_or_insert(depot);
        vehicle.end.get_or_insert(if settings.open { End::Anywhere } else { rules.end });
        vehicle.capacity = vehicle.capacity.or(settings.capacity).or(rules.capacity);
    }
    let uses_depot =
        |own: &WrittenVehicle| own.start == Some(depot) || own.end == Some(End::At(depot));
    if !fleet.vehicles.iter().any(uses_depot) {
        let name = quoted(&stops.name(depot));
        input.note(format_args!("no vehicle starts or ends at {name}, so it is a stop to serve"));
    }
    let has_capacity = fleet.vehicles.iter().any(|vehicle| vehicle.capacity.is_some());
    if has_capacity && rules.stops.iter().all(|stop| stop.demand.is_none()) {
        input.note(message!("no stop has a demand, so no capacity counts; {column} can name one"));
    }
    Ok(fleet)
}

fn alike(count: usize) -> Result<WrittenFleet> {
    if !(1..=MAX_VEHICLES).contains(&count) {
        let cause = message!("{}: give from 1 to {}", Subject("vehicles"), grouped(MAX_VEHICLES));
        return Err(Error::unplaced(cause));
    }
    Ok(WrittenFleet { vehicles: vec![WrittenVehicle::default(); count], ..WrittenFleet::default() })
}
