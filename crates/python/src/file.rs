//! A path with its reading options, as `python/tercet/_files.py` hands them over.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tercet_io::{Input, TextOptions, choose};
use tercet_stops::{Format, ReadOptions, Rounding};

use crate::errors;
use crate::work::{self, Signals};

/// `path`, the `csv` of a frame or the `name` of an array, and the keywords that were given.
#[derive(FromPyObject)]
pub(crate) struct File<'py>(Bound<'py, PyDict>);

/// Where the bytes of a [`File`] are. It opens without the GIL.
pub(crate) enum Origin {
    Path(PathBuf),
    /// A name, and any text.
    Memory(String, String),
}

impl Origin {
    pub fn open(self) -> PyResult<Input> {
        match self {
            Self::Path(path) => Input::open(&path).map_err(errors::exception),
            Self::Memory(name, text) => Ok(Input::from_bytes(&name, text)),
        }
    }
}

impl<'py> File<'py> {
    pub fn get<T: FromPyObjectOwned<'py>>(&self, keyword: &str) -> PyResult<Option<T>> {
        self.0.get_item(keyword)?.map(|value| value.extract().map_err(Into::into)).transpose()
    }

    pub fn has(&self, keyword: &str) -> PyResult<bool> {
        self.0.contains(keyword)
    }

    /// A keyword whose text means what it does on the command line.
    pub fn parse<T, E: Display>(
        &self,
        keyword: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> PyResult<Option<T>> {
        let Some(text) = self.get::<String>(keyword)? else { return Ok(None) };
        parse(&text).map(Some).map_err(|cause| errors::bad_word(keyword, &text, cause))
    }

    /// Runs `job` on the file without the GIL. Its notes become warnings, even if it fails.
    pub fn run<T: Send>(
        &self,
        job: impl FnOnce(&Input, &mut Signals) -> tercet_jobs::Result<T> + Send,
    ) -> PyResult<T> {
        self.run_beside(None, |input, _, signals| job(input, signals))
    }

    /// As [`run`](Self::run), with a `second` file whose text is taken to be saved like the first.
    pub fn run_beside<T: Send>(
        &self,
        second: Option<&Path>,
        job: impl FnOnce(&Input, Option<&Input>, &mut Signals) -> tercet_jobs::Result<T> + Send,
    ) -> PyResult<T> {
        let (origin, options) = (self.origin()?, self.text_options()?);
        let py = self.0.py();
        let (outcome, notes) = work::released(py, |signals| {
            let input = origin.open()?;
            let second = second.map(Input::open).transpose().map_err(errors::exception)?;
            let second = second.map(|second| second.with_text_options(options.for_second_file()));
            let input = input.with_text_options(options);
            let outcome = job(&input, second.as_ref(), signals);
            let notes = [Some(input), second]
                .into_iter()
                .flatten()
                .flat_map(|input| input.notes(errors::as_keywords));
            Ok((outcome, notes.collect::<Vec<_>>()))
        })?;
        self.warn(&notes)?;
        outcome.map_err(errors::exception)
    }

    pub fn origin(&self) -> PyResult<Origin> {
        Ok(match (self.get::<String>("name")?, self.get::<String>("csv")?) {
            (None, None) => Origin::Path(self.get("path")?.unwrap_or_default()),
            (name, csv) => {
                Origin::Memory(name.unwrap_or_else(|| "the table".into()), csv.unwrap_or_default())
            }
        })
    }

    /// What the keywords say of a file of stops.
    pub fn read_options(&self) -> PyResult<ReadOptions> {
        let column = |text: String| {
            text.parse().map_err(|cause| errors::bad_input(format!("column: {cause}")))
        };
        let columns: Vec<String> = self.get("column")?.unwrap_or_default();
        Ok(ReadOptions {
            format: self.parse("format", |name| choose(Format::NAMES, name))?,
            cost: self.get("cost")?,
            columns: columns.into_iter().map(column).collect::<PyResult<_>>()?,
            undirected: self.get("undirected")?.unwrap_or(false),
            rounding: self.parse("rounding", |name| choose(Rounding::NAMES, name))?,
            ..ReadOptions::default()
        })
    }

    pub fn text_options(&self) -> PyResult<TextOptions> {
        Ok(TextOptions {
            encoding: self.parse("encoding", str::parse)?,
            decimal_mark: self.parse("decimal", str::parse)?,
            separator: self.parse("separator", str::parse)?,
            header: self.get("header")?,
            index: self.get("index")?,
            sheet: self.get("sheet")?,
        })
    }

    pub fn warn(&self, notes: &[String]) -> PyResult<()> {
        let is_quiet = self.get("is_quiet")?.unwrap_or(false);
        for note in notes.iter().filter(|_| !is_quiet) {
            errors::warn_through(self.0.py(), note, self.get("frames")?.unwrap_or(1))?;
        }
        Ok(())
    }
}
