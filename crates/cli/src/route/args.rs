//! The flags of `tercet route`.

use std::path::PathBuf;

use tercet_jobs::route::{Request, Visit};
use tercet_stops::{Column, Format, ReadOptions, Stop};

use crate::args::{CommonArgs, InputArgs, one_of, switch};
use crate::travel::{CostArgs, FILES, FileArgs, INPUT, RoadArgs, SearchArgs, TRAVEL};

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Where to start: a name or an id, or an index from 0 where there are no names
    /// [default: the puzzle's, else the first stop]
    #[arg(long, value_name = "STOP", help_heading = ROUTE)]
    start: Option<String>,

    /// Start wherever is best
    #[arg(long, conflicts_with = "start", help_heading = ROUTE)]
    any_start: bool,

    /// End wherever is best [default, but not for TSPLIB]
    #[arg(long, group = "ending", help_heading = ROUTE)]
    open: bool,

    /// End at this stop
    #[arg(long, value_name = "STOP", group = "ending", help_heading = ROUTE)]
    end: Option<String>,

    /// Return to the start [default for TSPLIB]
    #[arg(long, group = "ending", help_heading = ROUTE)]
    round_trip: bool,

    /// The route may pass a stop again [default, but not for TSPLIB]
    #[arg(long, help_heading = ROUTE)]
    revisit: bool,

    /// The route passes no stop twice [default for TSPLIB]
    #[arg(long, conflicts_with = "revisit", help_heading = ROUTE)]
    no_revisit: bool,

    /// Only these stops must be visited; others may be passed through
    #[arg(long, value_name = "STOP,…", help_heading = ROUTE)]
    visit: Vec<String>,

    /// Take the costs from this file, and the names and places from FILE; matched by name, else by order
    #[arg(long, value_name = "FILE", help_heading = TRAVEL)]
    pub costs: Option<PathBuf>,

    #[command(flatten)]
    pub map: RoadArgs,

    #[command(flatten)]
    search: SearchArgs,

    /// Tell which detours beat the direct trip, and the walk leg by leg
    #[arg(long)]
    pub explain: bool,

    #[command(flatten)]
    pub common: CommonArgs,

    /// Write the route as .csv, .json, .geojson, .gpx or TSPLIB's .tour. Give it again for another file
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    out: Vec<PathBuf>,

    #[command(flatten)]
    files: FileArgs,

    /// The kind of input [default: found from the content]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Format::NAMES, about), help_heading = INPUT)]
    format: Option<Format>,

    #[command(flatten)]
    reading: CostArgs,

    /// What a column of a list holds, by its heading or its number from 1. ROLE is name, id, lat,
    /// lon, x, y, z, from, to, cost, reverse_cost or oneway
    #[arg(long, value_name = "ROLE=HEADING", help_heading = INPUT)]
    column: Vec<Column>,

    #[command(flatten)]
    pub input: InputArgs,
}

const ROUTE: &str = "The route";
const AFTER_HELP: &str = "\
FILE is a list of places, a table of costs, or another kind that --format names. For opening
hours, loads or several vehicles, see `tercet plan`.

Examples:
  tercet route places.csv --round-trip --draw route.svg
  tercet route places.csv --roads town.osm.pbf --by bike --draw round.html --out round.gpx
  tercet route times.xlsx --start Depot --end Harbour";

impl Args {
    pub fn request(&self) -> Request {
        let (format, cost, undirected) =
            (self.format, self.reading.cost.clone(), self.reading.undirected);
        Request {
            reading: ReadOptions {
                format,
                cost,
                columns: self.column.clone(),
                undirected,
                keep_columns: self.files.keep_columns,
                ..ReadOptions::default()
            },
            start: self.start.clone().map(Stop::Name),
            any_start: self.any_start,
            end: self.end.clone().map(Stop::Name),
            round_trip: switch(self.round_trip, self.open),
            revisit: switch(self.revisit, self.no_revisit),
            visit: (!self.visit.is_empty()).then(|| Visit::Lists(self.visit.clone())),
            initial: None,
            time_limit: self.search.time_limit,
            seed: self.search.seed,
            threads: self.common.threads,
            roads: self.map.roads(),
            outputs: self.files.outputs(&self.out),
        }
    }
}

fn about(format: Format) -> Option<&'static str> {
    Some(match format {
        Format::Puzzle => "A line `N K`, and N rows of N times",
        Format::Table => "A square table, with or without names, as text, xlsx or .npy",
        Format::Edges => "A list of roads: rows of from,to,cost",
        Format::Places => "Rows of name,lat,lon",
        Format::Points => "Rows of name,x,y",
        Format::Osrm => "A matrix response of OSRM or openrouteservice",
        Format::Google => "A response of Google's Distance Matrix API or Routes API",
        Format::Valhalla => "A matrix response of Valhalla",
        Format::Json => "Any such response, GeoJSON, a list of objects, or an array of rows",
        Format::GeoJson => "The points of GeoJSON",
        Format::Gpx => "The waypoints of GPX, or else its route points",
        Format::Kml => "The placemarks of KML or KMZ",
        Format::Tsplib => "TSPLIB or VRPLIB",
    })
}
