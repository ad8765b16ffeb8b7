//! `tercet islands`

mod args;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use serde_json::json;
use tercet_io::{counted, printable};
use tercet_islands::Value;
use tercet_jobs::islands::{Batch, Event, Findings, Inputs, Job, Report, Request, named_for};

pub use self::args::Args;
use crate::args::{open_input, share_no_stdin};
use crate::failure::Failure;
use crate::spelling::as_flags;
use crate::{console, interrupt, progress, status};

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.prints_stats() && args.common.json {
        return Err(Failure::bad(
            "--stats - and --json would share standard output; name a file for --stats",
        ));
    }
    let request = args.request()?;
    if Batch::is_for(&args.files) { run_many(args, &request) } else { run_one(args, &request) }
}

fn run_one(args: &Args, request: &Request) -> Result<(), Failure> {
    let text = args.text.options();
    let file = args.files.first().map_or(Path::new("-"), Path::new);
    share_no_stdin(Some(file), &[args.values.as_deref()])?;
    let input = open_input(Some(file), text.clone())?;
    let (request, values) = named_for(file, request, args.values.as_deref())?;
    let values = values.map(|path| open_input(Some(&path), text.for_second_file())).transpose()?;
    let job = Job::open((&input).into(), values.as_ref().map(Into::into), &request)?;
    let deferred = request.has_files().then(interrupt::defer);
    // Nothing is printed until all maps have been read, so a fault leaves no partial answer.
    let Report { maps, stats } = status::shown(|on_progress| job.run(on_progress))?;
    drop(deferred);
    console::print_with(|out| {
        print(out, args, None, &maps)?;
        match stats {
            Some(stats) if args.prints_stats() => stats.write_csv(out, args.common.threads),
            _ => Ok(()),
        }
    })
}

fn run_many(args: &Args, request: &Request) -> Result<(), Failure> {
    let (values, text) = (args.values.as_deref(), args.text.options());
    let batch =
        Batch::open(Inputs { paths: &args.files, values, text, spelling: as_flags }, request)?;
    let deferred = request.has_files().then(interrupt::defer);
    let (mut done, mut failed, mut printed) = (0_u64, 0_u64, Ok(()));
    let mut on_event = |event: Event<'_>| {
        match event {
            Event::Note(note) => console::note(note),
            Event::Failed(error) => {
                failed += 1;
                console::remark(&format!("error: {}", error.message().spell(as_flags)));
            }
            Event::Done(name, maps) => {
                done += 1;
                let mut text = Vec::new();
                // Memory takes every write.
                let _ = print(&mut text, args, Some(name), maps);
                if printed.is_ok() && !text.is_empty() {
                    progress::hidden_during(|| {
                        printed = console::print_with(|out| out.write_all(&text))
                    });
                }
            }
        }
        // Files are still written when nobody reads the counts.
        if printed.is_err() && !request.has_files() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let table = status::shown(|on_progress| batch.run(on_progress, &mut on_event));
    drop(deferred);
    let printed = match table {
        Ok(table) if args.prints_stats() => {
            console::print_with(|out| table.write_csv(out, args.common.threads))
        }
        Err(failure) if printed.is_ok() || request.has_files() => return Err(failure.into()),
        _ => printed,
    };
    match failed {
        0 => printed,
        _ => {
            Err(Failure::bad(format_args!("{failed} of {} failed", counted(done + failed, "file"))))
        }
    }
}

/// The count or the JSON of each map, after any explanation. `file` names one of several.
fn print(
    out: &mut dyn Write,
    args: &Args,
    file: Option<&str>,
    maps: &[Findings],
) -> io::Result<()> {
    let is_for_a_program = args.common.json || args.prints_stats();
    let name = file.map(printable);
    for (map, number) in maps.iter().zip(1..) {
        if let Some(explanation) = &map.explanation {
            let gap = if number > 1 { "\n" } else { "" };
            let mut title =
                if maps.len() > 1 { format!("{gap}Map {number}\n") } else { String::new() };
            if let Some(name) = name.as_ref().filter(|_| number == 1) {
                title = format!("\n{name}\n{title}");
            }
            if is_for_a_program {
                console::remark(&format!("{title}{explanation}"));
            } else {
                write!(out, "{title}{explanation}")?;
            }
        }
        match &name {
            _ if args.common.json => {
                tercet_io::write_json(out, &as_json(file, map, args.has_otsu()))?;
                writeln!(out)?;
            }
            _ if args.prints_stats() => {}
            Some(name) => writeln!(out, "{}\t{name}", map.summary.count())?,
            None => writeln!(out, "{}", map.summary.count())?,
        }
    }
    Ok(())
}

fn as_json(
    file: Option<&str>,
    Findings { summary, threshold, .. }: &Findings,
    has_otsu: bool,
) -> serde_json::Value {
    let mut answer = file.map_or(json!({}), |file| json!({ "file": file }));
    answer["count"] = summary.count().into();
    answer["land_cells"] = summary.land_cells().into();
    answer["width"] = summary.width().into();
    answer["height"] = summary.height().into();
    answer["connectivity"] = summary.connectivity().neighbours().into();
    if let Some(depth) = summary.depth() {
        answer["depth"] = depth.into();
    }
    if has_otsu {
        answer["threshold"] = match *threshold {
            Some(Value::Int(int)) if let Some(exact) = serde_json::Number::from_i128(int) => {
                exact.into()
            }
            other => other.map(Value::to_f64).into(),
        };
    }
    answer
}
