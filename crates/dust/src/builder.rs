//! Builds a room as its amounts arrive, and checks them.

use crate::error::reserve;
use crate::floor::{Cells, Floor, sum, with_cells};
use crate::lane::Lane;
use crate::{MAX_AMOUNT, MAX_CELLS, PURIFIER, Room, RoomError, RoomFault};

/// Builds a [`Room`] row by row. The first row sets the number of columns.
///
/// Memory grows with the amounts given: 1, 2 or 4 bytes a cell, as the largest so far needs.
/// After an error the builder is of no further use.
#[derive(Debug, Default)]
pub struct RoomBuilder {
    cells: Cells,
    total: u64,
    /// The rows that have ended.
    rows: usize,
    columns: usize,
    /// The rows that begin with a purifier mark: two at most, and adjacent.
    marks: Vec<usize>,
}

impl Room {
    /// Builds a room from rows of amounts, with [`PURIFIER`] in the two cells of the purifier.
    ///
    /// # Errors
    ///
    /// Those of [`RoomBuilder`].
    pub fn from_rows<Amount: Copy + Ord + Into<i128>>(
        rows: impl IntoIterator<Item: AsRef<[Amount]>>,
    ) -> Result<Self, RoomError> {
        let mut builder = RoomBuilder::new();
        for row in rows {
            builder.push_row(row.as_ref())?;
        }
        builder.finish()
    }
}

impl RoomBuilder {
    /// A builder with no rows.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a row of amounts of any integer type, with [`PURIFIER`] for the purifier.
    ///
    /// # Errors
    ///
    /// Those of [`extend_row`](Self::extend_row) and [`end_row`](Self::end_row).
    pub fn push_row<Amount: Copy + Ord + Into<i128>>(
        &mut self,
        amounts: &[Amount],
    ) -> Result<(), RoomError> {
        self.extend_row(amounts)?;
        self.end_row()
    }

    /// Adds amounts to the current row, so that a long row need not be held whole.
    ///
    /// # Errors
    ///
    /// An amount is out of range, a purifier mark is misplaced, or the room is too large.
    pub fn extend_row<Amount: Copy + Ord + Into<i128>>(
        &mut self,
        amounts: &[Amount],
    ) -> Result<(), RoomError> {
        match amounts {
            [first, rest @ ..] if self.column() == 0 && (*first).into() == PURIFIER.into() => {
                self.mark_purifier()?;
                self.append(&[0_u8])?;
                self.append(rest)
            }
            _ => self.append(amounts),
        }
    }

    /// Ends the current row.
    ///
    /// # Errors
    ///
    /// It is not as long as the first row.
    pub fn end_row(&mut self) -> Result<(), RoomError> {
        let (expected, found) = (self.columns, self.column());
        if self.rows > 0 && found != expected {
            return Err(RoomFault::Ragged { expected, found }.at(self.rows, found.min(expected)));
        }
        self.columns = found;
        self.rows += 1;
        Ok(())
    }

    /// The room.
    ///
    /// # Errors
    ///
    /// Those of [`finish_floor`](Self::finish_floor); or the purifier is absent or in a corner.
    pub fn finish(self) -> Result<Room, RoomError> {
        let purifier = self.marks.first().copied();
        let floor = self.finish_floor()?;
        match purifier {
            None => Err(RoomFault::NoPurifier.anywhere()),
            Some(0) => Err(RoomFault::PurifierInCorner.at(0, 0)),
            Some(row) if row + 2 == floor.rows => Err(RoomFault::PurifierInCorner.at(row + 1, 0)),
            Some(purifier) => Ok(Room { floor, purifier }),
        }
    }

    /// The dust alone, for which no purifier need be marked.
    ///
    /// # Errors
    ///
    /// There are fewer than 4 rows or 2 columns, or half a purifier.
    pub fn finish_floor(mut self) -> Result<Floor, RoomError> {
        if self.column() > 0 {
            self.end_row()?;
        }
        let Self { mut cells, total, rows, columns, marks } = self;
        if rows < 4 || columns < 2 {
            return Err(RoomFault::TooSmall { rows, columns }.anywhere());
        }
        if let [row] = marks[..] {
            return Err(RoomFault::PurifierShape.at(row, 0));
        }
        with_cells!(&mut cells, cells => cells.shrink_to_fit());
        Ok(Floor { cells, rows, columns, total })
    }

    /// Where the next amount goes in the current row.
    fn column(&self) -> usize {
        self.cells.len() - self.rows * self.columns
    }

    fn mark_purifier(&mut self) -> Result<(), RoomError> {
        match self.marks[..] {
            [] => {}
            [upper] if upper + 1 == self.rows => {}
            _ => return Err(RoomFault::PurifierShape.at(self.rows, 0)),
        }
        self.marks.push(self.rows);
        Ok(())
    }

    fn append<Amount: Copy + Ord + Into<i128>>(
        &mut self,
        amounts: &[Amount],
    ) -> Result<(), RoomError> {
        let largest = self.check(amounts)?;
        let start = self.cells.len();
        if (start + amounts.len()) as u64 > MAX_CELLS {
            return Err(RoomFault::TooLarge.anywhere());
        }
        let no_memory = |_| RoomFault::OutOfMemory.anywhere();
        self.cells.widen_for(largest).map_err(no_memory)?;
        self.total += with_cells!(&mut self.cells, cells => {
            reserve(cells, amounts.len()).map_err(no_memory)?;
            extend(cells, amounts);
            sum(&cells[start..])
        });
        Ok(())
    }

    /// Returns the largest amount, if all are in range.
    fn check<Amount: Copy + Ord + Into<i128>>(&self, amounts: &[Amount]) -> Result<u32, RoomError> {
        let Some(&first) = amounts.first() else { return Ok(0) };
        let (least, largest) = (amounts.iter())
            .fold((first, first), |(least, largest), &new| (least.min(new), largest.max(new)));
        let allowed = 0..=i128::from(MAX_AMOUNT);
        if !allowed.contains(&least.into()) || !allowed.contains(&largest.into()) {
            for (column, &amount) in (self.column()..).zip(amounts) {
                let fault = match amount.into() {
                    -1 => RoomFault::PurifierOffTheWall,
                    amount if amount < 0 => RoomFault::Negative(amount),
                    amount if amount > *allowed.end() => RoomFault::TooMuch(amount),
                    _ => continue,
                };
                return Err(fault.at(self.rows, column));
            }
        }
        Ok(largest.into() as u32)
    }
}

fn extend<L: Lane, Amount: Copy + Into<i128>>(cells: &mut Vec<L>, amounts: &[Amount]) {
    cells.extend(amounts.iter().map(|&amount| L::truncate(amount.into() as u32)));
}
