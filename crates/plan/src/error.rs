//! Why there is no plan.

use std::fmt;

/// Why rules were refused, or why [`solve`](crate::solve) could not begin.
///
/// Stops that cannot be served are no error: the plan [names them](crate::Plan::unserved).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Error {
    /// There are no vehicles.
    NoVehicles,
    /// There are more `stops` to serve than the `limit`.
    TooManyStops { stops: usize, limit: usize },
    /// There are more `vehicles` than the `limit`.
    TooManyVehicles { vehicles: usize, limit: usize },
    /// The rules are for a number of `stops`, and the costs for another.
    Mismatch { stops: usize, costs: usize },
    /// A rule names a `stop` that is not below the number of `stops`.
    UnknownStop { stop: usize, stops: usize },
    /// The window of this `stop` closes before it opens.
    EmptyWindow { stop: usize },
    /// The shift of this `vehicle` ends before it begins.
    EmptyShift { vehicle: usize },
    /// A time or the demand of this `stop` is above its limit.
    StopTooLarge { stop: usize },
    /// A time of this `vehicle` is above its limit.
    VehicleTooLarge { vehicle: usize },
    /// Each of these `stops` must be served after the next, and the last after the first.
    Cycle { stops: Vec<usize> },
    /// This `stop` is a depot or is skipped, yet has a demand or must follow another.
    RuleAtDepot { stop: usize },
    /// This `stop` must follow an `other` that is skipped, or that not every vehicle starts at.
    AfterUnserved { stop: usize, other: usize },
    /// The way `from` one stop `to` another takes longer than the `limit`.
    TravelTooLong { from: usize, to: usize, limit: u64 },
    /// The ways between the stops could not be found, for lack of time or memory.
    Ways(tercet_route::Error),
    /// A fault in tercet: the plan that was found fails the final check, for this reason.
    FailedCheck(String),
    /// There are more initial `routes` than `vehicles`.
    TooManyRoutes { routes: usize, vehicles: usize },
    /// The initial routes have this `stop` twice.
    ServedTwice { stop: usize },
}

impl Error {
    /// The message, with each stop and each vehicle called what `name` and `vehicle_name` return.
    pub fn describe(
        &self,
        name: &dyn Fn(usize) -> String,
        vehicle_name: &dyn Fn(usize) -> String,
    ) -> String {
        match self {
            Self::NoVehicles => "there are no vehicles".into(),
            Self::TooManyStops { stops, limit } => {
                format!("{stops} stops are too many for a plan: the limit is {limit}")
            }
            Self::TooManyVehicles { vehicles, limit } => {
                format!("{vehicles} vehicles are too many: the limit is {limit}")
            }
            Self::Mismatch { stops, costs } => {
                format!("there are {stops} stops, but travel times for {costs}")
            }
            Self::UnknownStop { stop, stops } => {
                format!("there is no stop {stop}: the {stops} stops count from 0")
            }
            Self::EmptyWindow { stop } => format!("{} closes before it opens", name(*stop)),
            Self::EmptyShift { vehicle } => {
                format!("the shift of {} ends before it begins", vehicle_name(*vehicle))
            }
            Self::StopTooLarge { stop } => {
                format!("a time or the demand of {} is too large", name(*stop))
            }
            Self::VehicleTooLarge { vehicle } => {
                format!("a time in the shift of {} is too large", vehicle_name(*vehicle))
            }
            Self::Cycle { stops } => {
                let names: Vec<_> = stops.iter().chain(stops.first()).map(|&s| name(s)).collect();
                format!("no order keeps these rules: {}", names.join(" after "))
            }
            Self::RuleAtDepot { stop } => format!(
                "{} is a depot and is not served, so it can have no demand and follow no other stop",
                name(*stop)
            ),
            Self::AfterUnserved { stop, other } => format!(
                "{} must follow {}, which is not served, and where not every vehicle starts",
                name(*stop),
                name(*other)
            ),
            Self::TravelTooLong { from, to, limit } => format!(
                "the way from {} to {} is too long: the limit is {limit} in units of the last \
                 decimal place",
                name(*from),
                name(*to)
            ),
            Self::Ways(tercet_route::Error::OutOfTime) => {
                "the time ran out before the ways between the stops were found; allow more".into()
            }
            Self::Ways(error) => error.describe(name),
            Self::TooManyRoutes { routes, vehicles } => {
                format!("there are {routes} initial routes, but vehicles for only {vehicles}")
            }
            Self::ServedTwice { stop } => format!("the initial routes have {} twice", name(*stop)),
            Self::FailedCheck(why) => {
                format!("the plan fails its final check, which is a fault in tercet: {why}")
            }
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.describe(&|at| format!("stop {at}"), &|at| format!("vehicle {at}"));
        formatter.write_str(&text)
    }
}
