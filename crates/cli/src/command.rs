//! The subcommands.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

/// Count islands, find shortest routes, plan deliveries and simulate dust, exactly and fast
#[derive(Parser)]
#[command(name = "tercet", bin_name = "tercet", version, max_term_width = 100, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

const AFTER_HELP: &str = "\
The puzzles are islands, route and dust: problems 4963, 17182 and 17144 of Baekjoon Online Judge.
Exit codes: 0 done, 1 the answer is no, 2 bad input, usage or I/O, 130 interrupted.";

#[derive(Subcommand)]
pub enum Command {
    /// Count, label and measure the connected regions of a map, a raster or a volume
    Islands(Box<crate::islands::Args>),
    /// Find the shortest way through all stops, with a proof or a bound
    Route(Box<crate::route::Args>),
    /// Plan routes for a fleet under opening hours, loads and order, with a proof or a bound
    Plan(Box<crate::plan::Args>),
    /// Simulate a room with an air purifier, and show it
    Dust(Box<crate::dust::Args>),
    /// Find a small input on which your solution fails, and name or repair the mistake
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

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_examples_in_the_help_are_valid_command_lines() {
        for job in ["islands", "route", "plan", "dust", "check"] {
            let cli = Cli::command();
            let help = cli.find_subcommand(job).unwrap().get_after_help().unwrap().to_string();
            let (_, examples) = help.split_once("Examples:\n").unwrap();
            for example in examples.lines() {
                if let Err(error) = Cli::try_parse_from(example.split_whitespace()) {
                    panic!("{example}\n{error}");
                }
            }
        }
    }
}
