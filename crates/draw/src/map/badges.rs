//! Where the badges of stops stand, so that none covers another.

use std::f64::consts::TAU;

use super::frame::distance;
use super::room::Room;
use crate::page::Point;

/// The radius of the dot that marks a stop whose badge stands aside.
pub(super) const DOT: f64 = 3.0;
/// The pixels between two badges.
const GAP: f64 = 2.0;
/// The pixels from one ring of places around a stop to the next, and between places on it.
const STEP: f64 = 6.0;
/// So many rings farther out are worth it, to keep a badge off the route.
const DETOUR: usize = 4;

/// A centre for each of the `stops`: on it if it is alone, and else as near as there is `room`.
/// It is `None` only if the frame is full. `route` holds the lines, which are better left in sight.
pub(super) fn place(
    stops: &[Point],
    radius: f64,
    room: &mut Room,
    route: &Room,
) -> Vec<Option<Point>> {
    let mut centres = vec![None; stops.len()];
    for (index, &stop) in stops.iter().enumerate() {
        let covered = stops.iter().filter(|&&other| distance(stop, other) < radius + DOT + GAP);
        if covered.count() == 1 && room.is_free(stop, radius + GAP / 2.0) {
            room.take(stop, radius + GAP / 2.0);
            centres[index] = Some(stop);
        }
    }
    let mut moved: Vec<usize> = (0..stops.len()).filter(|&stop| centres[stop].is_none()).collect();
    for &stop in &moved {
        room.take(stops[stop], DOT);
    }
    for &stop in &moved {
        centres[stop] = beside(stops[stop], radius + GAP / 2.0, room, route);
        if let Some(centre) = centres[stop] {
            room.take(centre, radius + GAP / 2.0);
        }
    }
    moved.retain(|&stop| centres[stop].is_some());
    untangle(stops, &moved, &mut centres);
    centres
}

/// The nearest free place around `stop`, or one a little farther that is also off the route.
fn beside(stop: Point, radius: f64, room: &Room, route: &Room) -> Option<Point> {
    let mut nearest = None;
    for ring in 0.. {
        let reach = radius + DOT + STEP * (ring + 1) as f64;
        if reach > room.diagonal() || nearest.is_some_and(|(first, _)| ring > first + DETOUR) {
            break;
        }
        let count = (TAU * reach / STEP) as usize;
        for turn in 0..count {
            let (sine, cosine) = (TAU * turn as f64 / count as f64).sin_cos();
            let centre = [stop[0] + reach * sine, stop[1] - reach * cosine];
            if room.is_free(centre, radius) {
                if route.is_free(centre, radius) {
                    return Some(centre);
                }
                nearest = nearest.or(Some((ring, centre)));
            }
        }
    }
    nearest.map(|(_, centre)| centre)
}

/// Swaps badges while that shortens their leader lines. Two that cross always gain by it.
fn untangle(stops: &[Point], moved: &[usize], centres: &mut [Option<Point>]) {
    let leader = |stop: usize, centre: Option<Point>| {
        centre.map_or(0.0, |centre| distance(stops[stop], centre))
    };
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (index, &a) in moved.iter().enumerate() {
            for &b in &moved[..index] {
                let now = leader(a, centres[a]) + leader(b, centres[b]);
                if leader(a, centres[b]) + leader(b, centres[a]) < now - 0.01 {
                    centres.swap(a, b);
                    has_changed = true;
                }
            }
        }
    }
}
