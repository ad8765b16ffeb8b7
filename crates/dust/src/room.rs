//! A room: its dust and its purifier.

use crate::error::Error;
use crate::floor::{Floor, amount, with_cells};
use crate::loops::Plan;
use crate::{PURIFIER, RoomError, RoomFault};

/// A room with a valid purifier: two cells of the first column, with a row above and a row below.
#[derive(Clone, Debug)]
pub struct Room {
    /// The purifier's cells hold 0.
    pub(crate) floor: Floor,
    pub(crate) purifier: usize,
}

impl Room {
    /// Stands the purifier on `floor`, with its upper cell in `row`. The dust under it is gone.
    ///
    /// # Errors
    ///
    /// The purifier would have no row above it or none below it.
    pub fn with_purifier(floor: Floor, row: usize) -> Result<Self, RoomError> {
        if !(1..floor.rows - 2).contains(&row) {
            return Err(RoomFault::PurifierInCorner.at(row, 0));
        }
        Ok(Self::covering(floor, row))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.floor.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.floor.columns
    }

    /// The row of the purifier's upper cell, from 0.
    pub fn purifier_row(&self) -> usize {
        self.purifier
    }

    /// The sum of all amounts.
    pub fn total(&self) -> u64 {
        self.floor.total
    }

    /// The largest amount. Takes time in proportion to the cells.
    pub fn largest(&self) -> u32 {
        with_cells!(&self.floor.cells, cells => cells.iter().copied().max().map_or(0, amount))
    }

    /// The dust alone; the purifier's cells hold none.
    pub fn floor(&self) -> &Floor {
        &self.floor
    }

    /// Fills `amounts` from one row, beginning at `column`, with [`PURIFIER`] for the purifier.
    ///
    /// # Panics
    ///
    /// If those cells are not all in the room.
    pub fn read_row(&self, row: usize, column: usize, amounts: &mut [i64]) {
        with_cells!(&self.floor.cells, cells => {
            let cells = &cells[row * self.columns()..][..self.columns()];
            let cells = &cells[column..column + amounts.len()];
            for (to, &cell) in amounts.iter_mut().zip(cells) {
                *to = amount(cell).into();
            }
        });
        if column == 0 && !amounts.is_empty() && self.plan().purifier_rows().contains(&row) {
            amounts[0] = PURIFIER;
        }
    }

    /// All rows, as [`from_rows`](Self::from_rows) takes them. This takes 8 bytes a cell: read a
    /// large room with [`read_row`](Self::read_row).
    pub fn to_rows(&self) -> Vec<Vec<i64>> {
        let mut rows = vec![vec![0; self.columns()]; self.rows()];
        for (row, amounts) in rows.iter_mut().enumerate() {
            self.read_row(row, 0, amounts);
        }
        rows
    }

    pub(crate) fn plan(&self) -> Plan {
        Plan { rows: self.rows(), columns: self.columns(), purifier: self.purifier }
    }

    /// The smallest room that purifies, in each of the next `seconds`, just what `floor` would with
    /// the purifier at row `purifier`. The dust under the purifier is left out.
    pub(crate) fn around(floor: &Floor, purifier: usize, seconds: u64) -> Result<Self, Error> {
        let plan = Plan { rows: floor.rows, columns: floor.columns, purifier };
        let part = plan.within_reach(seconds);
        Ok(Self::covering(floor.crop(&part)?, purifier - part.rows.start))
    }

    fn covering(floor: Floor, purifier: usize) -> Self {
        let mut room = Self { floor, purifier };
        for row in room.plan().purifier_rows() {
            let index = row * room.columns();
            room.floor.total -= u64::from(room.floor.cells.get(index));
            room.floor.cells.set(index, 0);
        }
        room
    }
}
