//! From an input and the user's choices to its rasters.

use tercet_io::samples::Scalar;
use tercet_io::words::counted;
use tercet_io::{Error, Input, Result};

use crate::text::Maps;
use crate::{Format, Raster, archive, array, bmp, geo, jpeg, netpbm, png, text, tiff};

/// What the user said about the input.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// `--format`
    pub format: Option<Format>,
    /// `--page`, from 1: a page of a TIFF, or a map of puzzle text.
    pub page: Option<u64>,
    /// `--stack`: the pages of a TIFF as a volume.
    pub stack: bool,
    /// `--array`
    pub array: Option<String>,
    /// `--band`, from 0. The other bands, alpha aside, may then hold anything.
    pub band: Option<usize>,
    /// `--nodata`
    pub nodata: Option<Scalar>,
    /// Whether a rule says what is land, so that puzzle text may hold more than 0 and 1.
    pub any_values: bool,
}

/// The rasters of an input: each map of puzzle text, or the one raster of any other format.
pub struct Rasters(Contents);

enum Contents {
    Maps(Maps),
    One(Option<Box<Raster>>),
}

impl Rasters {
    /// Finds the format, and reads as much as tells the size.
    pub fn open(input: &Input, request: &Request) -> Result<Self> {
        let format = request.format.map_or_else(|| Format::of(input), Ok)?;
        request.check(input, format)?;
        let mut raster = match format {
            Format::Puzzle => return Ok(Self(Contents::Maps(Maps::open(input, request)?))),
            Format::Grid => text::open_grid(input),
            Format::Esri => text::open_esri(input),
            Format::Netpbm => netpbm::open(input),
            Format::Png => png::open(input),
            Format::Bmp => bmp::open(input),
            Format::Jpeg => jpeg::open(input),
            Format::Tiff => tiff::open(input, request),
            Format::Npy => array::open(input),
            Format::Npz => archive::open(input, request.array.as_deref()),
        }?;
        if matches!(format, Format::Png | Format::Bmp | Format::Jpeg | Format::Tiff) {
            raster.shape.check_against_file(input)?;
            raster.georeference = raster.georeference.or_else(|| geo::from_world_file(input));
        }
        raster.nodata = request.nodata.or(raster.nodata);
        Ok(Self(Contents::One(Some(Box::new(raster)))))
    }

    /// The next raster; `None` after the last.
    pub fn next_raster(&mut self) -> Result<Option<Raster>> {
        match &mut self.0 {
            Contents::Maps(maps) => maps.next_map(),
            Contents::One(raster) => Ok(raster.take().map(|raster| *raster)),
        }
    }
}

impl Request {
    /// Refuses a flag that the format would have to ignore.
    fn check(&self, input: &Input, format: Format) -> Result<()> {
        let misplaced = |flag: &str, owner: &str| {
            Err(input.error(format!("{flag} is for {owner}, but the format is {}", format.name())))
        };
        let has_pages = matches!(format, Format::Tiff | Format::Puzzle);
        match self.page {
            _ if self.stack && format != Format::Tiff => {
                misplaced("--stack", "the pages of a TIFF")
            }
            _ if self.array.is_some() && format != Format::Npz => {
                misplaced("--array", ".npz files")
            }
            Some(page) if page != 1 && !has_pages => Err(no_such(input, "page", page, 1)),
            _ => Ok(()),
        }
    }
}

pub(super) fn no_such(input: &Input, noun: &str, wanted: u64, count: u64) -> Error {
    input.error(format!("there is no {noun} {wanted}: the input has {}", counted(count, noun)))
}
