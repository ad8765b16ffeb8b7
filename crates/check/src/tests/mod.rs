mod cases;
mod models;
#[cfg(unix)]
mod package;
mod shrinking;

use crate::{Error, Limits, Program, Run, Stop};

/// A program that prints what a function makes of its input.
struct Fake<F>(F);

impl<F: Fn(&str) -> String + Sync> Program for Fake<F> {
    fn run(&self, input: &str, _: Limits, _: Stop) -> Result<Run, Error> {
        Ok(Run { output: self.0(input), ..Run::default() })
    }
}
