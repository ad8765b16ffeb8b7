//! Rasters of every format as blocks of cells, read a band of rows at a time.
//!
//! [`Rasters::open`] finds the format. A cell keeps its stored value: nothing is inverted or looked
//! up in a palette, and only NIfTI is scaled. [`write`](mod@write) writes rasters and labels, and
//! [`room`] reads and writes the rooms of dust.
//!
//! Internal to tercet: any release may change this crate.

mod archive;
mod array;
mod auxiliary;
mod beside;
mod bmp;
mod calibration;
mod foreign;
mod format;
pub mod geo;
mod held;
mod jpeg;
mod mask;
mod netpbm;
mod nifti;
mod nodata;
mod open;
mod png;
mod recognise;
mod request;
pub mod room;
mod rows;
mod slab;
mod text;
mod tiff;
pub mod write;
mod xml;

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, io};

use tercet_io::samples::{SampleType, Samples, Scalar};
use tercet_io::{Error, Input, Result, grouped};

pub use self::calibration::{Calibration, Unit};
pub use self::format::Format;
pub use self::nifti::Scan;
pub use self::open::Rasters;
pub use self::request::Request;
pub use self::rows::{RowReader, SampleRow};
use crate::geo::Georeference;

/// One grid or volume. Clones of one that is read [in order](Access::InOrder) must take turns.
#[derive(Clone)]
pub struct Raster {
    /// Its size, and the samples of a cell.
    pub shape: Shape,
    /// The order in which its rows can be read.
    pub access: Access,
    /// The value that the file declares to mean no data.
    pub nodata: Option<Scalar>,
    /// Where it lies on a map.
    pub georeference: Option<Georeference>,
    /// The size of its cells, as a microscope or a scanner gave it.
    pub calibration: Option<Calibration>,
    /// Where it lies in a scanner, if it is NIfTI.
    pub scan: Option<Scan>,
    /// The colour of each value, if the file has a palette.
    pub palette: Vec<[u16; 3]>,
    /// How the file stores a sample, if that may differ from the type of its [`Samples`].
    pub stored_type: Option<SampleType>,
    /// The scale and the offset that the file declares for its values. Neither is applied.
    pub scaling: [f64; 2],
    /// Whether its alpha band is a mask.
    is_masked: bool,
    /// Whether its alpha band is not the file's, but stands for a mask or a transparent colour.
    has_mask_band: bool,
    decoder: Arc<dyn Decoder>,
}

const UNSCALED: [f64; 2] = [1.0, 0.0];

/// The size of a raster, and the samples of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Cells in a row.
    pub width: u64,
    /// Rows. A grid in text has no known height: it ends when a read gives too few rows.
    pub height: Option<u64>,
    /// Planes of a volume. Row `y` of plane `z` has the number `z * height + y`.
    pub depth: Option<u64>,
    /// Samples in a cell, alpha included.
    pub bands: usize,
    /// The band, from 0, that is 0 in a transparent cell.
    pub alpha: Option<usize>,
}

/// The order in which rows can be read. A volume is read in whole planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Any rows, from several threads at once, and most cheaply in multiples of this many.
    Anywhere(u64),
    /// Each read starts where the last one ended, or at row 0.
    InOrder,
}

/// A rectangle of cells. The padding of a tile may reach past the raster's right edge.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    /// Its first column.
    pub x: u64,
    /// Its first row.
    pub y: u64,
    /// Cells in each of its rows.
    pub width: usize,
    /// Its cells, row by row.
    pub cells: Cells<'a>,
}

