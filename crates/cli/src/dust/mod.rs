//! `tercet dust`

use serde_json::json;
use tercet_dust::{Options, RoomBuilder};
use tercet_formats::puzzle::DustText;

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
    let input = args.input.open()?;
    let mut text = DustText::open(&input)?;
    let mut room = RoomBuilder::new();
    while let Some(row) = text.next_row()? {
        room.push_row(row).map_err(|error| text.error(error))?;
    }
    let room = room.finish().map_err(|error| input.error(error))?;
    let options = Options::default().seconds(text.seconds()).threads(args.common.threads);
    let run = tercet_dust::simulate(room, &options).map_err(|error| input.error(error))?;
    if !args.common.json {
        return console::print_line(run.total());
    }
    console::print_line(json!({
        "total": run.total(),
        "purified": run.purified(),
        "seconds": run.seconds(),
        "settled_at": run.settled_at(),
    }))
}
