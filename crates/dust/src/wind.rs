//! The purifier and the wind, on any rectangular part of a room.

use std::ops::Range;

use crate::floor::amount;
use crate::lane::Lane;
use crate::loops::Plan;
use crate::rect::{Layout, overlap};

/// The cells of a part of a room, row by row.
pub struct Part<'a, L> {
    pub cells: &'a mut [L],
    pub layout: &'a Layout,
    pub plan: Plan,
}

/// The shares that the four neighbours of the purifier would give it, by their index in the part.
pub type Refunds = [Option<(usize, u32)>; 4];

#[derive(Clone, Copy)]
enum Towards {
    Start,
    End,
}

impl<L: Lane> Part<'_, L> {
    /// The spread takes the purifier for two empty cells. Call this before it, and
    /// [`refund`](Self::refund) after it.
    pub fn refunds(&self) -> Refunds {
        let upper = self.plan.purifier;
        [(upper - 1, 0), (upper, 1), (upper + 1, 1), (upper + 2, 0)].map(|(row, column)| {
            self.layout.index(row, column).map(|index| (index, amount(self.cells[index]) / 5))
        })
    }

    /// Gives back what spread into the purifier.
    pub fn refund(&mut self, refunds: Refunds) {
        for (index, share) in refunds.into_iter().flatten() {
            self.cells[index] = L::truncate(amount(self.cells[index]).wrapping_add(share));
        }
        for index in self.plan.purifier_rows().filter_map(|row| self.layout.index(row, 0)) {
            self.cells[index] = L::truncate(0);
        }
    }

    /// Moves both loops by one cell, and returns the dust that entered the purifier.
    ///
    /// Where a loop comes in from outside the part, its first cell comes out wrong.
    pub fn blow(&mut self) -> u64 {
        let Plan { rows, columns, purifier: upper } = self.plan;
        let lower = upper + 1;
        let intakes =
            [upper - 1, lower + 1].into_iter().filter_map(|row| self.layout.index(row, 0));
        let purified = intakes.map(|index| u64::from(amount(self.cells[index]))).sum();

        // Each loop's sides go last to first, so that a corner is read before it is overwritten.
        self.shift_column(0, 0..upper, Towards::End);
        self.shift_row(0, Towards::Start);
        self.shift_column(columns - 1, 0..upper + 1, Towards::Start);
        self.shift_row(upper, Towards::End);

        self.shift_column(0, lower + 1..rows, Towards::Start);
        self.shift_row(rows - 1, Towards::Start);
        self.shift_column(columns - 1, lower..rows, Towards::End);
        self.shift_row(lower, Towards::End);
        purified
    }

    fn shift_row(&mut self, row: usize, towards: Towards) {
        if self.layout.rect.rows.contains(&row) {
            let cells = &mut self.cells[self.layout.span(row, &self.layout.rect.columns)];
            match towards {
                Towards::Start => cells.copy_within(1.., 0),
                Towards::End => cells.copy_within(..cells.len() - 1, 1),
            }
        }
    }

    fn shift_column(&mut self, column: usize, rows: Range<usize>, towards: Towards) {
        let rows = overlap(rows, &self.layout.rect.rows);
        let Some(first) = self.layout.index(rows.start, column).filter(|_| rows.len() > 1) else {
            return;
        };
        let stride = self.layout.stride;
        let cells = &mut self.cells[first..=first + (rows.len() - 1) * stride];
        match towards {
            Towards::Start => pass_along(cells.iter_mut().rev().step_by(stride)),
            Towards::End => pass_along(cells.iter_mut().step_by(stride)),
        }
    }
}

/// Gives each cell the amount of the one before it.
fn pass_along<'a, L: Lane>(mut cells: impl Iterator<Item = &'a mut L>) {
    if let Some(&mut first) = cells.next() {
        cells.fold(first, |carried, cell| std::mem::replace(cell, carried));
    }
}
