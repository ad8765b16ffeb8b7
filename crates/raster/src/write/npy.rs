//! A raster as an `.npy` array.

use std::io::{self, Write};

use tercet_io::npy;
use tercet_io::samples::SampleType;

use super::image::{Image, ImageWriter, append};
use crate::rows::SampleRow;

pub(super) struct Npy<W> {
    out: W,
    sample_type: SampleType,
    bytes: Vec<u8>,
}

impl<W: Write> Npy<W> {
    pub fn start(mut out: W, image: Image<'_>) -> io::Result<Self> {
        let bands = (image.bands > 1).then_some(image.bands as u64);
        let axes = [image.depth, Some(image.height), Some(image.width), bands];
        let shape: Vec<u64> = axes.into_iter().flatten().collect();
        npy::write_header(&mut out, image.sample_type, &shape)?;
        Ok(Self { out, sample_type: image.sample_type, bytes: Vec::new() })
    }
}

impl<W: Write> ImageWriter for Npy<W> {
    fn write(&mut self, rows: SampleRow<'_>) -> io::Result<()> {
        self.bytes.clear();
        append(rows.samples, self.sample_type, &mut self.bytes)?;
        self.out.write_all(&self.bytes)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}
