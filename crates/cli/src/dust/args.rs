//! The flags of `tercet dust`.

use std::path::PathBuf;

use tercet_raster::room;

use crate::args::{CommonArgs, InputArgs, whole_number};

pub const MAX_SECONDS: u64 = 10_u64.pow(18);

#[derive(clap::Args)]
#[command(after_help = "\
A room is puzzle text (a line `rows columns seconds`, then the amounts), a table (text, CSV, xlsx) \
or a .npy array. Two cells of -1 in the first column are the purifier. Prints the dust left. This \
is the puzzle's rule, and no model of real air.")]
pub struct Args {
    /// Run for this long, in place of the file's time: 0 to 1e18
    #[arg(long, value_name = "T", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<u64>,

    /// Print the first second at which at most N is left; exit 1 if it never comes
    #[arg(long, value_name = "N", value_parser = whole_number, allow_negative_numbers = true)]
    pub until: Option<u64>,

    /// Try the purifier on every row and rank the rows; files and pictures show the best
    #[arg(long, conflicts_with = "until")]
    pub place: bool,

    /// Write the dust left at each second, as CSV
    #[arg(long, value_name = "FILE")]
    pub series: Option<PathBuf>,

    /// Write the last room: .csv, .npy, or puzzle text under any other name
    #[arg(long = "final", value_name = "FILE")]
    pub final_room: Option<PathBuf>,

    /// Draw the last room as a .png heat map, or the run as a .gif
    #[arg(long, value_name = "FILE")]
    pub draw: Option<PathBuf>,

    /// Play the run in the terminal
    #[arg(long)]
    pub watch: bool,

    /// Print a small room after each spread and each wind
    #[arg(long)]
    pub explain: bool,

    /// The input's format [default: found from the content]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub format: Option<Format>,

    #[command(flatten)]
    pub common: CommonArgs,

    #[command(flatten)]
    pub input: InputArgs,
}

impl Args {
    /// Whether something is written or shown beside the result.
    pub fn needs_cells(&self) -> bool {
        let files = [&self.series, &self.final_room, &self.draw];
        self.watch || self.explain || files.iter().any(|file| file.is_some())
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Puzzle,
    #[value(aliases = ["csv", "xlsx", "grid"])]
    Table,
    Npy,
}

impl From<Format> for room::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Puzzle => Self::Puzzle,
            Format::Table => Self::Table,
            Format::Npy => Self::Npy,
        }
    }
}

fn seconds(text: &str) -> Result<u64, &'static str> {
    let seconds = whole_number(text).ok().filter(|&seconds| seconds <= MAX_SECONDS);
    seconds.ok_or("give a whole number from 0 to 1e18")
}
