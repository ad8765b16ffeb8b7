//! A route as an SVG file.

use std::io::{self, Write};

use super::page::{GREY, INK, Page, WIDTH, escaped};
use super::{Answer, diagram, map};

impl Answer<'_> {
    /// Draws a map where the stops have positions, and else a diagram.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut page = Page::default();
        let height = match &self.stops.map {
            Some(positions) => map::draw(&mut page, self, positions),
            None => diagram::draw(&mut page, self),
        };
        let verdict = self.wording().verdict(self.route.cost(), self.route.lower_bound());
        page.text([24.0, 32.0], "start", 18.0, INK, &self.headline());
        page.text([24.0, 53.0], "start", 13.0, GREY, &verdict);
        let size =
            format!(r#"width="{WIDTH}" height="{height:.0}" viewBox="0 0 {WIDTH} {height:.0}""#);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">"#
        )?;
        writeln!(out, "<title>{}</title>", escaped(&self.summary()))?;
        writeln!(out, "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>", page.0)
    }
}
