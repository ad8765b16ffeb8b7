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

    /// These cells, row after row with no gap.
    pub fn packed(&self) -> Layout {
        Layout { rect: self.clone(), stride: self.columns.len() }
    }
}

/// Where the cells of a rectangle lie in memory.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub rect: Rect,
    /// The distance between rows.
    pub stride: usize,
}

impl Layout {
    /// The index of a cell of the room, if the rectangle has it.
    #[inline]
    pub fn index(&self, row: usize, column: usize) -> Option<usize> {
        (self.rect.rows.contains(&row) && self.rect.columns.contains(&column))
            .then(|| self.span(row, &(column..column + 1)).start)
    }

    /// The indexes of some `columns` of a `row`, which the rectangle must have.
    #[inline]
    pub fn span(&self, row: usize, columns: &Range<usize>) -> Range<usize> {
        let start = self.row_start(row) + (columns.start - self.rect.columns.start);
        start..start + columns.len()
    }

    /// The index at which a `row` of the rectangle begins.
    #[inline]
    pub fn row_start(&self, row: usize) -> usize {
        (row - self.rect.rows.start) * self.stride
    }
}

/// What two ranges have in common; it may be empty.
#[inline]
pub fn overlap(a: Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
