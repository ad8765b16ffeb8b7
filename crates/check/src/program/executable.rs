//! From a source file or a command to something that can be run.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;

use super::language::JVM_FLAGS;
use super::{Ending, Language, Launch, Limits, MEGABYTE, Program, Run, Source, java, process};
use crate::{Error, OnProgress, Progress};

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(180), memory: 4096 * MEGABYTE };

/// A program in a process of its own.
pub struct Executable {
    launch: Launch,
    language: Option<Language>,
    built_from: Option<Workshop>,
}

/// What came of compiling.
pub enum Prepared {
    /// It can be run.
    Ready(Executable),
    /// The compiler refused it, with this message.
    Refused(String),
}

/// A temporary folder with a copy of the source.
struct Workshop {
    folder: TempDir,
    source: Source,
    file: String,
}

impl Executable {
    /// Any command, run in the current folder.
    pub fn command(command: &[OsString]) -> Result<Self, Error> {
        let name = command.first().cloned().unwrap_or_default();
        let program = find_program(&name)
            .ok_or_else(|| Error::MissingCommand(name.to_string_lossy().into_owned()))?;
        let words = [program.into()].into_iter().chain(command[1..].iter().cloned());
        let launch = Launch { command: words.collect(), folder: None };
        Ok(Self { launch, language: Language::of_command(command), built_from: None })
    }

    /// Compiles `source` in a temporary folder, where it will also run.
    pub fn compile(source: Source, on_progress: OnProgress) -> Result<Prepared, Error> {
        let language = source.language;
        let compiler = find_tool(language, language.compilers())?;
        let workshop = Workshop::new(source)?;
        let mut first_complaint = None;
        for arguments in language.compilations(&workshop.file) {
            let launch = workshop.launch(&compiler, arguments);
            let mut stop = || on_progress(&Progress::Compiling).is_break();
            let run = process::run(&launch, "", COMPILER_LIMITS, &mut stop)?;
            if run.ending == Ending::Finished {
                let launch = workshop.launch_of_result(&compiler, &run)?;
                let built_from = Some(workshop);
                return Ok(Prepared::Ready(Self { launch, language: Some(language), built_from }));
            }
            if !matches!(run.ending, Ending::Failed(_)) {
                first_complaint
                    .get_or_insert("The compiler crashed or ran past its limits.".into());
                break;
            }
            first_complaint.get_or_insert(workshop.in_users_terms(&(run.errors + &run.output)));
        }
        Ok(Prepared::Refused(first_complaint.unwrap_or_default()))
    }

    /// Whether `path` is a file that can be run as it is.
    pub fn exists_at(path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|about| {
            #[cfg(unix)]
            if std::os::unix::fs::MetadataExt::mode(&about) & 0o111 == 0 {
                return false;
            }
            about.is_file()
        })
    }
}

impl Program for Executable {
    fn run(
        &self,
        input: &str,
        limits: Limits,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<Run, Error> {
        let mut run = process::run(&self.launch, input, limits, stop)?;
        if let Some(workshop) = &self.built_from {
            run.errors = workshop.in_users_terms(&run.errors);
        }
        Ok(run)
    }

    fn language(&self) -> Option<Language> {
        self.language
    }

    fn source(&self) -> Option<&Source> {
        self.built_from.as_ref().map(|workshop| &workshop.source)
    }
}

impl Workshop {
    fn new(source: Source) -> Result<Self, Error> {
        let folder = TempDir::with_prefix_in("tercet-", fs::canonicalize(env::temp_dir())?)?;
        let file = source.file_name();
        fs::write(folder.path().join(&file), source.for_compiler())?;
        Ok(Self { folder, source, file })
    }

    fn launch(&self, program: &Path, arguments: Vec<impl Into<OsString>>) -> Launch {
        let command = [program.into()].into_iter().chain(arguments.into_iter().map(Into::into));
        Launch { command: command.collect(), folder: Some(self.folder.path().to_owned()) }
    }

    /// How to start what `compiler` made in `compilation`.
    fn launch_of_result(&self, compiler: &Path, compilation: &Run) -> Result<Launch, Error> {
        let language = self.source.language;
        let jvm = |target: &[&str]| {
            // The JVM beside the compiler is sure to be new enough for its classes.
            let beside =
                Some(compiler.with_file_name("java")).filter(|at| Executable::exists_at(at));
            let java = beside.map_or_else(|| find_tool(language, &["java"]), Ok)?;
            Ok(self.launch(&java, JVM_FLAGS.split(' ').chain(target.iter().copied()).collect()))
        };
        match language {
            Language::C | Language::Cpp | Language::Go | Language::Rust => {
                Ok(self.launch(&self.folder.path().join("main"), Vec::<&str>::new()))
            }
            Language::Java => jvm(&["-cp", ".", &java::names(&self.source.text).main_class]),
            Language::Kotlin => jvm(&["-jar", "main.jar"]),
            Language::JavaScript => {
                Ok(self.launch(compiler, vec!["--stack-size=16000", &self.file]))
            }
            Language::Python => {
                let python = Path::new(compilation.output.trim_end());
                let python = if Executable::exists_at(python) { python } else { compiler };
                Ok(self.launch(python, vec![&self.file]))
            }
        }
    }

    /// `message` with the user's name for the source in place of the copy's.
    fn in_users_terms(&self, message: &str) -> String {
        let folder = format!("{}/", self.folder.path().display());
        let message = message.replace(&folder, "").replace(&format!("./{}", self.file), &self.file);
        message.replace(&self.file, &self.source.name)
    }
}

fn find_tool(language: Language, names: &[&str]) -> Result<PathBuf, Error> {
    let found = names.iter().find_map(|name| find_program(OsStr::new(name)));
    found.ok_or_else(|| Error::MissingTool { language: language.name(), tool: names.join(" or ") })
}

/// The absolute path of what a shell would run for `name`.
fn find_program(name: &OsStr) -> Option<PathBuf> {
    let found = if name.to_string_lossy().contains(std::path::is_separator) {
        Some(PathBuf::from(name)).filter(|path| Executable::exists_at(path))
    } else {
        let folders = env::var_os("PATH")?;
        let mut paths = env::split_paths(&folders).map(|folder| folder.join(name));
        paths.find(|path| Executable::exists_at(path))
    };
    std::path::absolute(found?).ok()
}
