//! Label images, written a few rows at a time.

mod pieces;
mod png;
mod tiff;
mod writer;

use std::io::{self, Seek, Write};

use tercet_io::samples::{SampleType, Samples};
use tercet_io::{grouped, npy};

use self::writer::append;
pub use self::writer::{LabelImage, LabelWriter};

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
