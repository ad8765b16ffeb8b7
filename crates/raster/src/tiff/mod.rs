//! TIFF, BigTIFF and GeoTIFF.
//!
//! The container is read here and only the codecs come from crates, so that any thread can decode
//! any tile, a strip of any size streams, and single bits stay packed. The `tiff` crate decodes whole
//! strips, and its zstd is C.

mod chunks;
mod codec;
mod directory;
mod fax;
mod image;
mod predictor;
pub(super) mod tag;

use std::collections::HashSet;

use tercet_io::samples::Scalar;
use tercet_io::{Input, Result, counted, message, quoted};

use self::chunks::{Page, Pages};
use self::directory::{Container, Directory};
use self::image::Image;
use crate::geo::{GeoTags, Georeference};
use crate::request::no_such;
use crate::{Access, Raster, Request, Shape, unsupported};

const MAX_DIRECTORIES: usize = 1 << 20;

pub(super) fn open(input: &Input, request: &Request) -> Result<Raster> {
    let tiff = Container::open(input)?;
    let places = choose_pages(&tiff, request)?;
    let tags = tiff.directory(places[0].image)?;
    let nodata = nodata(&tags)?;
    // An absent chunk has no data if the file has a value for that, and is 0 otherwise.
    let fillers = [nodata.and(request.nodata), nodata];
    let pages = places.iter().map(|place| read_page(&tiff, place, fillers, request.band));
    let pages = pages.collect::<Result<Vec<Page>>>()?;
    let (mut shape, mut access) = (pages[0].shape(), pages[0].access());
    if request.stack {
        check_stack(&tags, &pages)?;
        (shape, access) = (Shape { depth: Some(pages.len() as u64), ..shape }, Access::Anywhere(1));
    }
    if matches!(access, Access::Anywhere(rows) if rows * shape.width > u32::MAX.into()) {
        return Err(input.error("a row of tiles is past the limit of 4,294,967,295 cells"));
    }
    let mut raster = Raster::new(shape, access, Pages::new(input, pages));
    (raster.nodata, raster.georeference) =
        (nodata, Georeference::from_tags(input, geo_tags(&tags)?));
    Ok(raster)
}

/// The offsets of a page's directories.
struct PagePlace {
    image: u64,
    mask: Option<u64>,
}

/// The pages that were asked for: one or more.
fn choose_pages(tiff: &Container, request: &Request) -> Result<Vec<PagePlace>> {
    let mut places = Vec::new();
    let listing = list_pages(tiff, &mut places);
    let (count, wanted) = (places.len() as u64, request.page.unwrap_or(1));
    let is_there = (1..=count).contains(&wanted);
    match listing {
        Err(error) if request.stack || !is_there => return Err(error),
        Err(_) => tiff.input.note(format_args!("the TIFF is damaged or cut after page {count}")),
        Ok(()) if !is_there => return Err(no_such(&tiff.input, "page", wanted, count)),
        Ok(()) if request.stack => return Ok(places),
        Ok(()) if count > 1 && request.page.is_none() => tiff.input.note(message!(
            "took the first of {}; {page} picks another, and {stack=true} makes them a volume",
            counted(count, "page")
        )),
        Ok(()) => {}
    }
    Ok(vec![places.swap_remove(wanted as usize - 1)])
}

/// Walks the chain of directories. Overviews are passed over, and a mask joins its page.
fn list_pages(tiff: &Container, places: &mut Vec<PagePlace>) -> Result<()> {
    const REDUCED: u64 = 1;
    const MASK: u64 = 4;
    let (mut offset, mut seen) = (tiff.first_directory, HashSet::new());
    while offset != 0 {
        if !seen.insert(offset) {
            return Err(tiff.damaged("its pages run in a circle"));
        }
        if seen.len() > MAX_DIRECTORIES {
            return Err(tiff.input.error("the TIFF is past the limit of 1,048,576 images"));
        }
        let tags = tiff.directory(offset)?;
        let mut kind = tags.number(tag::NEW_SUBFILE_TYPE)?.unwrap_or(0) & (REDUCED | MASK);
        kind |= if tags.number(tag::SUBFILE_TYPE)? == Some(2) { REDUCED } else { 0 };
        match (kind, places.last_mut()) {
            (0, _) => places.push(PagePlace { image: offset, mask: None }),
            (MASK, Some(page)) => page.mask = page.mask.or(Some(offset)),
            _ => {}
        }
        offset = tags.next;
    }
    if places.is_empty() && tiff.first_directory != 0 {
        tiff.input.note("took a reduced image or a mask, since the file lists nothing else");
        places.push(PagePlace { image: tiff.first_directory, mask: None });
    }
    Ok(())
}

