//! One program of a problem: how it is built and called, and the words for its failure.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tercet_io::{Input, printable};

use super::folder::{MAX_CASE, Role, file_name};
use crate::program::{Profile, temporary_folder};
use crate::{
    Cache, Ending, Error, Executable, Language, Limits, MEGABYTE, Program, Run, Source, Stop,
    is_executable,
};

/// What a helper may use. A reference may get more time.
pub(super) const LIMITS: Limits =
    Limits { output: MAX_CASE, ..Limits::new(Duration::from_secs(30), 4096) };

/// Of the start of a long text, and of its end.
const QUOTED_LINES: usize = 4;
const QUOTED_BYTES: usize = 200;

pub(super) struct Helper {
    pub role: Role,
    pub path: PathBuf,
    program: Executable,
}

impl Helper {
    /// `tag` is the language that the problem's metadata gives it.
    pub fn build(
        (role, path): &(Role, PathBuf),
        includes: &[PathBuf],
        tag: Option<&str>,
        cache: Option<&Cache>,
        stop: Stop,
    ) -> Result<Self, Error> {
        let input = Input::open(path)?;
        let title = role.title(path);
        let Some(language) = Language::of_file(path) else {
            if !is_executable(path) {
                let hint = format!("end it in {}, or make it executable", Language::extensions());
                return Err(input.error("the name does not tell the language").hint(hint).into());
            }
            let start = input.head(256)?;
            if start.starts_with(b"#!")
                && start
                    .split(|&byte| byte == b'\n')
                    .next()
                    .is_some_and(|line| line.ends_with(b"\r"))
            {
                let error = input.error("a script cannot start with Windows line ends");
                return Err(error.hint("save it with LF").into());
            }
            let program = Executable::at(path)?;
            return Ok(Self { role: *role, path: path.clone(), program });
        };
        let beside = std::path::absolute(path)?.parent().map(Path::to_owned);
        let source = Source::read(&input, language)?.with_includes(beside.as_slice());
        let source = source.with_includes(includes).pinned_to(tag.unwrap_or_default());
        // A reference's time is held against a solution's, so it is built in the same way.
        let profile = if *role == Role::Reference { Profile::Judge } else { Profile::Helper };
        match Executable::build_once(source, profile, cache, stop) {
            Ok(Ok(program)) => Ok(Self { role: *role, path: path.clone(), program }),
            Ok(Err(message)) if lacks_testlib(&message) => Err(Error::NoTestlib(title)),
            Ok(Err(message)) => {
                let errors =
                    message.lines().skip_while(|line| !line.to_lowercase().contains("error"));
                let errors = errors.collect::<Vec<_>>().join("\n");
                let shown = if language == Language::Python || errors.is_empty() {
                    &message
                } else {
                    &errors
                };
                Err(Error::BrokenProblem(format!("{title} does not compile{}", quotation(shown))))
            }
            Err(error @ Error::MissingTool { .. }) => {
                Err(Error::BrokenProblem(format!("{title} cannot be built: {error}")))
            }
            Err(error) => Err(error),
        }
    }

    pub fn language(&self) -> Option<Language> {
        self.program.language()
    }

    pub fn file_name(&self) -> String {
        file_name(&self.path)
    }

    pub fn title(&self) -> String {
        self.role.title(&self.path)
    }

    pub fn run(
        &self,
        arguments: Vec<OsString>,
        input: &str,
        limits: Limits,
        stop: Stop,
    ) -> Result<Run, Error> {
        self.program.with_arguments(arguments).run(input, limits, stop)
    }

    /// A generator's input for `seed`.
    pub fn generate(&self, seed: Option<u32>, stop: Stop) -> Result<String, Error> {
        let arguments = seed.iter().map(|seed| seed.to_string().into()).collect();
        let run = self.run(arguments, "", LIMITS, stop)?;
        match run.ending {
            Ending::Finished => Ok(run.output),
            _ => {
                let on = seed.map_or_else(String::new, |seed| format!(" on seed {seed}"));
                Err(self.failure(&run, LIMITS, &on))
            }
        }
    }

    /// Fails unless this validator takes `input`, which `origin` describes.
    pub fn validate(&self, input: &str, origin: &str, stop: Stop) -> Result<(), Error> {
        let run = self.run(Vec::new(), input, LIMITS, stop)?;
        match run.ending {
            Ending::Finished => Ok(()),
            Ending::Failed(_) => {
                let reason = quotation(&(run.errors + &run.output));
                Err(Error::Unusable(format!("{} rejects {origin}{reason}", self.title())))
            }
            _ => Err(self.failure(&run, LIMITS, &format!(" on {origin}"))),
        }
    }

    /// This checker's objection to `output`, by testlib's protocol.
    pub fn objection(
        &self,
        [input, output, answer]: [&str; 3],
        stop: Stop,
    ) -> Result<Option<String>, Error> {
        // A wrong answer, a wrong format, extra output, part of the points, an early end.
        const OBJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];
        const CANNOT_JUDGE: i32 = 3;
        let folder = temporary_folder()?;
        let mut arguments = Vec::new();
        for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
            let path = folder.path().join(name);
            fs::write(&path, text)?;
            arguments.push(path.into());
        }
        let run = self.run(arguments, "", LIMITS, stop)?;
        match run.ending {
            Ending::Finished => Ok(None),
            Ending::Failed(code) if OBJECTIONS.contains(&code) => {
                Ok(Some((run.errors + &run.output).trim().to_owned()))
            }
            Ending::Failed(CANNOT_JUDGE) => {
                let on = format!("\n  on the input{}", quotation(input));
                Err(Error::Unjudged(format!("{}{on}", self.failure(&run, LIMITS, ""))))
            }
            // Garbage can crash it. That counts only once it has accepted the reference's output.
            _ => Ok(Some(self.failure(&run, LIMITS, " on this output").to_string())),
        }
    }

    /// The error for a `run` that did not end well, `on` some input.
    pub fn failure(&self, run: &Run, limits: Limits, on: &str) -> Error {
        let how = match run.ending {
            Ending::Finished => "ended".to_owned(),
            Ending::Failed(code) => format!("ended with exit code {code}"),
            Ending::Signalled(signal) => format!("was ended by signal {signal}"),
            Ending::StackOverflow => "overflowed its stack".to_owned(),
            Ending::Stalled => "kept waiting for something".to_owned(),
            Ending::Flooded => format!("printed more than {} MiB", limits.output >> 20),
            Ending::OverLimit if run.memory > limits.memory => {
                format!("needed more than {} MB", limits.memory / MEGABYTE)
            }
            Ending::OverLimit => format!("took more than {} s", limits.time.as_secs_f64()),
        };
        Error::Unusable(format!("{} failed{on}: it {how}{}", self.title(), quotation(&run.errors)))
    }
}

fn lacks_testlib(message: &str) -> bool {
    let is_missing = |line: &str| line.contains("No such file") || line.contains("not found");
    message.lines().any(|line| line.contains("testlib.h") && is_missing(line))
}

/// The ends of `text`, on lines of their own below a message.
pub(super) fn quotation(text: &str) -> String {
    let mut lines: Vec<&str> = text.trim().lines().collect();
    if lines.len() > 2 * QUOTED_LINES + 1 {
        lines.splice(QUOTED_LINES..lines.len() - QUOTED_LINES, ["…"]);
    }
    let quoted = |line: &&str| {
        format!("\n  | {}", printable(&line[..line.floor_char_boundary(QUOTED_BYTES)]))
    };
    lines.iter().map(quoted).collect()
}
