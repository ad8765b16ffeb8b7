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

    /// What is drawn, to stand in another document.
    pub(crate) fn into_elements(self) -> String {
        self.elements
    }

    /// Adds `markup` as it is, so any text in it must be [`escaped`].
    pub(crate) fn add(&mut self, markup: &str) {
        self.elements += markup;
        self.elements.push('\n');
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
        if (to[0] - from[0]).hypot(to[1] - from[1]) > 34.0 {
            self.arrowhead(from, to, r#"d="M5 0L-5 4.5V-4.5z""#);
        }
    }

    /// One that stands out from a line of that `weight`, or from many lines.
    pub(crate) fn rimmed_arrow(&mut self, from: Point, to: Point, weight: f64) {
        let shape = if weight < 2.0 { "M6 0L-4 5L-2 0L-4-5z" } else { "M8 0L-6 7L-3 0L-6-7z" };
        self.arrowhead(from, to, &format!(r#"class="arrow" d="{shape}" stroke="white""#));
    }

    fn arrowhead(&mut self, from: Point, to: Point, shape: &str) {
        let [across, down] = [to[0] - from[0], to[1] - from[1]];
        let (x, y, angle) =
            (from[0] + across / 2.0, from[1] + down / 2.0, down.atan2(across).to_degrees());
        let place = format!("translate({x:.1} {y:.1}) rotate({angle:.0})");
        self.add(&format!(r#"<path {shape} fill="{}" transform="{place}"/>"#, self.pen));
    }

    /// The thin line from a stop to a badge that stands aside.
    pub(crate) fn leader(&mut self, [x, y]: Point, [to_x, to_y]: Point) {
        let shape = format!("M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}");
        self.add(&format!(r#"<path d="{shape}" stroke="{INK}" stroke-width=".8"/>"#));
    }

    /// A dot that shows `name` when pointed at.
    pub(crate) fn dot(&mut self, [x, y]: Point, radius: f64, colour: &str, name: &str) {
        let shape = format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}""#);
        self.elements += &format!("<circle {shape}><title>{}</title></circle>\n", escaped(name));
    }

    /// A disc with a short `mark`, such as the stop's number.
    pub(crate) fn badge(&mut self, [x, y]: Point, colour: &str, mark: &str, name: &str) {
        self.dot([x, y], badge_radius(mark), colour, name);
        self.text([x, y + 3.96], "middle", 11.0, "white", mark);
    }

    /// A name, with a white rim that keeps it readable over lines.
    pub(crate) fn label(&mut self, at: Point, anchor: &str, name: &str) {
        let mut label = Self::new();
        label.text(at, anchor, 12.0, INK, name);
        self.add(&rimmed(&label.elements));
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

/// The radius of a badge that holds `mark`.
pub(crate) fn badge_radius(mark: &str) -> f64 {
    (2.0 + 3.5 * mark.chars().count() as f64).max(10.0)
}

/// `elements` with a white rim.
pub(crate) fn rimmed(elements: &str) -> String {
    let style = r#"stroke="white" stroke-width="3" stroke-linejoin="round" paint-order="stroke""#;
    format!("<g {style}>{elements}</g>")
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

/// `text` for the content of an element. No text of a user or a map goes into an attribute.
pub(crate) fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
