//! A route in words and in a picture.

mod diagram;
mod explain;
mod html;
mod itinerary;
mod map;
mod svg;

use tercet_roads::Tracks;
use tercet_route::{Costs, Route};
use tercet_stops::Stops;

pub use self::explain::explain_puzzle;
pub use crate::wording::{Wording, gap};

/// A route with all that it takes to show it.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    /// The names, positions and unit.
    pub stops: &'a Stops,
    /// The direct costs.
    pub costs: &'a Costs,
    /// The answer.
    pub route: &'a Route,
    /// Whether the route was free to pass a stop again.
    pub revisit: bool,
    /// The ways on a map, if the costs are from one.
    pub tracks: Option<&'a Tracks>,
}

impl Answer<'_> {
    fn wording(&self) -> Wording<'_> {
        Wording::new(self.stops)
    }

    fn is_round_trip(&self) -> bool {
        self.route.legs().len() == self.route.order().len()
    }
}
