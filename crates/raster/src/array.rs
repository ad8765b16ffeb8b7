//! An `.npy` array as a grid or a volume.

use std::ops::Range;

use tercet_io::npy::Array;
use tercet_io::{Input, Result, counted};

use crate::{Access, Block, Cells, Decoder, Raster, Shape, Sink};

pub(super) fn open(input: &Input) -> Result<Raster> {
    from_array(input, Array::open(input)?)
}

pub(super) fn from_array(input: &Input, array: Array) -> Result<Raster> {
    let (shape, stored_type) = (shape_of(input, array.shape())?, Some(array.sample_type()));
    Ok(Raster { stored_type, ..Raster::new(shape, Access::Anywhere(array.rows_per_slab()), array) })
}

pub(super) fn shape_of(input: &Input, axes: &[u64]) -> Result<Shape> {
    match *axes {
        [height, width] => Ok(Shape::grid(width, height)),
        [depth, height, width] => {
            if matches!(width, 3 | 4) && depth.min(height) >= 16 {
                input
                    .note("took the array for a volume; if its last axis is colour, save one band");
            }
            Ok(Shape { depth: Some(depth), ..Shape::grid(width, height) })
        }
        _ => {
            let found = counted(axes.len(), "dimension");
            Err(input.error(format!("the array has {found}, but a grid has 2 and a volume 3")))
        }
    }
}

impl Decoder for Array {
    fn read(&self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        let (rows_per_index, width) = match *self.shape() {
            [_, height, width] => (height, width as usize),
            ref axes => (1, axes[1] as usize),
        };
        let mut y = rows.start;
        self.read_rows(rows.start / rows_per_index..rows.end / rows_per_index, &mut |samples| {
            sink(Block { x: 0, y, width, cells: Cells::Samples(samples) });
            y += (samples.len() / width) as u64;
            Ok(())
        })
    }
}
