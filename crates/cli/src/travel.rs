//! What `tercet route` and `tercet plan` share: their inputs, and the flags for their files.

use std::path::{Path, PathBuf};

use tercet_io::{Input, TextOptions};
use tercet_jobs::travel::Outputs;
use tercet_stops::{Source, Travel};

use crate::args::open_input;
use crate::failure::Failure;

/// The files beside the answer, whose own flag each command words for itself.
#[derive(clap::Args)]
pub struct FileArgs {
    /// Draw a picture as .svg. Give it again for another file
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
pub const TRAVEL: &str = "Travel";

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
    pub fn open(
        [sheet, costs, vehicles]: [Option<&Path>; 3],
        text: &TextOptions,
    ) -> Result<Self, Failure> {
        let dash = Some(Path::new("-"));
        if [sheet.or(dash), costs, vehicles].iter().filter(|&&path| path == dash).count() > 1 {
            return Err(Failure::bad("only one of the input files can be standard input"));
        }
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
