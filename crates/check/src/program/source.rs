//! A source file, as text.

use std::path::PathBuf;

use tercet_io::{Input, grouped, read_to_string};

use super::java;
use super::language::{Language, Words};

const MAX_BYTES: usize = 16 << 20;

/// The text of a program, and how to build it.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) language: Language,
    extension: String,
    /// The folders in which C and C++ find headers, and Python modules.
    pub(super) includes: Vec<PathBuf>,
    /// The standards to try in turn. Once it has been built, only the one that worked.
    pub(super) standards: Vec<&'static str>,
    /// The names of the compiler, best first.
    pub(super) compilers: Words,
    /// The compiler or interpreter, once it has been built.
    pub(super) tool: Option<PathBuf>,
}

impl Source {
    /// Reads the file in whichever encoding its editor chose.
    pub fn read(input: &Input, language: Language) -> tercet_io::Result<Self> {
        let bytes = input.head(MAX_BYTES + 1)?;
        if bytes.len() > MAX_BYTES {
            let limit = grouped(MAX_BYTES);
            return Err(input.error(format!("the source is past the limit of {limit} bytes")));
        }
        // What cannot be decoded is most likely in a comment, so the compiler gets to decide.
        let text = match str::from_utf8(&bytes) {
            Ok(text) if !text.contains('\0') => text.trim_start_matches('\u{FEFF}').to_owned(),
            _ => read_to_string(input, 3 * MAX_BYTES)
                .unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned()),
        };
        // A repair counts lines by their line feeds.
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        Ok(Self {
            name: input.name().to_owned(),
            text,
            language,
            extension: input.extension(),
            includes: Vec::new(),
            standards: language.standards().to_vec(),
            compilers: language.compilers(),
            tool: None,
        })
    }

    /// Lets it find headers and modules in `folders` too, which are absolute.
    #[must_use]
    pub fn with_includes(mut self, folders: &[PathBuf]) -> Self {
        self.includes.extend_from_slice(folders);
        self
    }

    /// Prefers the standard or interpreter that a judge's `tag` names, such as `cpp14` or `pypy3`.
    pub(crate) fn pinned_to(mut self, tag: &str) -> Self {
        let year = tag.trim_start_matches(char::is_alphabetic).replace("23", "2b");
        self.standards.sort_by_key(|standard| !standard.ends_with(&year));
        if self.language == Language::Python && tag.starts_with("pypy") {
            self.compilers = &["pypy3", "python3", "python"];
        }
        self
    }

    /// Another text that is built in the same way.
    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { text, ..self.clone() }
    }

    /// The name under which it is compiled. The user's own name never reaches a command line, where
    /// it could pass for a flag, nor Python's path, where `queue.py` would hide a library.
    pub(super) fn file_name(&self) -> String {
        match self.language {
            Language::Cpp => "Main.cpp".to_owned(),
            Language::Java => format!("{}.java", java::names(&self.text).file),
            _ => format!("Main.{}", self.extension),
        }
    }

    /// The text as the compiler gets it.
    pub(super) fn for_compiler(&self) -> String {
        if self.language != Language::Python {
            return self.text.clone();
        }
        // The text is UTF-8 by now, whatever a comment in its first two lines declares.
        let lines = self.text.split_inclusive('\n').enumerate();
        let declares =
            |index, line: &str| index < 2 && line.starts_with('#') && line.contains("coding");
        lines.map(|(index, line)| if declares(index, line) { "\n" } else { line }).collect()
    }
}
