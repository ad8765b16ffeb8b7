//! The answer.

use crate::Reason;

/// Routes, with a bound on how much better any others can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(crate) routes: Vec<Route>,
    pub(crate) unserved: Vec<Unserved>,
    pub(crate) displaced: Vec<usize>,
    pub(crate) lower_bound: u64,
    pub(crate) serves_most: bool,
    /// Whether its legs are the cheapest ways, and not just the direct roads.
    pub(crate) revisits: bool,
}

/// The day of one vehicle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) vehicle: usize,
    pub(crate) start: Visit,
    pub(crate) visits: Vec<Visit>,
    pub(crate) end: Option<Visit>,
}

/// A line of a timetable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visit {
    pub(crate) stop: usize,
    pub(crate) via: Vec<usize>,
    pub(crate) travel: u64,
    pub(crate) arrive: u64,
    pub(crate) start: u64,
    pub(crate) leave: u64,
    pub(crate) load: u64,
}

/// A stop that the plan leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unserved {
    pub(crate) stop: usize,
    pub(crate) reason: Reason,
}

impl Plan {
    /// The travel time of all routes. Waiting and service are free.
    pub fn cost(&self) -> u64 {
        self.routes.iter().map(Route::cost).sum()
    }

    /// It is proven that no plan that serves at least as many stops costs less than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether it is proven that no plan serves more stops.
    pub fn serves_most(&self) -> bool {
        self.serves_most
    }

    /// Whether it is proven that no plan serves more stops, and none as many for less.
    pub fn is_optimal(&self) -> bool {
        self.serves_most && self.lower_bound == self.cost()
    }

    /// The routes that serve a stop, in the order of their vehicles. The other vehicles stay put.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The stops that are left out, in rising order.
    pub fn unserved(&self) -> &[Unserved] {
        &self.unserved
    }

    /// The stops at which the [initial](crate::Options::initial) routes broke a rule, so that they
    /// were planned anew.
    pub fn displaced(&self) -> &[usize] {
        &self.displaced
    }
}

impl Route {
    /// The index of the vehicle in the rules.
    pub fn vehicle(&self) -> usize {
        self.vehicle
    }

    /// The stops that it serves, in order, without its ends.
    pub fn stops(&self) -> Vec<usize> {
        self.visits.iter().map(Visit::stop).collect()
    }

    /// The departure. The vehicle leaves late enough not to wait at its first stop.
    pub fn start(&self) -> &Visit {
        &self.start
    }

    /// The services, each as early as the order allows.
    pub fn visits(&self) -> &[Visit] {
        &self.visits
    }

    /// The arrival at the vehicle's end, if it has one.
    pub fn end(&self) -> Option<&Visit> {
        self.end.as_ref()
    }

    /// The start, the services and the end.
    pub fn timetable(&self) -> impl Iterator<Item = &Visit> + Clone {
        std::iter::once(&self.start).chain(&self.visits).chain(&self.end)
    }

    /// Its travel time.
    pub fn cost(&self) -> u64 {
        self.timetable().map(Visit::travel).sum()
    }
}

impl Visit {
    /// Where the vehicle is.
    pub fn stop(&self) -> usize {
        self.stop
    }

    /// The stops that it passed on the way here; none on a direct trip.
    pub fn via(&self) -> &[usize] {
        &self.via
    }

    /// The travel time from the line before.
    pub fn travel(&self) -> u64 {
        self.travel
    }

    /// When it arrives.
    pub fn arrive(&self) -> u64 {
        self.arrive
    }

    /// How long it waits for the window to open.
    pub fn wait(&self) -> u64 {
        self.start - self.arrive
    }

    /// When service starts.
    pub fn start(&self) -> u64 {
        self.start
    }

    /// When it leaves.
    pub fn leave(&self) -> u64 {
        self.leave
    }

    /// What it carries when it leaves.
    pub fn load(&self) -> u64 {
        self.load
    }
}

impl Unserved {
    /// The stop.
    pub fn stop(&self) -> usize {
        self.stop
    }

    /// Why it is left out.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }
}
