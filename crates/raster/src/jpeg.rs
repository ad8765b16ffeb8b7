//! JPEG, as grey or as red, green and blue.

use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::ops::Range;

use tercet_io::{Input, Reader, Result, grouped};
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, ScanlineReadStatus};

use crate::slab::Packing;
use crate::{Raster, Shape, Sink, Stream, decoding_error, unsupported};

const WHAT: &str = "JPEG";
/// A progressive image is in memory whole, at four bytes a sample, and the decoder would abort if that were refused.
const MAX_PROGRESSIVE_SAMPLES: usize = 250_000_000;

pub(super) fn open(input: &Input) -> Result<Raster> {
    let rows = start(input)?;
    let Packing { width, bands, .. } = rows.packing;
    if bands > 3 {
        return Err(unsupported(input, "a CMYK JPEG"));
    }
    if rows.is_buffered() && width * rows.height * bands > MAX_PROGRESSIVE_SAMPLES {
        let limit = grouped(MAX_PROGRESSIVE_SAMPLES);
        return Err(
            input.error(format!("past the limit of {limit} samples for a progressive JPEG"))
        );
    }
    let shape = Shape { bands, ..Shape::grid(width as u64, rows.height as u64) };
    Ok(Raster::streamed(shape, Jpeg { input: input.clone(), rows }))
}

/// The rows of a tile or strip of a TIFF, which must be laid out as `packing` says.
pub(super) fn chunk(bytes: Vec<u8>, packing: Packing, is_ycbcr: bool) -> io::Result<impl Read> {
    const MAX_BUFFERED_SAMPLES: usize = 1 << 26;
    let rows = Rows::new(Cursor::new(bytes), is_ycbcr)?;
    let is_too_large =
        rows.is_buffered() && rows.height * packing.row_bytes() > MAX_BUFFERED_SAMPLES;
    if rows.packing.row_bytes() != packing.row_bytes() || is_too_large {
        return Err(io::Error::other("a JPEG inside it has the wrong size"));
    }
    Ok(rows)
}

fn start(input: &Input) -> Result<Rows<BufReader<Reader>>> {
    let bytes = BufReader::with_capacity(1 << 16, input.reader_at(0));
    Rows::new(bytes, true).map_err(|error| decoding_error(input, WHAT, &error))
}

struct Jpeg {
    input: Input,
    rows: Rows<BufReader<Reader>>,
}

impl Stream for Jpeg {
    fn read(&mut self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        let read = self.rows.packing.stream(&mut self.rows, rows, sink);
        read.map_err(|error| decoding_error(&self.input, WHAT, &error))
    }

    fn rewind(&mut self) -> Result<()> {
        start(&self.input).map(|rows| self.rows = rows)
    }
}

/// The decoded bytes. A read must have room for whole rows.
struct Rows<R> {
    decoder: JpegDecoder<R>,
    packing: Packing,
    height: usize,
}

impl<R: BufRead + Seek> Rows<R> {
    fn new(bytes: R, converts_to_rgb: bool) -> io::Result<Self> {
        let most = usize::from(u16::MAX);
        let options = DecoderOptions::default().set_max_width(most).set_max_height(most);
        // A lenient decoder would paint the missing part of a cut file grey.
        let options = options.set_strict_mode(true);
        let mut decoder = JpegDecoder::new_with_options(bytes, options);
        decoder.decode_headers().map_err(to_io)?;
        let colours = match decoder.input_colorspace().unwrap_or(ColorSpace::Luma) {
            ColorSpace::YCbCr if converts_to_rgb => ColorSpace::RGB,
            stored => stored,
        };
        decoder.set_options(options.jpeg_set_out_colorspace(colours));
        match decoder.dimensions() {
            Some((width @ 1.., height @ 1..)) => {
                let packing = Packing::unsigned(width, colours.num_components(), 8);
                Ok(Self { decoder, packing, height })
            }
            _ => Err(io::Error::other("its header gives no size")),
        }
    }

    fn is_buffered(&self) -> bool {
        self.decoder.buffers_all_coefficients() == Some(true)
    }
}

impl<R: BufRead + Seek> Read for Rows<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let row_bytes = self.packing.row_bytes();
        match self.decoder.scanline_output().read_scanlines(buffer, row_bytes).map_err(to_io)? {
            ScanlineReadStatus::RowsProcessed { rows } => Ok(rows * row_bytes),
            _ => Ok(0),
        }
    }
}

fn to_io(error: DecodeErrors) -> io::Error {
    if error.is_recoverable_eof() {
        return io::ErrorKind::UnexpectedEof.into();
    }
    io::Error::other(error.to_string().trim().trim_matches('"').to_owned())
}
