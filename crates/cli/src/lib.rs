//! The `tercet` command as a function, so that the Python package can install it too.
//!
//! Internal to tercet: the command line is stable, but any release may change this library.

mod args;
mod check;
mod command;
mod console;
mod dust;
mod failure;
mod interrupt;
mod islands;
mod manual;
mod plan;
mod progress;
mod route;
mod spelling;
mod status;
mod travel;

use std::ffi::OsString;

use clap::Parser;

use crate::command::{Cli, Command};
use crate::failure::Failure;

/// Runs the command on `arguments`, whose first is its own name, and returns the exit code.
///
/// It takes over the process's standard streams and Ctrl-C.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    interrupt::install();
    let outcome = match Cli::try_parse_from(arguments) {
        Ok(cli) => dispatch(cli.command),
        Err(usage) => {
            // With nowhere to print, the exit code is all that is left to say.
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::No(reason)) => {
            console::remark(&reason);
            1
        }
        Err(Failure::Bad(cause)) => {
            console::remark(&format!("error: {cause}"));
            2
        }
        Err(Failure::Interrupted) => interrupt::exit_code(),
    }
}

fn dispatch(command: Command) -> Result<(), Failure> {
    match command {
        Command::Islands(args) => islands::run(&args),
        Command::Route(args) => route::run(&args),
        Command::Plan(args) => plan::run(&args),
        Command::Dust(args) => dust::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Gen(args) => check::generate::run(&args),
        Command::Validate(args) => check::validate::run(&args),
        Command::Completions { shell } => manual::print_completions(shell),
        Command::Man { out } => manual::write_man_pages(out.as_deref()),
    }
}
