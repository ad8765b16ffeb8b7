//! `tercet route`

mod args;

use std::time::Instant;

use tercet_draw::route::Wording;
use tercet_jobs::route::{Job, Report};
use tercet_stops::Format;

pub use self::args::Args;
use crate::failure::Failure;
use crate::travel::Inputs;
use crate::{console, interrupt, status};

pub fn run(args: &Args) -> Result<(), Failure> {
    let (started, request) = (Instant::now(), args.request());
    let files =
        [args.input.file.as_deref(), args.costs.as_deref(), None, args.map.roads.as_deref()];
    let inputs = Inputs::open(files, &args.input.text.options())?;
    let job = Job::open(inputs.sheet(), inputs.travel(), &request, started)?;
    let _deferred = interrupt::defer();
    let report = status::shown(|on_progress| job.run(on_progress))?;
    // A full disk must not lose the answer, nor a closed pipe hide the full disk.
    let printed = print(args, &report);
    report.written?;
    printed?;
    interrupt::check()
}

fn print(args: &Args, report: &Report) -> Result<(), Failure> {
    let (Report { stops, route, .. }, answer) = (report, report.answer());
    if args.explain {
        console::explain(&answer.explanation(), args.common.json)?;
    }
    if args.common.json {
        return console::print_json(&report.json());
    } else if stops.format != Format::Puzzle {
        return console::print_with(|out| out.write_all(answer.itinerary().as_bytes()));
    }
    if !route.is_optimal() {
        let verdict = Wording::new(stops).verdict(route.cost(), route.lower_bound());
        console::note(&format!("this answer is {verdict}"));
    }
    console::print_line(route.cost())
}
