//! What the stops ask for, and what the vehicles can do.

use crate::Error;

/// The most stops to serve.
pub const MAX_STOPS: usize = 20_000;
/// The most vehicles.
pub const MAX_VEHICLES: usize = 20_000;
/// The largest time of day, service time or travel time. With [`MAX_STOPS`], sums stay below 10¹⁸.
pub const MAX_TIME: u64 = 10_000_000_000_000;
/// The largest demand of one stop.
pub const MAX_LOAD: u64 = 10_000_000_000_000;

/// The rules of one stop. By default there are none.
///
/// A stop where some vehicle starts or ends is a depot, and is not served. A vehicle leaves it no
/// earlier than `open` plus `service`, and is back by `close`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// The earliest start of service. Waiting is free.
    pub open: u64,
    /// The latest start of service.
    pub close: Option<u64>,
    /// The time spent here.
    pub service: u64,
    /// What is delivered here.
    pub demand: u64,
    /// The stop where the same vehicle loads the demand first. By default, the vehicle's start.
    pub pickup: Option<usize>,
    /// Stops that the same vehicle must serve first.
    pub after: Vec<usize>,
    /// The stop needs no visit: it is only a junction that ways may pass.
    pub skip: bool,
}

/// One vehicle, which drives one route or none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Vehicle {
    /// The stop where its route starts.
    pub start: usize,
    /// The stop where it ends; with none, it ends when the last service does.
    pub end: Option<usize>,
    /// The most that it carries at one time.
    pub capacity: Option<u64>,
    /// When its shift begins.
    pub open: u64,
    /// When its shift ends. The window of its start limits a route without an end in the same way.
    pub close: Option<u64>,
}

impl Vehicle {
    /// A vehicle that starts and ends at `depot`, with no limit of its own.
    pub fn at(depot: usize) -> Self {
        Self { start: depot, end: Some(depot), capacity: None, open: 0, close: None }
    }

    /// Its end, if it has one, and its start.
    pub(crate) fn depots(&self) -> impl Iterator<Item = usize> {
        self.end.into_iter().chain([self.start])
    }
}

impl Stop {
    /// The stops that must come first: those of `after`, and the pickup.
    pub(crate) fn predecessors(&self) -> impl Iterator<Item = usize> {
        self.after.iter().copied().chain(self.pickup)
    }
}

/// Stops and vehicles whose rules do not contradict each other.
#[derive(Clone, Debug)]
pub struct Rules {
    stops: Vec<Stop>,
    vehicles: Vec<Vehicle>,
    needs_service: Vec<bool>,
}

impl Rules {
    /// Checks the rules. There is one of `stops` for each stop of the costs, in their order.
    ///
    /// To follow the stop where every vehicle starts, or to be loaded there, is no rule, and is
    /// dropped.
    pub fn new(mut stops: Vec<Stop>, vehicles: Vec<Vehicle>) -> Result<Self, Error> {
        check_vehicles(&vehicles, stops.len())?;
        let mut needs_service: Vec<bool> = stops.iter().map(|stop| !stop.skip).collect();
        for depot in vehicles.iter().flat_map(Vehicle::depots) {
            needs_service[depot] = false;
        }
        let count = needs_service.iter().filter(|&&needs| needs).count();
        if count > MAX_STOPS {
            return Err(Error::TooManyStops { stops: count, limit: MAX_STOPS });
        }
        let start = vehicles[0].start;
        let common_start = vehicles.iter().all(|vehicle| vehicle.start == start).then_some(start);
        for (index, stop) in stops.iter_mut().enumerate() {
            stop.pickup.take_if(|pickup| Some(*pickup) == common_start);
            stop.after.retain(|&other| Some(other) != common_start);
            stop.after.sort_unstable();
            stop.after.dedup();
            check_stop(index, stop, &needs_service)?;
        }
        match find_cycle(&stops) {
            Some(stops) => Err(Error::Cycle { stops }),
            None => Ok(Self { stops, vehicles, needs_service }),
        }
    }

    /// All stops, depots included.
    pub fn stops(&self) -> &[Stop] {
        &self.stops
    }

    /// All vehicles.
    pub fn vehicles(&self) -> &[Vehicle] {
        &self.vehicles
    }

