//! The words on a map: names of stops and streets, the scale and the credit.

use std::collections::HashMap;

use tercet_roads::CREDIT;

use super::frame::{Area, Frame, between, distance};
use super::room::Room;
use super::signs::Sign;
use crate::page::{GREY, INK, Page, Point, escaped, fitted, rimmed};
use crate::rounded;

/// Half the height of a street's name.
const HALF_HEIGHT: f64 = 5.0;
/// From the middle of a street to the middle of its name.
const ASIDE: f64 = 9.5;
/// The least pixels between two signs with the same name.
const REPEAT: f64 = 300.0;

/// Writes each name on a side of its badge that has room and is off the `route`, if any is.
pub(super) fn name_stops(
    page: &mut Page,
    room: &mut Room,
    route: Option<&Room>,
    names: &[(Point, &str)],
) {
    for &([x, y], name) in names {
        let (name, width) = fitted(name, 150.0);
        let width = width.max(10.0);
        let sides = [
            ("start", x + 14.0, y + 4.0, 0.0),
            ("end", x - 14.0, y + 4.0, 1.0),
            ("middle", x, y - 15.0, 0.5),
            ("middle", x, y + 24.0, 0.5),
        ];
        let sides = sides.into_iter().map(|(anchor, x, y, share)| {
            let left = x - share * width;
            (anchor, [x, y], [left + 5.0, y - 4.0], [left + width - 5.0, y - 4.0])
        });
        let mut free = sides.filter(|&(.., from, to)| {
            room.is_free_along(from, to, 7.0)
                && route.is_none_or(|route| route.is_free_along(from, to, 5.0))
        });
        if let Some((anchor, at, from, to)) = free.next() {
            page.label(at, anchor, &name);
            room.take_along(from, to, 7.0);
        }
    }
}

/// Writes names beside the streets that are long enough, where they hide nothing of the `route`.
pub(super) fn name_streets(
    page: &mut Page,
    frame: &Frame,
    room: &mut Room,
    route: &Room,
    signs: &[Sign<'_>],
) {
    let (mut written, mut texts) = (HashMap::<&str, Vec<Point>>::new(), String::new());
    for sign in signs {
        let [left, right] = sign.ends.map(|end| frame.place(end));
        let (length, (name, width)) = (distance(left, right), fitted(sign.name, 220.0));
        let (width, others) = (width * 0.76, written.entry(sign.name).or_default());
        let is_repeated = others.iter().any(|&at| distance(at, between(left, right, 0.5)) < REPEAT);
        if width > 1.3 * length || is_repeated {
            continue;
        }
        let [across, down] = [0, 1].map(|axis| (right[axis] - left[axis]) / length);
        // A name may slide along a stretch that is longer than it.
        let slack = (0.5 - width / length / 2.0).max(0.0);
        let shares = [0.0, -0.5, 0.5, -1.0, 1.0].map(|slide| 0.5 + slide * slack);
        let places = shares.into_iter().flat_map(|share| {
            let [x, y] = between(left, right, share);
            [ASIDE, -ASIDE].map(|aside| {
                [-0.5, 0.5].map(|end| {
                    [
                        x + aside * down + end * width * across,
                        y - aside * across + end * width * down,
                    ]
                })
            })
        });
        let mut free = places.filter(|&[from, to]| {
            room.is_free_along(from, to, HALF_HEIGHT) && route.is_free_along(from, to, 3.0)
        });
        if let Some([from, to]) = free.next() {
            room.take_along(from, to, HALF_HEIGHT + 2.0);
            let ([x, y], angle) = (between(from, to, 0.5), down.atan2(across).to_degrees());
            others.push([x, y]);
            let place = format!("translate({x:.1} {y:.1}) rotate({angle:.0})");
            texts += &format!("<text y=\"3.5\" transform=\"{place}\">{}</text>\n", escaped(&name));
        }
    }
    let style = r##"class="signs" text-anchor="middle" font-size="10" fill="#4b5563""##;
    page.add(&rimmed(&format!("<g {style}>\n{texts}</g>")));
}

/// The scale bar and the credit, along the lower edge. Takes their room, and returns them to be
/// drawn last.
pub(super) fn legend(frame: &Frame, metres_in_unit: f64, room: &mut Room) -> String {
    let (metres_in_pixel, Area { high: [right, bottom], .. }) =
        (metres_in_unit / frame.zoom, frame.bounds());
    let power = 10_f64.powf((80.0 * metres_in_pixel).log10().floor());
    let round = [5.0, 2.0].map(|digit| digit * power);
    let metres = round.into_iter().find(|metres| metres / metres_in_pixel <= 80.0).unwrap_or(power);
    let (length, y) = (metres / metres_in_pixel, bottom - 7.0);
    room.take_along([8.0, y - 6.0], [8.0 + length, y - 6.0], 11.0);
    room.take_along([right - 215.0, y - 2.0], [right, y - 2.0], 8.0);
    let mut page = Page::new();
    page.add(&format!(
        r#"<path d="M{right} {bottom:.1}h-204v-16h204z" fill="white" opacity=".8" stroke="none"/>"#
    ));
    page.text([12.0, y - 4.0], "start", 10.0, INK, &rounded::length(metres));
    page.text([right - 6.0, y + 1.0], "end", 9.0, GREY, CREDIT);
    let bar = format!(r#"<path d="M8 {y:.1}m0-5v5h{length:.1}v-5" fill="none" stroke="{INK}"/>"#);
    rimmed(&page.into_elements()) + &bar
}
