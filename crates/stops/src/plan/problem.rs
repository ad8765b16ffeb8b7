//! All that the engine needs, and what its numbers stand for.

use tercet_plan::{Costs, Plan, Route, Rules};

use super::Units;
use crate::{Role, Stops};

/// The stops, the fleet and the travel times of a plan.
pub struct Problem {
    /// The rows of the sheet, and then any junctions of the costs, which have no positions.
    pub stops: Stops,
    /// The travel times, in ticks.
    pub costs: Costs,
    /// The rules, in ticks and in the unit of loads.
    pub rules: Rules,
    /// Whether a leg may pass other stops.
    pub revisit: bool,
    /// What ticks and loads stand for.
    pub units: Units,
    pub(super) vehicle_names: Vec<Option<String>>,
    pub(super) headings: Vec<(Role, String)>,
}

impl Problem {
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
        legs.flatten().filter(|&stop| stop < self.stops.rows()).collect()
    }

    /// The [walk](Self::walk) of each route of `plan`.
    pub fn walks(&self, plan: &Plan) -> Vec<Vec<usize>> {
        plan.routes().iter().map(|route| self.walk(route)).collect()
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

pub(super) fn vehicle_name(names: &[Option<String>], vehicle: usize) -> String {
    names[vehicle].clone().unwrap_or_else(|| format!("Vehicle {}", vehicle + 1))
}
