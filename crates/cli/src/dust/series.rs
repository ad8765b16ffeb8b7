//! The CSV of `--series`, written while the room runs.

use std::io::Write;

use tercet_dust::Run;
use tercet_io::words::grouped;
use tercet_io::{OutputFile, Result};

use crate::console;

/// The most rows spent on seconds after the room has settled.
const MAX_SETTLED_ROWS: u64 = 1_000_000;

pub struct Series<'a> {
    file: &'a mut OutputFile,
}

impl<'a> Series<'a> {
    pub fn begin(file: &'a mut OutputFile, run: &Run) -> Result<Self> {
        file.write_with(|out| writeln!(out, "second,total\n0,{}", run.total()))?;
        Ok(Self { file })
    }

    pub fn add(&mut self, mut totals: impl Iterator<Item = (u64, u64)>) -> Result<()> {
        self.file.write_with(|out| {
            totals.try_for_each(|(second, total)| writeln!(out, "{second},{total}"))
        })
    }

    /// Adds the seconds after the room settled, which the engine skips.
    pub fn finish(mut self, run: &Run) -> Result<()> {
        let (Some(settled), end) = (run.settled_at(), run.seconds()) else { return Ok(()) };
        let mut first = settled + 1;
        if end - settled > MAX_SETTLED_ROWS {
            let (name, settled) = (self.file.name(), grouped(settled));
            console::note(&format!(
                "{name}: nothing changes from second {settled} on, so only the last second follows it"
            ));
            first = end;
        }
        self.add((first..=end).map(|second| (second, run.total())))
    }
}
