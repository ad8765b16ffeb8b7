//! `tercet plan`

mod args;

use std::time::Instant;

use tercet_jobs::plan::{Job, Report};
use tercet_stops::plan::Sources;

pub use self::args::Args;
use crate::failure::Failure;
use crate::travel::Inputs;
use crate::{console, interrupt, status};

pub fn run(args: &Args) -> Result<(), Failure> {
    let (started, request) = (Instant::now(), args.request());
    let files =
        [args.input.file.as_deref(), args.costs.as_deref(), args.list(), args.map.roads.as_deref()];
    let inputs = Inputs::open(files, &args.input.text.options())?;
    let sources =
        Sources { stops: inputs.sheet(), travel: inputs.travel(), vehicles: inputs.vehicles() };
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
