//! `tercet gen`

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;
use tercet_check::{BuiltIn, Test};
use tercet_io::{OutputFile, counted, quoted};
use tercet_jobs::outputs;

use super::args::DEFAULT_SEED;
use crate::failure::Failure;
use crate::progress::ProgressLine;
use crate::{console, interrupt};

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle: islands, route or dust, or its number
    problem: BuiltIn,

    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,

    /// The kind of input [default: random; with --out, each kind in turn]
    #[arg(long, value_name = "NAME")]
    kind: Option<String>,

    /// List the kinds
    #[arg(long, conflicts_with_all = ["kind", "out", "json"])]
    kinds: bool,

    /// Write pairs of .in and .ans files into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// How many pairs to write
    #[arg(long, value_name = "N", requires = "out", default_value_t = 20)]
    count: u32,

    /// Print the input and its answer as JSON
    #[arg(long, conflicts_with = "out")]
    json: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let kinds = args.problem.kinds();
    if args.kinds {
        return console::print_with(|out| {
            kinds.iter().try_for_each(|(name, about)| writeln!(out, "{name:<14}{about}"))
        });
    }
    let chosen = args.kind.as_deref().map(|name| find_kind(args.problem, name)).transpose()?;
    if let Some(folder) = &args.out {
        return write_pairs(folder, args.count as usize, |number| match chosen {
            Some(kind) => args.problem.generate(kind, args.seed, number),
            None => args.problem.generate(number % kinds.len(), args.seed, number / kinds.len()),
        });
    }
    let test = args.problem.generate(chosen.unwrap_or(kinds.len() - 1), args.seed, 0);
    match args.json {
        true => console::print_json(&json!({ "input": test.input, "expected": test.expected })),
        false => console::print_with(|out| out.write_all(test.input.as_bytes())),
    }
}

fn find_kind(problem: BuiltIn, name: &str) -> Result<usize, Failure> {
    let names: Vec<&str> = problem.kinds().iter().map(|&(name, _)| name).collect();
    names.iter().position(|&known| known == name).ok_or_else(|| {
        let (problem, name, names) = (problem.name(), quoted(name), names.join(", "));
        Failure::hinted(format!("{problem} has no kind {name}"), format!("its kinds are {names}"))
    })
}

fn write_pairs(folder: &Path, count: usize, test: impl Fn(usize) -> Test) -> Result<(), Failure> {
    outputs::create_folder(folder)?;
    let (_deferred, line) = (interrupt::defer(), ProgressLine::new());
    let digits = count.to_string().len().max(3);
    for number in 0..count {
        interrupt::check()?;
        line.show(Some(number as f64 / count as f64), || "writing".into());
        let test = test(number);
        let written = |extension, text: &str| {
            let path = folder.join(format!("{:0digits$}.{extension}", number + 1));
            let mut file = OutputFile::create(&path, None)?;
            file.write_with(|file| file.write_all(text.as_bytes())).map(|()| file)
        };
        let pair = [written("in", &test.input)?, written("ans", &test.expected)?];
        OutputFile::commit_all(pair.map(Some))?;
    }
    drop(line);
    console::remark(&format!("wrote {} to {}", counted(count, "pair"), folder.display()));
    Ok(())
}
