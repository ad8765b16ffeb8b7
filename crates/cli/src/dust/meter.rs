//! The line of progress of a run.

use tercet_dust::{Progress, Room};
use tercet_io::words::grouped;

use super::Job;
use crate::progress::ProgressLine;

/// A room of the puzzle's amounts settles within about this many seconds for each cell.
const SETTLING_SECONDS_A_CELL: u64 = 4;

pub struct Meter {
    line: ProgressLine,
    /// The last second; `None` while places are tried.
    end: Option<u64>,
}

impl Meter {
    /// Tells the time left only where the run is likely to last to its end.
    pub fn of_run(job: &Job<'_>, room: &Room) -> Self {
        let cells = room.rows() as u64 * room.columns() as u64;
        let ends_sooner = job.args.until.is_some() || job.seconds > cells * SETTLING_SECONDS_A_CELL;
        let line = if ends_sooner { ProgressLine::status() } else { ProgressLine::bar() };
        Self { line, end: Some(job.seconds) }
    }

    pub fn of_places() -> Self {
        Self { line: ProgressLine::bar(), end: None }
    }

    /// Shows the `progress` of a stretch of the run, which ends at second `stop`.
    pub fn show(&self, progress: &Progress<'_>, stop: u64) {
        let Some(end) = self.end else {
            return self.line.show(progress.fraction(), || "trying each row".to_owned());
        };
        self.line.show(progress.fraction() * stop as f64 / end.max(1) as f64, || {
            format!("second {}, dust {}", grouped(progress.second()), grouped(progress.total()))
        });
    }
}
