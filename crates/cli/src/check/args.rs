//! The flags of `tercet check`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::args::CommonArgs;

pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_REPAIR_SECONDS: &str = "60";

const HELPERS: &str = "A problem, file by file (each replaces the folder's own)";
const AFTER_HELP: &str = "\
Every program runs with all your rights: this is no sandbox.

Examples:
  tercet check islands mine.py
  tercet check problems/1000 mine.cpp --repair
  tercet check mine.cpp --reference brute.py --generator small.py --generator large.py";

#[derive(clap::Args)]
#[command(
    override_usage = "tercet check [OPTIONS] <PROBLEM> <SOURCE>...\n       \
                      tercet check [OPTIONS] <PROBLEM> -- <COMMAND>...\n       \
                      tercet check [OPTIONS] --reference <FILE> --generator <FILE> <SOURCE>...",
    after_help = AFTER_HELP
)]
pub struct Args {
    /// The problem: islands, route, dust, or a folder with correct.*, generator.* and validator.*.
    /// Then the sources, or a folder of them: C, C++, Go, Java, JavaScript, Kotlin, Python, Rust or
    /// executables
    #[arg(value_name = "PROBLEM, SOURCE")]
    pub words: Vec<PathBuf>,

    /// Any command, in place of a source file
    #[arg(last = true)]
    pub command: Vec<OsString>,

    /// Look for a change of one line that makes every case pass
    #[arg(long, conflicts_with = "command")]
    pub repair: bool,

    /// How long to look for it
    #[arg(long, value_name = "SECONDS", requires = "repair", default_value = DEFAULT_REPAIR_SECONDS, value_parser = time_limit, allow_negative_numbers = true)]
    pub repair_time: Duration,

    /// Check this one input; - is standard input
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,

    /// Shrink that input if it fails
    #[arg(long, requires = "input")]
    pub shrink: bool,

    /// How many cases to run [default: 300]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub cases: Option<u32>,

    /// Another seed gives other cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,

    /// CPU time for one case [default: the problem's, with the language's allowance]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,

    /// Resident memory for one case [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    pub memory_limit: Option<u32>,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,

    #[command(flatten)]
    pub common: CommonArgs,

    /// A right solution; it may be slow
    #[arg(long, value_name = "FILE", help_heading = HELPERS)]
    pub reference: Option<PathBuf>,

    /// Prints an input for the seed in its argument. It takes one file: give the flag again for
    /// another
    #[arg(long, value_name = "FILE", help_heading = HELPERS)]
    pub generator: Vec<PathBuf>,

    /// Reads an input, and ends with code 0 if it is valid; shrinking needs one
    #[arg(long, value_name = "FILE", help_heading = HELPERS)]
    pub validator: Option<PathBuf>,

    /// Is given the files of the input, the output and the answer, as in testlib
    #[arg(long, value_name = "FILE", help_heading = HELPERS)]
    pub checker: Option<PathBuf>,

    /// A folder with testlib.h, or other headers and modules of the helpers
    /// [default: third_party/testlib in a folder above]
    #[arg(long, value_name = "DIR", help_heading = HELPERS)]
    pub include: Vec<PathBuf>,
}

impl Args {
    pub fn has_helpers(&self) -> bool {
        let single = [&self.reference, &self.validator, &self.checker];
        single.iter().any(|path| path.is_some()) || !self.generator.is_empty()
    }
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give seconds from 0.001 to 3600".into())
}
