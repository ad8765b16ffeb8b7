//! The one error of all readers and writers.

use std::{fmt, io};

/// The result of reading or writing a file.
pub type Result<T> = std::result::Result<T, Error>;

/// What is wrong, where, and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    file: String,
    line: Option<u64>,
    column: Option<usize>,
    cause: String,
    hint: Option<String>,
}

impl Error {
    /// An error about a whole file.
    pub fn new(file: &str, cause: impl fmt::Display) -> Self {
        let (file, cause) = (file.to_owned(), cause.to_string());
        Self(Box::new(Details { file, line: None, column: None, cause, hint: None }))
    }

    /// A failed read or write, worded without the system's error number.
    pub fn io(file: &str, action: &str, error: &io::Error) -> Self {
        let text = error.to_string();
        let reason = text.split(" (os error").next().unwrap_or(&text);
        Self::new(file, format_args!("cannot {action}: {reason}"))
    }

    /// Places the error on a line, counted from 1.
    pub fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Places the error in a cell of its line, counted from 1.
    pub fn at_column(mut self, column: usize) -> Self {
        self.0.column = Some(column);
        self
    }

    /// Adds the way out, in place of any earlier one.
    pub fn hint(mut self, hint: impl fmt::Display) -> Self {
        self.0.hint = Some(hint.to_string());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, line, column, cause, hint } = &*self.0;
        write!(out, "{file}")?;
        if let Some(line) = line {
            write!(out, ", line {line}")?;
        }
        if let Some(column) = column {
            write!(out, ", column {column}")?;
        }
        write!(out, ": {cause}")?;
        hint.iter().try_for_each(|hint| write!(out, "\n  hint: {hint}"))
    }
}

impl std::error::Error for Error {}
