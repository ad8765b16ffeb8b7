//! The page, and the marks that the map and the diagram share.

use tercet_io::printable;

pub(super) const WIDTH: f64 = 800.0;
/// Where the picture starts, below its caption.
pub(super) const TOP: f64 = 70.0;
pub(super) const LINE: &str = "#2b6cb0";
pub(super) const START: &str = "#c2410c";
pub(super) const GREY: &str = "#6b7280";
pub(super) const INK: &str = "#1f2937";

/// A point of the page.
pub(super) type Point = [f64; 2];

/// The elements drawn so far.
#[derive(Default)]
pub(super) struct Page(pub String);

impl Page {
    pub(super) fn line(&mut self, points: &[Point], width: f64, is_dashed: bool) {
        let points: Vec<String> = points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        let dashes = if is_dashed { r#" stroke-dasharray="5 4""# } else { "" };
        let style = format!(
            r#"fill="none" stroke="{LINE}" stroke-width="{width:.2}" stroke-linejoin="round""#
        );
        self.0 += &format!("<polyline {style}{dashes} points=\"{}\"/>\n", points.join(" "));
    }

    /// An arrowhead halfway between two points, if there is room for it.
    pub(super) fn arrow(&mut self, from: Point, to: Point) {
        let [across, down] = [to[0] - from[0], to[1] - from[1]];
        if across.hypot(down) > 34.0 {
            let (x, y, angle) =
                (from[0] + across / 2.0, from[1] + down / 2.0, down.atan2(across).to_degrees());
            let place = format!("translate({x:.1} {y:.1}) rotate({angle:.0})");
            self.0 +=
                &format!("<path d=\"M5 0L-5 4.5V-4.5z\" fill=\"{LINE}\" transform=\"{place}\"/>\n");
        }
    }

    /// A dot that shows `name` when pointed at.
    pub(super) fn dot(&mut self, [x, y]: Point, radius: f64, colour: &str, name: &str) {
        let shape = format!(r#"cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}""#);
        self.0 += &format!("<circle {shape}><title>{}</title></circle>\n", escaped(name));
    }

    /// A disc with the stop's number in the itinerary, where the start is 1.
    pub(super) fn badge(&mut self, [x, y]: Point, number: usize, name: &str) {
        self.dot([x, y], 10.0, if number == 1 { START } else { LINE }, name);
        let size = if number < 100 { 11.0 } else { 8.0 };
        self.text([x, y + size * 0.36], "middle", size, "white", &number.to_string());
    }

    /// A name, with a white rim that keeps it readable over lines.
    pub(super) fn label(&mut self, at: Point, anchor: &str, name: &str) {
        self.0 += "<g stroke=\"white\" stroke-width=\"3\" stroke-linejoin=\"round\" paint-order=\"stroke\">";
        self.text(at, anchor, 12.0, INK, name);
        self.0 += "</g>\n";
    }

    pub(super) fn text(
        &mut self,
        [x, y]: Point,
        anchor: &str,
        size: f64,
        colour: &str,
        text: &str,
    ) {
        let style = format!(r#"text-anchor="{anchor}" font-size="{size}" fill="{colour}""#);
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>\n", escaped(text));
    }
}

/// As much of `name` as a label of about `room` pixels holds, and its width.
pub(super) fn fitted(name: &str, room: f64) -> (String, f64) {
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

pub(super) fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
