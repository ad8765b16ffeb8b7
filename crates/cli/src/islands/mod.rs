//! `tercet islands`

use serde_json::json;
use tercet_formats::puzzle::IslandsText;
use tercet_islands::{Grid, Options};

use crate::args::{CommonArgs, InputArgs};
use crate::console;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    common: CommonArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut text = IslandsText::open(&args.input.open()?)?;
    let options = Options::default().threads(args.common.threads);
    // Nothing is printed until all maps have been read, so a fault leaves no partial answer.
    let (mut summaries, mut cells) = (Vec::new(), Vec::new());
    while let Some(size) = text.next_map()? {
        cells.clear();
        while let Some(row) = text.next_row()? {
            cells.extend(row.iter().map(|&cell| cell != 0));
        }
        let grid = Grid::new(&cells, size.width as _, size.height as _)
            .map_err(|error| text.error(error))?;
        summaries.push(tercet_islands::count(&grid, &options).map_err(|error| text.error(error))?);
    }
    console::print_with(|out| {
        summaries.iter().try_for_each(|summary| {
            if !args.common.json {
                return writeln!(out, "{}", summary.count());
            }
            let answer = json!({
                "count": summary.count(),
                "land_cells": summary.land_cells(),
                "width": summary.width(),
                "height": summary.height(),
                "connectivity": summary.connectivity().neighbours(),
            });
            writeln!(out, "{answer}")
        })
    })
}
