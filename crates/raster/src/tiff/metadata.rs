//! What the tags say about the values of the cells, and about their place.

use tercet_io::samples::Scalar;
use tercet_io::{Result, quoted};

use super::description::imagej_value;
use super::directory::Directory;
use super::tag;
use crate::UNSCALED;
use crate::geo::GeoTags;
use crate::xml::Element;

pub(super) fn nodata(tags: &Directory<'_>) -> Result<Option<Scalar>> {
    let text = tags.text(tag::NODATA)?;
    let nodata = crate::nodata::parse(&text);
    if nodata.is_none() && !text.is_empty() {
        tags.tiff.input.note(format_args!("ignored its nodata value {}", quoted(&text)));
    }
    Ok(nodata)
}

/// The scale and the offset of `band`, or of the first band that has one.
pub(super) fn scaling(tags: &Directory<'_>, band: Option<usize>) -> Result<[f64; 2]> {
    let description = tags.text(tag::DESCRIPTION)?;
    // ImageJ's calibration function 0 is a straight line. That is how it stores signed 16 bits.
    if let [Some(0.0), Some(scale), Some(offset)] =
        ["cf", "c1", "c0"].map(|key| imagej_value(&description, key))
    {
        return Ok([scale, offset]);
    }
    let metadata = Element::parse(&tags.text(tag::GDAL_METADATA)?).unwrap_or_default();
    Ok([0, 1].map(|term| {
        let items = metadata.children("Item").filter(|item| {
            item.attribute("role") == Some(["scale", "offset"][term])
                && band.is_none_or(|band| item.number("sample") == Some(band))
        });
        let mut values = items.filter_map(|item| item.text().parse().ok());
        values.find(|&value| value != UNSCALED[term]).unwrap_or(UNSCALED[term])
    }))
}

pub(super) fn geo_tags(tags: &Directory<'_>) -> Result<GeoTags> {
    Ok(GeoTags {
        pixel_scale: tags.floats(tag::PIXEL_SCALE)?,
        tie_points: tags.floats(tag::TIE_POINTS)?,
        transformation: tags.floats(tag::TRANSFORMATION)?,
        keys: tags.numbers(tag::GEO_KEYS)?.into_iter().map(|key| key as u16).collect(),
        doubles: tags.floats(tag::GEO_DOUBLES)?,
        text: tags.bytes(tag::GEO_TEXT)?,
    })
}
