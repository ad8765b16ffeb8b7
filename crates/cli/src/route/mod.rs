//! `tercet route`

use serde_json::json;
use tercet_formats::puzzle::RouteText;
use tercet_route::{Costs, Options, Start};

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
    let mut text = RouteText::open(&input)?;
    let mut times = Vec::new();
    while let Some(row) = text.next_row()? {
        times.extend(row.iter().map(|time| time.unsigned_abs()));
    }
    let options =
        Options::default().start(Start::At(text.start() as usize)).threads(args.common.threads);
    let route = Costs::matrix(text.planets() as usize, times)
        .and_then(|costs| tercet_route::solve(&costs, &options))
        .map_err(|error| input.error(error))?;
    if !args.common.json {
        return console::print_line(route.cost());
    }
    console::print_line(json!({
        "cost": route.cost(),
        "lower_bound": route.lower_bound(),
        "optimal": route.is_optimal(),
        "order": route.order(),
        "walk": route.walk(),
    }))
}
