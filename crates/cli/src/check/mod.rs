//! `tercet check`, and its companions `gen` and `validate`.

mod args;
mod examiner;
mod excerpt;
pub mod generate;
mod json;
mod outcome;
mod repeat;
mod request;
mod table;
pub mod validate;
mod words;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use tercet_check::Verdict;
use tercet_io::{Input, OutputFile, counted};
use tercet_jobs::outputs;

pub use self::args::Args;
use self::examiner::Examiner;
use self::request::{Request, Subject};
use crate::failure::Failure;
use crate::{console, interrupt};

pub fn run(args: &Args) -> Result<(), Failure> {
    let _deferred = interrupt::defer();
    let request = Request::of(args)?;
    let examiner = Examiner::new(&request.problem, args)?;
    match request.is_a_table {
        true => check_many(&request, &examiner, args),
        false => check_one(&request, &examiner, args),
    }
}

fn check_one(request: &Request, examiner: &Examiner, args: &Args) -> Result<(), Failure> {
    let save = args
        .save
        .as_deref()
        .map(|path| create_beside_the_inputs(path, examiner, args))
        .transpose()?;
    let outcome = examiner.check(examiner.prepare(&request.subjects[0])?)?;
    words::notes(&outcome, args.common.json).iter().for_each(|note| console::note(note));
    // A full disk must not lose the report.
    let mut saved = Ok(None);
    if let Some(input) = outcome.failure().map(|failure| &failure.trial.test.input) {
        saved = match save {
            Some(file) => save_input(file, input).map(|()| args.save.clone()),
            None if excerpt::is_long(input) && !args.common.json => {
                Ok(save_in_a_temporary_file(input))
            }
            None => Ok(None),
        };
    }
    let printed = match args.common.json {
        true => console::print_json(&json::of(&outcome, None, args)),
        false => {
            let path = saved.as_ref().ok().and_then(Option::as_deref);
            console::print_line(words::of(&outcome, request, args, path))
        }
    };
    saved?;
    ending(printed, outcome.verdict() == Verdict::Accepted)
}

/// A source that gets no verdict is reported, and the rest go on.
fn check_many(request: &Request, examiner: &Examiner, args: &Args) -> Result<(), Failure> {
    let name = |subject: &Subject| match subject {
        Subject::File(path) => path.to_string_lossy().into_owned(),
        Subject::Command(_) => String::new(),
    };
    let names: Vec<String> = request.subjects.iter().map(name).collect();
    let width = table::width(&names);
    let (mut accepted, mut unchecked, mut noted) = (0, 0, HashSet::new());
    for (subject, name) in request.subjects.iter().zip(&names) {
        let outcome = match examiner.prepare(subject).and_then(|program| examiner.check(program)) {
            Err(Failure::Bad(cause)) => {
                unchecked += 1;
                let place =
                    if cause.starts_with(name) { String::new() } else { format!("{name}: ") };
                console::remark(&format!("error: {place}{cause}"));
                continue;
            }
            outcome => outcome?,
        };
        accepted += usize::from(outcome.verdict() == Verdict::Accepted);
        for note in
            words::notes(&outcome, true).into_iter().filter(|note| noted.insert(note.clone()))
        {
            console::note(&note);
        }
        let printed = match args.common.json {
            true => console::print_json(&json::of(&outcome, Some(name), args)),
            false => console::print_line(table::row(&outcome, name, width)),
        };
        if printed.is_err() {
            return ending(printed, outcome.verdict() == Verdict::Accepted);
        }
    }
    let all = counted(names.len(), "source");
    if unchecked > 0 {
        return Err(Failure::bad(format!("{unchecked} of {all} could not be checked")));
    }
    if accepted < names.len() && !args.common.json {
        console::remark(&format!(
            "{accepted} of {all} accepted. Check one alone for its whole report."
        ));
    }
    ending(Ok(()), accepted == names.len())
}

fn ending(printed: Result<(), Failure>, is_accepted: bool) -> Result<(), Failure> {
    match printed {
        Ok(()) | Err(Failure::ClosedPipe) if !is_accepted => Err(Failure::No(String::new())),
        printed => printed,
    }
}

fn save_input(mut file: OutputFile, input: &str) -> tercet_io::Result<()> {
    file.write_with(|file| file.write_all(input.as_bytes()))?;
    file.commit()
}

/// `None` if that fails: the report then names `--save`.
fn save_in_a_temporary_file(input: &str) -> Option<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("tercet-").suffix(".in").tempfile().ok()?;
    file.write_all(input.as_bytes()).ok()?;
    file.into_temp_path().keep().ok()
}

/// Prepares to write `path`, unless that is a file that the check reads.
fn create_beside_the_inputs(
    path: &Path,
    examiner: &Examiner,
    args: &Args,
) -> Result<OutputFile, Failure> {
    outputs::refuse_dash(path)?;
    let named = args.words.iter().chain(&args.input).map(PathBuf::as_path);
    let named = named.chain(args.command.iter().map(Path::new)).chain(examiner.paths());
    for file in named.filter(|file| file.is_file() && path.exists()) {
        if let Ok(input) = Input::open(file) {
            OutputFile::create(path, Some(&input))?;
        }
    }
    Ok(OutputFile::create(path, None)?)
}
