//! The flags of `tercet route`.

use std::path::PathBuf;
use std::time::Duration;

use tercet_stops::{Format, ReadOptions};

use crate::args::{CommonArgs, InputArgs};

#[derive(clap::Args)]
pub struct Args {
    /// Where to start: a name, or an index from 0 where there are no names
    /// [default: the puzzle's, else the first stop]
    #[arg(long, value_name = "STOP", help_heading = ROUTE)]
    pub start: Option<String>,

    /// Start wherever is best
    #[arg(long, conflicts_with = "start", help_heading = ROUTE)]
    pub any_start: bool,

    /// End wherever is best [default, but not for TSPLIB]
    #[arg(long, group = "ending", help_heading = ROUTE)]
    pub open: bool,

    /// End at this stop
    #[arg(long, value_name = "STOP", group = "ending", help_heading = ROUTE)]
    pub end: Option<String>,

    /// Return to the start [default for TSPLIB]
    #[arg(long, group = "ending", help_heading = ROUTE)]
    pub round_trip: bool,

    /// The route may pass a stop again [default, but not for TSPLIB]
    #[arg(long, help_heading = ROUTE)]
    pub revisit: bool,

    /// The route passes no stop twice [default for TSPLIB]
    #[arg(long, conflicts_with = "revisit", help_heading = ROUTE)]
    pub no_revisit: bool,

    /// Only these stops must be visited; others may be passed through
    #[arg(long, value_name = "STOP,…", help_heading = ROUTE)]
    pub visit: Vec<String>,

    /// Print the best route found after this long; inf waits for the proof
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Duration,

    /// The seed of the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// Write the route as .csv, TSPLIB .tour or .geojson
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,

    /// Draw the route as .svg: a map where there are coordinates, else a diagram
    #[arg(long, value_name = "FILE")]
    pub draw: Option<PathBuf>,

    /// Tell which detours beat the direct trip, and the walk leg by leg
    #[arg(long)]
    pub explain: bool,

    #[command(flatten)]
    pub common: CommonArgs,

    /// The kind of input [default: found from the content]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = INPUT)]
    format: Option<FormatName>,

    /// Each line of an edge list, or cell of a table, runs both ways
    #[arg(long, help_heading = INPUT)]
    undirected: bool,

    /// The column of an edge list that holds the costs; for OSRM, durations or distances
    #[arg(long, value_name = "NAME", help_heading = INPUT)]
    cost: Option<String>,

    #[command(flatten)]
    pub input: InputArgs,
}

const ROUTE: &str = "The route";
const INPUT: &str = "The input";

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// A line `N K`, and N rows of N times
    Puzzle,
    /// A square table, with or without names, as text, xlsx or .npy
    #[value(aliases = ["matrix", "npy"])]
    Table,
    /// Rows of from,to,cost
    Edges,
    /// Rows of name,lat,lon
    Places,
    /// Rows of name,x,y
    Points,
    /// A response of OSRM's table service, or a JSON array of rows
    #[value(alias = "json")]
    Osrm,
    /// TSPLIB or VRPLIB
    #[value(alias = "vrplib")]
    Tsplib,
}

impl Args {
    pub fn read_options(&self) -> ReadOptions {
        let format = self.format.map(|name| match name {
            FormatName::Puzzle => Format::Puzzle,
            FormatName::Table => Format::Table,
            FormatName::Edges => Format::Edges,
            FormatName::Places => Format::Places,
            FormatName::Points => Format::Points,
            FormatName::Osrm => Format::Osrm,
            FormatName::Tsplib => Format::Tsplib,
        });
        ReadOptions { format, cost: self.cost.clone(), undirected: self.undirected }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("it must be a number of seconds, 0 or more")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
