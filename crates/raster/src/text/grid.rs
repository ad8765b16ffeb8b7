//! A table of numbers. Its cells become floats, since any later row may have a fraction.

use std::ops::Range;

use tercet_io::{Input, Result, message};
use tercet_table::{Cell, Grid, GridRow};

use super::drawing;
use crate::{Block, Raster, Request, Shape, Sink, Stream};

pub(crate) fn open(input: &Input, request: &Request) -> Result<Raster> {
    if let Some(drawing) = drawing::open(input)? {
        return Ok(drawing);
    }
    let mut grid = Grid::open(input)?;
    match request.keeps_empty_sides {
        Some(true) => grid.keep_empty_sides()?,
        None if request.wraps.contains(&true) => check_sides(input, &grid, request.wraps)?,
        _ => {}
    }
    let shape = Shape { height: None, ..Shape::grid(grid.width() as u64, 0) };
    Ok(Raster::streamed(shape, Numbers { input: input.clone(), grid, piece: Vec::new() }))
}

/// Empty sides are a margin in one file and sea in another, and sea parts the edges that wrap.
fn check_sides(input: &Input, grid: &Grid, wraps: [bool; 2]) -> Result<()> {
    let [has_columns, has_rows] = grid.has_empty_sides()?;
    let sides = match wraps {
        [true, _] if has_columns => "columns at its sides",
        [_, true] if has_rows => "rows at its top or bottom",
        _ => return Ok(()),
    };
    let hint = message!(
        "say which they are\n    sea, so that the land at the edges does not touch: \
         {empty_sides=keep}\n    no part of the grid: {empty_sides=skip}"
    );
    Err(input
        .error(format!("the grid has empty {sides}, which can be read in two ways"))
        .hint(hint))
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

/// The cells that go to the engine at once: several short rows, or a part of a long one.
const PIECE: usize = 1 << 14;

struct Numbers {
    input: Input,
    grid: Grid,
    piece: Vec<f64>,
}

impl Stream for Numbers {
    fn read(&mut self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        let (width, piece) = (self.grid.width(), &mut self.piece);
        let mut hand_over = |piece: &mut Vec<f64>, columns: Range<usize>, end: u64| {
            let y = end - (piece.len() / columns.len()) as u64;
            sink(Block { x: columns.start as u64, ..Block::row(y, columns.len(), &piece[..]) });
            piece.clear();
        };
        let (mut end, mut has_rounded) = (rows.start, false);
        piece.clear();
        while end < rows.end
            && let Some(row) = self.grid.next_row()?
        {
            end += 1;
            for columns in (0..width).step_by(PIECE).map(|x| x..width.min(x + PIECE)) {
                has_rounded |= append(piece, row, columns.clone());
                if width.max(piece.len()) >= PIECE {
                    hand_over(piece, columns, end);
                }
            }
        }
        if !piece.is_empty() {
            hand_over(piece, 0..width, end);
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

/// Adds these `columns` of `row` to `values`, and tells whether that rounded a whole number.
fn append(values: &mut Vec<f64>, row: GridRow<'_>, columns: Range<usize>) -> bool {
    const EXACT: u64 = 1 << f64::MANTISSA_DIGITS;
    let is_rounded =
        |whole: i128| whole.unsigned_abs() > EXACT.into() && whole as f64 as i128 != whole;
    match row {
        GridRow::Whole(cells) => {
            values.extend(cells[columns.clone()].iter().map(|&cell| cell as f64));
            cells[columns].iter().any(|&cell| is_rounded(cell.into()))
        }
        GridRow::Cells(cells) => {
            let (cells, start) = (&cells[columns], values.len());
            values.extend(cells.iter().map(|&cell| value_of(cell).unwrap_or(f64::NAN)));
            cells.iter().zip(&values[start..]).any(|(cell, value)| {
                value.abs() >= EXACT as f64
                    && matches!(cell, Cell::Number(number) if number.to_whole().is_some_and(is_rounded))
            })
        }
    }
}
