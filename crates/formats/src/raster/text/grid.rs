//! A table of numbers. Its cells become floats, since any later row may have a fraction.

use std::ops::Range;

use super::drawing;
use crate::raster::{Block, Raster, Shape, Sink, Stream};
use crate::text::{Cell, Grid, GridRow};
use crate::{Input, Result};

pub(in crate::raster) fn open(input: &Input) -> Result<Raster> {
    if let Some(drawing) = drawing::open(input)? {
        return Ok(drawing);
    }
    let grid = Grid::open(input)?;
    let shape = Shape { height: None, ..Shape::grid(grid.width() as u64, 0) };
    Ok(Raster::streamed(shape, Numbers { input: input.clone(), grid, row: Vec::new() }))
}

/// The value of a cell, which is NaN if it is empty; `None` for text.
pub(super) fn value_of(cell: Cell) -> Option<f64> {
    match cell {
        Cell::Number(number) => Some(number.to_f64()),
        Cell::Boolean(truth) => Some(truth.into()),
        Cell::Infinite { negative } => Some(if negative { -f64::INFINITY } else { f64::INFINITY }),
        Cell::Missing | Cell::Empty => Some(f64::NAN),
        Cell::Text => None,
    }
}

struct Numbers {
    input: Input,
    grid: Grid,
    row: Vec<f64>,
}

impl Stream for Numbers {
    fn read(&mut self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        const EXACT: u64 = 1 << f64::MANTISSA_DIGITS;
        let is_rounded =
            |whole: i128| whole.unsigned_abs() > EXACT.into() && whole as f64 as i128 != whole;
        let mut has_rounded = false;
        for y in rows {
            self.row.clear();
            self.row.try_reserve(self.grid.width()).map_err(|_| self.input.no_memory())?;
            match self.grid.next_row()? {
                Some(GridRow::Whole(cells)) => {
                    has_rounded |= cells.iter().any(|&cell| is_rounded(cell.into()));
                    self.row.extend(cells.iter().map(|&cell| cell as f64));
                }
                Some(GridRow::Cells(cells)) => {
                    self.row.extend(cells.iter().map(|&cell| value_of(cell).unwrap_or(f64::NAN)));
                    has_rounded |= cells.iter().zip(&self.row).any(|(cell, value)| {
                        value.abs() >= EXACT as f64
                            && matches!(cell, Cell::Number(number) if number.to_whole().is_some_and(is_rounded))
                    });
                }
                None => break,
            }
            sink(Block::row(y, self.row.len(), &self.row[..]));
        }
        if has_rounded {
            self.input.note("rounded whole numbers of more than 53 bits; an .npy file keeps them");
        }
        Ok(())
    }

    fn rewind(&mut self) -> Result<()> {
        self.grid.restart().map(|grid| self.grid = grid)
    }
}
