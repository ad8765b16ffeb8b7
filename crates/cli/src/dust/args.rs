//! The flags of `tercet dust`.

use std::path::PathBuf;

use tercet_jobs::dust::{MAX_SECONDS, Request};
use tercet_raster::room::Format;

use crate::args::{CommonArgs, InputArgs, one_of, whole_number};

#[derive(clap::Args)]
#[command(after_help = "\
A room is puzzle text (a line `rows columns seconds`, then the amounts), a table (text, CSV, xlsx) \
or a .npy array. Two cells of -1 in the first column are the purifier. Prints the dust left. This \
is the puzzle's rule, and no model of real air.

Examples:
  tercet dust room.txt --until 300 --draw run.gif
  tercet dust room.csv --seconds 60 --place")]
pub struct Args {
    /// Run for this long, in place of the file's time: 0 to 1e18
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<u64>,

    /// Print the first second at which at most N is left; exit 1 if it never comes
    #[arg(long, value_name = "N", value_parser = whole_number, allow_negative_numbers = true)]
    pub until: Option<u64>,

    /// Try the purifier on every row and rank the rows; files and pictures show the best
    #[arg(long, conflicts_with = "until")]
    pub place: bool,

    /// Write the dust left at each second, as CSV
    #[arg(long, value_name = "FILE")]
    series: Option<PathBuf>,

    /// Write the last room: .csv, .npy, or puzzle text under any other name
    #[arg(long = "final", value_name = "FILE")]
    final_room: Option<PathBuf>,

    /// Draw the last room as a .png heat map, or the run as a .gif
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,

    /// Play the run in the terminal
    #[arg(long)]
    pub watch: bool,

    /// Print a small room after each spread and each wind
    #[arg(long)]
    pub explain: bool,

    /// The input's format [default: found from the content]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Format::NAMES, |_| None))]
    format: Option<Format>,

    #[command(flatten)]
    pub common: CommonArgs,

    #[command(flatten)]
    pub input: InputArgs,
}

impl Args {
    pub fn request(&self) -> Request {
        Request {
            format: self.format,
            seconds: self.seconds,
            until: self.until,
            settle: false,
            place: self.place,
            details: self.common.json,
            watch: self.watch,
            threads: self.common.threads,
            series_file: self.series.clone(),
            room_file: self.final_room.clone(),
            picture_file: self.draw.clone(),
        }
    }
}

fn seconds(text: &str) -> Result<u64, &'static str> {
    let seconds = whole_number(text).ok().filter(|&seconds| seconds <= MAX_SECONDS);
    seconds.ok_or("give a whole number from 0 to 1e18")
}
