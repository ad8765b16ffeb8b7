//! Which images of a file are read, and which of them are frames, slices and channels.

use std::collections::BTreeSet;

use tercet_io::{Input, Result, counted, grouped, message};

use super::description::{Description, Run};
use super::image::Image;
use super::pages::{MAX_IMAGES, Stored};
use super::tag;
use crate::Request;
use crate::request::no_such;

/// The stored images in the order of frame, slice and channel.
struct Stack {
    /// The frames, the slices and the channels.
    lengths: [usize; 3],
    images: Vec<usize>,
}

/// A stack, or why the description of it does not fit the file.
type Described = std::result::Result<Stack, String>;

/// For each slice that was asked for, the numbers of its channels' images.
pub(super) fn choose(stored: &mut Stored<'_>, request: &Request) -> Result<Vec<Vec<usize>>> {
    let input = &stored.tiff.input;
    let page = request.page.filter(|_| !request.stack).map(|page| page as usize);
    if let Some(page) = page.filter(|page| (1..=stored.count()).contains(page)) {
        return Ok(vec![vec![page - 1]]);
    }
    let stack = match described(stored, request)? {
        Ok(stack) => stack,
        Err(cause) if request.stack || request.frame.is_some() => {
            let error =
                input.error(message!("its description of the stack is of no use: {}", cause));
            return Err(error.hint(message!("read one page at a time, with {page}")));
        }
        Err(cause) => {
            input.note(message!("ignored its description of a stack: {}", cause));
            stored.images_in_page = 1;
            Stack::of_pages(stored.count())
        }
    };
    if let Some(page) = page {
        stored.images_in_page = 1;
        let lack = || no_such(input, "page", page as u64, stored.count() as u64);
        return (1..=stored.count()).contains(&page).then(|| vec![vec![page - 1]]).ok_or_else(lack);
    }
    stack.select(input, request, stored.images_in_page > 1)
}

/// The stack as the first page describes it.
fn described(stored: &mut Stored<'_>, request: &Request) -> Result<Described> {
    let (input, tags) = (&stored.tiff.input, stored.directory(0)?);
    let (first, text) = (Image::read(&tags)?, tags.text(tag::DESCRIPTION)?);
    let description = match Description::parse(input, &text, &first) {
        Ok(description) if description.planes() <= MAX_IMAGES => description,
        Ok(_) => {
            return Ok(Err(format!("it is past the limit of {} planes", grouped(MAX_IMAGES))));
        }
        Err(cause) => return Ok(Err(cause)),
    };
    // tifffile stores three or four planes that it knows nothing about as the colours of a page.
    let may_be_planes = matches!(first.planes, 3 | 4)
        && tags.number(tag::PHOTOMETRIC)? == Some(2)
        && tags.text(tag::SOFTWARE)?.starts_with("tifffile")
        && (text.is_empty() || text.starts_with('{') && !text.contains("\"axes\""));
    let planes = counted(first.planes, "plane");
    if description.splits_pages {
        stored.images_in_page = first.planes;
    } else if may_be_planes && stored.count() == 1 && request.stack && request.band.is_none() {
        input.note(format_args!("took the {planes} that tifffile stored as colours for slices"));
        stored.images_in_page = first.planes;
    } else if may_be_planes && stored.count() == 1 && !request.stack {
        input.note(message!(
            "took its {} for colours, as tifffile stored them; {stack=true} makes them a volume",
            planes
        ));
    } else if may_be_planes {
        input
            .note(format_args!("took the {planes} of a page for colours, as tifffile stored them"));
    } else if first.shape.bands > 1 && stored.count() * description.planes() == 1 && request.stack {
        input.note(format_args!(
            "its {} are no slices, so the volume has one plane",
            counted(first.shape.bands, "band")
        ));
    }
    if description.may_be_unlisted {
        stored.find_unlisted(description.planes())?;
    }
    Ok(Stack::new(input, description, stored.count()))
}

