//! A raster as NIfTI, plain or as one gzip stream that is made in pieces.

use std::io::{self, Write};

use flate2::Crc;
use tercet_io::samples::{SampleType, Samples, Scalar};

use super::image::{Image, ImageWriter, append};
use super::pieces::{EMPTY_LAST_BLOCK, Framing, PIECE_BYTES, Pieces};
use crate::UNSCALED;
use crate::nifti::header::{BITPIX, DATA_TYPES, DATATYPE, DIM, Header, INTENT_CODE, SCALING};
use crate::rows::SampleRow;

/// Deflate, with no name and no time, from an unknown system.
const GZIP_HEADER: [u8; 10] = [0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 255];
/// Tells a viewer that the values are labels.
const INTENT_LABEL: f64 = 1002.0;

pub(super) struct Nifti<W> {
    out: W,
    sample_type: SampleType,
    /// The slope and the intercept by which values are packed into whole numbers again.
    scaling: Option<[f64; 2]>,
    pieces: Pieces,
    /// If the file is gzipped.
    checksum: Option<Crc>,
}

/// The `datatype` for the cells of `image`, if there is one, and the type of its samples.
pub(super) fn data_type(image: &Image<'_>) -> Option<(i64, SampleType)> {
    let stored = match packing(image).map_or(image.sample_type, |(stored, _)| stored) {
        SampleType::Bool => SampleType::U8,
        SampleType::F16 => SampleType::F32,
        other => other,
    };
    let fits = |&&(_, sample_type, bands): &&_| (sample_type, bands) == (stored, image.bands);
    let is_alpha_last = image.alpha == (image.bands == 4).then_some(3);
    DATA_TYPES.iter().find(fits).filter(|_| is_alpha_last).map(|&(code, ..)| (code, stored))
}

/// How the input packed its values, if that can also hold the value of a dropped cell.
fn packing(image: &Image<'_>) -> Option<(SampleType, [f64; 2])> {
    let (stored, [slope, intercept]) = image.scan.filter(|_| !image.is_labels)?.packing?;
    let dropped = image.nodata.map_or(0.0, Scalar::to_f64);
    let packed = ((dropped - intercept) / slope).round();
    let fits = stored.encode(Scalar::Float(packed)).is_some() && !stored.is_float();
    (fits && packed * slope + intercept == dropped).then_some((stored, [slope, intercept]))
}

impl<W: Write> Nifti<W> {
    pub fn start(
        mut out: W,
        image: Image<'_>,
        is_gzipped: bool,
        threads: usize,
    ) -> io::Result<Self> {
        let (code, sample_type) = data_type(&image).ok_or(io::ErrorKind::Unsupported)?;
        let mut scan = image.scan.cloned().unwrap_or_default();
        if let Some(calibration) = image.calibration {
            scan = scan.calibrated(calibration);
        }
        let sides = [image.width, image.height, image.depth.unwrap_or(1)].map(|side| side as f64);
        let mut header =
            Header::new(scan.is_version_2 || sides.iter().any(|&side| side > i16::MAX.into()));
        let axes = if image.depth.is_some() { 3.0 } else { 2.0 };
        header.set(DIM, &[&[axes][..], &sides, &[1.0; 4]].concat());
        header.set(DATATYPE, &[code as f64]);
        header.set(BITPIX, &[(8 * sample_type.size() * image.bands) as f64]);
        header.set(INTENT_CODE, &[if image.is_labels { INTENT_LABEL } else { 0.0 }]);
        let scaling = packing(&image).map(|(_, scaling)| scaling);
        header.set(SCALING, &scaling.unwrap_or(UNSCALED));
        scan.write(&mut header);

        let mut pieces = Pieces::new(Framing::Part, threads);
        pieces.bytes = header.bytes;
        if is_gzipped {
            out.write_all(&GZIP_HEADER)?;
        }
        Ok(Self { out, sample_type, scaling, pieces, checksum: is_gzipped.then(Crc::new) })
    }

    fn write_pieces(&mut self) -> io::Result<()> {
        let Some(checksum) = &mut self.checksum else {
            self.out.write_all(&self.pieces.bytes)?;
            self.pieces.bytes.clear();
            return Ok(());
        };
        checksum.update(&self.pieces.bytes);
        self.pieces.deflate()?.iter().try_for_each(|piece| self.out.write_all(piece))
    }
}

impl<W: Write> ImageWriter for Nifti<W> {
    fn write(&mut self, SampleRow { samples, .. }: SampleRow<'_>) -> io::Result<()> {
        let (bytes, size) = (&mut self.pieces.bytes, self.sample_type.size());
        if let (Some([slope, intercept]), Samples::F64(values)) = (self.scaling, samples) {
            bytes.try_reserve(values.len() * size)?;
            for value in values {
                let packed = ((value - intercept) / slope).round() as i128;
                bytes.extend_from_slice(&packed.to_le_bytes()[..size]);
            }
        } else {
            append(samples, self.sample_type, bytes)?;
        }
        if self.checksum.is_none() || self.pieces.uncut() >= PIECE_BYTES && self.pieces.cut() {
            self.write_pieces()?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.pieces.cut();
        self.write_pieces()?;
        let Some(checksum) = self.checksum else { return Ok(()) };
        let [sum, length] = [checksum.sum(), checksum.amount()].map(u32::to_le_bytes);
        self.out.write_all(&[&EMPTY_LAST_BLOCK[..], &sum, &length].concat())
    }
}
