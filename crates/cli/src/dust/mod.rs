//! `tercet dust`

mod args;
mod files;
mod meter;
mod play;
mod series;
mod watch;

use std::io::{self, BufWriter, Write};

use serde_json::json;
use tercet_dust::{Floor, Options, Placement, Room, Run};
use tercet_io::Input;
use tercet_io::words::grouped;
use tercet_raster::room::RoomReader;

pub use self::args::Args;
use self::files::Files;
use self::meter::Meter;
use crate::failure::Failure;
use crate::{console, interrupt};

/// The most seconds that `--explain` prints: those of the longest puzzle.
const EXPLAINED_SECONDS: u64 = 1000;

pub fn run(args: &Args) -> Result<(), Failure> {
    watch::check_terminal(args)?;
    let input = args.input.open()?;
    let reader = RoomReader::open(&input, args.format.map(Into::into))?;
    let seconds = end_of_run(args, &reader, &input)?;
    let files = Files::create(args, &input)?;
    let job = Job { args, input: &input, seconds };
    if args.place {
        job.rank_places(reader.read_floor()?, files)
    } else if args.needs_cells() || args.common.json || args.until.is_some() {
        let run = job.simulate(reader.read_room()?, files)?;
        job.print_run(&run)
    } else {
        job.print_total(reader.read_room()?)
    }
}

/// `--until` waits for as long as it takes, whatever time the file gives.
fn end_of_run(args: &Args, reader: &RoomReader, input: &Input) -> Result<u64, Failure> {
    let seconds = args.seconds.or(args.until.map(|_| args::MAX_SECONDS)).or(reader.seconds());
    seconds.ok_or_else(|| {
        let error = input.error("the room gives no time to run for");
        error.hint("give --seconds T, or start the file with a line `rows columns seconds`").into()
    })
}

/// What was asked.
struct Job<'a> {
    args: &'a Args,
    input: &'a Input,
    /// The last second of the run.
    seconds: u64,
}

impl Job<'_> {
    fn options(&self) -> Options {
        let options = Options::default().seconds(self.seconds).threads(self.args.common.threads);
        match self.args.until {
            Some(total) => options.until(total),
            None => options,
        }
    }

    fn failure(&self, error: tercet_dust::Error) -> Failure {
        match error {
            tercet_dust::Error::Cancelled => Failure::Interrupted,
            error => self.input.error(error).into(),
        }
    }

    fn print_total(&self, room: Room) -> Result<(), Failure> {
        let meter = Meter::of_run(self, &room);
        let total = tercet_dust::total_after(room, &self.options(), &mut |progress| {
            meter.show(progress, self.seconds);
            interrupt::flow()
        });
        drop(meter);
        console::print_line(total.map_err(|error| self.failure(error))?)
    }

    /// Runs the whole room, and writes and shows all that was asked of it.
    fn simulate(&self, room: Room, mut files: Files) -> Result<Run, Failure> {
        if self.args.explain {
            self.explain(&room)?;
        }
        let _until_files_and_terminal_are_in_order = interrupt::defer();
        let run = play::play(self, room, &mut files)?;
        files.finish(&run)?;
        Ok(run)
    }

    fn explain(&self, room: &Room) -> Result<(), Failure> {
        let mut seconds = self.seconds;
        if self.args.until.is_some() && tercet_draw::dust::shows_steps(room) {
            let options = self.options().seconds(seconds.min(EXPLAINED_SECONDS + 1));
            let run = tercet_dust::simulate(room.clone(), &options);
            seconds = run.map_err(|error| self.failure(error))?.seconds();
        }
        let explain =
            |out: &mut dyn Write| tercet_draw::dust::explain(room, seconds, EXPLAINED_SECONDS, out);
        if !self.args.common.json {
            return console::print_with(explain);
        }
        // Standard output must stay JSON, and a failure of standard error has nowhere to go.
        let _ = explain(&mut BufWriter::new(io::stderr().lock()));
        Ok(())
    }

    fn print_run(&self, run: &Run) -> Result<(), Failure> {
        let missed = self.args.until.filter(|&most| run.total() > most);
        if self.args.common.json {
            console::print_line(json!({
                "total": run.total(),
                "purified": run.purified(),
                "seconds": missed.is_none().then_some(run.seconds()),
                "settled_at": run.settled_at(),
            }))?;
        } else if missed.is_none() {
            console::print_line(self.args.until.map_or(run.total(), |_| run.seconds()))?;
        }
        let Some(most) = missed.map(grouped) else { return Ok(()) };
        let left = grouped(run.total());
        Err(Failure::No(match run.settled_at().map(grouped) {
            Some(second) => {
                format!(
                    "never down to {most}: the room settles at second {second} with {left} left"
                )
            }
            None => format!("not down to {most} by second {}: {left} left", grouped(self.seconds)),
        }))
    }

    /// Any file, picture or explanation is of the best place.
    fn rank_places(&self, floor: Floor, files: Files) -> Result<(), Failure> {
        let deferred = interrupt::defer();
        let (meter, total) = (Meter::of_places(), floor.total());
        let ranked = tercet_dust::place(&floor, &self.options(), &mut |progress| {
            meter.show(progress, self.seconds);
            interrupt::flow()
        });
        drop((meter, deferred));
        let ranked = ranked.map_err(|error| self.failure(error))?;
        let best = ranked[0];
        if self.args.needs_cells() || self.args.common.json {
            let room = Room::with_purifier(floor, best.row()).map_err(Failure::bad)?;
            let run = self.simulate(room, files)?;
            if self.args.common.json {
                return print_ranking_as_json(&ranked, total - best.total(), &run);
            }
        }
        print_ranking(&ranked)
    }
}

fn print_ranking(ranked: &[Placement]) -> Result<(), Failure> {
    let width = |number: u64, title: &str| number.to_string().len().max(title.len());
    let rows = width(ranked.len() as u64, "row");
    let totals = width(ranked.last().map_or(0, Placement::total), "total");
    console::print_with(|out| {
        writeln!(out, "{:>rows$}  {:>totals$}", "row", "total")?;
        (ranked.iter()).try_for_each(|place| {
            writeln!(out, "{:>rows$}  {:>totals$}", place.row(), place.total())
        })
    })
}

/// The list can have millions of entries, so it is never held as JSON values.
fn print_ranking_as_json(ranked: &[Placement], purified: u64, best: &Run) -> Result<(), Failure> {
    console::print_with(|out| {
        let (total, seconds, settled_at) = (best.total(), best.seconds(), json!(best.settled_at()));
        write!(
            out,
            r#"{{"total":{total},"purified":{purified},"seconds":{seconds},"settled_at":{settled_at},"placements":["#
        )?;
        for (index, place) in ranked.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            write!(out, r#"{comma}{{"row":{},"total":{}}}"#, place.row(), place.total())?;
        }
        writeln!(out, "]}}")
    })
}
