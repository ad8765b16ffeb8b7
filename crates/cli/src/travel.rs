//! What `tercet route` and `tercet plan` share: their inputs, and the flags that mean the same.

use std::path::{Path, PathBuf};
use std::time::Duration;

use tercet_io::{Input, TextOptions};
use tercet_jobs::travel::{Mode, Outputs, Roads};
use tercet_stops::{Source, Travel};

use crate::args::{one_of, open_input, seconds, share_no_stdin};
use crate::failure::Failure;

/// The map of roads.
#[derive(clap::Args)]
pub struct RoadArgs {
    /// Travel on the roads of this OpenStreetMap extract, .osm.pbf. The costs are seconds without
    /// traffic, or metres with --cost distances
    #[arg(long, value_name = "FILE", help_heading = TRAVEL)]
    pub roads: Option<PathBuf>,

    /// How to travel on those roads [default: car]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Mode::NAMES, |_| None), help_heading = TRAVEL)]
    by: Option<Mode>,
}

/// How the costs are read.
#[derive(clap::Args)]
pub struct CostArgs {
    /// Each cost, in a list of roads or in a table, holds both ways
    #[arg(long, help_heading = INPUT)]
    pub undirected: bool,

    /// The column of a list of roads that holds the costs; for --roads or a matrix response,
    /// durations or distances
    #[arg(long, value_name = "NAME", help_heading = INPUT)]
    pub cost: Option<String>,
}

/// The search.
#[derive(clap::Args)]
pub struct SearchArgs {
    /// Print the best answer found after this long; inf waits for the proof. With --roads it
    /// counts from when the costs are known
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Duration,

    /// The seed of the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

/// The files beside the answer, whose own flag each command words for itself.
#[derive(clap::Args)]
pub struct FileArgs {
    /// Draw a picture as .svg, or as .html a page with the map, the stops in order and links for
    /// navigation. Give it again for another file
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    draw: Vec<PathBuf>,

    /// Write the table of costs between the stops as .csv or .npy
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    matrix: Option<PathBuf>,

    /// Carry the sheet's other columns into CSV, GeoJSON and the page
    #[arg(long, help_heading = FILES)]
    pub keep_columns: bool,
}

pub const FILES: &str = "Output files";
pub const INPUT: &str = "The input";
pub const TRAVEL: &str = "Travel";

impl RoadArgs {
    pub fn roads(&self) -> Roads {
        Roads { map: self.roads.clone(), by: self.by }
    }
}

impl FileArgs {
    pub fn outputs(&self, answers: &[PathBuf]) -> Outputs {
        let (pictures, matrix) = (self.draw.clone(), self.matrix.clone());
        Outputs { answers: answers.to_vec(), pictures, matrix }
    }
}

/// The stops, and the files that may come with them.
pub struct Inputs {
    sheet: Input,
    costs: Option<Input>,
    vehicles: Option<Input>,
}

impl Inputs {
    /// Opens the files of the stops, the costs and the vehicles, each with its share of `text`.
    /// The job opens the map.
    pub fn open(
        [sheet, costs, vehicles, map]: [Option<&Path>; 4],
        text: &TextOptions,
    ) -> Result<Self, Failure> {
        share_no_stdin(sheet, &[costs, vehicles, map])?;
        let open = |path: Option<&Path>, options: TextOptions| {
            path.map(|path| open_input(Some(path), options)).transpose()
        };
        Ok(Self {
            sheet: open_input(sheet, text.for_sheet(costs.is_some()))?,
            costs: open(costs, text.for_second_file())?,
            vehicles: open(vehicles, text.for_second_file().for_sheet(true))?,
        })
    }

    pub fn sheet(&self) -> Source<'_> {
        source(&self.sheet)
    }

    pub fn travel(&self) -> Travel<'_> {
        self.costs.as_ref().map(source).map_or(Travel::Own, Travel::File)
    }

    pub fn vehicles(&self) -> Option<Source<'_>> {
        self.vehicles.as_ref().map(source)
    }
}

fn source(input: &Input) -> Source<'_> {
    Source { input, is_frame: false }
}
