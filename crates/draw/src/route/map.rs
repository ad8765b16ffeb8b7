//! The route over the positions of its stops.

use tercet_stops::Map;

use super::Answer;
use crate::atlas::{Atlas, MOST_DOTS, label, line_weight};
use crate::page::{LINE, Page, Point, START};

/// Up to this many stops have numbers, names and arrows.
const MOST_LABELS: usize = 60;

/// Returns the height of the page.
pub(super) fn draw(page: &mut Page, answer: &Answer<'_>, map: &Map) -> f64 {
    let (order, wording) = (answer.route.order(), answer.wording());
    let walk = answer.stops.without_junctions(answer.route.walk());
    let atlas = Atlas::around(map, &[&walk]);
    let (is_labelled, weight) = (order.len() <= MOST_LABELS, line_weight(order.len()));
    atlas.draw_walk(page, &walk, weight, is_labelled);
    let places: Vec<Point> = order.iter().map(|&stop| atlas.place(stop)).collect();
    // Backwards, so that the start lies on top.
    for (index, (&stop, &place)) in order.iter().zip(&places).enumerate().rev() {
        let (name, colour) = (wording.mention(stop), if index == 0 { START } else { LINE });
        match index {
            _ if is_labelled => page.badge(place, colour, &(index + 1).to_string(), &name),
            0 => page.dot(place, 5.0, colour, &name),
            _ if order.len() <= MOST_DOTS => page.dot(place, 1.5 * weight, colour, &name),
            _ => {}
        }
    }
    if is_labelled && answer.stops.names.is_some() {
        label(page, &places, order.iter().map(|&stop| wording.name(stop)));
    }
    atlas.bottom()
}
