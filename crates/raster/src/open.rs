//! From an input and the user's choices to its rasters.

use tercet_io::{Input, Result};

use crate::geo::Georeference;
use crate::text::Maps;
use crate::{Format, Raster, Request, archive, array, bmp, jpeg, netpbm, png, text, tiff};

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
            raster.georeference =
                raster.georeference.or_else(|| Georeference::from_world_file(input));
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
