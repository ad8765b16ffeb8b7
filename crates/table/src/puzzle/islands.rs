//! Maps, each a line `width height` and its rows, and then `0 0`.

use tercet_io::{Error, Input, Result, message};

use super::scanner::Scanner;

/// The header of one map. Only the rows that follow prove it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapSize {
    /// Cells in a row.
    pub width: u64,
    /// Rows.
    pub height: u64,
}

/// A cursor over the maps of an islands puzzle, and over the rows of each.
pub struct IslandsText {
    scanner: Scanner,
    size: MapSize,
    rows_read: u64,
    any_values: bool,
    closed: bool,
}

impl IslandsText {
    /// Whether `input` is in this format, as opposed to a bare grid.
    pub fn recognises(input: &Input) -> Result<bool> {
        if !Scanner::starts_with_header(input, 2)? {
            return Ok(false);
        }
        // One line of nothing but 0 and 1 is a grid of one row, unless it works out as maps.
        let Ok(mut text) = Self::open(input) else { return Ok(true) };
        if !text.scanner.is_one_line() {
            return Ok(true);
        }
        loop {
            match text.next_map() {
                Ok(Some(MapSize { width: 1, height: 1 })) => {}
                Ok(_) => return Ok(true),
                Err(_) => return Ok(text.scanner.numbers().iter().any(|&number| number > 1)),
            }
        }
    }

    /// A cursor before the first map.
    pub fn open(input: &Input) -> Result<Self> {
        let scanner = Scanner::new(input, 2)?;
        Ok(Self {
            scanner,
            size: MapSize::default(),
            rows_read: 0,
            any_values: false,
            closed: false,
        })
    }

    /// Lets cells hold any whole number, for a user who says which values are land.
    pub fn with_any_values(self) -> Self {
        Self { any_values: true, ..self }
    }

    /// Moves past the rest of the current map to the next; `None` after the last.
    pub fn next_map(&mut self) -> Result<Option<MapSize>> {
        while self.next_row()?.is_some() {}
        let is_first = self.size == MapSize::default();
        let header = self.scanner.header(["width", "height"]).map_err(|error| match is_first {
            true => error,
            false => error.hint("does the map above have more rows than its header says?"),
        });
        match header? {
            None => Ok(None),
            Some([0, 0]) => {
                self.closed = true;
                self.scanner.finish("the closing 0 0").map_err(hint_at_grid)?;
                Ok(None)
            }
            Some([0, _] | [_, 0]) => Err(hint_at_grid(
                self.scanner.error("a map needs a width and a height of 1 or more"),
            )),
            Some([width, height]) => {
                (self.size, self.rows_read) = (MapSize { width, height }, 0);
                Ok(Some(self.size))
            }
        }
    }

    /// The next row of the current map; `None` after its last.
    pub fn next_row(&mut self) -> Result<Option<&[i64]>> {
        let MapSize { width, height } = self.size;
        if self.rows_read == height {
            return Ok(None);
        }
        self.scanner.row(self.rows_read, width, height, true).map_err(|error| {
            let looks_swapped =
                self.rows_read == 0 && self.scanner.numbers().len() as u64 == height;
            if looks_swapped {
                error.hint("the header gives the width first, then the height")
            } else {
                error
            }
        })?;
        self.rows_read += 1;
        let cells = self.scanner.numbers();
        match cells.iter().position(|cell| !matches!(cell, 0 | 1)).filter(|_| !self.any_values) {
            Some(index) => {
                let cause = format!("a cell must be 0 (sea) or 1 (land), not {}", cells[index]);
                Err(self.scanner.error_at(index, cause).hint(message!(
                    "to say which values are land, give {above}, {below} or {equals}"
                )))
            }
            None => Ok(Some(cells)),
        }
    }

    /// Whether the closing `0 0` has been read. The solver does without it; a judge does not.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// An error on the line last read.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.scanner.error(cause)
    }
}

fn hint_at_grid(error: Error) -> Error {
    error.hint(message!("if this is a grid of two columns with no header, give {format=grid}"))
}
