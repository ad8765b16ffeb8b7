//! The amounts of a room, row by row, in one lane.

use std::fmt;

use crate::error::{Error, reserve};
use crate::lane::{Lane, SPREADS, Width, with_lane};
use crate::rect::Rect;

/// The dust of a room, apart from its purifier: what [`place`](crate::place) needs.
///
/// It has at least 4 rows and 2 columns, and takes 1, 2 or 4 bytes a cell, as its amounts need.
#[derive(Clone)]
pub struct Floor {
    pub(crate) cells: Cells,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) total: u64,
}

impl Floor {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The sum of all amounts.
    pub fn total(&self) -> u64 {
        self.total
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect { rows: 0..self.rows, columns: 0..self.columns }
    }

    /// Whether no cell holds enough to spread. That then stays so.
    pub(crate) fn is_calm(&self) -> bool {
        with_cells!(&self.cells, cells => cells.iter().all(|cell| amount(*cell) < SPREADS))
    }

    /// A copy of a part.
    pub(crate) fn crop(&self, part: &Rect) -> Result<Floor, Error> {
        let layout = self.bounds().packed();
        let (cells, total) = with_cells!(&self.cells, cells => {
            let mut copy = Vec::new();
            reserve(&mut copy, part.area())?;
            for row in part.rows.clone() {
                copy.extend_from_slice(&cells[layout.span(row, &part.columns)]);
            }
            let total = sum(&copy);
            (Cells::from(copy), total)
        });
        Ok(Floor { cells, rows: part.rows.len(), columns: part.columns.len(), total })
    }
}

impl fmt::Debug for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, columns, total, .. } = self;
        write!(f, "Floor({rows} rows, {columns} columns, total {total})")
    }
}

/// Amounts in a lane that is safe for them.
#[derive(Clone, Debug)]
pub enum Cells {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
}

/// Evaluates `$body` with `$name` as the vector inside `$cells`.
macro_rules! with_cells {
    ($cells:expr, $name:ident => $body:expr) => {
        match $cells {
            $crate::floor::Cells::U8($name) => $body,
            $crate::floor::Cells::U16($name) => $body,
            $crate::floor::Cells::U32($name) => $body,
        }
    };
}
pub(crate) use with_cells;

impl Cells {
    pub fn len(&self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    pub fn get(&self, index: usize) -> u32 {
        with_cells!(self, cells => amount(cells[index]))
    }

    /// The amount must be safe in the lane.
    pub fn set(&mut self, index: usize, amount: u32) {
        with_cells!(self, cells => cells[index] = Lane::truncate(amount));
    }

    /// Moves to a wider lane if amounts up to `largest` need one.
    pub fn widen_for(&mut self, largest: u32) -> Result<(), Error> {
        let needed = Width::holding(largest);
        if needed > self.width() {
            *self = with_lane!(needed, Wide => {
                let mut wide: Vec<Wide> = Vec::new();
                reserve(&mut wide, self.len())?;
                with_cells!(&*self, cells => {
                    wide.extend(cells.iter().map(|cell| <Wide as Lane>::truncate(amount(*cell))));
                });
                wide.into()
            });
        }
        Ok(())
    }

    pub fn width(&self) -> Width {
        match self {
            Self::U8(_) => Width::U8,
            Self::U16(_) => Width::U16,
            Self::U32(_) => Width::U32,
        }
    }
}

impl Default for Cells {
    fn default() -> Self {
        Self::U8(Vec::new())
    }
}

impl From<Vec<u8>> for Cells {
    fn from(cells: Vec<u8>) -> Self {
        Self::U8(cells)
    }
}

impl From<Vec<u16>> for Cells {
    fn from(cells: Vec<u16>) -> Self {
        Self::U16(cells)
    }
}

impl From<Vec<u32>> for Cells {
    fn from(cells: Vec<u32>) -> Self {
        Self::U32(cells)
    }
}

pub fn sum<L: Lane>(cells: &[L]) -> u64 {
    cells.iter().map(|&cell| u64::from(amount(cell))).sum()
}

#[inline(always)]
pub fn amount<L: Lane>(cell: L) -> u32 {
    cell.into()
}