    /// Whether `stop` is neither a depot nor skipped.
    pub fn needs_service(&self, stop: usize) -> bool {
        self.needs_service[stop]
    }

    /// The earliest time at which `vehicle` can leave its start.
    pub fn earliest_departure(&self, vehicle: usize) -> u64 {
        let vehicle = &self.vehicles[vehicle];
        let start = &self.stops[vehicle.start];
        vehicle.open.max(start.open) + start.service
    }

    /// The time by which the route of `vehicle` must end, by its shift and its depot.
    pub fn latest_end(&self, vehicle: usize) -> Option<u64> {
        let vehicle = &self.vehicles[vehicle];
        let depot = &self.stops[vehicle.end.unwrap_or(vehicle.start)];
        vehicle.close.into_iter().chain(depot.close).min()
    }
}

fn check_vehicles(vehicles: &[Vehicle], stops: usize) -> Result<(), Error> {
    if vehicles.is_empty() {
        return Err(Error::NoVehicles);
    } else if vehicles.len() > MAX_VEHICLES {
        return Err(Error::TooManyVehicles { vehicles: vehicles.len(), limit: MAX_VEHICLES });
    }
    for (index, vehicle) in vehicles.iter().enumerate() {
        let stop = vehicle.start.max(vehicle.end.unwrap_or(0));
        if stop >= stops {
            return Err(Error::UnknownStop { stop, stops });
        } else if vehicle.close.is_some_and(|close| close < vehicle.open) {
            return Err(Error::EmptyShift { vehicle: index });
        } else if vehicle.close.unwrap_or(vehicle.open) > MAX_TIME {
            return Err(Error::VehicleTooLarge { vehicle: index });
        }
    }
    Ok(())
}

fn check_stop(index: usize, stop: &Stop, needs_service: &[bool]) -> Result<(), Error> {
    if stop.close.is_some_and(|close| close < stop.open) {
        return Err(Error::EmptyWindow { stop: index });
    } else if stop.close.unwrap_or(stop.open).max(stop.service) > MAX_TIME || stop.demand > MAX_LOAD
    {
        return Err(Error::StopTooLarge { stop: index });
    } else if !needs_service[index] && (stop.demand > 0 || stop.predecessors().next().is_some()) {
        return Err(Error::RuleAtDepot { stop: index });
    }
    for other in stop.predecessors() {
        match needs_service.get(other) {
            None => return Err(Error::UnknownStop { stop: other, stops: needs_service.len() }),
            Some(false) => return Err(Error::AfterUnserved { stop: index, other }),
            Some(true) => {}
        }
    }
    Ok(())
}

/// The stops, each after its predecessors. Those on a cycle, or after one, are left out.
pub(crate) fn in_order(stops: &[Stop]) -> Vec<usize> {
    let mut successors = vec![Vec::new(); stops.len()];
    let mut waiting_for = vec![0; stops.len()];
    for (index, stop) in stops.iter().enumerate() {
        for other in stop.predecessors() {
            successors[other].push(index);
            waiting_for[index] += 1;
        }
    }
    let mut order: Vec<usize> = (0..stops.len()).filter(|&stop| waiting_for[stop] == 0).collect();
    let mut done = 0;
    while let Some(&stop) = order.get(done) {
        done += 1;
        for &successor in &successors[stop] {
            waiting_for[successor] -= 1;
            if waiting_for[successor] == 0 {
                order.push(successor);
            }
        }
    }
    order
}

fn find_cycle(stops: &[Stop]) -> Option<Vec<usize>> {
    let mut is_stuck = vec![true; stops.len()];
    for stop in in_order(stops) {
        is_stuck[stop] = false;
    }
    // A stuck stop has a stuck predecessor, so the walk along them comes back to itself.
    let mut stop = is_stuck.iter().position(|&stuck| stuck)?;
    let (mut walk, mut met_at) = (Vec::new(), vec![None; stops.len()]);
    while met_at[stop].is_none() {
        met_at[stop] = Some(walk.len());
        walk.push(stop);
        stop = stops[stop].predecessors().find(|&other| is_stuck[other])?;
    }
    Some(walk.split_off(met_at[stop]?))
}
