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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::frame::Area;

    const BOUNDS: Area = Area { low: [0.0, 70.0], high: [350.0, 510.0] };

    fn placed(stops: &[Point]) -> Vec<Option<Point>> {
        place(stops, 10.0, &mut Room::new(BOUNDS), &Room::new(BOUNDS))
    }

    fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
        let side = |p: Point, q: Point, r: Point| {
            ((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])) / distance(p, q)
        };
        // By more than a pixel at each end.
        let parts = |one: f64, other: f64| one.min(other) < -1.0 && one.max(other) > 1.0;
        parts(side(a, b, c), side(a, b, d)) && parts(side(c, d, a), side(c, d, b))
    }

    #[test]
    fn a_badge_with_room_stands_on_its_stop() {
        let stops = [[50.0, 100.0], [73.0, 100.0], [200.0, 300.0], [204.0, 300.0]];
        let centres = placed(&stops);
        assert_eq!(centres[..2], [Some(stops[0]), Some(stops[1])]);
        assert!((2..4).all(|i| (13.0..30.0).contains(&distance(stops[i], centres[i].unwrap()))));
    }

    #[test]
    fn in_any_crowd_no_badge_covers_a_badge_or_a_stop_and_no_leaders_cross() {
        let mut random = fastrand::Rng::with_seed(1);
        for spread in [0.0, 5.0, 30.0, 100.0, 340.0].repeat(4) {
            let corner = [random.f64() * (350.0 - spread), 70.0 + random.f64() * (440.0 - spread)];
            let stops: Vec<Point> =
                (0..60).map(|_| corner.map(|low| low + random.f64() * spread)).collect();
            let centres: Vec<Point> = placed(&stops).into_iter().map(Option::unwrap).collect();
            for (a, &centre) in centres.iter().enumerate() {
                assert!(BOUNDS.grown([-10.0; 2]).holds(centre));
                for b in (0..stops.len()).filter(|&b| b != a) {
                    assert!(distance(centre, centres[b]) >= 20.0, "{spread}: badges {a}, {b}");
                    assert!(distance(centre, stops[b]) >= 12.0, "{spread}: badge {a}, stop {b}");
                    assert!(!cross([stops[a], centre], [stops[b], centres[b]]), "{spread}");
                }
            }
        }
    }

    #[test]
    fn a_full_frame_leaves_the_last_without_a_badge() {
        let bounds = Area { low: [0.0; 2], high: [90.0; 2] };
        let centres = place(&[[45.0; 2]; 30], 10.0, &mut Room::new(bounds), &Room::new(bounds));
        assert!(centres[..6].iter().all(Option::is_some) && centres[29].is_none());
    }
}
