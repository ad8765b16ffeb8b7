//! The frames of a scene: one for the whole, and closer ones where its stops crowd.

use super::frame::{Area, Frame, Layout, MOST_ZOOM, distance};
use super::scene::{MOST_NUMBERS, Scene};
use crate::page::Point;

/// A stop is in a crowd if so many stand within [`NEAR`] of it. So many also earn a closer view.
const CROWD: usize = 7;
/// The same for a short route alone, whose driver needs to see each turn, and gets few views by it.
const CROWD_ON_SHORT_ROUTE: usize = 5;
const SHORT_ROUTE: usize = 40;
/// In radii of a badge.
const NEAR: f64 = 3.0;
/// How many times as large a closer view is, at least.
const GAIN: f64 = 2.0;
const MOST_CLOSER: usize = 12;
/// A closer view of a few stops is low, and one of many is as high as the layout allows.
const LEAST_CLOSER_HEIGHT: f64 = 280.0;
const HEIGHT_FOR_A_STOP: f64 = 8.0;
/// In pixels of the closest view. Stops within it are at one address, which no view pulls apart.
const LEAST_SPREAD: f64 = 60.0;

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
    let mut parent = 0;
    while scene.stops <= MOST_NUMBERS && parent < views.len() && views.len() <= MOST_CLOSER {
        let Some((area, frame)) = next_closer(scene, &views[parent], layout) else {
            parent += 1;
            continue;
        };
        let letter = char::from(b'A' + views.len() as u8 - 1);
        let pins = views[parent].pins.extract_if(.., |pin| area.holds(scene.pins[*pin].at));
        let pins = pins.collect();
        views[parent].closer.push((letter, area));
        views.push(View { frame, letter: Some(letter), pins, closer: Vec::new() });
    }
    views
}

/// What the next closer view of `view` should show, and its frame, if one would help.
fn next_closer(scene: &Scene<'_>, view: &View, layout: Layout) -> Option<(Area, Frame)> {
    let (zoom, stops) = (view.frame.zoom, view.pins.iter().map(|&pin| scene.pins[pin].at));
    let size = [layout.width, layout.most_height].map(|s| (s - 2.0 * layout.margin) / zoom / GAIN);
    let is_short = scene.lines.len() == 1 && scene.stops <= SHORT_ROUTE;
    let least = if is_short { CROWD_ON_SHORT_ROUTE } else { CROWD };
    crowds(&Vec::from_iter(stops), NEAR * scene.radius() / zoom, least).into_iter().find_map(
        |crowd| {
            let part = fullest_window(&crowd, size);
            let area = Area::around(part.iter().copied());
            let is_spread = distance(area.low, area.high) * MOST_ZOOM > LEAST_SPREAD;
            let height = LEAST_CLOSER_HEIGHT + HEIGHT_FOR_A_STOP * part.len() as f64;
            let (least_height, most_height) = (LEAST_CLOSER_HEIGHT, height.min(layout.most_height));
            let frame = Frame::around(area, Layout { least_height, most_height, ..layout });
            (part.len() >= least && is_spread && frame.zoom > 1.5 * zoom).then_some((area, frame))
        },
    )
}

/// The clusters of DBSCAN: a stop with at `least` so many `near` it draws them into its crowd.
fn crowds(stops: &[Point], near: f64, least: usize) -> Vec<Vec<Point>> {
    let around =
        |stop: usize| (0..stops.len()).filter(move |&i| distance(stops[stop], stops[i]) < near);
    let is_core: Vec<bool> = (0..stops.len()).map(|stop| around(stop).count() >= least).collect();
    let (mut is_taken, mut crowds) = (vec![false; stops.len()], Vec::new());
    for first in (0..stops.len()).filter(|&stop| is_core[stop]) {
        let (mut open, mut crowd) = (vec![first], Vec::new());
        while let Some(stop) = open.pop() {
            if !std::mem::replace(&mut is_taken[stop], true) {
                crowd.push(stops[stop]);
                open.extend(around(stop).filter(|_| is_core[stop]));
            }
        }
        crowds.extend((!crowd.is_empty()).then_some(crowd));
    }
    crowds
}

/// As many of a `crowd` as a window of that `size` can hold.
fn fullest_window(crowd: &[Point], size: Point) -> Vec<Point> {
    let mut best = Vec::new();
    // Some best window has a stop on its left edge, and one on its top edge.
    for &[left, _] in crowd {
        let mut band = crowd.to_vec();
        band.retain(|[x, _]| (left..=left + size[0]).contains(x));
        band.sort_by(|a, b| a[1].total_cmp(&b[1]));
        for (first, [_, top]) in band.iter().enumerate() {
            let window = &band[first..band.partition_point(|[_, y]| *y <= top + size[1])];
            if window.len() > best.len() {
                best = window.to_vec();
            }
        }
    }
    best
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
    fn two_crowds_get_a_view_each() {
        let row = |left: f64| (0..8).map(move |index| [left + f64::from(index) * 40.0, 0.0]);
        let views = pins_of_views(row(0.0).chain(row(4000.0)));
        assert_eq!(views, [vec![0, 1], Vec::from_iter(2..10), Vec::from_iter(10..18)]);
    }

    #[test]
    fn stops_at_one_address_get_none() {
        assert_eq!(pins_of_views([[5.0, 5.0]; 16].into_iter()), [Vec::from_iter(0..18)]);
    }
}
