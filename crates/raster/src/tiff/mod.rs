//! TIFF, BigTIFF and GeoTIFF.
//!
//! The container is read here and only the codecs come from crates, so that any thread can decode
//! any tile, a strip of any size streams, and single bits stay packed. The `tiff` crate decodes whole
//! strips, and its zstd is C.

mod chunks;
mod codec;
mod description;
mod directory;
mod fax;
mod image;
mod metadata;
mod pages;
mod predictor;
mod stack;
pub(super) mod tag;

use tercet_io::samples::Scalar;
use tercet_io::{Input, Result, message};

use self::chunks::{Page, Pages};
use self::directory::Container;
use self::image::Image;
use self::pages::Stored;
use crate::geo::Georeference;
use crate::{Access, Raster, Request, Shape, mask};

pub(super) fn open(input: &Input, request: &Request) -> Result<Raster> {
    let tiff = Container::open(input)?;
    let mut stored = Stored::list(&tiff, request)?;
    let slices = stack::choose(&mut stored, request)?;
    // A stack says in its first directory what holds for all.
    let tags = stored.directory(if request.page.is_some() { slices[0][0] } else { 0 })?;
    let nodata = metadata::nodata(&tags)?;
    // An absent chunk has no data if the file has a value for that, and is 0 otherwise.
    let fillers = [nodata.and(request.nodata), nodata];
    let read = |channels: &Vec<usize>| channels.iter().map(|&plane| stored.image(plane)).collect();
    let images = slices.iter().map(read).collect::<Result<_>>()?;
    let mut raster = assemble(input, images, fillers, request)?;
    raster.nodata = nodata;
    // Few jobs need these two, so damage in them stops none.
    raster.palette = metadata::palette(&tags).unwrap_or_default();
    raster.calibration = metadata::calibration(&tags);
    raster.scaling = metadata::scaling(&tags, request.band)?;
    raster.georeference = Some(Georeference::from_tags(metadata::geo_tags(&tags)?));

    let masks = slices.iter().filter_map(|channels| stored.mask(channels[0]).transpose());
    let masks: Vec<_> = masks.map(|mask| Ok(vec![mask?])).collect::<Result<_>>()?;
    if masks.is_empty() {
        return Ok(raster);
    }
    let mask = assemble(input, masks, [None; 2], &Request { band: None, ..request.clone() })?;
    if !mask::fits(mask.shape, raster.shape) {
        input.note("ignored its mask, which does not have the size of the image");
        return Ok(raster);
    }
    Ok(mask::masked(input, raster, mask, request.band))
}

/// A `.msk` file, which GDAL writes beside a raster of this `shape`.
pub(super) fn open_mask(file: &Input, shape: Shape, band: Option<usize>) -> Result<Raster> {
    let tiff = Container::open(file)?;
    let tags = tiff.directory(tiff.first_directory)?;
    if !tags.text(tag::GDAL_METADATA)?.contains("INTERNAL_MASK_FLAGS_") {
        return Err(file.error("it lacks the flags by which GDAL knows a mask"));
    }
    let request = Request { band, ..Request::default() };
    let mask = assemble(file, vec![vec![Image::read(&tags)?]], [None; 2], &request)?;
    let fits = mask::fits(mask.shape, shape);
    if fits { Ok(mask) } else { Err(file.error("it does not have the size of the raster")) }
}

/// One raster from the images of each slice, one for each channel.
fn assemble(
    input: &Input,
    slices: Vec<Vec<Image>>,
    fillers: [Option<Scalar>; 2],
    request: &Request,
) -> Result<Raster> {
    let first = &slices[0][0];
    let (sample_type, form) = (first.packing.sample_type, first.shape);
    let layout = |image: &Image| (image.shape, image.packing, image.planes, image.chunk_height);
    for (channels, number) in slices.iter().zip(1..) {
        let image = &channels[0];
        let cause = if (image.shape, image.packing.sample_type) != (form, sample_type) {
            format!("page {number} differs from page 1 in size or type")
        } else if channels.iter().any(|other| layout(other) != layout(image)) {
            "its channels differ in size, type or tiling".to_owned()
        } else {
            image.check_work(input, channels.len())?;
            continue;
        };
        return Err(input.error(cause).hint(message!("read one page at a time, with {page}")));
    }
    let filler = fillers.into_iter().flatten().find_map(|value| sample_type.encode(value));
    let filler = filler.unwrap_or_else(|| vec![0; sample_type.size()]);
    let page = |images| Page { images, band: request.band, filler: filler.clone() };
    let pages: Vec<Page> = slices.into_iter().map(page).collect();
    let (mut shape, mut access) = (pages[0].shape(), pages[0].access());
    if request.stack {
        (shape, access) = (Shape { depth: Some(pages.len() as u64), ..shape }, Access::Anywhere(1));
    }
    if matches!(access, Access::Anywhere(rows) if rows * shape.width > u32::MAX.into()) {
        return Err(input.error("a row of tiles is past the limit of 4,294,967,295 cells"));
    }
    Ok(Raster {
        stored_type: Some(sample_type),
        ..Raster::new(shape, access, Pages::new(input, pages))
    })
}