impl Stack {
    fn of_pages(count: usize) -> Self {
        Self { lengths: [1, count, 1], images: (0..count).collect() }
    }

    /// The planes of `description` that are among the `count` images of the file.
    fn new(input: &Input, description: Description, count: usize) -> Described {
        let (planes, Description { mut axes, runs, .. }) = (description.planes(), description);
        if planes == 1 {
            return Ok(Self::of_pages(count));
        }
        let lack = || format!("it names {}, but the file has {count}", counted(planes, "plane"));
        if runs.is_none() && planes > count {
            return Err(lack());
        }
        // An axis of any other name is taken for depth.
        let rank = |axis| "TZC".find(axis).unwrap_or(1);
        axes.retain(|&(_, length)| length > 1);
        if axes.iter().filter(|&&(axis, _)| rank(axis) == 1).count() > 1 {
            input.note("its pages run along several axes that have no names, and are taken as one");
        }
        let place_of = |mut plane: usize| {
            let (mut place, mut steps) = ([0; 3], [1; 3]);
            for &(axis, length) in axes.iter().rev() {
                place[rank(axis)] += plane % length * steps[rank(axis)];
                steps[rank(axis)] *= length;
                plane /= length;
            }
            place
        };
        let runs = runs.unwrap_or(vec![Run { first: 0, images: 0..count }]);
        let held = runs.into_iter().flat_map(|Run { first, images }| {
            (first..planes).map(place_of).zip(images.start..images.end.min(count))
        });
        let mut held: Vec<([usize; 3], usize)> = held.take(planes).collect();
        held.sort_unstable();
        held.dedup_by_key(|&mut (place, _)| place);
        // One file of several holds some frames, slices or channels, but must hold those whole.
        let along =
            |axis: usize| held.iter().map(|(at, _)| at[axis]).collect::<BTreeSet<_>>().len();
        let lengths = [0, 1, 2].map(along);
        if held.is_empty() || lengths.iter().product::<usize>() != held.len() {
            return Err(lack());
        } else if held.len() < planes {
            input.note(format_args!("it holds {} of the {planes} planes of its stack", held.len()));
        } else if held.len() < count {
            input.note(message!(
                "its first stack has {} of its {}; {page} picks any of them",
                planes,
                counted(count, "page")
            ));
        }
        Ok(Self { lengths, images: held.into_iter().map(|(_, image)| image).collect() })
    }

    fn select(self, input: &Input, request: &Request, is_split: bool) -> Result<Vec<Vec<usize>>> {
        let [mut frames, mut slices, channels] = self.lengths;
        let frame = request.frame.unwrap_or(1);
        if !(1..=frames as u64).contains(&frame) {
            return Err(no_such(input, "frame", frame, frames as u64));
        }
        if frames > 1 && request.frame.is_none() {
            let all = counted(frames, "frame");
            if request.stack && slices == 1 {
                input.note(message!(
                    "it has no slices, so its {} are the depth; {frame} picks one",
                    all
                ));
                (frames, slices) = (1, frames);
            } else {
                input.note(message!("took the first of {}; {frame} picks another", all));
            }
        }
        if slices > 1 && !request.stack {
            input.note(if frames * channels == 1 && !is_split {
                message!("took the first of {}; {page} picks another, and {stack=true} makes them a volume", counted(slices, "page"))
            } else {
                message!("took the first of {}; {stack=true} makes them a volume", counted(slices, "slice"))
            });
        }
        if channels > 1 && request.band.is_none() {
            let flat =
                if request.stack && slices == 1 { ", so the volume has one plane" } else { "" };
            input.note(message!(
                "its {} are bands{}; {band} picks one",
                counted(channels, "channel"),
                flat
            ));
        }
        let wanted = self.images.chunks(channels).skip((frame as usize - 1) * slices);
        Ok(wanted.take(if request.stack { slices } else { 1 }).map(<[_]>::to_vec).collect())
    }
}
