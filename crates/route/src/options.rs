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

/// What to solve. By default: an open route from stop 0 through all stops, with revisits, in at
/// most 10 seconds on all cores.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    pub(crate) start: Start,
    pub(crate) end: End,
    pub(crate) revisit: bool,
    pub(crate) visit: Option<Vec<usize>>,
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
