//! A temporary folder with a copy of a source, where it is compiled and run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;

use super::language::{JVM_FLAGS, Language, Profile, native_flags};
use super::run::{Ending, Launch, Limits, Run, Stop};
use super::source::Source;
use super::tools::{find_tool, is_executable};
use super::{java, process};
use crate::Error;

/// The name to give a source that tercet wrote, by which the compiler's messages then know it.
pub const DRAFT_NAME: &str = "tercet-draft";

const COMPILER_LIMITS: Limits =
    Limits { output: 64 << 20, ..Limits::new(Duration::from_secs(180), 4096) };

pub(super) struct Workshop {
    folder: TempDir,
    pub source: Source,
    file: String,
    /// The compiler or the interpreter.
    pub tool: PathBuf,
}

impl Workshop {
    pub fn new(source: Source) -> Result<Self, Error> {
        let tool = match &source.tool {
            Some(tool) => tool.clone(),
            None => find_tool(source.language, source.compilers)?,
        };
        let (folder, file) = (temporary_folder()?, source.file_name());
        fs::write(folder.path().join(&file), source.for_compiler())?;
        Ok(Self { folder, source, file, tool })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Compiles under the first standard that works. Otherwise gives the complaint about the first.
    pub fn compile(
        &mut self,
        profile: Profile,
        prelude: Option<&Prelude>,
        stop: Stop,
    ) -> Result<Result<(), String>, Error> {
        let mut first_complaint = None;
        for standard in self.source.standards.clone() {
            let run = self.run_compiler(standard, profile, prelude, stop)?;
            match run.ending {
                Ending::Finished => {
                    if self.source.language == Language::Python {
                        let mut named = run.output.lines().map(PathBuf::from);
                        let python = named.find(|path| path.is_absolute() && is_executable(path));
                        self.tool = python.unwrap_or_else(|| self.tool.clone());
                    }
                    self.source.standards = vec![standard];
                    self.source.tool = Some(self.tool.clone());
                    return Ok(Ok(()));
                }
                Ending::Failed(_) => {
                    first_complaint.get_or_insert_with(|| self.in_users_terms(&run.output));
                }
                _ => break,
            }
        }
        let crashed = || "The compiler crashed or ran past its limits.".to_owned();
        Ok(Err(first_complaint.unwrap_or_else(crashed)))
    }

    fn run_compiler(
        &self,
        standard: &str,
        profile: Profile,
        prelude: Option<&Prelude>,
        stop: Stop,
    ) -> Result<Run, Error> {
        let language = self.source.language;
        let mut arguments: Vec<OsString> = Vec::new();
        if language.is_c_family() {
            for folder in &self.source.includes {
                // Not -I, under which a user's file named `map` would hide the library's.
                arguments.extend([
                    "-iquote".into(),
                    folder.into(),
                    "-idirafter".into(),
                    folder.into(),
                ]);
            }
            if let Some(prelude) = prelude {
                arguments.extend(["-include".into(), prelude.header().into()]);
            }
            // Of a draft all errors count, and clang would stop at twenty.
            let is_clang =
                cfg!(target_os = "macos") || self.tool.to_string_lossy().contains("clang");
            if is_clang && self.source.name == DRAFT_NAME {
                arguments.push("-ferror-limit=0".into());
            }
        }
        arguments
            .extend(language.compilation(standard, profile, &self.file).iter().map(Into::into));
        self.run_tool(arguments, profile != Profile::Judge, stop)
    }

    /// A message that tercet itself reads must be in English.
    fn run_tool(&self, arguments: Vec<OsString>, is_read: bool, stop: Stop) -> Result<Run, Error> {
        let mut launch = Launch { joins_streams: true, ..self.launch(&self.tool, arguments) };
        launch.environment.extend(is_read.then(|| ("LC_MESSAGES", "C".to_owned())));
        launch.environment.extend(is_read.then(|| ("LANGUAGE", String::new())));
        process::run(&launch, "", COMPILER_LIMITS, stop)
    }

    fn launch(&self, program: &Path, arguments: Vec<impl Into<OsString>>) -> Launch {
        let command = [program.into()].into_iter().chain(arguments.into_iter().map(Into::into));
        let folder = Some(self.folder().to_owned());
        Launch { command: command.collect(), folder, ..Launch::default() }
    }

    /// How to start what the compiler made.
    pub fn launch_of_result(&self) -> Result<Launch, Error> {
        let language = self.source.language;
        let jvm = |target: &[&str]| {
            // The JVM beside the compiler is sure to be new enough for its classes.
            let beside = Some(self.tool.with_file_name("java")).filter(|at| is_executable(at));
            let java = beside.map_or_else(|| find_tool(language, &["java"]), Ok)?;
            Ok(self.launch(&java, JVM_FLAGS.split(' ').chain(target.iter().copied()).collect()))
        };
        match language {
            Language::C | Language::Cpp | Language::Go | Language::Rust => {
                Ok(self.launch(&self.folder().join("main"), Vec::<&str>::new()))
            }
            Language::Java => jvm(&["-cp", ".", &java::names(&self.source.text).main_class]),
            Language::Kotlin => jvm(&["-jar", "main.jar"]),
            Language::JavaScript => {
                Ok(self.launch(&self.tool, vec!["--stack-size=16000", &self.file]))
            }
            Language::Python => {
                let mut launch = self.launch(&self.tool, vec![&self.file]);
                if !self.source.includes.is_empty() {
                    let own = env::var_os("PYTHONPATH");
                    let folders = self
                        .source
                        .includes
                        .iter()
                        .cloned()
                        .chain(own.iter().flat_map(env::split_paths));
                    let path = env::join_paths(folders).unwrap_or_default();
                    launch.environment.push(("PYTHONPATH", path.to_string_lossy().into_owned()));
                    launch.environment.push(("PYTHONDONTWRITEBYTECODE", "1".into()));
                }
                Ok(launch)
            }
        }
    }

    /// `message` with the user's name for the source in place of the copy's.
    pub fn in_users_terms(&self, message: &str) -> String {
        let folder = format!("{}/", self.folder().display());
        let message = message.replace(&folder, "").replace(&format!("./{}", self.file), &self.file);
        message.replace(&self.file, &self.source.name)
    }
}

/// All that the compiler says of `source`, which has been built before, when it is asked to warn.
pub fn messages(source: &Source, stop: Stop) -> Result<String, Error> {
    let workshop = Workshop::new(source.clone())?;
    let run = workshop.run_compiler(source.standards[0], Profile::Warnings, None, stop)?;
    Ok(workshop.in_users_terms(&run.output))
}

/// The number in a `message` that has `name:12`.
pub fn line_number(message: &str, name: &str) -> Option<usize> {
    let (_, rest) = message.split_once(&format!("{name}:"))?;
    rest.split(|mark: char| !mark.is_ascii_digit()).next()?.parse().ok()
}

/// The library headers that a C++ source starts with, precompiled for [`Profile::Unoptimised`].
/// Reading them is most of the time that a solution takes to compile.
pub struct Prelude(Workshop);

impl Prelude {
    const FILE: &str = "prelude.h";

