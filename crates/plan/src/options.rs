//! The means to spend on a plan.

use std::time::Duration;

/// How to solve. By default: with revisits, in at most 10 seconds on all cores.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    pub(crate) revisit: bool,
    pub(crate) initial: Vec<Vec<usize>>,
    pub(crate) time_limit: Duration,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        let time_limit = Duration::from_secs(10);
        Self { revisit: true, initial: Vec::new(), time_limit, seed: 0, threads: 0 }
    }
}

impl Options {
    /// Whether a leg may pass other stops, without serving them. If not, it is the direct road.
    #[must_use]
    pub fn revisit(self, revisit: bool) -> Self {
        Self { revisit, ..self }
    }

    /// The search starts from these routes: for each vehicle in turn, the stops that it serves.
    ///
    /// Depots among them are ignored. A stop at which a route breaks a rule is
    /// [taken out](crate::Plan::displaced), and inserted again with those that the routes lack. If no
    /// rule is broken, the plan serves more stops, or as many for no more, even with no time at all.
    /// With revisits that needs the ways between the stops, which get two seconds whatever the limit.
    #[must_use]
    pub fn initial(self, routes: impl IntoIterator<Item = Vec<usize>>) -> Self {
        Self { initial: routes.into_iter().collect(), ..self }
    }

    /// How long the call may take; [`Duration::MAX`] waits for the proof.
    ///
    /// Even with no time at all, ten stops are solved exactly, and more get a first plan.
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
