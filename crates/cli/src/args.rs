//! The subcommands, and the flags that they share.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand};
use tercet_io::{DecimalMark, Input, Separator, TextEncoding, TextOptions};
use tercet_table::Number;

use crate::console;

/// Count islands, find shortest routes and simulate dust, exactly and fast
#[derive(Parser)]
#[command(name = "tercet", bin_name = "tercet", version, max_term_width = 100, after_help = EXIT_CODES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

const EXIT_CODES: &str =
    "Exit codes: 0 done, 1 the answer is no, 2 bad input, usage or I/O, 130 interrupted.";

#[derive(Subcommand)]
pub enum Command {
    /// Count, label and measure the connected regions of a map, a raster or a volume
    Islands(Box<crate::islands::Args>),
    /// Find the shortest way through all stops, with a proof or a bound
    Route(Box<crate::route::Args>),
    /// Simulate a room with an air purifier, and show it
    Dust(Box<crate::dust::Args>),
    /// Find a small input on which your solution of a puzzle fails, and name the mistake
    Check(Box<crate::check::Args>),
    /// Make inputs for a puzzle, within its limits
    Gen(Box<crate::check::generate::Args>),
    /// Say whether an input is within a puzzle's limits
    Validate(Box<crate::check::validate::Args>),
    /// Print a script that makes a shell complete tercet's commands and flags
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man {
        /// Write it, and a page for each command, into this folder
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

/// The flags of every solver.
#[derive(Args)]
pub struct CommonArgs {
    /// Print the result as JSON, one object a line
    #[arg(long)]
    pub json: bool,

    /// How many threads to use; 0 is all cores
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub threads: usize,
}

/// The input file, and what its content may leave in doubt. Flatten it last: it has a heading.
#[derive(Args)]
pub struct InputArgs {
    /// The input; - or nothing is standard input
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,

    /// The encoding, such as utf-8, utf-16, cp949 or windows-1252
    #[arg(long, value_name = "NAME", help_heading = TEXT)]
    encoding: Option<TextEncoding>,

    /// What stands between cells: comma, semicolon, tab, space or another mark
    #[arg(long, value_name = "MARK", help_heading = TEXT)]
    separator: Option<Separator>,

    /// The mark before decimals: point or comma
    #[arg(long, value_name = "MARK", help_heading = TEXT)]
    decimal: Option<DecimalMark>,

    /// The first row names the columns, even though it holds numbers
    #[arg(long, help_heading = TEXT)]
    header: bool,

    /// The first row of numbers is data, even if it reads 0, 1, 2…
    #[arg(long, conflicts_with = "header", help_heading = TEXT)]
    no_header: bool,

    /// The first column names the rows, even though it holds numbers
    #[arg(long, help_heading = TEXT)]
    index: bool,

    /// The first column of numbers is data, even if it reads 0, 1, 2…
    #[arg(long, conflicts_with = "index", help_heading = TEXT)]
    no_index: bool,

    /// The sheet of an xlsx workbook [default: the first]
    #[arg(long, value_name = "NAME", help_heading = TEXT)]
    sheet: Option<String>,
}

const TEXT: &str = "Text and tables (found from the content unless given)";

impl InputArgs {
    /// Opens the input. Its notes go to standard error.
    pub fn open(&self) -> tercet_io::Result<Input> {
        let options = TextOptions {
            encoding: self.encoding,
            decimal_mark: self.decimal,
            separator: self.separator,
            header: (self.header || self.no_header).then_some(self.header),
            index: (self.index || self.no_index).then_some(self.index),
            sheet: self.sheet.clone(),
        };
        open_input(self.file.as_deref(), options)
    }
}

/// A count as people write it: `1000`, `1,000` or `1e3`.
pub fn whole_number(text: &str) -> Result<u64, &'static str> {
    let number = Number::parse(text, DecimalMark::Point);
    number.and_then(Number::to_whole).ok_or("give a whole number from 0 to 1.8e19")
}

/// Opens `file`, or standard input. Its notes go to standard error.
pub fn open_input(file: Option<&Path>, options: TextOptions) -> tercet_io::Result<Input> {
    let path = file.unwrap_or(Path::new("-"));
    if path == Path::new("-") && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        console::note(&format!("type or paste the input, and end it with {end}"));
    }
    Ok(Input::open(path)?.with_text_options(options).with_note_listener(console::note))
}
