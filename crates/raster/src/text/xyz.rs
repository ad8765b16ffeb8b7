//! The XYZ list: a cell on each line, as the coordinates of its centre and then its value.
//!
//! Lines may come in any order and cells may be absent, so the list is held in memory.

use std::ops::Range;

use tercet_io::samples::{Samples, zeroed};
use tercet_io::{Input, Result, counted, grouped, message};

use super::lattice::{Axis, SAMPLE, Verdict, judge};
use super::list::List;
use crate::geo::{Georeference, Transform};
use crate::{Access, Block, Cells, Decoder, Raster, Shape, Sink};

const MAX_LINES: usize = 100_000_000;
/// Scattered points also lie on a grid, that of their last decimal; but they leave it empty.
const MAX_CELLS_PER_LINE: u64 = 10_000;

pub(crate) fn recognises(input: &Input) -> Result<bool> {
    let Some(mut list) = List::open(input)? else { return Ok(false) };
    if input.extension() == "xyz" {
        return Ok(true);
    }
    let mut sample = Vec::new();
    // A bad line ends the sample. Whichever reader is chosen will blame it.
    while sample.len() < SAMPLE
        && let Ok(Some(cell)) = list.next()
    {
        sample.push(cell);
    }
    let points: Vec<[f64; 2]> = sample.iter().map(|&[x, y, _]| [x, y]).collect();
    let is_mask = !sample.is_empty()
        && sample.as_flattened().iter().all(|&number| number == 0.0 || number == 1.0);
    Ok(match judge(&points) {
        _ if is_mask && !list.is_headed => false,
        Verdict::Yes => list.is_headed || list.width == 3 || sample.len() >= 8,
        _ => list.is_headed && list.width <= 4 && !is_mask,
    })
}

/// Tells of a grid that could also be a list, such as a small one or one in a workbook.
pub(crate) fn note_if_list(input: &Input, grid: &Raster) -> Result<()> {
    let mut cells = Vec::new();
    if grid.shape.width == 3 && grid.shape.height.is_none() {
        grid.read(0..SAMPLE as u64, &mut |block| {
            if let Cells::Samples(Samples::F64(samples)) = block.cells {
                cells.extend(samples);
            }
        })?;
    }
    let points: Vec<[f64; 2]> = cells.as_chunks().0.iter().map(|&[x, y, _]| [x, y]).collect();
    if judge(&points) != Verdict::No {
        input.note(message!("took it for a grid three cells wide; if each line is x, y and a value, give it as text with {format=xyz}"));
    }
    Ok(())
}

pub(crate) fn open(input: &Input) -> Result<Raster> {
    let refusal = |cause: String| {
        input.error(cause).hint(message!("grid scattered points first, as with gdal_grid; if each line is a row of cells, give {format=grid}"))
    };
    let no_list = || input.error("no line at its top holds the three numbers x, y and value");
    let mut list = List::open(input)?.ok_or_else(no_list)?;
    let mut cells = Vec::new();
    while let Some(cell) = list.next()? {
        if cells.len() == MAX_LINES {
            return Err(
                input.error(format!("it is past the limit of {} lines", grouped(MAX_LINES)))
            );
        }
        cells.try_reserve(1).map_err(|_| input.no_memory())?;
        cells.push(cell);
    }
    let axis = |axis: usize| {
        let uneven = || format!("as an XYZ list, its {} is not evenly spaced", ["x", "y"][axis]);
        Axis::through(cells.iter().map(|cell| cell[axis])).ok_or_else(|| refusal(uneven()))
    };
    let (x, y) = (axis(0)?, axis(1)?);
    let (size, lines) = (x.length.saturating_mul(y.length), cells.len() as u64);
    let grid = format!("{} x {} cells", grouped(x.length), grouped(y.length));
    if size > (lines * MAX_CELLS_PER_LINE).min(1 << 32) {
        let lines = counted(lines, "line");
        return Err(refusal(format!(
            "as an XYZ list, it spans {grid}, past the limit for {lines}"
        )));
    }
    // As in GDAL, a list of rows keeps their order, and any other has north at the top.
    let runs_north = cells.is_sorted_by(|one, next| one[1] <= next[1]);
    let row_of = |at| if runs_north { y.index(at) } else { y.length - 1 - y.index(at) };
    // Each line becomes the number of its cell, which a float holds exactly.
    for cell in &mut cells {
        cell[0] = (row_of(cell[1]) * x.length + x.index(cell[0])) as f64;
    }
    cells.sort_unstable_by(|one, next| one[0].total_cmp(&next[0]));
    if let Some([[number, at_y, _], _]) =
        cells.array_windows().find(|[one, next]| one[0] == next[0])
    {
        let at_x = x.least + (*number as u64 % x.length) as f64 * x.step;
        return Err(refusal(format!("as an XYZ list, it has two lines for x {at_x}, y {at_y}")));
    }
    if input.extension() != "xyz" || list.width > 3 || size > lines {
        let absent = format!(", {} of them absent", grouped(size - lines));
        let [x, y, value] = list.columns.map(|column| column + 1);
        input.note(message!(
            "took it for an XYZ list of {}{}, with x, y and the value in columns {}; {format=grid} reads each line as a row",
            grid,
            if size > lines { absent } else { String::new() },
            format!("{x}, {y} and {value}")
        ));
    }
    let listed = Listed { input: input.clone(), width: x.length, cells };
    let raster = Raster::new(Shape::grid(x.length, y.length), Access::Anywhere(1), listed);
    Ok(Raster { georeference: transform(x, y, runs_north).map(Georeference::at), ..raster })
}

/// A single row or column gets square cells.
fn transform(x: Axis, y: Axis, runs_north: bool) -> Option<Transform> {
    let [across, up] = [x, y].map(|axis| if axis.step > 0.0 { axis.step } else { x.step + y.step });
    let (first, down) =
        if runs_north { (y.least, up) } else { (y.least + (y.length - 1) as f64 * up, -up) };
    Transform::new([x.least - across / 2.0, first - down / 2.0], [across, 0.0], [0.0, down])
}

/// The cells by their number, each with its value last. One that is absent has no data.
struct Listed {
    input: Input,
    width: u64,
    cells: Vec<[f64; 3]>,
}

impl Decoder for Listed {
    fn read(&self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        let before = |y: u64| self.cells.partition_point(|cell| (cell[0] as u64) < y * self.width);
        let mut row = zeroed(self.width as usize).map_err(|_| self.input.no_memory())?;
        for y in rows {
            row.fill(f64::NAN);
            for &[number, _, value] in &self.cells[before(y)..before(y + 1)] {
                row[(number as u64 - y * self.width) as usize] = value;
            }
            sink(Block::row(y, row.len(), &row[..]));
        }
        Ok(())
    }
}
