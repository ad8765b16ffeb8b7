//! What can be asked of a room.

use std::path::PathBuf;

use tercet_dust::Options;
use tercet_raster::room::Format;

/// The longest run.
pub const MAX_SECONDS: u64 = 10_u64.pow(18);

/// How long to run a room, and what to make of the run.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The format, in place of what the content tells.
    pub format: Option<Format>,
    /// How long to run, in place of the file's time.
    pub seconds: Option<u64>,
    /// Ends the run when at most this much is left, and so sets the file's time aside.
    pub until: Option<u64>,
    /// Whether a room that is given no time runs until it settles; else it is refused.
    pub settle: bool,
    /// Whether to try the purifier on every row. All else is then about the best.
    pub place: bool,
    /// Whether to report the [run](super::Report::run). Its total alone is found more quickly.
    pub details: bool,
    /// Whether the progress includes [frames](crate::Progress::Frame).
    pub watch: bool,
    /// 0 is all cores.
    pub threads: usize,
    /// Where to write the dust left at each second.
    pub series_file: Option<PathBuf>,
    /// Where to write the last room.
    pub room_file: Option<PathBuf>,
    /// Where to draw the last room, or the run.
    pub picture_file: Option<PathBuf>,
}

impl Request {
    /// Whether every cell must be run to the end.
    pub fn needs_run(&self) -> bool {
        let files = [&self.series_file, &self.room_file, &self.picture_file];
        self.details
            || self.watch
            || self.until.is_some()
            || files.iter().any(|file| file.is_some())
    }

    /// The engine's options for a run up to second `end`.
    pub(super) fn options(&self, end: u64) -> Options {
        let options = Options::default().seconds(end).threads(self.threads);
        match self.until {
            Some(total) => options.until(total),
            None => options,
        }
    }
}
