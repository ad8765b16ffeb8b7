//! `tercet check`, and its companions `gen` and `validate`.

mod args;
pub mod generate;
mod json;
mod outcome;
pub mod validate;
mod words;

use std::io::Write;
use std::path::{Path, PathBuf};

use tercet_check::{
    Error, Executable, Language, Limits, MEGABYTE, OnProgress, Options, Prepared, Program, Source,
    Verdict,
};
use tercet_io::{Input, OutputFile};
use tercet_jobs::outputs;

pub use self::args::Args;
use self::outcome::Outcome;
use crate::failure::Failure;
use crate::progress::ProgressLine;
use crate::{console, interrupt};

pub fn run(args: &Args) -> Result<(), Failure> {
    let _deferred = interrupt::defer();
    let save =
        args.save.as_deref().map(|path| create_beside_the_program(args, path)).transpose()?;
    let outcome = {
        let line = ProgressLine::new();
        check(args, &mut |progress| {
            line.show(None, || words::status(progress));
            interrupt::flow()
        })?
    };
    // A full disk must not lose the report.
    let saved = save.map_or(Ok(()), |file| save_failing_input(file, &outcome));
    let printed = match args.common.json {
        true => console::print_line(json::of(&outcome, args.seed)),
        false => console::print_line(words::of(&outcome, args)),
    };
    saved?;
    match (printed, outcome.verdict()) {
        (printed, Verdict::Accepted) => printed,
        (Ok(()) | Err(Failure::ClosedPipe), _) => Err(Failure::No(String::new())),
        (Err(failure), _) => Err(failure),
    }
}

fn save_failing_input(mut file: OutputFile, outcome: &Outcome) -> tercet_io::Result<()> {
    if let Outcome::Checked(report, _) = outcome
        && let Some(failure) = &report.counterexample
    {
        file.write_with(|file| file.write_all(failure.trial.test.input.as_bytes()))?;
        file.commit()?;
    }
    Ok(())
}

fn check(args: &Args, on_progress: OnProgress) -> Result<Outcome, Failure> {
    let program = match prepare(args, on_progress)? {
        Prepared::Ready(program) => program,
        Prepared::Refused(message) => return Ok(Outcome::NotCompiled(message)),
    };
    let usual = args.problem.limits(program.language());
    let limits = Limits {
        time: args.time_limit.unwrap_or(usual.time),
        memory: args.memory_limit.map_or(usual.memory, |limit| u64::from(limit) * MEGABYTE),
    };
    let (cases, threads) = (args.cases as usize, args.common.threads);
    let options = Options { cases, seed: args.seed, limits, threads };
    Ok(Outcome::Checked(args.problem.check(&program, &options, on_progress)?.into(), limits))
}

fn prepare(args: &Args, on_progress: OnProgress) -> Result<Prepared, Failure> {
    let Some(path) = &args.source else {
        return Ok(Prepared::Ready(Executable::command(&args.command)?));
    };
    let input = Input::open(path)?;
    match Language::of_file(path) {
        Some(language) => Ok(Executable::compile(Source::read(&input, language)?, on_progress)?),
        None if Executable::exists_at(path) => {
            Ok(Prepared::Ready(Executable::command(&[Path::new(".").join(path).into()])?))
        }
        None => {
            let known = Language::extensions();
            let hint = format!("end it in {known}, or give the command that runs it after --");
            Err(input.error("the name does not tell the language").hint(hint).into())
        }
    }
}

/// Prepares to write `path`, unless that is the source or a file that the command names.
fn create_beside_the_program(args: &Args, path: &Path) -> Result<OutputFile, Failure> {
    outputs::refuse_dash(path)?;
    let named = args.source.iter().map(PathBuf::as_path).chain(args.command.iter().map(Path::new));
    for file in named.filter(|file| file.is_file()) {
        if let Ok(input) = Input::open(file) {
            OutputFile::create(path, Some(&input))?;
        }
    }
    Ok(OutputFile::create(path, None)?)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Cancelled => Self::Interrupted,
            Error::MissingTool { .. } => Self::bad(format!(
                "{error}\n  hint: install it, or give the command that runs your program after --"
            )),
            error => Self::bad(error),
        }
    }
}
