//! A raster in a file as a source for the engine.

use std::ops::Range;

use tercet_io::samples::Scalar;
use tercet_io::{Error, Input, with_samples};
use tercet_islands::{Layout, Options, Rows, Rule, Source, Value};
use tercet_raster::{Access, Block, Cells, Raster, Shape};

use super::Settings;
use super::colours::Colours;
use super::variety::Variety;

pub(super) struct RasterSource<'a> {
    raster: &'a Raster,
    /// Watches the values, unless the user has said which are land.
    variety: Option<Variety>,
    /// Stands between the raster and the engine, if islands go by the values of several bands.
    colours: Option<Colours<'a>>,
}

impl<'a> RasterSource<'a> {
    pub fn new(input: &'a Input, raster: &'a Raster, settings: &'a Settings) -> Self {
        let (shape, land) = (raster.shape, &settings.land);
        let variety = (!land.has_comparison()).then(|| Variety::new(shape, land.band, land.nodata));
        let has_colours =
            land.band.is_none() && shape.bands > 1 + usize::from(shape.alpha.is_some());
        let colours = (settings.by_value && has_colours).then(|| Colours::new(input, shape, land));
        Self { raster, variety, colours }
    }

    /// The engine's options for the cells as this source gives them.
    pub fn adapted(&self, options: Options) -> Options {
        if self.colours.is_some() { options.rule(Rule::default()) } else { options }
    }

    /// The value in the raster of an island to which the engine gives `value`.
    pub fn stored(&self, value: Value) -> Value {
        self.colours.as_ref().map_or(value, |colours| colours.value(value))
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
        let (bands, alpha) = if self.colours.is_some() { (1, None) } else { (bands, alpha) };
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
        let mut outcome = Ok(());
        self.raster.read(rows, &mut |Block { x, y, width, cells }| match cells {
            Cells::Bits(bytes) => into.put_bits(x, y, width, bytes, false),
            Cells::Samples(samples) => with_samples!(samples, samples => {
                if let Some(variety) = &self.variety {
                    variety.watch(x, width, samples);
                }
                match self.colours.as_ref().map(|colours| colours.numbers(samples)) {
                    None => into.put(x, y, width, samples),
                    Some(Ok(numbers)) => into.put(x, y, width, &numbers),
                    Some(Err(error)) => outcome = Err(error),
                }
            }),
        })?;
        outcome
    }
}
