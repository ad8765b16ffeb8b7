//! A picture of up to 256 colours, which PNG and GIF both store as it is.

use std::convert::Infallible;
use std::io::{self, Write};

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii::FONT_5X7, ascii::FONT_8X13};
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

/// Pixels that are indexes into a palette. What is drawn outside the canvas is ignored.
///
/// It is a target for the shapes of `embedded_graphics`, whose grey level is the index.
#[derive(Clone)]
pub(crate) struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

impl Canvas {
    /// The width of a character in pixels.
    pub const LETTER_WIDTH: usize = FONT_8X13.character_size.width as usize;

    /// The height of a line of text in pixels.
    pub const LETTER_HEIGHT: usize = FONT_8X13.character_size.height as usize;

    /// The width and the height of a character of [small text](Self::small_text).
    pub const SMALL_LETTER: [usize; 2] =
        [FONT_5X7.character_size.width as usize, FONT_5X7.character_size.height as usize];

    /// A canvas filled with colour 0. Both sizes must be at least 1.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![0; width * height] }
    }

    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// All pixels, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The same, to be changed.
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        &mut self.pixels
    }

    /// Fills the rectangle whose top left corner is at `x`, `y`.
    pub fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, colour: u8) {
        let columns = x.min(self.width)..(x + width).min(self.width);
        for row in y..(y + height).min(self.height) {
            self.pixels[row * self.width..][columns.clone()].fill(colour);
        }
    }

    /// Writes ASCII text whose top left corner is at `x`, `y`.
    pub fn text(&mut self, x: usize, y: usize, text: &str, colour: u8) {
        self.text_in(&FONT_8X13, [x, y], text, colour);
    }

    /// The same in smaller letters.
    pub fn small_text(&mut self, x: usize, y: usize, text: &str, colour: u8) {
        self.text_in(&FONT_5X7, [x, y], text, colour);
    }

    fn text_in(&mut self, font: &MonoFont<'_>, [x, y]: [usize; 2], text: &str, colour: u8) {
        let style = MonoTextStyle::new(font, Gray8::new(colour));
        let Ok(_) = Text::with_baseline(text, Point::new(x as i32, y as i32), style, Baseline::Top)
            .draw(self);
    }

    /// Writes the canvas as a PNG. The palette must cover every index in use.
    pub fn write_png(&self, palette: &[Rgb], out: impl Write) -> io::Result<()> {
        self.write(Some(palette), &self.pixels, false, out)
    }

    /// The same for a photograph, on which a long search for repeats would gain little.
    pub fn write_png_quickly(&self, palette: &[Rgb], out: impl Write) -> io::Result<()> {
        self.write(Some(palette), &self.pixels, true, out)
    }

    /// Writes a photograph of the canvas's size, with these `pixels` in place of its own.
    pub fn write_png_in_colours(&self, pixels: &[Rgb], out: impl Write) -> io::Result<()> {
        self.write(None, pixels.as_flattened(), true, out)
    }

    fn write(
        &self,
        palette: Option<&[Rgb]>,
        bytes: &[u8],
        is_photograph: bool,
        out: impl Write,
    ) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        if let Some(palette) = palette {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(palette.as_flattened());
        }
        if is_photograph {
            encoder.set_compression(png::Compression::Fastest);
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(bytes)?;
        Ok(writer.finish()?)
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<Pixels: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: Pixels,
    ) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            if self.bounding_box().contains(point) {
                self.pixels[point.y as usize * self.width + point.x as usize] = colour.luma();
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_drawn_is_clipped_and_survives_as_a_png() {
        let mut canvas = Canvas::new(12, 14);
        canvas.fill(10, 13, 9, 9, 1);
        canvas.text(0, 0, "Hi there", 2);
        assert_eq!(canvas.pixels()[12 * 13 + 9..], [0, 1, 1]);
        assert!(canvas.pixels().contains(&2));

        let mut file = Vec::new();
        canvas.write_png(&[[0; 3], [9; 3], [255; 3]], &mut file).unwrap();
        let mut pixels = vec![0; 12 * 14];
        png::Decoder::new(io::Cursor::new(file))
            .read_info()
            .unwrap()
            .next_frame(&mut pixels)
            .unwrap();
        assert_eq!(pixels, canvas.pixels());
    }
}
