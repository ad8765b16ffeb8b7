//! From a source file or a command to something that can be run.

use std::ffi::OsString;
use std::path::Path;

use super::cache::Cache;
use super::interface::Program;
use super::language::{Language, Profile};
use super::process;
use super::run::{Launch, Limits, Run, Stop};
use super::source::Source;
use super::tools::find_program;
use super::workshop::{Prelude, Workshop};
use crate::Error;

/// A program in a process of its own.
pub struct Executable {
    launch: Launch,
    language: Option<Language>,
    built_in: Option<Box<Workshop>>,
}

/// What came of compiling: a program, or the message with which the compiler refused it.
pub type Prepared = Result<Executable, String>;

impl Executable {
    /// Any command, run in the current folder.
    pub fn command(command: &[OsString]) -> Result<Self, Error> {
        let name = command.first().cloned().unwrap_or_default();
        let program = find_program(&name)
            .ok_or_else(|| Error::MissingCommand(name.to_string_lossy().into_owned()))?;
        let words = [program.into()].into_iter().chain(command[1..].iter().cloned());
        let launch = Launch { command: words.collect(), ..Launch::default() };
        Ok(Self { launch, language: Language::of_command(command), built_in: None })
    }

    /// The executable file at `path`, and not one of its name on the `PATH`.
    pub fn at(path: &Path) -> Result<Self, Error> {
        Self::command(&[Path::new(".").join(path).into()])
    }

    /// Compiles `source` as a judge would, in a temporary folder, where it will also run.
    pub fn compile(source: Source, stop: Stop) -> Result<Prepared, Error> {
        Self::build(source, Profile::Judge, None, stop)
    }

    pub(crate) fn build(
        source: Source,
        profile: Profile,
        prelude: Option<&Prelude>,
        stop: Stop,
    ) -> Result<Prepared, Error> {
        // A check of the syntax would take as long as the run, which then shows the same.
        let is_ready = source.language.is_interpreted() && source.tool.is_some();
        let mut workshop = Workshop::new(source)?;
        if !is_ready && let Err(complaint) = workshop.compile(profile, prelude, stop)? {
            return Ok(Err(complaint));
        }
        Self::made_in(workshop)
    }

    /// Takes the build from `cache`, or makes it and leaves it there.
    pub(crate) fn build_once(
        source: Source,
        profile: Profile,
        cache: Option<&Cache>,
        stop: Stop,
    ) -> Result<Prepared, Error> {
        let Some(cache) = cache.filter(|_| !source.language.is_interpreted()) else {
            return Self::build(source, profile, None, stop);
        };
        let mut workshop = Workshop::new(source)?;
        let entry = cache.entry(&workshop.source, profile, &workshop.tool);
        if !entry.restore(workshop.folder()) {
            if let Err(complaint) = workshop.compile(profile, None, stop)? {
                return Ok(Err(complaint));
            }
            entry.store(workshop.folder());
        }
        Self::made_in(workshop)
    }

    fn made_in(workshop: Workshop) -> Result<Prepared, Error> {
        let (launch, language) = (workshop.launch_of_result()?, Some(workshop.source.language));
        Ok(Ok(Self { launch, language, built_in: Some(workshop.into()) }))
    }

    /// The same program, to be started with more `arguments`.
    pub(crate) fn with_arguments(&self, arguments: Vec<OsString>) -> Call<'_> {
        let mut launch = self.launch.clone();
        launch.command.extend(arguments);
        Call { executable: self, launch }
    }

    /// The same program, to be started with a variable in its environment.
    pub(crate) fn with_variable(&self, name: &'static str, value: String) -> Call<'_> {
        self.with_arguments(Vec::new()).and_variable(name, value)
    }
}

impl Program for Executable {
    fn run(&self, input: &str, limits: Limits, stop: Stop) -> Result<Run, Error> {
        self.with_arguments(Vec::new()).run(input, limits, stop)
    }

    fn language(&self) -> Option<Language> {
        self.language
    }

    fn runs_on_cpython(&self) -> bool {
        let names_pypy = |word: &OsString| word.to_string_lossy().contains("pypy");
        self.language == Some(Language::Python) && !self.launch.command.iter().any(names_pypy)
    }

    fn source(&self) -> Option<&Source> {
        self.built_in.as_ref().map(|workshop| &workshop.source)
    }
}

/// One way to start an executable.
pub(crate) struct Call<'a> {
    executable: &'a Executable,
    launch: Launch,
}

impl Call<'_> {
    pub fn and_variable(mut self, name: &'static str, value: String) -> Self {
        self.launch.environment.push((name, value));
        self
    }
}

impl Program for Call<'_> {
    fn run(&self, input: &str, limits: Limits, stop: Stop) -> Result<Run, Error> {
        let mut run = process::run(&self.launch, input, limits, stop)?;
        if let Some(workshop) = &self.executable.built_in {
            run.errors = workshop.in_users_terms(&run.errors);
        }
        Ok(run)
    }
}
