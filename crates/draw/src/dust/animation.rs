//! Heat maps as the frames of a GIF, written as they come.

use std::io::{self, Write};
use std::time::Duration;

use tercet_dust::Run;

use super::Scale;
use super::picture::{draw, palette};

/// A GIF that repeats for ever.
pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    scale: Scale,
}

impl<W: Write> Animation<W> {
    /// Writes the header for the frames of `run`, which has not advanced yet.
    pub fn begin(run: &Run, out: W) -> io::Result<Self> {
        let scale = Scale::of_run(run.room());
        let canvas = draw(run, scale);
        let (width, height) = (canvas.width() as u16, canvas.height() as u16);
        let mut encoder =
            gif::Encoder::new(out, width, height, palette().as_flattened()).map_err(as_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
        Ok(Self { encoder, scale })
    }

    /// Adds the room of `run`, to be shown for `duration`.
    pub fn add(&mut self, run: &Run, duration: Duration) -> io::Result<()> {
        let canvas = draw(run, self.scale);
        let frame = gif::Frame {
            width: canvas.width() as u16,
            height: canvas.height() as u16,
            delay: (duration.as_millis() / 10) as u16,
            buffer: canvas.pixels().into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(as_io)
    }

    /// Writes the end of the file.
    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(as_io)
    }
}

fn as_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
