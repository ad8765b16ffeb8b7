//! A path with its reading options, as `python/tercet/_files.py` hands them over.

use std::fmt::Display;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tercet_io::{Input, TextOptions};

use crate::errors;
use crate::work::{self, Signals};

/// `path`, or the `csv` of a frame, and the keywords that were given.
#[derive(FromPyObject)]
pub struct File<'py>(Bound<'py, PyDict>);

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
        parse(&text)
            .map(Some)
            .map_err(|cause| errors::bad_input(format!("{keyword}='{text}': {cause}")))
    }

    /// Runs `job` on the file without the GIL. Its notes become warnings, even if it fails.
    pub fn run<T: Send>(
        &self,
        job: impl FnOnce(&Input, &mut Signals) -> tercet_jobs::Result<T> + Send,
    ) -> PyResult<T> {
        let path: PathBuf = self.get("path")?.unwrap_or_default();
        let csv: Option<String> = self.get("csv")?;
        let options = TextOptions {
            encoding: self.parse("encoding", str::parse)?,
            decimal_mark: self.parse("decimal", str::parse)?,
            separator: self.parse("separator", str::parse)?,
            header: self.get("header")?,
            index: self.get("index")?,
            sheet: self.get("sheet")?,
        };
        let py = self.0.py();
        let (outcome, notes) = work::released(py, |signals| {
            let input = match csv {
                Some(csv) => Input::from_bytes("the table", csv),
                None => Input::open(&path).map_err(errors::exception)?,
            };
            let input = input.with_text_options(options);
            Ok((job(&input, signals), input.notes(errors::as_keywords)))
        })?;
        let is_quiet = self.get("is_quiet")?.unwrap_or(false);
        for note in notes.iter().filter(|_| !is_quiet) {
            errors::warn(py, note)?;
        }
        outcome.map_err(errors::exception)
    }
}
