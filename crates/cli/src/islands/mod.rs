//! `tercet islands`

mod args;
mod source;
mod stats;
mod survey;
mod variety;

use std::io::{self, Write};

use serde_json::json;
use tercet_io::OutputFile;
use tercet_io::words::counted;
use tercet_islands::Summary;
use tercet_raster::Rasters;
use tercet_raster::labels::LabelFormat;

pub use self::args::Args;
use self::survey::{Findings, Images, Job};
use crate::failure::Failure;
use crate::{console, interrupt, outputs};

const LABEL_FORMATS: [(&str, LabelFormat); 4] = [
    ("npy", LabelFormat::Npy),
    ("tif", LabelFormat::Tiff),
    ("tiff", LabelFormat::Tiff),
    ("png", LabelFormat::Png),
];

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.prints_stats() && args.common.json {
        return Err(Failure::bad(
            "--stats - and --json would share standard output; name a file for --stats",
        ));
    }
    let input = args.input.open()?;
    let stats_path = args.stats.as_deref().filter(|_| !args.prints_stats());
    let [mut stats_file, mut labels_file, mut picture] =
        outputs::create(&input, [stats_path, args.labels.as_deref(), args.draw.as_deref()])?;
    let label_format =
        labels_file.as_ref().map(|file| outputs::kind_of(file, &LABEL_FORMATS)).transpose()?;
    picture.as_ref().map(|file| outputs::kind_of(file, &[("png", ())])).transpose()?;
    let has_images = labels_file.is_some() || picture.is_some();

    let mut rasters = Rasters::open(&input, &args.request())?;
    let has_files = has_images || stats_file.is_some();
    if has_files {
        // Wait for the end of a pipe while Ctrl-C still acts at once.
        input.size()?;
    }
    let deferred = has_files.then(interrupt::defer);
    let mut images =
        Images { labels: labels_file.as_mut().zip(label_format), picture: picture.as_mut() };
    // Nothing is printed until all maps have been read, so a fault leaves no partial answer.
    let mut maps = Vec::new();
    while let Some(raster) = rasters.next_raster()? {
        maps.push(Job { args, input: &input, raster: &raster }.run(std::mem::take(&mut images))?);
    }
    match maps.len() {
        0 if has_images => return Err(input.error("there is no map to label or draw").into()),
        count @ 2.. if has_images => input.note(format_args!(
            "the image shows the first of {}; --page picks another",
            counted(count, "map")
        )),
        _ => {}
    }
    if let Some(file) = &mut stats_file {
        file.write_with(|file| write_stats(file, args, &maps))?;
    }
    interrupt::check()?;
    OutputFile::commit_all([stats_file, labels_file, picture])?;
    drop(deferred);
    console::print_with(|out| report(out, args, &maps))
}

fn write_stats(out: &mut dyn Write, args: &Args, maps: &[Findings]) -> io::Result<()> {
    let tables: Vec<_> = maps.iter().filter_map(|map| map.stats.as_ref()).collect();
    stats::write(out, &tables, args.common.threads)
}

fn report(out: &mut dyn Write, args: &Args, maps: &[Findings]) -> io::Result<()> {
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
    if args.prints_stats() { write_stats(out, args, maps) } else { Ok(()) }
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
