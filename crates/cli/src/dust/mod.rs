//! `tercet dust`

mod args;
mod watch;

use std::io::{self, BufWriter};

use serde::{Serialize, Serializer};
use tercet_dust::{Placement, Run};
use tercet_io::grouped;
use tercet_jobs::dust::{Job, Report};

pub use self::args::Args;
use self::watch::Watch;
use crate::failure::Failure;
use crate::{console, interrupt, status};

pub fn run(args: &Args) -> Result<(), Failure> {
    watch::check_terminal(args)?;
    let (input, request) = (args.input.open()?, args.request());
    let job = status::shown(|on_progress| Job::open(&input, &request, on_progress))?;
    if args.explain && args.common.json {
        // Standard output must stay JSON, and a failure of standard error has nowhere to go.
        let _ = job.explain(&mut BufWriter::new(io::stderr().lock()));
    } else if args.explain {
        console::print_with(|out| job.explain(out))?;
    }
    let report = {
        let _until_files_and_terminal_are_in_order = request.needs_run().then(interrupt::defer);
        if args.watch {
            let mut watch = Watch::default();
            job.run(&mut |progress| watch.show(progress))?
        } else {
            status::shown(|on_progress| job.run(on_progress))?
        }
    };
    print(args, &report)?;
    match (args.until, report.seconds, &report.run) {
        (Some(most), None, Some(run)) => Err(Failure::No(why_never(most, run))),
        _ => Ok(()),
    }
}

fn print(args: &Args, report: &Report) -> Result<(), Failure> {
    if args.common.json {
        console::print_json(&Json::of(report))
    } else if args.place {
        print_ranking(&report.placements)
    } else if args.until.is_some() {
        report.seconds.map_or(Ok(()), console::print_line)
    } else {
        console::print_line(report.total)
    }
}

fn why_never(most: u64, run: &Run) -> String {
    let (most, left) = (grouped(most), grouped(run.total()));
    match run.settled_at().map(grouped) {
        Some(second) => {
            format!("never down to {most}: the room settles at second {second} with {left} left")
        }
        None => format!("not down to {most} by second {}: {left} left", grouped(run.seconds())),
    }
}

fn print_ranking(ranked: &[Placement]) -> Result<(), Failure> {
    let width = |number: u64, title: &str| number.to_string().len().max(title.len());
    let rows = width(ranked.len() as u64, "row");
    let totals = width(ranked.last().map_or(0, Placement::total), "total");
    console::print_with(|out| {
        writeln!(out, "{:>rows$}  {:>totals$}", "row", "total")?;
        for place in ranked {
            writeln!(out, "{:>rows$}  {:>totals$}", place.row(), place.total())?;
        }
        Ok(())
    })
}

#[derive(Serialize)]
struct Json<'a> {
    total: u64,
    purified: u64,
    seconds: Option<u64>,
    settled_at: Option<u64>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "places")]
    placements: &'a [Placement],
}

#[derive(Serialize)]
struct Place {
    row: usize,
    total: u64,
}

impl<'a> Json<'a> {
    fn of(report: &'a Report) -> Self {
        let Report { total, purified, seconds, .. } = *report;
        let settled_at = report.run.as_ref().and_then(Run::settled_at);
        Self { total, purified, seconds, settled_at, placements: &report.placements }
    }
}

/// Writes them one at a time, since a tall room has one for nearly every row.
fn places<S: Serializer>(placements: &[Placement], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(placements.iter().map(|place| Place { row: place.row(), total: place.total() }))
}
