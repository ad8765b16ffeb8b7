//! A line `rows columns seconds` and the amounts, with -1 for the purifier.

use tercet_io::{Error, Input, Result};

use super::scanner::Scanner;

/// The header of a dust puzzle, and a cursor over its rows. The room checks the amounts.
pub struct DustText {
    scanner: Scanner,
    /// The number of rows that the header promises.
    pub rows: u64,
    /// The number of columns that the header promises.
    pub columns: u64,
    /// The time to run for.
    pub seconds: u64,
    rows_read: u64,
}

impl DustText {
    /// Whether `input` starts as this format does. So does a bare room of three columns.
    pub fn recognises(input: &Input) -> Result<bool> {
        Scanner::starts_with_header(input, 3)
    }

    /// Reads the header.
    pub fn open(input: &Input) -> Result<Self> {
        let mut scanner = Scanner::new(input, 3)?;
        let [rows, columns, seconds] =
            scanner.header(["number of rows", "number of columns", "time"])?.unwrap_or_default();
        if rows == 0 || columns == 0 {
            return Err(scanner.error("a room needs rows and columns, but the header gives 0"));
        }
        Ok(Self { scanner, rows, columns, seconds, rows_read: 0 })
    }

    /// The next row; `None` after the last.
    pub fn next_row(&mut self) -> Result<Option<&[i64]>> {
        if self.rows_read == self.rows {
            self.scanner.finish("the last row")?;
            return Ok(None);
        }
        self.scanner.row(self.rows_read, self.columns, self.rows, false)?;
        self.rows_read += 1;
        Ok(Some(self.scanner.numbers()))
    }

    /// An error on the line last read.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.scanner.error(cause)
    }

    /// An error about number `index`, from 0, of the header or row last read.
    pub fn error_at(&self, index: usize, cause: impl std::fmt::Display) -> Error {
        self.scanner.error_at(index, cause)
    }
}
