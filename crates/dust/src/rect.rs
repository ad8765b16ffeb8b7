//! Rectangles of cells.

use std::ops::Range;

/// Some rows and columns of a room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Rect {
    pub fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    /// This rectangle and `margin` cells all around it, as far as they lie in `bounds`.
    pub fn grown(&self, margin: usize, bounds: &Rect) -> Rect {
        let grow = |range: &Range<usize>| {
            range.start.saturating_sub(margin)..range.end.saturating_add(margin)
        };
        Rect {
            rows: overlap(grow(&self.rows), &bounds.rows),
            columns: overlap(grow(&self.columns), &bounds.columns),
        }
    }

    /// Where a cell of the room is among this rectangle's cells, row by row, if it is one of them.
    pub fn index(&self, row: usize, column: usize) -> Option<usize> {
        (self.rows.contains(&row) && self.columns.contains(&column))
            .then(|| (row - self.rows.start) * self.columns.len() + (column - self.columns.start))
    }

    /// Where some `columns` of a `row` are among this rectangle's cells, which must include them.
    pub fn span(&self, row: usize, columns: &Range<usize>) -> Range<usize> {
        let start =
            (row - self.rows.start) * self.columns.len() + (columns.start - self.columns.start);
        start..start + columns.len()
    }
}

/// What two ranges have in common; it may be empty.
pub fn overlap(a: Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
