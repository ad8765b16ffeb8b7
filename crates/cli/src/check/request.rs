//! What the words and flags of `tercet check` name: a problem, and the programs to check.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use tercet_check::{BuiltIn, Files, Language, files_in};
use tercet_io::{counted, quoted};

use super::Args;
use crate::console;
use crate::failure::Failure;

/// A note names so many of the files that were skipped.
const MOST_NAMED: usize = 10;

pub struct Request<'a> {
    pub problem: Chosen,
    pub subjects: Vec<Subject<'a>>,
    /// Whether each subject gets a line, in place of a report.
    pub is_a_table: bool,
}

pub enum Chosen {
    BuiltIn(BuiltIn),
    Package(Box<Files>),
}

/// A program to check.
pub enum Subject<'a> {
    File(PathBuf),
    Command(&'a [OsString]),
}

impl<'a> Request<'a> {
    pub fn of(args: &'a Args) -> Result<Self, Failure> {
        let (problem_word, sources) = match args.words.split_first() {
            Some((first, rest)) if args.reference.is_none() || names_a_problem(first, args) => {
                (Some(first.as_path()), rest)
            }
            None if args.reference.is_none() => {
                return Err(Failure::bad("name a problem, and a source to check"));
            }
            _ => (None, args.words.as_slice()),
        };
        let problem = choose(problem_word, args)?;
        let subjects = match (sources.is_empty(), args.command.is_empty()) {
            (true, true) => {
                return Err(Failure::bad("name a source to check, or give a command after --"));
            }
            (false, false) => {
                return Err(Failure::bad("give sources or a command after --, not both"));
            }
            (true, false) => vec![Subject::Command(&args.command)],
            (false, true) => {
                list(sources, problem_word, args)?.into_iter().map(Subject::File).collect()
            }
        };
        let is_a_table = sources.len() > 1 || sources.iter().any(|source| source.is_dir());
        if is_a_table && args.save.is_some() {
            return Err(Failure::hinted(
                "--save takes the failing input of one source",
                "with --json, each line has its input",
            ));
        }
        Ok(Self { problem, subjects, is_a_table })
    }
}

/// With a reference there need be no problem's name, so the first word may be a source.
fn names_a_problem(first: &Path, args: &Args) -> bool {
    let has_a_subject = args.words.len() > 1 || !args.command.is_empty();
    let lacks_cases = args.generator.is_empty() && args.input.is_none();
    (has_a_subject || lacks_cases)
        && (Files::is_a_problem(first) || (!first.exists() && puzzle(first).is_ok()))
}

fn puzzle(word: &Path) -> Result<BuiltIn, String> {
    word.to_string_lossy().parse()
}

fn choose(word: Option<&Path>, args: &Args) -> Result<Chosen, Failure> {
    let files = Files {
        folder: word.map(Path::to_owned),
        reference: args.reference.clone(),
        generators: args.generator.clone(),
        validator: args.validator.clone(),
        checker: args.checker.clone(),
        includes: args.include.clone(),
    };
    let Some(word) = word else { return Ok(Chosen::Package(files.into())) };
    let name = word.display();
    match puzzle(word) {
        Ok(_) if args.has_helpers() => Err(Failure::hinted(
            format!("{name} is built in, and takes no helpers"),
            format!("leave it out and give --reference, or write ./{name} for a folder"),
        )),
        Ok(puzzle) => {
            if Files::is_a_problem(word) {
                console::note(&format!(
                    "{name} is the built-in puzzle; for the folder, write ./{name}"
                ));
            }
            Ok(Chosen::BuiltIn(puzzle))
        }
        Err(_) if word.is_dir() => {
            if args.reference.is_some()
                && files_in(word)?.iter().any(|file| Files::is_a_stranger(file))
            {
                console::note(&format!(
                    "{name} is taken for the problem, so the sources in it are not checked"
                ));
            }
            Ok(Chosen::Package(files.into()))
        }
        Err(_) if Language::of_file(word).is_some() => Err(Failure::hinted(
            format!("{name} is a source"),
            "the problem comes first, or give --reference",
        )),
        Err(known) => Err(Failure::hinted(
            format!("{} is neither a folder nor a puzzle", quoted(&word.to_string_lossy())),
            format!("{known}; any other is a folder, or --reference and --generator"),
        )),
    }
}

/// The files in the order given, with the sources of each folder in the order of their names.
fn list(paths: &[PathBuf], problem: Option<&Path>, args: &Args) -> Result<Vec<PathBuf>, Failure> {
    let helpers = args.generator.iter().chain(&args.validator).chain(&args.checker);
    let helpers: Vec<PathBuf> = helpers.flat_map(|path| path.canonicalize()).collect();
    let is_a_helper = |path: &PathBuf| {
        Files::is_a_tool(path) || path.canonicalize().is_ok_and(|path| helpers.contains(&path))
    };
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            note_a_stray_generator(path, args);
            files.push(path.clone());
            continue;
        }
        let is_a_source = |file: &PathBuf| Language::of_file(file).is_some() && !is_a_helper(file);
        let (mut sources, others): (Vec<_>, Vec<_>) =
            files_in(path)?.into_iter().partition(is_a_source);
        let name = path.display();
        if sources.is_empty() {
            let hint = format!(
                "a source ends in {}; folders inside it are not entered",
                Language::extensions()
            );
            return Err(Failure::hinted(format!("{name}: the folder has no source"), hint));
        }
        if !others.is_empty()
            && problem.and_then(|it| it.canonicalize().ok()) != path.canonicalize().ok()
        {
            let file_name =
                |file: &PathBuf| quoted(&file.file_name().unwrap_or_default().to_string_lossy());
            let names: Vec<String> = others.iter().take(MOST_NAMED).map(file_name).collect();
            let (count, more) =
                (counted(others.len(), "file"), if others.len() > MOST_NAMED { ", …" } else { "" });
            console::note(&format!(
                "{name}: skipped {count}, as helpers or in no known language: {}{more}",
                names.join(", ")
            ));
        }
        files.append(&mut sources);
    }
    Ok(files)
}

/// `--generator gen*.py` gives the flag one file, and leaves the others among the sources.
fn note_a_stray_generator(source: &Path, args: &Args) {
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    if !args.generator.is_empty() && name.to_lowercase().starts_with("gen") {
        console::note(&format!(
            "{} is checked as a solution; if it is a generator, give it a --generator of its own",
            source.display()
        ));
    }
}
