//! A route as an SVG file.

use std::io::{self, Write};

use super::{Answer, diagram};
use crate::map;
use crate::page::Page;

impl Answer<'_> {
    /// Draws a map where the stops have positions, and else a diagram.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut page = Page::new();
        let height = match &self.stops.map {
            Some(positions) => {
                let (atlas, lines) = self.atlas(positions);
                map::draw(&mut page, &atlas, &self.scene(&atlas, &lines))
            }
            None => diagram::draw(&mut page, self),
        };
        let verdict = self.wording().verdict(self.route.cost(), self.route.lower_bound());
        page.write(out, height, [&self.headline(), &verdict], &self.summary())
    }
}
