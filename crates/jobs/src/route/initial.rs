//! The route to start the search from.

use tercet_io::Result;
use tercet_route::Options;
use tercet_stops::{Stop, Stops};

/// A route that the user knows.
#[derive(Clone, Debug)]
pub struct Initial {
    /// Its stops, in order.
    pub stops: Vec<Stop>,
    /// Whether they are all that it passes, and not each stop to visit once.
    pub is_walk: bool,
}

impl Initial {
    pub(super) fn add_to(&self, options: Options, stops: &Stops) -> Result<Options> {
        let found = Stop::find_all(&[&self.stops], stops, "initial")?.concat();
        Ok(if self.is_walk { options.initial_walk(found) } else { options.initial(found) })
    }
}
