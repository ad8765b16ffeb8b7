//! A room through the engine.

use std::io::{self, Write};

use tercet_dust::{Placement, Room, Run};
use tercet_io::{Input, message};
use tercet_raster::room::{self, RoomReader};

use super::files::Files;
use super::play::{Pace, play};
use super::{MAX_SECONDS, Request, series};
use crate::{Failure, OnProgress, Progress, Result};

/// The most seconds that are explained: those of the longest puzzle.
const EXPLAINED_SECONDS: u64 = 1000;

/// A request whose room is ready and whose outputs are open.
pub struct Job<'a> {
    input: Option<&'a Input>,
    request: &'a Request,
    room: Room,
    /// The last second, if the request or the file names one.
    end: Option<u64>,
    placements: Vec<Placement>,
    /// The dust on the two cells where the purifier was placed.
    displaced: u64,
    files: Files,
}

/// How a run ended.
pub struct Report {
    /// The dust left.
    pub total: u64,
    /// The rows that were tried for the purifier, the best first.
    pub placements: Vec<Placement>,
    /// The last room, if the request [needs](Request::needs_run) it. Else the rest is empty too.
    pub run: Option<Run>,
    /// The dust that the purifier took.
    pub purified: u64,
    /// The second at which the run ended; `None` if the dust never fell as far as was asked.
    pub seconds: Option<u64>,
}

impl<'a> Job<'a> {
    /// Reads all of `input`, and places the purifier if that is asked.
    pub fn open(
        input: &'a Input,
        request: &'a Request,
        on_progress: OnProgress<'_>,
    ) -> Result<Self> {
        let reader = RoomReader::open(input, request.format)?;
        let end = request.seconds.or(reader.seconds.filter(|_| request.until.is_none()));
        if end.is_none() && request.until.is_none() && !request.settle {
            let hint =
                message!("give {seconds}, or start the file with a line `rows columns seconds`");
            return Err(input.error("the room gives no time to run for").hint(hint).into());
        }
        let files = Files::create(input, request)?;
        if !request.place {
            return Ok(Self {
                input: Some(input),
                end,
                files,
                ..Self::new(reader.read_room()?, request)
            });
        }
        let (floor, options) = (reader.read_floor()?, request.options(end.unwrap_or(MAX_SECONDS)));
        let placements = tercet_dust::place(&floor, &options, &mut |progress| {
            on_progress(Progress::Places(progress.fraction()))
        });
        let placements = placements.map_err(|error| Failure::from(error).in_file(Some(input)))?;
        let total = floor.total();
        let room = Room::with_purifier(floor, placements[0].row()).map_err(room::refusal)?;
        let displaced = total - room.total();
        Ok(Self { input: Some(input), request, room, end, placements, displaced, files })
    }

    /// For a room that comes from no file. It writes none either.
    pub fn new(room: Room, request: &'a Request) -> Self {
        let (end, files) = (request.seconds, Files::default());
        Self { input: None, request, room, end, placements: Vec::new(), displaced: 0, files }
    }

    /// Tells the rule, and prints a small room after each spread and each wind.
    pub fn explain(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut seconds = self.end.unwrap_or(MAX_SECONDS);
        if self.request.until.is_some() && tercet_draw::dust::shows_steps(&self.room) {
            let options = self.request.options(seconds.min(EXPLAINED_SECONDS + 1));
            let run = tercet_dust::simulate(self.room.clone(), &options);
            seconds = run.map_err(io::Error::other)?.seconds();
        }
        tercet_draw::dust::explain(&self.room, seconds, EXPLAINED_SECONDS, out)
    }

    /// Runs the room, and writes the files.
    pub fn run(self, on_progress: OnProgress<'_>) -> Result<Report> {
        let input = self.input;
        let report = if self.request.needs_run() {
            self.run_whole(on_progress)
        } else {
            self.find_total(on_progress)
        };
        report.map_err(|failure| failure.in_file(input))
    }

    fn find_total(self, on_progress: OnProgress<'_>) -> Result<Report> {
        let Self { request, room, placements, .. } = self;
        let end = self.end.unwrap_or(MAX_SECONDS);
        let pace = Pace::new(request, &room, end);
        let total = match placements.first() {
            Some(best) => best.total(),
            None => tercet_dust::total_after(room, &request.options(end), &mut |progress| {
                on_progress(pace.of(progress, end))
            })?,
        };
        Ok(Report { total, placements, run: None, purified: 0, seconds: None })
    }

    fn run_whole(self, on_progress: OnProgress<'_>) -> Result<Report> {
        let Self { input, request, room, end, placements, displaced, mut files } = self;
        let run = play(room, end.unwrap_or(MAX_SECONDS), request, &mut files, on_progress)?;
        // Only a run with a last second has a series to fill up to it.
        if let (Some(file), Some(input), Some(_)) = (&mut files.series, input, end) {
            series::finish(file, &run, input)?;
        }
        files.finish(&run, on_progress)?;
        let seconds = match request.until {
            Some(most) => (run.total() <= most).then_some(run.seconds()),
            None if end.is_none() => run.settled_at(),
            None => Some(run.seconds()),
        };
        let (total, purified) = (run.total(), displaced + run.purified());
        Ok(Report { total, placements, run: Some(run), purified, seconds })
    }
}
