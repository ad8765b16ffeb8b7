//! Why a room is refused, and why a run stops short.

use std::collections::TryReserveError;
use std::fmt;

use crate::{MAX_AMOUNT, MAX_CELLS};

/// Why a run gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The progress callback asked to stop.
    #[error("the run was cancelled")]
    Cancelled,
    /// The system refused the working memory.
    #[error("there is not enough memory to simulate this room")]
    OutOfMemory,
}

/// Why some amounts are no room, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct RoomError {
    fault: RoomFault,
    cell: Option<(usize, usize)>,
}

/// What is wrong with a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoomFault {
    /// An amount is below -1.
    #[error("the amount {0} is negative; only the purifier is, as -1")]
    Negative(i128),
    /// An amount is above [`MAX_AMOUNT`].
    #[error("the amount {0} is above the limit of {MAX_AMOUNT}")]
    TooMuch(i128),
    /// A row is not as long as the first.
    #[error("this row has {found} amounts, but the first row has {expected}")]
    Ragged {
        /// The length of the first row.
        expected: usize,
        /// The length of this row.
        found: usize,
    },
    /// The wind loops do not fit.
    #[error("a room needs at least 4 rows and 2 columns, but this one is {rows} by {columns}")]
    TooSmall {
        /// The rows given.
        rows: usize,
        /// The columns given.
        columns: usize,
    },
    /// There are more than [`MAX_CELLS`] cells.
    #[error("the room has more than the limit of {MAX_CELLS} cells")]
    TooLarge,
    /// No cell is -1.
    #[error(
        "the room has no purifier; put -1 in two cells of the first column, one above the other"
    )]
    NoPurifier,
    /// A -1 is not in the first column.
    #[error("-1 marks the purifier, which must be in the first column")]
    PurifierOffTheWall,
    /// The cells of -1 are not exactly two, one above the other.
    #[error("the purifier must be exactly two cells of -1, one right above the other")]
    PurifierShape,
    /// The purifier is in the first or the last row.
    #[error("the purifier needs a row above it and a row below it")]
    PurifierInCorner,
    /// The system refused the memory for the cells.
    #[error("there is not enough memory to hold the room")]
    OutOfMemory,
}

impl RoomError {
    /// What is wrong.
    pub fn fault(&self) -> RoomFault {
        self.fault
    }

    /// The row and the column of the cell at fault, both from 0, if one cell is.
    pub fn cell(&self) -> Option<(usize, usize)> {
        self.cell
    }
}

impl RoomFault {
    pub(crate) fn at(self, row: usize, column: usize) -> RoomError {
        RoomError { fault: self, cell: Some((row, column)) }
    }

    pub(crate) fn anywhere(self) -> RoomError {
        RoomError { fault: self, cell: None }
    }
}

impl fmt::Display for RoomError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((row, column)) = self.cell {
            write!(f, "row {row}, column {column} (from 0): ")?;
        }
        self.fault.fmt(f)
    }
}

/// Makes room for `more` items, with spare capacity only if the system has it.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    let modestly = |items: &mut Vec<T>| -> Result<(), TryReserveError> {
        items.try_reserve_exact(more.max(items.len() / 16))
    };
    items.try_reserve(more).or_else(|_| modestly(items)).map_err(|_| Error::OutOfMemory)
}
