//! `tercet validate`

use std::path::PathBuf;

use serde_json::json;
use tercet_check::{BuiltIn, Validity};
use tercet_io::{TextEncoding, TextOptions};

use crate::args::open_input;
use crate::console;
use crate::failure::Failure;
use crate::spelling::as_flags;

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle: islands, route or dust, or its number
    problem: BuiltIn,

    /// The input; - or nothing is standard input
    file: Option<PathBuf>,

    /// The encoding, such as utf-8, utf-16, cp949 or windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<TextEncoding>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let options = TextOptions { encoding: args.encoding, ..TextOptions::default() };
    let input = open_input(args.file.as_deref(), options)?;
    // What cannot be read at all is an error, not an invalid input.
    input.head(1)?;
    let validity = args.problem.validate(&input).map_err(|error| error.message().spell(as_flags));
    let validity = match validity {
        Ok(validity) => validity,
        Err(reason) if args.json => {
            console::print_json(&json!({ "valid": false, "reason": reason }))?;
            return Err(Failure::No(String::new()));
        }
        Err(reason) => return Err(Failure::No(format!("invalid: {reason}"))),
    };
    if !validity.is_laid_out_as_on_a_judge {
        console::note(Validity::LAYOUT);
    }
    match args.json {
        true => console::print_json(&json!({ "valid": true })),
        false => console::print_line(format_args!("valid: {}", validity.summary)),
    }
}
