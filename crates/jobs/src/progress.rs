//! The one callback of a job.

use std::ops::ControlFlow;
use std::time::Duration;

use tercet_dust::Run;
use tercet_raster::Shape;
use tercet_stops::Stops;
use tercet_stops::plan::Problem;

use crate::{Failure, Result};

/// Called on the job's own thread, several times a second. `Break` stops the job.
pub type OnProgress<'a> = &'a mut dyn FnMut(Progress<'_>) -> ControlFlow<()>;

/// What a job is doing.
#[derive(Clone, Copy)]
pub enum Progress<'a> {
    /// A pass over a raster.
    Islands(&'a tercet_islands::Progress),
    /// A pass over a raster's values, with the fraction done if that is known.
    Values(Option<f64>),
    /// Many rasters.
    Files {
        /// How many are finished.
        done: usize,
        /// How many there are.
        total: usize,
    },
    /// Reading a map of roads, with this fraction done.
    Map(f64),
    /// Finding the costs between the stops on it, with this fraction done.
    Costs(f64),
    /// The search for a route through these stops. If stopped, it reports the best so far.
    Route(&'a tercet_route::Progress, &'a Stops),
    /// The search for a plan. If stopped, it reports the best so far.
    Plan(&'a tercet_plan::Progress, &'a Problem),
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

/// Reports a pass over the [values](Progress::Values) of a raster.
pub(crate) struct RowProgress<'a> {
    on_progress: OnProgress<'a>,
    done: u64,
    total: Option<u64>,
    rows_per_report: u64,
}

impl<'a> RowProgress<'a> {
    pub fn new(shape: Shape, on_progress: OnProgress<'a>) -> Self {
        const CELLS_PER_REPORT: u64 = 1 << 20;
        Self {
            on_progress,
            done: 0,
            total: shape.rows(),
            rows_per_report: CELLS_PER_REPORT.div_ceil(shape.width.max(1)),
        }
    }

    pub fn add_row(&mut self) -> Result<()> {
        self.done += 1;
        if !self.done.is_multiple_of(self.rows_per_report) {
            return Ok(());
        }
        let fraction = self.total.map(|total| self.done as f64 / total as f64);
        (self.on_progress)(Progress::Values(fraction)).continue_value().ok_or(Failure::Cancelled)
    }
}
