//! Standard output for results, and standard error for all else. Nothing here panics on a closed
//! or full stream, as `println!` would.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;
use tercet_io::printable;

use crate::failure::Failure;
use crate::progress;

/// Lets `write` print results, through a buffer.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(|error| output_failure(&error))
}

/// Prints one line of results.
pub fn print_line(line: impl Display) -> Result<(), Failure> {
    print_with(|out| writeln!(out, "{line}"))
}

/// Prints one line of JSON.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print_with(|out| tercet_io::write_json(out, value).and_then(|()| writeln!(out)))
}

/// Prints an explanation: to standard error if the result `is_json`, which must stand alone.
pub fn explain(explanation: &str, is_json: bool) -> Result<(), Failure> {
    if is_json {
        remark(explanation);
        return Ok(());
    }
    print_line(explanation)
}

/// What a failed write to standard output means.
fn output_failure(error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => tercet_io::Error::io("standard output", "write to it", error).into(),
    }
}

/// Tells the user of a choice that was made for them.
pub fn note(note: &str) {
    remark(&format!("note: {note}"));
}

/// Prints to standard error, with control codes spelled out since a message may quote the input.
pub fn remark(text: &str) {
    let lines: String = text.lines().map(|line| format!("{}\n", printable(line))).collect();
    // There is nowhere left to report a failure of standard error.
    progress::hidden_during(|| drop(io::stderr().write_all(lines.as_bytes())));
}
