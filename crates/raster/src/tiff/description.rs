//! What ImageJ, OME and tifffile say of a stack in the description of its first page.

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use serde_json::Value;
use tercet_io::Input;

use super::image::Image;
use crate::xml::Element;

/// The axes of a stack, beside those of a page.
#[derive(Default)]
pub(super) struct Description {
    /// `T`, `Z`, `C` or any other letter, each with its length. The last changes first.
    pub axes: Vec<(char, usize)>,
    /// Where the planes are, unless they are the file's images from the first on.
    pub runs: Option<Vec<Run>>,
    /// Whether the bands of a page are planes of the stack.
    pub splits_pages: bool,
    /// Whether the first page may be the only one with a directory.
    pub may_be_unlisted: bool,
}

/// Planes that follow one another, from plane `first` on.
pub(super) struct Run {
    pub first: usize,
    pub images: Range<usize>,
}

impl Description {
    /// Reads the description of `page`. An error says why the text is of no use.
    pub fn parse(input: &Input, text: &str, page: &Image) -> Result<Self, String> {
        if text.starts_with("ImageJ=") {
            Ok(imagej(text, page))
        } else if text.starts_with('<') && text.ends_with("OME>") {
            ome(input, &Element::parse(text).map_err(|cause| cause.to_string())?, page)
                .ok_or_else(|| "it gives no valid sizes".into())
        } else {
            Ok(shaped(text, page).unwrap_or_default())
        }
    }

    pub fn planes(&self) -> usize {
        self.axes.iter().fold(1, |planes, &(_, length)| planes.saturating_mul(length))
    }
}

/// ImageJ writes lines such as `channels=2`.
pub(super) fn imagej_value<T: FromStr>(text: &str, key: &str) -> Option<T> {
    let mut lines = text.strip_prefix("ImageJ=")?.lines();
    lines.find_map(|line| line.strip_prefix(key)?.strip_prefix('=')?.trim().parse().ok())
}

fn imagej(text: &str, page: &Image) -> Description {
    let stated = |key| imagej_value(text, key).filter(|&length: &usize| length > 0);
    let [images, frames, mut channels] =
        ["images", "frames", "channels"].map(|key| stated(key).unwrap_or(1));
    let slices = stated("slices").unwrap_or((images / frames / channels).max(1));
    // Bio-Formats counts the colours of a page as channels.
    if channels == page.shape.bands && (page.planes > 1 || images / frames == slices) {
        channels = 1;
    }
    let order = imagej_value(text, "order").unwrap_or_else(String::new).to_uppercase();
    let mut axes = vec![('T', frames), ('Z', slices), ('C', channels)];
    axes.sort_by_key(|&(axis, _)| std::cmp::Reverse(order.find(axis)));
    Description { axes, may_be_unlisted: true, ..Description::default() }
}

/// The first image of OME-XML. A `TiffData` says which pages hold which planes, and in what file.
fn ome(input: &Input, root: &Element, page: &Image) -> Option<Description> {
    let mut images = root.children("Image").filter_map(|image| image.child("Pixels"));
    let Some(pixels) = images.next() else {
        input.note(
            "its channels, slices and frames are described in another file, which is not read",
        );
        return Some(Description::default());
    };
    let mut axes = Vec::new();
    for axis in pixels.attribute("DimensionOrder")?.get(2..5)?.chars().rev() {
        let length = pixels.number(&format!("Size{axis}")).filter(|&length: &usize| length > 0)?;
        axes.push((axis, if axis == 'C' { length.div_ceil(page.shape.bands) } else { length }));
    }
    let own_name = Path::new(input.name()).file_name().and_then(|name| name.to_str());
    let is_here = |data: &&Element| {
        data.child("UUID").is_none_or(|file| match root.attribute("UUID") {
            Some(own) => file.text() == own,
            None => file.attribute("FileName") == own_name,
        })
    };
    let run = |data: &Element| {
        let first = axes.iter().fold(0_usize, |plane, &(axis, length)| {
            let at = data.number(&format!("First{axis}")).unwrap_or(0);
            plane.saturating_mul(length).saturating_add(at)
        });
        let start: Option<usize> = data.number("IFD");
        let count = data.number("PlaneCount").or(data.number("NumPlanes")).or(start.map(|_| 1));
        let start = start.unwrap_or(0);
        Run { first, images: start..start.saturating_add(count.unwrap_or(usize::MAX)) }
    };
    let runs: Vec<Run> = pixels.children("TiffData").filter(is_here).map(run).collect();
    Some(Description { axes, runs: (!runs.is_empty()).then_some(runs), ..Description::default() })
}

/// tifffile writes the shape of its array as JSON, with letters for the axes if it was given any.
fn shaped(text: &str, page: &Image) -> Option<Description> {
    let json: Value = serde_json::from_str(text.get(..text.len().min(1 << 16))?).ok()?;
    let letters = json["axes"].as_str().unwrap_or_default().to_uppercase();
    let lengths = json["shape"].as_array()?.iter().map(|length| Some(length.as_u64()? as usize));
    let axes = letters.chars().chain(std::iter::repeat('Q')).zip(lengths);
    let mut axes = axes.map(|(axis, length)| Some((axis, length?))).collect::<Option<Vec<_>>>()?;
    // Unless told otherwise, it stores an axis of length 3 or 4 as the colours of a page.
    let splits_pages = page.planes > 1 && !letters.is_empty() && !letters.contains('S');
    let bands = if splits_pages { 1 } else { page.shape.bands };
    let mut samples = (page.shape.width * page.height) as usize * bands;
    while samples > 1 {
        let (_, length) = axes.pop().filter(|&(_, length)| samples.is_multiple_of(length))?;
        samples /= length;
    }
    let may_be_unlisted = json["truncated"] == true;
    axes.retain(|&(_, length)| length > 1);
    // With one axis and no name for it, the pages say all, and more may have been appended.
    (axes.len() > 1 || !letters.is_empty() || may_be_unlisted).then_some(Description {
        axes,
        runs: None,
        splits_pages,
        may_be_unlisted,
    })
}
