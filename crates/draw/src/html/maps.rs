//! The maps of a page. Each is laid out twice, and the style shows the one that fits.

use super::element;
use crate::map::{Figure, Frame, Ground, Layout, Line, Scene, views};
use crate::page::{Page, WIDTH, escaped};

/// For a phone, and for a desk or a sheet of paper.
const LAYOUTS: [(&str, Layout); 2] = [
    ("narrow", Layout { width: 350.0, least_height: 220.0, most_height: 440.0, margin: 28.0 }),
    ("wide", Layout { width: 720.0, least_height: 240.0, most_height: 440.0, margin: 34.0 }),
];

/// What all maps refer to, and the signs from which the script names streets.
pub(crate) fn ground(ground: &Ground<'_>, lines: &[Line]) -> String {
    let mut text =
        format!("<svg class=\"store\">{}<defs id=\"signs\">\n", ground.definitions(lines));
    for sign in &ground.signs {
        let [[left, left_y], [right, right_y]] = sign.ends;
        let ends = format!("[[{left:.0},{left_y:.0}],[{right:.0},{right_y:.0}]]");
        text += &format!("<text data-ends=\"{ends}\">{}</text>\n", escaped(sign.name));
    }
    text + "</defs></svg>\n"
}

/// The views of `scene`. The script finds its pins in an attribute, as `[x, y, mark, colour]`.
pub(crate) fn maps(scene: &Scene<'_>, ground: &Ground<'_>) -> String {
    let pins = scene.pins.iter().map(|pin| {
        let ([x, y], mark) = (pin.at, pin.mark.as_deref().unwrap_or_default());
        format!(r#"[{x:.0},{y:.0},"{mark}","{}"]"#, pin.colour)
    });
    let (pins, radius) = (Vec::from_iter(pins).join(","), scene.radius());
    let mut text = format!("<div class=\"maps\" data-radius=\"{radius}\" data-pins='[{pins}]'>\n");
    for (class, layout) in LAYOUTS {
        for view in views(scene, layout) {
            let (figure, mut page) =
                (Figure { scene, view: &view, ground: Some(ground) }, Page::new());
            figure.draw_lines(&mut page);
            page.add("<g class=\"marks\">");
            figure.draw_marks(&mut page);
            page.add("</g>");
            let Frame { width, height, .. } = view.frame;
            text += &format!(
                "<figure class=\"{class}\"><figcaption>{}</figcaption>\n\
                 <svg viewBox=\"0 0 {width} {height:.0}\" role=\"img\" aria-label=\"Map\"{}>\n{}\
                 </svg></figure>\n",
                element("b", &view.caption().unwrap_or_default()),
                ground.metres_in_unit.map_or(String::new(), |m| format!(" data-metres=\"{m}\"")),
                page.into_elements(),
            );
        }
    }
    text + "</div>\n"
}

/// A line of stations from `top` to `bottom` of a `page`. It is too wide for a phone.
pub(crate) fn diagram(page: Page, top: f64, bottom: f64) -> String {
    let (height, elements) = (bottom - top, page.into_elements());
    format!(
        "<figure class=\"wide diagram\"><svg viewBox=\"0 {top} {WIDTH} {height:.0}\" role=\"img\" \
         aria-label=\"The order of the stops\">\n{elements}</svg></figure>\n"
    )
}
