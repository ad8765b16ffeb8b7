//! `tercet route`

mod args;
mod files;
mod print;
mod request;

use std::time::Instant;

use tercet_draw::route::{Report, Wording, gap};
use tercet_io::Input;
use tercet_route::{Costs, Error, Options, Progress, Route};
use tercet_stops::{self, Stops};

pub use self::args::Args;
use self::files::Files;
use crate::failure::Failure;
use crate::interrupt;
use crate::progress::ProgressLine;

pub fn run(args: &Args) -> Result<(), Failure> {
    let started = Instant::now();
    let input = args.input.open()?;
    let (stops, trips) = tercet_stops::read(&input, &args.read_options())?;
    let options = request::options(args, &input, &stops)?;
    let failure = |error| failure(&error, &input, &stops);
    let costs = request::costs(&stops, trips).map_err(failure)?;

    let _deferred = interrupt::defer();
    let files = Files::create(args, &input, &stops)?;
    let options = options.time_limit(args.time_limit.saturating_sub(started.elapsed()));
    let route = solve(&costs, &options, Wording::new(&stops)).map_err(failure)?;
    let revisit = request::allows_revisits(args, &stops);
    let report = Report { stops: &stops, costs: &costs, route: &route, revisit };
    // A full disk must not lose the answer, nor a closed pipe the files.
    let written = files.write(&report);
    let printed = print::answer(args, &report);
    written?;
    printed?;
    interrupt::check()
}

/// Solves, with the cost and the bound moving on a terminal, until done or interrupted.
fn solve(costs: &Costs, options: &Options, wording: Wording<'_>) -> Result<Route, Error> {
    let line = ProgressLine::status();
    tercet_route::solve_with_progress(costs, options, &mut |progress: &Progress| {
        line.show(0.0, || status(progress, wording));
        interrupt::flow()
    })
}

fn status(progress: &Progress, wording: Wording<'_>) -> String {
    let Some(cost) = progress.cost() else { return "looking for a first route".into() };
    let bound = progress.lower_bound();
    let proof = gap(cost, bound)
        .map_or("no bound yet".into(), |gap| format!("bound {}, gap {gap}", wording.amount(bound)));
    format!("cost {}, {proof} (Ctrl-C takes this route)", wording.amount(cost))
}

/// Only a proof that there is no route is the answer no.
fn failure(error: &Error, input: &Input, stops: &Stops) -> Failure {
    let message = error.describe(&|stop| Wording::new(stops).mention(stop));
    match error {
        Error::NoRoute(_) => Failure::No(message),
        Error::Cancelled => Failure::Interrupted,
        Error::OutOfTime => input.error(message).hint("raise --time-limit").into(),
        _ => input.error(message).into(),
    }
}
