//! The flags that subcommands share.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tercet_io::{Choices, DecimalMark, Input, Separator, TextEncoding, TextOptions, choose};
use tercet_table::Number;

use crate::console;
use crate::failure::Failure;
use crate::spelling::as_flags;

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

    #[command(flatten)]
    pub text: TextArgs,
}

/// What the content of text may leave in doubt. Flatten it last: it has a heading.
#[derive(Args)]
pub struct TextArgs {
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

    /// The sheet of an xlsx workbook [default: the first that is visible]
    #[arg(long, value_name = "NAME", help_heading = TEXT)]
    sheet: Option<String>,
}

const TEXT: &str = "Text and tables (found from the content unless given)";

impl InputArgs {
    /// Opens the input. Its notes go to standard error.
    pub fn open(&self) -> tercet_io::Result<Input> {
        open_input(self.file.as_deref(), self.text.options())
    }
}

impl TextArgs {
    pub fn options(&self) -> TextOptions {
        TextOptions {
            encoding: self.encoding,
            decimal_mark: self.decimal,
            separator: self.separator,
            header: switch(self.header, self.no_header),
            index: switch(self.index, self.no_index),
            sheet: self.sheet.clone(),
        }
    }
}

/// What a flag and its opposite say, if either was given.
pub fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}

/// Takes one of `choices`, and lists each in the help with what it is `about`.
pub fn one_of<T: Copy + Send + Sync>(
    choices: Choices<T>,
    about: fn(T) -> Option<&'static str>,
) -> impl TypedValueParser<Value = T> {
    let values = choices.iter().map(|&(choice, names)| {
        let value = PossibleValue::new(names[0]).aliases(&names[1..]);
        match about(choice) {
            Some(about) => value.help(about),
            None => value,
        }
    });
    PossibleValuesParser::new(values).try_map(|name| choose(choices, &name))
}

/// A count as people write it: `1000`, `1,000` or `1e3`.
pub fn whole_number(text: &str) -> Result<u64, &'static str> {
    let number = Number::parse(text, DecimalMark::Point);
    number.and_then(Number::to_whole).ok_or("give a whole number from 0 to 1.8e19")
}

/// A time limit.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("it must be a number of seconds, 0 or more")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// Refuses to read standard input twice. The `first` file is standard input if it is not named.
pub fn share_no_stdin(first: Option<&Path>, others: &[Option<&Path>]) -> Result<(), Failure> {
    let dash = Some(Path::new("-"));
    if others.iter().chain([&first.or(dash)]).filter(|&&path| path == dash).count() > 1 {
        let cause = "only one of the input files can be standard input";
        return Err(Failure::hinted(cause, "name a file for the others"));
    }
    Ok(())
}

/// Opens `file`, or standard input. Its notes go to standard error.
pub fn open_input(file: Option<&Path>, options: TextOptions) -> tercet_io::Result<Input> {
    let path = file.unwrap_or(Path::new("-"));
    if path == Path::new("-") && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        console::note(&format!("type or paste the input, and end it with {end}"));
    }
    Ok(Input::open(path)?
        .with_text_options(options)
        .with_note_listener(|note| console::note(&note.spell(as_flags))))
}
