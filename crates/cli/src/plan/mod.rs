//! `tercet plan`

mod args;

use std::path::Path;
use std::time::Instant;

use tercet_io::{Input, TextOptions};
use tercet_jobs::plan::{Job, Report};
use tercet_stops::plan::{Source, Sources, Travel};

pub use self::args::Args;
use crate::args::open_input;
use crate::failure::Failure;
use crate::{console, interrupt, status};

pub fn run(args: &Args) -> Result<(), Failure> {
    let (started, request) = (Instant::now(), args.request());
    let files =
        [args.input.file.as_deref().or(Some(Path::new("-"))), args.costs.as_deref(), args.list()];
    if files.iter().flatten().filter(|&&path| path == Path::new("-")).count() > 1 {
        return Err(Failure::bad(
            "only one of the stops, --costs and --vehicles can be standard input",
        ));
    }
    let given = args.input.text.options();
    let open = |path: Option<&Path>, options: TextOptions| {
        path.map(|path| open_input(Some(path), options)).transpose()
    };
    let sheet = open_input(files[0], given.for_sheet(args.costs.is_some()))?;
    let costs = open(files[1], given.for_second_file())?;
    let vehicles = open(files[2], given.for_second_file().for_sheet(true))?;
    let sources = Sources {
        stops: source(&sheet),
        travel: costs.as_ref().map(source).map_or(Travel::Own, Travel::File),
        vehicles: vehicles.as_ref().map(source),
    };
    let job = Job::open(sources, &request, started)?;
    let _deferred = interrupt::defer();
    let report = status::shown(|on_progress| job.run(on_progress))?;
    // A full disk must not lose the answer, nor a closed pipe hide the full disk.
    let (printed, omissions) = (print(args, &report), report.answer().omissions());
    if let Some(omissions) = &omissions {
        console::remark(omissions);
    }
    report.written?;
    printed?;
    interrupt::check()?;
    omissions.map_or(Ok(()), |_| Err(Failure::No(String::new())))
}

fn source(input: &Input) -> Source<'_> {
    Source { input, is_frame: false }
}

fn print(args: &Args, report: &Report) -> Result<(), Failure> {
    let answer = report.answer();
    if args.explain {
        console::explain(&answer.explanation(), args.common.json)?;
    }
    match args.common.json {
        true => console::print_json(&report.timetables().json()),
        false => console::print_with(|out| out.write_all(answer.timetables().as_bytes())),
    }
}
