//! A raster in a file as a source for the engine.

use std::ops::Range;

use tercet_io::samples::Scalar;
use tercet_io::{Error, with_samples};
use tercet_islands::{Layout, Rows, Source, Value};
use tercet_raster::{Access, Block, Cells, Raster, Shape};

use super::Land;
use super::variety::Variety;

pub(super) struct RasterSource<'a> {
    raster: &'a Raster,
    /// Watches the values, unless the user has said which are land.
    variety: Option<Variety>,
}

impl<'a> RasterSource<'a> {
    pub fn new(raster: &'a Raster, land: &Land) -> Self {
        let variety = || Variety::new(raster.shape, land.band, land.nodata);
        Self { raster, variety: (!land.has_comparison()).then(variety) }
    }

    /// Whether the default rule has met more than two values.
    pub fn is_more_than_a_mask(&self) -> bool {
        self.variety.as_ref().is_some_and(Variety::has_more_than_two)
    }
}

pub(super) fn nodata_of(raster: &Raster) -> Option<Value> {
    raster.nodata.map(|nodata| match nodata {
        Scalar::Int(int) => Value::Int(int),
        Scalar::Float(float) => Value::Float(float),
    })
}

impl Source for RasterSource<'_> {
    type Error = Error;

    fn layout(&self) -> Layout {
        let Shape { width, height, depth, bands, alpha } = self.raster.shape;
        let layout = match (height, depth) {
            (None, _) => Layout::unknown_height(width),
            (Some(height), None) => Layout::new(width, height),
            (Some(height), Some(depth)) => Layout::volume(width, height, depth),
        };
        let mut layout = layout.bands(bands);
        if let Some(band) = alpha {
            layout = layout.alpha(band);
        }
        match self.raster.access {
            Access::Anywhere(rows) => layout.rows_per_read(rows),
            Access::InOrder => layout.in_order(),
        }
    }

    fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> Result<(), Error> {
        self.raster.read(rows, &mut |Block { x, y, width, cells }| match cells {
            Cells::Bits(bytes) => into.put_bits(x, y, width, bytes, false),
            Cells::Samples(samples) => with_samples!(samples, samples => {
                if let Some(variety) = &self.variety {
                    variety.watch(x, width, samples);
                }
                into.put(x, y, width, samples);
            }),
        })
    }
}
