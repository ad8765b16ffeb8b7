//! A problem that is ready, and the check of one program against it.

use std::path::Path;

use tercet_check::{
    BuiltIn, Cache, Error, Executable, Language, MEGABYTE, Options, Package, Prepared, Problem,
    Progress, Source, is_executable, read_case,
};
use tercet_io::Input;

use super::outcome::Outcome;
use super::request::{Chosen, Subject};
use super::{Args, words};
use crate::args::open_input;
use crate::failure::Failure;
use crate::progress::ProgressLine;
use crate::{console, interrupt};

pub struct Examiner {
    problem: Ready,
    options: Options,
}

enum Ready {
    BuiltIn(BuiltIn),
    Package(Box<Package>),
}

impl Examiner {
    pub fn new(problem: &Chosen, args: &Args) -> Result<Self, Failure> {
        let input = args.input.as_deref().map(|path| open_input(Some(path), Default::default()));
        let options = Options {
            cases: args.cases.map(|cases| cases as usize),
            seed: args.seed,
            time_limit: args.time_limit,
            memory_limit: args.memory_limit.map(|limit| u64::from(limit) * MEGABYTE),
            threads: args.common.threads,
            input: input.transpose()?.as_ref().map(read_case).transpose()?,
            shrinks_input: args.shrink,
            repair: args.repair.then_some(args.repair_time),
        };
        let problem = match problem {
            Chosen::BuiltIn(puzzle) => Ready::BuiltIn(*puzzle),
            Chosen::Package(files) => {
                let (line, cache) = (ProgressLine::new(), Cache::of_user());
                let mut on_progress = |progress: &Progress| show(&line, progress);
                let package =
                    Package::open(files, cache.as_ref(), options.threads, &mut on_progress)?;
                package.notes().iter().for_each(|note| console::note(note));
                Ready::Package(package.into())
            }
        };
        Ok(Self { problem, options })
    }

    /// The problem's own files.
    pub fn paths(&self) -> Vec<&Path> {
        match &self.problem {
            Ready::BuiltIn(_) => Vec::new(),
            Ready::Package(package) => package.paths(),
        }
    }

    pub fn prepare(&self, subject: &Subject) -> Result<Prepared, Failure> {
        let path = match subject {
            Subject::Command(command) => return Ok(Ok(Executable::command(command)?)),
            Subject::File(path) => path,
        };
        let input = Input::open(path)?;
        let Some(language) = Language::of_file(path) else {
            if is_executable(path) {
                return Ok(Ok(Executable::at(path)?));
            }
            let known = Language::extensions();
            let hint = format!("end it in {known}, or give the command that runs it after --");
            return Err(input.error("the name does not tell the language").hint(hint).into());
        };
        let mut source = Source::read(&input, language)?;
        if let Ready::Package(package) = &self.problem {
            source = package.adopt(source, path);
        }
        let line = ProgressLine::new();
        Ok(Executable::compile(source, &mut || show(&line, &Progress::Compiling).is_break())?)
    }

    pub fn check(&self, program: Prepared) -> Result<Outcome, Failure> {
        let program = match program {
            Ok(program) => program,
            Err(message) => return Ok(Outcome::NotCompiled(message)),
        };
        let problem: &dyn Problem = match &self.problem {
            Ready::BuiltIn(puzzle) => puzzle,
            Ready::Package(package) => &**package,
        };
        let line = ProgressLine::new();
        let report = tercet_check::check(problem, &program, &self.options, &mut |progress| {
            show(&line, progress)
        })?;
        Ok(Outcome::Checked(report.into()))
    }
}

fn show(line: &ProgressLine, progress: &Progress) -> std::ops::ControlFlow<()> {
    line.show(None, || words::status(progress));
    interrupt::flow()
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let hint = match error {
            Error::Cancelled => return Self::Interrupted,
            Error::File(error) => return error.into(),
            Error::MissingTool { .. } => {
                "install it, or give the command that runs your program after --"
            }
            Error::NoCases => {
                "give --generator or --input, or add generator.* or *.in to the folder"
            }
            Error::NoReference(_) => "give --reference, or add correct.* to the folder",
            Error::NoTestlib(_) => "give the folder that holds it with --include",
            Error::BrokenProblem(_) => {
                "the problem's own files are at fault, so your program has no verdict"
            }
            Error::Unusable(_) | Error::Unjudged(_) => {
                "this input cannot be judged, so your program has no verdict"
            }
            Error::MissingCommand(_) | Error::Io(_) => return Self::bad(error),
        };
        Self::hinted(error, hint)
    }
}
