//! How far the data of a table reaches, which takes a pass over all of it.

use tercet_io::Result;

use crate::table::Found;
use crate::{Row, Table};

/// So many rows after the last sure one are kept.
const TAIL_ROWS: usize = 64;

/// The rows from a given line to the last that is surely data.
#[derive(Clone, Default)]
pub struct Extent {
    /// How many they are, without comments.
    pub rows: usize,
    /// The line of the last.
    pub last_line: u64,
    /// The most cells that any uses, and the line of the first such row.
    pub widest: (usize, u64),
    /// The most cells that any has, empty ones included.
    pub width: usize,
    /// Whether any leaves a cell empty that another uses.
    pub has_gaps: bool,
    /// The totals and remarks that follow.
    pub tail: Vec<Row>,
    /// The rows of bare separators just above the first, and at the very end.
    pub empty_rows_around: u64,
}

impl Extent {
    pub(super) fn of(
        table: &Table,
        first_line: u64,
        is_sure: impl Fn(&Row) -> bool,
    ) -> Result<Self> {
        let (mut table, mut plain) = (table.restart()?, Vec::new());
        // `running` takes in each row, and `extent` catches up with it at each sure one.
        let (mut extent, mut running, mut tail) = (Self::default(), Self::default(), Vec::new());
        loop {
            let found = table.advance_quickly(Some(&mut plain))?;
            let row = table.row();
            if found == Found::End {
                extent.empty_rows_around += row.above.empty_rows;
                return Ok(Self { tail, ..extent });
            } else if row.line < first_line || row.is_comment {
                continue;
            } else if running.rows == 0 {
                running.empty_rows_around = row.above.empty_rows;
            }
            running.has_gaps = running.has_gaps
                || (running.rows > 0 && row.used != running.widest.0)
                || (found == Found::Row && row.texts().any(str::is_empty));
            (running.rows, running.last_line) = (running.rows + 1, row.line);
            running.width = running.width.max(row.width);
            if row.used > running.widest.0 {
                running.widest = (row.used, row.line);
            }
            if found == Found::PlainRow || running.rows == 1 || is_sure(row) {
                extent = running.clone();
                tail.clear();
            } else if tail.len() < TAIL_ROWS {
                tail.push(row.cut());
            }
        }
    }
}
