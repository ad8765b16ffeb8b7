//! `tercet islands`

mod args;

use std::io::{self, Write};

use serde_json::json;
use tercet_islands::Summary;
use tercet_jobs::islands::{Job, Report};

pub use self::args::Args;
use crate::failure::Failure;
use crate::{console, interrupt, status};

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.prints_stats() && args.common.json {
        return Err(Failure::bad(
            "--stats - and --json would share standard output; name a file for --stats",
        ));
    }
    let (input, request) = (args.input.open()?, args.request());
    let values = args.values.as_deref().map(|path| args.input.open_beside(path)).transpose()?;
    let job = Job::open((&input).into(), values.as_ref().map(Into::into), &request)?;
    let deferred = request.has_files().then(interrupt::defer);
    // Nothing is printed until all maps have been read, so a fault leaves no partial answer.
    let report = status::shown(|on_progress| job.run(on_progress))?;
    drop(deferred);
    console::print_with(|out| print(out, args, &report))
}

fn print(out: &mut dyn Write, args: &Args, Report { maps, stats }: &Report) -> io::Result<()> {
    let is_for_a_program = args.common.json || args.prints_stats();
    for (map, number) in maps.iter().zip(1..) {
        if let Some(explanation) = &map.explanation {
            let gap = if number > 1 { "\n" } else { "" };
            let title = if maps.len() > 1 { format!("{gap}Map {number}\n") } else { String::new() };
            if is_for_a_program {
                console::remark(&format!("{title}{explanation}"));
            } else {
                write!(out, "{title}{explanation}")?;
            }
        }
        if args.common.json {
            writeln!(out, "{}", as_json(&map.summary))?;
        } else if !args.prints_stats() {
            writeln!(out, "{}", map.summary.count())?;
        }
    }
    match stats {
        Some(stats) if args.prints_stats() => stats.write_csv(out, args.common.threads),
        _ => Ok(()),
    }
}

fn as_json(summary: &Summary) -> serde_json::Value {
    let mut answer = json!({
        "count": summary.count(),
        "land_cells": summary.land_cells(),
        "width": summary.width(),
        "height": summary.height(),
        "connectivity": summary.connectivity().neighbours(),
    });
    if let Some(depth) = summary.depth() {
        answer["depth"] = depth.into();
    }
    answer
}