fn read_page(
    tiff: &Container,
    place: &PagePlace,
    fillers: [Option<Scalar>; 2],
    band: Option<usize>,
) -> Result<Page> {
    let image = Image::read(&tiff.directory(place.image)?)?;
    let mask = place.mask.filter(|_| image.shape.alpha.is_none());
    let mut mask = mask.map(|mask| Image::read(&tiff.directory(mask)?)).transpose()?;
    let layout = |of: &Image| (of.shape.width, of.height, of.packing.width, of.chunk_height);
    let is_unlike = |mask: &mut Image| {
        layout(mask) != layout(&image) || mask.shape.bands > 1 || mask.packing.bits > 8
    };
    if mask.take_if(is_unlike).is_some() {
        tiff.input.note("ignored its mask, which is not laid out like the image");
    }
    let sample_type = image.packing.sample_type;
    let filler = fillers.into_iter().flatten().find_map(|value| sample_type.encode(value));
    Ok(Page { image, mask, band, filler: filler.unwrap_or_else(|| vec![0; sample_type.size()]) })
}

fn check_stack(first: &Directory<'_>, pages: &[Page]) -> Result<()> {
    let input = &first.tiff.input;
    let form = |page: &Page| (page.shape(), page.image.packing.sample_type);
    if let Some(index) = pages.iter().position(|page| form(page) != form(&pages[0])) {
        let cause = format!("page {} differs from page 1 in size or type", index + 1);
        return Err(input.error(cause).hint(message!("read one page at a time, with {page}")));
    }
    // ImageJ describes its stacks in lines such as `images=120`.
    let description = first.text(tag::DESCRIPTION)?;
    let stated = |key: &str| {
        let value = description.lines().find_map(|line| line.strip_prefix(key)?.parse().ok());
        value.filter(|_| description.starts_with("ImageJ=")).unwrap_or(1_usize)
    };
    if stated("images=") > pages.len() {
        return Err(unsupported(input, "an ImageJ stack that does not list all its pages"));
    }
    if ["channels=", "slices=", "frames="].into_iter().filter(|key| stated(key) > 1).count() > 1 {
        input.note("stacked the pages as stored, though they mix channels, slices or frames");
    }
    Ok(())
}

fn nodata(tags: &Directory<'_>) -> Result<Option<Scalar>> {
    let text = tags.text(tag::NODATA)?;
    let float = || text.replace(',', ".").parse().ok().map(Scalar::Float);
    let nodata = text.parse().ok().map(Scalar::Int).or_else(float);
    if nodata.is_none() && !text.is_empty() {
        tags.tiff.input.note(format_args!("ignored its nodata value {}", quoted(&text)));
    }
    Ok(nodata)
}

fn geo_tags(tags: &Directory<'_>) -> Result<GeoTags> {
    Ok(GeoTags {
        pixel_scale: tags.floats(tag::PIXEL_SCALE)?,
        tie_points: tags.floats(tag::TIE_POINTS)?,
        transformation: tags.floats(tag::TRANSFORMATION)?,
        keys: tags.numbers(tag::GEO_KEYS)?.into_iter().map(|key| key as u16).collect(),
        doubles: tags.floats(tag::GEO_DOUBLES)?,
        text: tags.bytes(tag::GEO_TEXT)?,
    })
}
