//! The frames of a scene: one for the whole, and closer ones where its stops crowd.

use super::frame::{Area, Frame, Layout, distance};
use super::scene::{MOST_NUMBERS, Scene};
use crate::page::Point;

/// A stop is in a crowd if so many stand within [`NEAR`] of it. So many also earn a closer view.
const CROWD: usize = 6;
/// In radii of a badge.
const NEAR: f64 = 3.5;
/// How many times as large a closer view is, at least.
const GAIN: f64 = 2.0;
const MOST_CLOSER: usize = 12;
const LEAST_CLOSER_HEIGHT: f64 = 280.0;

pub(crate) struct View {
    pub frame: Frame,
    /// What a closer view is called.
    pub letter: Option<char>,
    /// The pins that it has to number.
    pub(super) pins: Vec<usize>,
    /// The parts whose pins it leaves to closer views.
    pub(super) closer: Vec<(char, Area)>,
}

impl View {
    /// What a closer view says of itself.
    pub fn caption(&self) -> Option<String> {
        self.letter.map(|letter| format!("Box {letter}, closer"))
    }
}

/// The whole comes first. Each pin is numbered by one of them.
pub(crate) fn views(scene: &Scene<'_>, layout: Layout) -> Vec<View> {
    let (frame, pins) = (Frame::around(scene.area(), layout), (0..scene.pins.len()).collect());
    let mut views = vec![View { frame, letter: None, pins, closer: Vec::new() }];
    let layout = Layout { least_height: layout.least_height.max(LEAST_CLOSER_HEIGHT), ..layout };
    let mut parent = 0;
    while scene.stops <= MOST_NUMBERS && parent < views.len() && views.len() <= MOST_CLOSER {
        let Some(area) = largest_crowd(scene, &views[parent], layout) else {
            parent += 1;
            continue;
        };
        let letter = char::from(b'A' + views.len() as u8 - 1);
        let pins = views[parent].pins.extract_if(.., |pin| area.holds(scene.pins[*pin].at));
        let (frame, pins) = (Frame::around(area, layout), pins.collect());
        views[parent].closer.push((letter, area));
        views.push(View { frame, letter: Some(letter), pins, closer: Vec::new() });
    }
    views
}

/// Around the most crowded stops that one closer view can show, if that would help.
fn largest_crowd(scene: &Scene<'_>, view: &View, layout: Layout) -> Option<Area> {
    let (zoom, stops) = (view.frame.zoom, view.pins.iter().map(|&pin| scene.pins[pin].at));
    let (near, stops) = (NEAR * scene.radius() / zoom, Vec::from_iter(stops));
    let around = |stop: Point| stops.iter().filter(move |&&other| distance(stop, other) < near);
    let cores: Vec<Point> = stops.iter().copied().filter(|&s| around(s).count() >= CROWD).collect();
    let is_crowded = |stop: &Point| cores.iter().any(|&core| distance(core, *stop) < near);
    let crowded: Vec<Point> = stops.iter().copied().filter(is_crowded).collect();

    let size = [layout.width, layout.most_height].map(|s| (s - 2.0 * layout.margin) / zoom / GAIN);
    let within = |window: Area| crowded.iter().copied().filter(move |&stop| window.holds(stop));
    // The best window has a stop on its left edge, and one on its top edge.
    let corners = crowded.iter().flat_map(|a| crowded.iter().map(|b| [a[0], b[1]]));
    let windows = corners.map(|low| Area { low, high: [low[0] + size[0], low[1] + size[1]] });
    let best = windows.max_by_key(|&window| within(window).count())?;
    let area = Area::around(within(best));
    // Stops at one address stay together however close the view is.
    let helps =
        distance(area.low, area.high) > 1.0 && Frame::around(area, layout).zoom > 1.5 * zoom;
    (helps && within(best).count() >= CROWD).then_some(area)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Pin;

    const LAYOUT: Layout =
        Layout { width: 350.0, least_height: 220.0, most_height: 440.0, margin: 28.0 };

    /// The pins that each view numbers, with two stops far out before the `others`.
    fn pins_of_views(others: impl Iterator<Item = Point>) -> Vec<Vec<usize>> {
        let pin = |at| {
            let (mark, colour, title) = (Some("1".into()), String::new(), String::new());
            Pin { at, mark, colour, title, name: None, is_end: false }
        };
        let pins: Vec<Pin> = [[-9e3, 0.0], [9e3, 4e3]].into_iter().chain(others).map(pin).collect();
        let scene = Scene { lines: &[], stops: pins.len(), pins };
        views(&scene, LAYOUT).into_iter().map(|view| view.pins).collect()
    }

    #[test]
    fn a_crowd_gets_a_closer_view() {
        let grid = (0..16).map(|index| [index % 4, index / 4].map(|step| f64::from(step) * 300.0));
        assert_eq!(pins_of_views(grid), [vec![0, 1], Vec::from_iter(2..18)]);
    }

    #[test]
    fn stops_at_one_address_get_none() {
        assert_eq!(pins_of_views([[5.0, 5.0]; 16].into_iter()), [Vec::from_iter(0..18)]);
    }
}
