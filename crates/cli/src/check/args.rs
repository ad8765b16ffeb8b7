//! The flags of `tercet check`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use tercet_check::{DEFAULT_CASES, Problem};

use crate::args::CommonArgs;

pub const DEFAULT_SEED: u64 = 1;

#[derive(clap::Args)]
#[command(after_help = "The program runs with all your rights: this is no sandbox.")]
pub struct Args {
    /// islands, route or dust, or the problem's number
    pub problem: Problem,

    /// A file in C, C++, Go, Java, JavaScript, Kotlin, Python or Rust, or an executable
    #[arg(required_unless_present = "command")]
    pub source: Option<PathBuf>,

    /// Any command, in place of a source file
    #[arg(last = true, conflicts_with = "source")]
    pub command: Vec<OsString>,

    /// How many cases to run
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES as u32, value_parser = clap::value_parser!(u32).range(1..))]
    pub cases: u32,

    /// Another seed gives other cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,

    /// CPU time for one case [default: the puzzle's, with the language's allowance]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,

    /// Resident memory for one case [default: the puzzle's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    pub memory_limit: Option<u32>,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,

    #[command(flatten)]
    pub common: CommonArgs,
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give seconds from 0.001 to 3600".into())
}
