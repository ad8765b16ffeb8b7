//! From an input and the user's choices to its rasters.

use std::path::Path;

use tercet_io::samples::Scalar;
use tercet_io::{Input, Result};

use crate::auxiliary::Auxiliary;
use crate::beside::Beside;
use crate::geo::Precedence;
use crate::text::Maps;
use crate::{
    Format, Raster, Request, UNSCALED, archive, array, bmp, jpeg, mask, netpbm, nifti, nodata, png,
    text, tiff,
};

/// The rasters of an input: each map of puzzle text, or the one raster of any other format.
pub struct Rasters {
    contents: Contents,
    side_files: Vec<Input>,
}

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
            Format::Puzzle => {
                let contents = Contents::Maps(Maps::open(input, request)?);
                return Ok(Self { contents, side_files: Vec::new() });
            }
            Format::Grid => text::open_grid(input, request),
            Format::Esri => text::open_esri(input),
            Format::Xyz => text::open_xyz(input),
            Format::Netpbm => netpbm::open(input),
            Format::Png => png::open(input),
            Format::Bmp => bmp::open(input),
            Format::Jpeg => jpeg::open(input),
            Format::Tiff => tiff::open(input, request),
            Format::Nifti => nifti::open(input, request),
            Format::Npy => array::open(input),
            Format::Npz => archive::open(input, request.array.as_deref()),
        }?;
        if matches!(format, Format::Png | Format::Bmp | Format::Jpeg | Format::Tiff) {
            raster.shape.check_against_file(input)?;
        }
        if format == Format::Grid && request.format.is_none() {
            text::note_if_list(input, &raster)?;
        }
        let mut beside = Beside { input, opened: Vec::new() };
        if !matches!(format, Format::Grid | Format::Npy | Format::Npz | Format::Nifti) {
            raster = with_side_files(raster, &mut beside, format, request);
        }
        // As in GDAL, a mask alone says which cells have data.
        raster.nodata = raster.nodata.filter(|_| !raster.is_masked);
        if let Some(own) = raster.nodata.map(Scalar::to_f64)
            && request.nodata.is_none_or(|given| given.to_f64() == own)
            && !(format == Format::Esri && is_of_integers(input, own)?)
        {
            raster = nodata::matched(raster, own, matches!(format, Format::Esri | Format::Xyz));
        }
        raster.nodata = request.nodata.or(raster.nodata);
        if let [scale, offset] = raster.scaling
            && raster.scaling != UNSCALED
        {
            input.note(format_args!(
                "took its values as stored, without their scale of {scale} and offset of {offset}"
            ));
        }
        Ok(Self { contents: Contents::One(Some(Box::new(raster))), side_files: beside.opened })
    }

    /// The next raster; `None` after the last.
    pub fn next_raster(&mut self) -> Result<Option<Raster>> {
        match &mut self.contents {
            Contents::Maps(maps) => maps.next_map(),
            Contents::One(raster) => Ok(raster.take().map(|raster| *raster)),
        }
    }

    /// Whether `path` is a file beside the input that has been read with it.
    pub fn has_side_file(&self, path: &Path) -> bool {
        self.side_files.iter().any(|file| file.is_at(path))
    }
}

/// Adds what the files beside a raster say, in the order of GDAL's driver for its format.
fn with_side_files(
    mut raster: Raster,
    beside: &mut Beside<'_>,
    format: Format,
    request: &Request,
) -> Raster {
    let precedence = match format {
        Format::Tiff | Format::Jpeg => Precedence::Auxiliary,
        Format::Esri | Format::Xyz => Precedence::Header,
        _ => Precedence::WorldFile,
    };
    // GDAL's own side files speak of the first page.
    let is_first = request.page.is_none_or(|page| page == 1);
    let auxiliary = if is_first { Auxiliary::read(beside) } else { Auxiliary::default() };
    auxiliary.apply(beside.input, request, &mut raster, precedence == Precedence::Auxiliary);
    let stated = (auxiliary.transform, auxiliary.system.as_deref());
    raster.georeference =
        raster.georeference.take().unwrap_or_default().completed(beside, stated, precedence);
    let path = beside.after_extension("msk").filter(|_| is_first && !raster.is_masked);
    let open = |file: &Input| tiff::open_mask(file, raster.shape, request.band);
    match path.and_then(|path| beside.read(&path, open)) {
        Some(mask) => mask::masked(beside.input, raster, mask, request.band),
        None => raster,
    }
}

/// Whether an ESRI grid has cells that GDAL compares exactly. That takes a pass over the text, so
/// it is only asked where another whole number is near enough to `nodata`.
fn is_of_integers(input: &Input, nodata: f64) -> Result<bool> {
    Ok(nodata.abs() > 1e6 && f64::from(nodata as i32) == nodata && !text::has_fractions(input)?)
}
