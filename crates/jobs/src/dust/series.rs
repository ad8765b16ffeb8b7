//! The dust left at each second, as CSV, written while the room runs.

use std::io::Write;

use tercet_dust::Run;
use tercet_io::{Input, OutputFile, Result, grouped};

/// The most rows spent on seconds after the room has settled.
const MAX_SETTLED_ROWS: u64 = 1_000_000;

pub(super) fn begin(file: &mut OutputFile, run: &Run) -> Result<()> {
    file.write_with(|out| writeln!(out, "second,total\n0,{}", run.total()))
}

pub(super) fn add(
    file: &mut OutputFile,
    mut totals: impl Iterator<Item = (u64, u64)>,
) -> Result<()> {
    file.write_with(|out| totals.try_for_each(|(second, total)| writeln!(out, "{second},{total}")))
}

/// Adds the seconds after the room settled, which the engine skips.
pub(super) fn finish(file: &mut OutputFile, run: &Run, input: &Input) -> Result<()> {
    let (Some(settled), end) = (run.settled_at(), run.seconds()) else { return Ok(()) };
    let mut first = settled + 1;
    if end - settled > MAX_SETTLED_ROWS {
        let (name, settled) = (file.name(), grouped(settled));
        input.note(format_args!(
            "nothing changes from second {settled} on, so only the last second follows it in {name}"
        ));
        first = end;
    }
    add(file, (first..=end).map(|second| (second, run.total())))
}
