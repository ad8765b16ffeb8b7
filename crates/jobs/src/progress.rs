//! The one callback of a job.

use std::ops::ControlFlow;
use std::time::Duration;

use tercet_dust::Run;
use tercet_stops::Stops;

/// Called on the job's own thread, several times a second. `Break` stops the job.
pub type OnProgress<'a> = &'a mut dyn FnMut(Progress<'_>) -> ControlFlow<()>;

/// What a job is doing.
#[derive(Clone, Copy)]
pub enum Progress<'a> {
    /// A pass over a raster.
    Islands(&'a tercet_islands::Progress),
    /// The search for a route through these stops. If stopped, it reports the best so far.
    Route(&'a tercet_route::Progress, &'a Stops),
    /// Trying the purifier on each row, with this fraction done.
    Places(f64),
    /// Running a room, with the fraction done if the run is likely to last to its end.
    Dust(&'a tercet_dust::Progress<'a>, Option<f64>),
    /// A room for whoever [watches](crate::dust::Request::watch).
    Frame {
        /// The run so far.
        run: &'a Run,
        /// How long to show it.
        duration: Duration,
        /// Whether no other frame follows.
        is_last: bool,
    },
    /// Writing the output files.
    Writing,
}