/// The cells of a [`Block`].
#[derive(Clone, Copy, Debug)]
pub enum Cells<'a> {
    /// The samples of each cell, side by side.
    Samples(Samples<'a>),
    /// One bit a cell, the high bit first, with each row padded to a whole byte.
    Bits(&'a [u8]),
}

/// Receives blocks. Those of one row come from left to right.
pub type Sink<'a> = &'a mut dyn FnMut(Block<'_>);

impl Raster {
    /// Gives `sink` each cell of `rows` once.
    pub fn read(&self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        self.decoder.read(rows, sink)
    }

    /// Gives `sink` every cell, on this thread.
    pub fn read_all(&self, sink: Sink<'_>) -> Result<()> {
        let rows = self.shape.rows().unwrap_or(u64::MAX);
        if self.shape.width == 0 || rows == 0 { Ok(()) } else { self.read(0..rows, sink) }
    }

    fn new(shape: Shape, access: Access, decoder: impl Decoder + 'static) -> Self {
        Self {
            shape,
            access,
            nodata: None,
            georeference: None,
            calibration: None,
            scan: None,
            palette: Vec::new(),
            stored_type: None,
            scaling: UNSCALED,
            is_masked: false,
            has_mask_band: false,
            decoder: Arc::new(decoder),
        }
    }

    fn streamed(shape: Shape, stream: impl Stream + 'static) -> Self {
        Self::new(shape, Access::InOrder, Mutex::new(Position { stream, is_fresh: true }))
    }
}

impl Shape {
    fn grid(width: u64, height: u64) -> Self {
        Self { width, height: Some(height), depth: None, bands: 1, alpha: None }
    }

    /// The rows of all planes together, if the height is known.
    pub fn rows(self) -> Option<u64> {
        self.height.map(|height| height.saturating_mul(self.depth.unwrap_or(1)))
    }

    /// The bands that give a cell its value: the `chosen` one, or else all but alpha.
    pub fn value_bands(self, chosen: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.bands)
            .filter(move |&band| chosen.map_or(Some(band) != self.alpha, |chosen| chosen == band))
    }

    /// Refuses a raster far larger than any writer could have packed into the file. Only repeated
    /// or absent data goes so far, and a few bytes would then ask for hours of work.
    fn check_against_file(&self, input: &Input) -> Result<()> {
        const ALWAYS_ALLOWED: u64 = 1 << 32;
        const SAMPLES_PER_BYTE: u64 = 1 << 17;
        // A row, however short, costs as much as a word of cells.
        const LEAST_WIDTH: u64 = 64;
        let axes = [self.height.unwrap_or(1), self.depth.unwrap_or(1), self.bands as u64];
        let samples = axes.into_iter().fold(self.width.max(LEAST_WIDTH), u64::saturating_mul);
        let limit = input.size()?.saturating_mul(SAMPLES_PER_BYTE).max(ALWAYS_ALLOWED);
        if samples <= limit {
            return Ok(());
        }
        let (width, height) = (grouped(self.width), grouped(axes[0]));
        Err(input.error(format!(
            "the header claims {width} x {height} cells, past the limit for a file of {} bytes",
            grouped(input.size()?)
        )))
    }
}

impl<'a> Block<'a> {
    fn row(y: u64, width: usize, samples: impl Into<Samples<'a>>) -> Self {
        Self { x: 0, y, width, cells: Cells::Samples(samples.into()) }
    }
}

/// A format whose rows can be read as its [`Access`] says.
trait Decoder: Send + Sync {
    fn read(&self, rows: Range<u64>, sink: Sink<'_>) -> Result<()>;
}

/// A format that can only be read from the top.
trait Stream: Send {
    /// Reads the next rows, which have the numbers `rows`.
    fn read(&mut self, rows: Range<u64>, sink: Sink<'_>) -> Result<()>;

    fn rewind(&mut self) -> Result<()>;
}

struct Position<S> {
    stream: S,
    is_fresh: bool,
}

impl<S: Stream> Decoder for Mutex<Position<S>> {
    fn read(&self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        let mut position = self.lock().unwrap_or_else(PoisonError::into_inner);
        if !std::mem::take(&mut position.is_fresh) && rows.start == 0 {
            position.stream.rewind()?;
        }
        position.stream.read(rows, sink)
    }
}

fn damaged(input: &Input, what: &str, cause: impl fmt::Display) -> Error {
    input.error(format!("the {what} is damaged: {cause}"))
}

fn unsupported(input: &Input, form: impl fmt::Display) -> Error {
    let hint = "convert the file, for example to a TIFF with deflate compression";
    input.error(format!("{form} is not supported")).hint(hint)
}

/// The error for a failed read through a decompressor.
fn decoding_error(input: &Input, what: &str, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::OutOfMemory => input.no_memory(),
        io::ErrorKind::UnexpectedEof => input.error(format!("the {what} is cut short")),
        _ if error.raw_os_error().is_some() => input.read_error(error),
        _ => damaged(input, what, error),
    }
}
