//! The flags of `tercet plan`.

use std::path::{Path, PathBuf};

use tercet_jobs::plan::Request;
use tercet_stops::plan::{CostUnit, Number, Settings, parse_capacity, parse_speed};
use tercet_stops::{Column, Format, ReadOptions, Rounding, Stop};

use crate::args::{CommonArgs, InputArgs, one_of, switch};
use crate::travel::{CostArgs, FILES, FileArgs, INPUT, RoadArgs, SearchArgs, TRAVEL};

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// How many vehicles there are, or a file with a row for each: name, capacity, shift, start, end
    /// [default: 1; for VRPLIB the file's, or any number]
    #[arg(long, value_name = "N|FILE", allow_negative_numbers = true, help_heading = FLEET)]
    vehicles: Option<PathBuf>,

    /// The most that a vehicle carries [default: any load; for VRPLIB the file's]
    #[arg(long, value_name = "LOAD", value_parser = parse_capacity, allow_negative_numbers = true, help_heading = FLEET)]
    capacity: Option<Number>,

    /// Where the vehicles start and end: a name or an id, or an index from 0 where there are no
    /// names [default: the first stop]
    #[arg(long, value_name = "STOP", help_heading = FLEET)]
    depot: Option<String>,

    /// The routes need not return
    #[arg(long, help_heading = FLEET)]
    open: bool,

    /// The travel times, as any input of `tercet route`; matched to the stops by name, else by order
    #[arg(long, value_name = "FILE", help_heading = TRAVEL)]
    pub costs: Option<PathBuf>,

    #[command(flatten)]
    pub map: RoadArgs,

    /// Travel at this speed: along straight lines, or over the distances of --costs or --roads
    #[arg(long, value_name = "KMH", value_parser = parse_speed, allow_negative_numbers = true, help_heading = TRAVEL)]
    speed: Option<f64>,

    /// The unit of the costs, or of x and y, where their file names none
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(CostUnit::NAMES, |_| None), help_heading = TRAVEL)]
    unit: Option<CostUnit>,

    /// A leg may pass other stops [default, but not for VRPLIB and SOP]
    #[arg(long, help_heading = TRAVEL)]
    revisit: bool,

    /// Each leg is the direct trip [default for VRPLIB and SOP]
    #[arg(long, conflicts_with = "revisit", help_heading = TRAVEL)]
    no_revisit: bool,

    /// The distances between VRPLIB's coordinates [default: nearest]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Rounding::NAMES, about), help_heading = TRAVEL)]
    rounding: Option<Rounding>,

    #[command(flatten)]
    search: SearchArgs,

    /// Tell which windows and loads bind, where vehicles wait, and how full they are
    #[arg(long)]
    pub explain: bool,

    #[command(flatten)]
    pub common: CommonArgs,

    /// Write the plan as .csv, .json, .geojson, .gpx or VRPLIB's .sol. Give it again for another file
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    out: Vec<PathBuf>,

    #[command(flatten)]
    files: FileArgs,

    /// What a column holds, by its heading or its number from 1. ROLE is name, id, lat, lon, x, y,
    /// z, open, close, service, demand, after or pickup; for a list of roads, from, to, cost,
    /// reverse_cost or oneway. A rule with nothing after = is not read
    #[arg(long, value_name = "ROLE=HEADING", help_heading = INPUT)]
    column: Vec<Column>,

    /// The kind of FILE, as for `tercet route` [default: found from the content]
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true, value_parser = one_of(Format::NAMES, |_| None), help_heading = INPUT)]
    format: Option<Format>,

    #[command(flatten)]
    reading: CostArgs,

    #[command(flatten)]
    pub input: InputArgs,
}

const FLEET: &str = "The fleet";
const AFTER_HELP: &str = "\
FILE is VRPLIB, TSPLIB's SOP, or a sheet with a row for each stop, the depot first. Beside a
name and a position, a sheet may have these columns:
  open, close  When service may start: 8:30, or a number
  service      The time spent at the stop
  demand       What is delivered there
  pickup       The stop where that is loaded, if not at the depot
  after        Stops that the same vehicle must serve first, with ; between them
If a stop cannot be served, the rest are planned and the exit code is 1.

Examples:
  tercet plan orders.csv --roads town.osm.pbf --vehicles 2 --capacity 60 --draw day.html
  tercet plan orders.xlsx --speed 30 --vehicles vans.csv --out day.csv";

impl Args {
    pub fn request(&self) -> Request {
        let reading = ReadOptions {
            format: self.format,
            cost: self.reading.cost.clone(),
            columns: self.column.clone(),
            undirected: self.reading.undirected,
            rounding: self.rounding,
            keep_columns: self.files.keep_columns,
            ..ReadOptions::default()
        };
        let settings = Settings {
            reading,
            vehicles: self.count(),
            capacity: self.capacity,
            depot: self.depot.clone().map(Stop::Name),
            open: self.open,
            revisit: switch(self.revisit, self.no_revisit),
            speed: self.speed,
            unit: self.unit,
        };
        Request {
            settings,
            initial: Vec::new(),
            time_limit: self.search.time_limit,
            seed: self.search.seed,
            threads: self.common.threads,
            roads: self.map.roads(),
            outputs: self.files.outputs(&self.out),
        }
    }

    /// The file of vehicles.
    pub fn list(&self) -> Option<&Path> {
        self.vehicles.as_deref().filter(|_| self.count().is_none())
    }

    /// Any number is a count, so that a bad one is refused as such.
    fn count(&self) -> Option<usize> {
        let number = Number::parse_any(self.vehicles.as_ref()?.to_str()?)?;
        Some(number.to_whole().unwrap_or(0))
    }
}

fn about(rounding: Rounding) -> Option<&'static str> {
    Some(match rounding {
        Rounding::Nearest => "To whole numbers",
        Rounding::Dimacs => "Cut to one decimal",
        Rounding::Exact => "To nine digits of the points' spread",
    })
}
