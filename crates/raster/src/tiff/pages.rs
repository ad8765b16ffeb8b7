//! The images that a file stores, by their number from 0.

use std::collections::HashSet;

use tercet_io::Result;

use super::directory::{Container, Directory};
use super::image::Image;
use super::tag;
use crate::Request;
use crate::request::no_such;

pub(super) const MAX_IMAGES: usize = 1 << 20;

/// An image is a page, unless the file's description says otherwise.
pub(super) struct Stored<'a> {
    pub tiff: &'a Container,
    places: Vec<PagePlace>,
    /// The one page that is listed, if others lie behind it with no directory; and the count of all.
    unlisted: Option<(Image, usize)>,
    /// Above 1, each band of a page is an image.
    pub images_in_page: usize,
}

/// The offsets of a page's directories.
struct PagePlace {
    image: u64,
    mask: Option<u64>,
}

impl<'a> Stored<'a> {
    /// Lists one page or more. Damage after the page that is wanted gets only a note.
    pub fn list(tiff: &'a Container, request: &Request) -> Result<Self> {
        let mut places = Vec::new();
        let listing = list_pages(tiff, &mut places);
        let (count, wanted) = (places.len() as u64, request.page.unwrap_or(1));
        match listing {
            Err(error) if request.stack || wanted > count => return Err(error),
            Err(_) => {
                tiff.input.note(format_args!("the TIFF is damaged or cut after page {count}"))
            }
            Ok(()) if count == 0 => return Err(no_such(&tiff.input, "page", wanted, 0)),
            Ok(()) => {}
        }
        Ok(Self { tiff, places, unlisted: None, images_in_page: 1 })
    }

    pub fn count(&self) -> usize {
        self.unlisted.as_ref().map_or(self.places.len(), |&(_, pages)| pages) * self.images_in_page
    }

    /// Looks for `count` images from the only page on, which is how ImageJ stores more than 4 GiB.
    pub fn find_unlisted(&mut self, count: usize) -> Result<()> {
        if self.places.len() == 1 && count > self.count() {
            let pages = count.div_ceil(self.images_in_page);
            let first = Image::read(&self.directory(0)?)?.in_one_stretch();
            let first = first.filter(|first| first.following(pages - 1, self.tiff).is_ok());
            self.unlisted = first.map(|first| (first, pages));
        }
        Ok(())
    }

    /// The directory that describes an image.
    pub fn directory(&self, image: usize) -> Result<Directory<'a>> {
        self.tiff.directory(self.place(image).image)
    }

    pub fn image(&self, image: usize) -> Result<Image> {
        let page = match &self.unlisted {
            Some((first, _)) => first.following(image / self.images_in_page, self.tiff)?,
            None => Image::read(&self.directory(image)?)?,
        };
        match self.images_in_page {
            1 => Ok(page),
            bands if bands == page.planes => Ok(page.band(image % bands)),
            _ => Err(self.tiff.damaged("its pages differ in their bands")),
        }
    }

    pub fn mask(&self, image: usize) -> Result<Option<Image>> {
        self.place(image).mask.map(|mask| Image::read(&self.tiff.directory(mask)?)).transpose()
    }

    fn place(&self, image: usize) -> &PagePlace {
        &self.places[if self.unlisted.is_some() { 0 } else { image / self.images_in_page }]
    }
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
        if seen.len() > MAX_IMAGES {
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
