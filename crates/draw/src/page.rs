//! An SVG page, and the marks that the pictures of routes and plans share.

use std::io::{self, Write};

use tercet_io::printable;

pub(crate) const WIDTH: f64 = 800.0;
/// Where the picture starts, below its caption.
pub(crate) const TOP: f64 = 70.0;
pub(crate) const LINE: &str = "#2b6cb0";
pub(crate) const START: &str = "#c2410c";
pub(crate) const GREY: &str = "#6b7280";
pub(crate) const INK: &str = "#1f2937";

/// A point of the page.
pub(crate) type Point = [f64; 2];

pub(crate) struct Page {
    /// What is drawn so far.
    elements: String,
    /// The colour of the lines and arrows that follow.
    pub pen: String,
}

impl Page {
    pub(crate) fn new() -> Self {
        Self { elements: String::new(), pen: LINE.into() }
    }

    /// Writes the file, with a caption of two lines, and a `title` for those who cannot see it.
    pub(crate) fn write(
        mut self,
        out: &mut dyn Write,
        height: f64,
        [headline, verdict]: [&str; 2],
        title: &str,
    ) -> io::Result<()> {
        self.text([24.0, 32.0], "start", 18.0, INK, headline);
        self.text([24.0, 53.0], "start", 13.0, GREY, verdict);
        let size =
            format!(r#"width="{WIDTH}" height="{height:.0}" viewBox="0 0 {WIDTH} {height:.0}""#);
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">"#
        )?;
        writeln!(out, "<title>{}</title>", escaped(title))?;
        writeln!(out, "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>")?;
        writeln!(out, "{}</svg>", self.elements)
    }

    pub(crate) fn line(&mut self, points: &[Point], width: f64, is_dashed: bool) {
        let points: Vec<String> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        let dashes = if is_dashed { r#" stroke-dasharray="5 4""# } else { "" };
        let style = format!(
            r#"fill="none" stroke="{}" stroke-width="{width:.2}" stroke-linejoin="round""#,
            self.pen
        );
        self.elements += &format!("<polyline {style}{dashes} points=\"{}\"/>\n", points.join(" "));
    }

    /// An arrowhead halfway between two points, if there is room for it.
    pub(crate) fn arrow(&mut self, from: Point, to: Point) {
        let [across, down] = [to[0] - from[0], to[1] - from[1]];
        if across.hypot(down) > 34.0 {
            let (x, y, angle) =
                (from[0] + across / 2.0, from[1] + down / 2.0, down.atan2(across).to_degrees());
            let place = format!("translate({x:.1} {y:.1}) rotate({angle:.0})");
            self.elements += &format!(
                "<path d=\"M5 0L-5 4.5V-4.5z\" fill=\"{}\" transform=\"{place}\"/>\n",
                self.pen
            );
        }
    }

    /// A dot that shows `name` when pointed at.
    pub(crate) fn dot(&mut self, [x, y]: Point, radius: f64, colour: &str, name: &str) {
        let shape = format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}""#);
        self.elements += &format!("<circle {shape}><title>{}</title></circle>\n", escaped(name));
    }

    /// A disc with a short `mark`, such as the stop's number.
    pub(crate) fn badge(&mut self, [x, y]: Point, colour: &str, mark: &str, name: &str) {
        self.dot([x, y], 10.0, colour, name);
        let size = if mark.chars().count() < 3 { 11.0 } else { 8.0 };
        self.text([x, y + size * 0.36], "middle", size, "white", mark);
    }

    /// A name, with a white rim that keeps it readable over lines.
    pub(crate) fn label(&mut self, at: Point, anchor: &str, name: &str) {
        self.elements += "<g stroke=\"white\" stroke-width=\"3\" stroke-linejoin=\"round\" paint-order=\"stroke\">";
        self.text(at, anchor, 12.0, INK, name);
        self.elements += "</g>\n";
    }

    pub(crate) fn text(
        &mut self,
        [x, y]: Point,
        anchor: &str,
        size: f64,
        colour: &str,
        text: &str,
    ) {
        let style = format!(r#"text-anchor="{anchor}" font-size="{size}" fill="{colour}""#);
        self.elements +=
            &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>\n", escaped(text));
    }
}

/// As much of `name` as a label of about `room` pixels holds, and its width.
pub(crate) fn fitted(name: &str, room: f64) -> (String, f64) {
    let (mut text, mut width) = (String::new(), 0.0);
    for character in name.chars() {
        if width > room {
            return (text + "…", width + 10.0);
        }
        // From Hangul on, most scripts have square letters.
        width += if character >= '\u{1100}' { 12.0 } else { 6.8 };
        text.push(character);
    }
    (text, width)
}

fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
