//! One band as text: CSV, or an ESRI grid.

use std::io::{self, Write};

use tercet_io::samples::Scalar;

use super::image::{Image, ImageWriter};
use crate::rows::SampleRow;

pub(super) struct Text<W> {
    out: W,
    width: usize,
    separator: &'static str,
    /// What stands for a cell that is masked or NaN.
    absent: String,
}

/// The lower left corner and the size of a cell, unless the grid is turned or mirrored.
pub(super) fn placement(image: &Image<'_>) -> Option<[[f64; 2]; 2]> {
    let Some(transform) = image.georeference.and_then(|place| place.transform()) else {
        return Some([[0.0; 2], [1.0; 2]]);
    };
    match transform.steps() {
        [[across, 0.0], [0.0, down]] if across > 0.0 && down < 0.0 => {
            Some([transform.point(0.0, image.height as f64), [across, -down]])
        }
        _ => None,
    }
}

impl<W: Write> Text<W> {
    pub fn csv(out: W, image: Image<'_>) -> Self {
        Self { out, width: image.width as usize, separator: ",", absent: "NaN".into() }
    }

    pub fn esri(mut out: W, image: Image<'_>) -> io::Result<Self> {
        let [[x, y], [across, down]] = placement(&image).unwrap_or_default();
        writeln!(
            out,
            "ncols {}\nnrows {}\nxllcorner {x}\nyllcorner {y}",
            image.width, image.height
        )?;
        if across == down {
            writeln!(out, "cellsize {across}")?;
        } else {
            writeln!(out, "dx {across}\ndy {down}")?;
        }
        let absent = image.nodata.unwrap_or(Scalar::Float(f64::NAN)).to_string().to_lowercase();
        if image.nodata.is_some() || image.is_masked {
            writeln!(out, "NODATA_value {absent}")?;
        }
        Ok(Self { out, width: image.width as usize, separator: " ", absent })
    }
}

impl<W: Write> ImageWriter for Text<W> {
    fn write(&mut self, rows: SampleRow<'_>) -> io::Result<()> {
        for (cell, sample) in rows.samples.scalars().enumerate() {
            let end = if (cell + 1) % self.width == 0 { "\n" } else { self.separator };
            let is_masked = rows.masked.is_some_and(|masked| masked[cell] != 0);
            if is_masked || matches!(sample, Scalar::Float(float) if float.is_nan()) {
                write!(self.out, "{}{end}", self.absent)?;
            } else {
                write!(self.out, "{sample}{end}")?;
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}
