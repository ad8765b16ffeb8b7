//! The kind of route to find, and the means to spend on it.

use std::time::Duration;

/// Where a route starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// At this stop.
    At(usize),
    /// At whichever stop to visit is best.
    Anywhere,
}

/// Where a route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// At whichever stop is served last: an open route.
    Anywhere,
    /// At this stop, which is served last. If it is also the start, the route is a round trip.
    At(usize),
    /// Back at the start.
    RoundTrip,
}

/// A route that the caller knows, as an order or as a walk.
#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub stops: Vec<usize>,
    pub is_walk: bool,
}

/// What to solve. By default: an open route from stop 0 through all stops, with revisits, in at
/// most 10 seconds on all cores.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    pub(crate) start: Start,
    pub(crate) end: End,
    pub(crate) revisit: bool,
    pub(crate) visit: Option<Vec<usize>>,
    pub(crate) initial: Option<Given>,
    pub(crate) time_limit: Duration,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            start: Start::At(0),
            end: End::Anywhere,
            revisit: true,
            visit: None,
            initial: None,
            time_limit: Duration::from_secs(10),
            seed: 0,
            threads: 0,
        }
    }
}

impl Options {
    /// Where the route starts.
    #[must_use]
    pub fn start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// Where the route ends.
    #[must_use]
    pub fn end(self, end: End) -> Self {
        Self { end, ..self }
    }

    /// Whether the route may pass a stop more than once.
    #[must_use]
    pub fn revisit(self, revisit: bool) -> Self {
        Self { revisit, ..self }
    }

    /// Only these stops, and a fixed start and end, must be visited. Others may be passed through.
    #[must_use]
    pub fn visit(self, stops: impl IntoIterator<Item = usize>) -> Self {
        Self { visit: Some(stops.into_iter().collect()), ..self }
    }

    /// The search starts from this order, and the answer is never worse, even with no time at all.
    ///
    /// It has each stop to visit once. A fixed start and end may be left out, and a round trip may
    /// begin anywhere. Each leg takes the cheapest way, or on a large table the direct road. Without
    /// revisits, it avoids the stops that earlier legs have passed; if that leaves it no way, the
    /// order is only a hint.
    #[must_use]
    pub fn initial(self, order: impl IntoIterator<Item = usize>) -> Self {
        Self { initial: Some(Given { stops: order.into_iter().collect(), is_walk: false }), ..self }
    }

    /// As [`initial`](Self::initial), for the [walk](crate::Route::walk) of an earlier route, which
    /// may pass other stops, and some twice. It keeps its roads where they still exist.
    #[must_use]
    pub fn initial_walk(self, walk: impl IntoIterator<Item = usize>) -> Self {
        Self { initial: Some(Given { stops: walk.into_iter().collect(), is_walk: true }), ..self }
    }

    /// How long the call may take; [`Duration::MAX`] waits for the proof.
    ///
    /// Even with no time at all, a dozen stops are solved exactly, and more get a first route.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The seed of the search's random choices.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The most threads to keep busy; 0 means all cores.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}
