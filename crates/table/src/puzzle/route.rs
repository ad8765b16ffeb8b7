//! A line `planets start` and a square of times.

use tercet_io::{Error, Input, Result, counted, message};

use super::scanner::Scanner;

/// The header of a route puzzle, and a cursor over its rows.
pub struct RouteText {
    scanner: Scanner,
    /// The number of planets that the header promises.
    pub planets: u64,
    /// The planet to start from, counted from 0.
    pub start: u64,
    rows_read: u64,
}

impl RouteText {
    /// Whether `input` starts as this format does. So does a bare table of two stops.
    pub fn recognises(input: &Input) -> Result<bool> {
        Scanner::starts_with_header(input, 2)
    }

    /// Reads the header.
    pub fn open(input: &Input) -> Result<Self> {
        let mut scanner = Scanner::new(input, 2)?;
        let [planets, start] = scanner.header(["number of planets", "start"])?.unwrap_or_default();
        if planets == 0 {
            let error = scanner.error_at(0, "there must be at least one planet");
            return Err(error.hint(message!("if this line is a row of costs, give {format=table}")));
        }
        if start >= planets {
            let cause = format!(
                "the start is {start}, but that is not one of the {}",
                counted(planets, "planet")
            );
            return Err(scanner
                .error_at(1, cause)
                .hint(format!("planets count from 0 to {}", planets - 1)));
        }
        Ok(Self { scanner, planets, start, rows_read: 0 })
    }

    /// The times from the next planet, none of them negative; `None` after the last.
    pub fn next_row(&mut self) -> Result<Option<&[i64]>> {
        if self.rows_read == self.planets {
            self.scanner.finish("the last row")?;
            return Ok(None);
        }
        self.scanner.row(self.rows_read, self.planets, self.planets, false)?;
        self.rows_read += 1;
        let times = self.scanner.numbers();
        match times.iter().position(|&time| time < 0) {
            Some(index) => Err(self.error_at(
                index,
                format!("a time cannot be negative, but this is {}", times[index]),
            )),
            None => Ok(Some(times)),
        }
    }

    /// An error about number `index`, from 0, of the header or row last read.
    pub fn error_at(&self, index: usize, cause: impl std::fmt::Display) -> Error {
        self.scanner.error_at(index, cause)
    }
}
