//! A raster in a file, or an array, as a source for the engine.

use std::ops::Range;

use tercet_io::samples::Scalar;
use tercet_io::{Error, with_samples};
use tercet_islands::{Layout, Options, Rows, Rule, Source, Value};
use tercet_raster::{Access, Block, Cells, Raster, Shape};

use super::Settings;
use super::colours::Colours;
use super::land::scalar_of;
use super::origin::{self, Opened};
use super::variety::Variety;

pub(super) struct AnySource<'a> {
    cells: &'a origin::Cells<'a>,
    /// Watches the values of a file, unless the user has said which are land.
    variety: Option<Variety>,
    /// Stands between a file and the engine, if islands go by the values of several bands.
    colours: Option<Colours<'a>>,
}

/// From the value that the engine gives a cell to the samples of that cell.
pub(super) struct NewValues(Option<Vec<Vec<Scalar>>>);

impl<'a> AnySource<'a> {
    pub fn new(raster: &'a Opened<'a>, settings: &'a Settings) -> Self {
        let (cells, land) = (&raster.cells, &settings.land);
        let Some(&Raster { shape, .. }) = raster.file() else {
            return Self { cells, variety: None, colours: None };
        };
        let variety = (!land.has_comparison()).then(|| Variety::new(shape, land.band, land.nodata));
        let has_colours = shape.value_bands(land.band).count() > 1;
        let colours =
            (settings.by_value && has_colours).then(|| Colours::new(raster.input, shape, land));
        Self { cells, variety, colours }
    }

    /// The engine's options for the cells as this source gives them.
    pub fn adapted(&self, options: Options) -> Options {
        if self.colours.is_some() { options.rule(Rule::default()) } else { options }
    }

    /// The value in the raster of an island to which the engine gives `value`.
    pub fn stored(&self, value: Value) -> Value {
        self.colours.as_ref().map_or(value, |colours| colours.value(value))
    }

    /// For the values that the engine has met so far.
    pub fn new_values(&self) -> NewValues {
        NewValues(self.colours.as_ref().map(Colours::all))
    }

    /// Whether the default rule has met more than two values; `None` if nobody watched.
    pub fn is_more_than_a_mask(&self) -> Option<bool> {
        self.variety.as_ref().map(Variety::has_more_than_two)
    }
}

impl NewValues {
    /// The sample with this `index` among those that make a cell land.
    pub fn sample(&self, value: Value, index: usize) -> Scalar {
        match (&self.0, value) {
            (Some(colours), Value::Int(number)) => colours[number as usize - 1][index],
            _ => scalar_of(value),
        }
    }
}

impl Source for AnySource<'_> {
    type Error = Error;

    fn layout(&self) -> Layout {
        let raster = match self.cells {
            origin::Cells::File(raster) => raster,
            origin::Cells::Array(array) => return array.layout(),
        };
        let Shape { width, height, depth, bands, alpha } = raster.shape;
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
        match raster.access {
            Access::Anywhere(rows) => layout.rows_per_read(rows),
            Access::InOrder => layout.in_order(),
        }
    }

    fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> Result<(), Error> {
        let raster = match self.cells {
            origin::Cells::File(raster) => raster,
            origin::Cells::Array(array) => return array.read(rows, into),
        };
        let mut outcome = Ok(());
        raster.read(rows, &mut |Block { x, y, width, cells }| match cells {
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
