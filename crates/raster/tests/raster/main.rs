//! Rasters that the tests or other programs wrote, read back cell by cell.

mod arrays;
mod damage;
mod files;
mod geo;
mod images;
mod labels;
#[path = "../../../io/tests/io/npy_writer.rs"]
mod npy_writer;
mod room;
mod side_files;
mod stacks;
mod text;
mod tiff;
mod tiff_writer;
mod xyz;

use std::io::Write;

use fastrand::Rng;
use tercet_io::samples::Scalar;
use tercet_io::{Input, Result};
use tercet_raster::{Access, Block, Cells, Raster, Rasters, Request, RowReader, Shape};

/// Stands for a sample that no block gave.
const UNSET: f64 = -0.125;
/// More than any test writes, and less than a lying header claims.
const MOST_ROWS: u64 = 1000;

fn open(input: &Input, request: &Request) -> Result<Raster> {
    Ok(Rasters::open(input, request)?.next_raster()?.expect("one raster"))
}

/// The samples of each cell, row by row.
fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<f64>> {
    let input = Input::from_bytes("in", bytes);
    let raster = open(&input, &Request::default())?;
    let samples = samples_of(&raster)?;
    compare_rows(&input, raster, &samples)?;
    Ok(samples)
}

/// Row by row, a raster must give the same `samples`, with a mask in place of its band.
fn compare_rows(input: &Input, raster: Raster, samples: &[f64]) -> Result<()> {
    let (shape, mut found) = (raster.shape_of_rows(), Vec::new());
    let mut rows = raster.into_rows(input);
    while let Some(row) = rows.next_row()? {
        for x in 0..shape.width as usize {
            let cell = row.samples.slice(x * shape.bands..(x + 1) * shape.bands);
            found.extend(cell.scalars().map(|sample| sample.to_string().parse::<f64>().unwrap()));
            found.extend(row.masked.map(|masked| f64::from(masked[x] == 0)));
        }
    }
    assert_eq!(format!("{found:?}"), format!("{samples:?}"));
    Ok(())
}

/// Reads twice, in bands of different heights, as labelling would.
fn samples_of(raster: &Raster) -> Result<Vec<f64>> {
    let (first, second) = (read_in_bands(raster, 3)?, read_in_bands(raster, 1000)?);
    assert_eq!(format!("{first:?}"), format!("{second:?}"));
    Ok(first)
}

/// The first band of each cell, with `-` for one that has no data.
fn values_of(input: &Input, request: &Request) -> String {
    let raster = open(input, request).unwrap();
    let is_nodata = |value: f64| match raster.nodata {
        Some(Scalar::Int(nodata)) => value == nodata as f64,
        Some(Scalar::Float(nodata)) => value == nodata || value == f64::from(nodata as f32),
        None => false,
    };
    let shown = |cell: &[f64]| {
        let is_clear = raster.shape.alpha.is_some_and(|alpha| cell[alpha] == 0.0);
        let has_data = !(is_clear || cell[0].is_nan() || is_nodata(cell[0]));
        if has_data { cell[0].to_string() } else { "-".to_owned() }
    };
    samples_of(&raster).unwrap().chunks(raster.shape.bands).map(shown).collect::<Vec<_>>().join(" ")
}

fn read_in_bands(raster: &Raster, rows_per_band: u64) -> Result<Vec<f64>> {
    let Shape { width, height, depth, bands, .. } = raster.shape;
    let step = depth.and(height).unwrap_or(rows_per_band);
    let rows = height.map_or(MOST_ROWS, |height| MOST_ROWS.min(height * depth.unwrap_or(1)));
    let mut firsts: Vec<u64> = (0..rows).step_by(step as usize).collect();
    if raster.access != Access::InOrder {
        firsts.reverse();
    }
    let mut image = Vec::new();
    for first in firsts {
        raster.read(first..rows.min(first + step), &mut |block| {
            paste(block, width as usize, bands, &mut image);
        })?;
    }
    Ok(image)
}

fn paste(
    Block { x, y, width, cells }: Block,
    image_width: usize,
    bands: usize,
    image: &mut Vec<f64>,
) {
    let samples: Vec<f64> = match cells {
        Cells::Bits(bytes) => (bytes.chunks(width.div_ceil(8)))
            .flat_map(|row| (0..width).map(|x| f64::from(row[x / 8] >> (7 - x % 8) & 1)))
            .collect(),
        Cells::Samples(samples) => (samples.scalars())
            .map(|sample| match sample {
                Scalar::Int(int) => int as f64,
                Scalar::Float(float) => float,
            })
            .collect(),
    };
    let length = width.min(image_width - x as usize) * bands;
    for (row, y) in samples.chunks(width * bands).zip(y as usize..) {
        image.resize(image.len().max((y + 1) * image_width * bands), UNSET);
        let place = &mut image[(y * image_width + x as usize) * bands..][..length];
        assert!(place.iter().all(|&sample| sample == UNSET), "a cell came twice");
        place.copy_from_slice(&row[..length]);
    }
}

#[track_caller]
fn assert_refused(outcome: Result<impl std::fmt::Debug>, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words), "{words:?} is not in {message:?}");
}

fn random_samples(random: &mut Rng, count: usize, bits: usize) -> Vec<u64> {
    (0..count).map(|_| random.u64(..) >> (64 - bits)).collect()
}

fn floats(samples: &[u64]) -> Vec<f64> {
    samples.iter().map(|&sample| sample as f64).collect()
}

/// The low `bits` of each sample, high bit first, padded to a byte.
fn pack(samples: &[u64], bits: usize) -> Vec<u8> {
    let mut bytes = vec![0; (samples.len() * bits).div_ceil(8)];
    for at in 0..samples.len() * bits {
        bytes[at / 8] |=
            (samples[at / bits] >> (bits - 1 - at % bits) & 1) as u8 * (128 >> (at % 8));
    }
    bytes
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
