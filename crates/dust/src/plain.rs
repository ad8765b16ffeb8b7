//! The rule, written as it is stated. Tests hold the fast path to it, and explanations show it.
//!
//! Internal to tercet: any release may change this module.

use crate::PURIFIER;

/// A room as rows of amounts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    /// The amounts, with [`PURIFIER`] for the purifier.
    pub cells: Vec<Vec<i64>>,
    /// The row of the purifier's upper cell.
    pub purifier: usize,
}

impl From<&crate::Room> for Room {
    fn from(room: &crate::Room) -> Self {
        Self { cells: room.to_rows(), purifier: room.purifier_row() }
    }
}

impl Room {
    /// The first step of a second.
    pub fn spread(&mut self) {
        let before = self.cells.clone();
        for (row, amounts) in before.iter().enumerate() {
            for (column, &amount) in amounts.iter().enumerate() {
                let share = amount.max(0) / 5;
                let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
                for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
                    let neighbour = before.get(r).and_then(|amounts| amounts.get(c));
                    if neighbour.is_some_and(|&neighbour| neighbour != PURIFIER) {
                        self.cells[r][c] += share;
                        self.cells[row][column] -= share;
                    }
                }
            }
        }
    }

    /// The second step of a second. Returns the dust that entered the purifier.
    pub fn wind(&mut self) -> u64 {
        let mut purified = 0;
        for path in self.loops() {
            let mut carried = 0;
            for (row, column) in path {
                carried = std::mem::replace(&mut self.cells[row][column], carried);
            }
            purified += carried as u64;
        }
        purified
    }

    /// One whole second. Returns the dust that entered the purifier.
    pub fn step(&mut self) -> u64 {
        self.spread();
        self.wind()
    }

    /// The dust left.
    pub fn total(&self) -> u64 {
        self.cells.iter().flatten().map(|&amount| amount.max(0) as u64).sum()
    }

    /// The row and column of each cell of the upper and the lower loop, in the wind's order.
    pub fn loops(&self) -> [Vec<(usize, usize)>; 2] {
        let (bottom, right) = (self.cells.len() - 1, self.cells[0].len() - 1);
        let (upper, lower) = (self.purifier, self.purifier + 1);
        let upper_loop = ((1..=right).map(|column| (upper, column)))
            .chain((0..upper).rev().map(|row| (row, right)))
            .chain((0..right).rev().map(|column| (0, column)))
            .chain((1..upper).map(|row| (row, 0)));
        let lower_loop = ((1..=right).map(|column| (lower, column)))
            .chain((lower + 1..=bottom).map(|row| (row, right)))
            .chain((0..right).rev().map(|column| (bottom, column)))
            .chain((lower + 1..bottom).rev().map(|row| (row, 0)));
        [upper_loop.collect(), lower_loop.collect()]
    }
}
