//! A file's nodata value, matched as GDAL matches it.
//!
//! Writers round the value in the header and those in the cells differently, so a float is nodata
//! when it is near enough. Such cells get the value itself here, and all later tests are exact.

use std::ops::Range;
use std::sync::Arc;

use tercet_io::Result;
use tercet_io::samples::{Samples, Scalar};

use crate::{Block, Cells, Decoder, Raster, Sink};

/// GDAL's tolerance, as a part of the sum of the two numbers. It is the same for 64 bits.
const TOLERANCE: f32 = 2.0 * f32::EPSILON;

pub(crate) fn parse(text: &str) -> Option<Scalar> {
    // Old programs for Windows write `-1.#INF`.
    let float = || text.replace(',', ".").replace("1.#INF", "inf").parse().ok().map(Scalar::Float);
    text.parse().ok().map(Scalar::Int).or_else(float)
}

/// The raster with every float that is near `nodata` made equal to it. The cells of a text are
/// compared at 32 bits, which is how GDAL holds them.
pub(crate) fn matched(raster: Raster, nodata: f64, is_text: bool) -> Raster {
    if nodata == 0.0 || nodata.is_nan() {
        return raster;
    }
    let is_narrow = is_text && (1e-37..1e39).contains(&nodata.abs());
    Raster { decoder: Arc::new(Matched { cells: raster.decoder, nodata, is_narrow }), ..raster }
}

struct Matched {
    cells: Arc<dyn Decoder>,
    nodata: f64,
    is_narrow: bool,
}

/// Near the ends of the range the sum overflows. That is why `-3.4e38` finds the lowest float.
fn is_near_32(sample: f32, nodata: f32) -> bool {
    (sample == nodata) | ((sample - nodata).abs() < TOLERANCE * (sample + nodata).abs())
}

fn is_near_64(sample: f64, nodata: f64) -> bool {
    (sample - nodata).abs() < f64::from(TOLERANCE) * (sample + nodata).abs()
}

impl Decoder for Matched {
    fn read(&self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        let (wide, narrow) = (self.nodata, self.nodata as f32);
        let clamped = |value: f64| (value as f32).clamp(f32::MIN, f32::MAX);
        self.cells.read(rows, &mut |block| match block.cells {
            Cells::Samples(Samples::F32(samples)) => {
                // A value too large for 32 bits has become infinite, and would match no cell later.
                let stand_in = if narrow.is_finite() { narrow } else { f32::NAN };
                replace(block, samples, stand_in, |sample| is_near_32(sample, narrow), sink);
            }
            Cells::Samples(Samples::F64(samples)) if self.is_narrow => {
                let is_near = |sample| is_near_32(clamped(sample), clamped(wide));
                replace(block, samples, wide, is_near, sink);
            }
            Cells::Samples(Samples::F64(samples)) => {
                replace(block, samples, wide, |sample| is_near_64(sample, wide), sink);
            }
            _ => sink(block),
        })
    }
}

/// Passes `block` on. It is copied only if a sample changes, which in most files none does.
fn replace<T: Copy + PartialEq>(
    block: Block<'_>,
    samples: &[T],
    nodata: T,
    is_near: impl Fn(T) -> bool,
    sink: Sink<'_>,
) where
    for<'a> &'a [T]: Into<Samples<'a>>,
{
    // With no branch, so that the test is vectorised.
    if !samples.iter().fold(false, |any, &sample| any | (is_near(sample) & (sample != nodata))) {
        return sink(block);
    }
    let changed = samples.iter().map(|&sample| if is_near(sample) { nodata } else { sample });
    let changed: Vec<T> = changed.collect();
    sink(Block { cells: Cells::Samples(changed[..].into()), ..block });
}
