//! Where the purifier and the two wind loops lie.

use std::ops::Range;

use crate::rect::Rect;

/// The most cells by which one cell affects another in a second: one by spread, one by wind.
pub const REACH: usize = 2;

/// The shape of a room.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub rows: usize,
    pub columns: usize,
    /// The row of the purifier's upper cell.
    pub purifier: usize,
}

/// One wind loop. It leaves the purifier along `near_row` and comes back along `far_row`.
#[derive(Clone, Copy)]
pub struct Loop {
    near_row: usize,
    far_row: usize,
    columns: usize,
}

impl Plan {
    pub fn bounds(&self) -> Rect {
        Rect { rows: 0..self.rows, columns: 0..self.columns }
    }

    pub fn purifier_rows(&self) -> Range<usize> {
        self.purifier..self.purifier + 2
    }

    pub fn loops(&self) -> [Loop; 2] {
        [(self.purifier, 0), (self.purifier + 1, self.rows - 1)].map(|(near_row, far_row)| Loop {
            near_row,
            far_row,
            columns: self.columns,
        })
    }

    /// Whether the wind blows anywhere in `part`.
    pub fn has_wind_in(&self, part: &Rect) -> bool {
        let rows = [0, self.purifier, self.purifier + 1, self.rows - 1];
        rows.iter().any(|row| part.rows.contains(row))
            || [0, self.columns - 1].iter().any(|column| part.columns.contains(column))
    }

    /// The cells that can affect `part` in the next `seconds`.
    pub fn with_halo(&self, part: &Rect, seconds: usize) -> Rect {
        let bounds = self.bounds();
        let by_spread_alone = part.grown(seconds, &bounds);
        match self.has_wind_in(&by_spread_alone) {
            true => part.grown(seconds.saturating_mul(REACH), &bounds),
            false => by_spread_alone,
        }
    }

    /// The cells that can affect what is purified in the next `seconds`.
    pub fn within_reach(&self, seconds: u64) -> Rect {
        let seconds = usize::try_from(seconds).unwrap_or(usize::MAX);
        let purifier_and_neighbours =
            Rect { rows: self.purifier - 1..self.purifier + 3, columns: 0..2 };
        self.with_halo(&purifier_and_neighbours, seconds)
    }
}

impl Loop {
    /// The number of cells, without the purifier's.
    pub fn len(&self) -> usize {
        2 * (self.height() + self.columns - 1) - 1
    }

    /// The index in the room of the cell whose dust enters the purifier after `wait` more seconds.
    pub fn cell(&self, wait: usize) -> usize {
        let (height, width) = (self.height(), self.columns - 1);
        // Against the wind: along the first column, the far row, the last column, the near row.
        let (rows_out, column) = match wait + 1 {
            steps if steps <= height => (steps, 0),
            steps if steps <= height + width => (height, steps - height),
            steps if steps <= 2 * height + width => (2 * height + width - steps, width),
            steps => (0, 2 * (height + width) - steps),
        };
        let upper = self.far_row < self.near_row;
        let row = if upper { self.near_row - rows_out } else { self.near_row + rows_out };
        row * self.columns + column
    }

    fn height(&self) -> usize {
        self.near_row.abs_diff(self.far_row)
    }
}
