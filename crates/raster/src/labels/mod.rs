//! Label images, written a few rows at a time.

mod pieces;
mod png;
mod tiff;

use std::io::{self, Seek, Write};

use tercet_io::npy;
use tercet_io::samples::{SampleType, Samples};
use tercet_io::words::grouped;

use crate::geo::Georeference;

/// A kind of file for labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelFormat {
    /// Signed integers of 32 bits, as scipy gives them, or of 64 if needed.
    Npy,
    /// Unsigned integers of 16, 32 or 64 bits, deflated, with a page for each plane.
    Tiff,
    /// Grey of 16 bits.
    Png,
}

/// What is to be written.
#[derive(Clone, Copy, Debug)]
pub struct LabelImage<'a> {
    /// Cells in a row.
    pub width: u64,
    /// Rows in the grid, or in a plane of the volume.
    pub height: u64,
    /// Planes of a volume.
    pub depth: Option<u64>,
    /// The largest label.
    pub count: u64,
    /// The place on the map, which only a TIFF can keep.
    pub georeference: Option<&'a Georeference>,
}

/// Takes the rows of a label image, from the top down.
pub trait LabelWriter {
    /// Takes the next whole rows.
    fn write(&mut self, labels: Samples<'_>) -> io::Result<()>;

    /// Ends the file, after its last row.
    fn finish(self: Box<Self>) -> io::Result<()>;
}

impl LabelFormat {
    /// Says why this format cannot hold `image`, if it cannot.
    pub fn check(self, image: &LabelImage<'_>) -> Result<(), String> {
        let sides = [image.width, image.height, image.depth.unwrap_or(1)];
        let longest_side = if self == Self::Png { u32::MAX / 2 } else { u32::MAX };
        match self {
            Self::Npy => Ok(()),
            Self::Png if image.depth.is_some() => Err("a PNG cannot hold a volume".into()),
            Self::Png if image.count > u16::MAX.into() => {
                let count = grouped(image.count);
                Err(format!("a PNG holds at most 65,535 labels, and there are {count} islands"))
            }
            _ if sides.iter().all(|side| (1..=longest_side.into()).contains(side)) => Ok(()),
            _ => Err(format!(
                "each side of this image must have 1 to {} cells",
                grouped(longest_side)
            )),
        }
    }

    /// Starts a file for `image`, which must pass [`Self::check`], to be compressed on `threads`.
    pub fn start<'a>(
        self,
        mut out: impl Write + Seek + 'a,
        image: LabelImage<'a>,
        threads: usize,
    ) -> io::Result<Box<dyn LabelWriter + 'a>> {
        Ok(match self {
            Self::Npy => {
                let fits = image.count <= i32::MAX as u64;
                let sample_type = if fits { SampleType::I32 } else { SampleType::I64 };
                let shape: Vec<u64> =
                    image.depth.into_iter().chain([image.height, image.width]).collect();
                npy::write_header(&mut out, sample_type, &shape)?;
                Box::new(Npy { out, size: sample_type.size(), bytes: Vec::new() })
            }
            Self::Tiff => Box::new(tiff::Tiff::start(out, image, threads)?),
            Self::Png => Box::new(png::Png::start(out, image, threads)?),
        })
    }
}

struct Npy<W> {
    out: W,
    size: usize,
    bytes: Vec<u8>,
}

impl<W: Write> LabelWriter for Npy<W> {
    fn write(&mut self, labels: Samples<'_>) -> io::Result<()> {
        self.bytes.clear();
        append(labels, self.size, &mut self.bytes)?;
        self.out.write_all(&self.bytes)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}

/// Appends the low `size` bytes of each label, least significant first.
fn append(labels: Samples<'_>, size: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    fn narrow<const SIZE: usize>(labels: &[impl Copy + Into<u64>], out: &mut [u8]) {
        for (&label, out) in labels.iter().zip(out.as_chunks_mut::<SIZE>().0) {
            out.copy_from_slice(&label.into().to_le_bytes()[..SIZE]);
        }
    }
    fn of_size(labels: &[impl Copy + Into<u64>], size: usize, out: &mut [u8]) {
        match size {
            2 => narrow::<2>(labels, out),
            4 => narrow::<4>(labels, out),
            _ => narrow::<8>(labels, out),
        }
    }
    let start = bytes.len();
    bytes.try_reserve(labels.len() * size)?;
    bytes.resize(start + labels.len() * size, 0);
    match labels {
        Samples::U32(labels) => of_size(labels, size, &mut bytes[start..]),
        Samples::U64(labels) => of_size(labels, size, &mut bytes[start..]),
        _ => return Err(io::Error::other("labels must be unsigned, of 32 or 64 bits")),
    }
    Ok(())
}