    /// `None` if there is nothing to precompile, or the compiler refuses to.
    pub fn of(source: &Source, stop: Stop) -> Result<Option<Self>, Error> {
        // A header that follows a macro or a condition may depend on it.
        let lines = source.text.lines().map(str::trim).filter(|line| line.starts_with('#'));
        let lines = lines.filter(|line| !line.contains("pragma"));
        let is_library = |line: &&str| line.replace(' ', "").starts_with("#include<");
        let headers: Vec<&str> = lines.take_while(is_library).collect();
        if source.language != Language::Cpp || headers.is_empty() {
            return Ok(None);
        }
        let prelude = Self(Workshop::new(source.clone())?);
        fs::write(prelude.header(), headers.join("\n") + "\n")?;
        let (flags, file) = (native_flags(source.standards[0], Profile::Unoptimised), Self::FILE);
        let line = format!("{flags} -x c++-header {file} -o {file}.gch");
        let run = prelude.0.run_tool(line.split(' ').map(Into::into).collect(), false, stop)?;
        Ok((run.ending == Ending::Finished).then_some(prelude))
    }

    fn header(&self) -> PathBuf {
        self.0.folder().join(Self::FILE)
    }
}

/// Its path is absolute, so that a program finds it from any working folder.
pub fn temporary_folder() -> std::io::Result<TempDir> {
    TempDir::with_prefix_in("tercet-", fs::canonicalize(env::temp_dir())?)
}
