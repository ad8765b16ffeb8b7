//! The route over the positions of its stops.

use tercet_stops::{Map, cut_at_date_line};

use super::Answer;
use super::page::{LINE, Page, Point, START, TOP, WIDTH, fitted};

const MARGIN: f64 = 40.0;
const MOST_HEIGHT: f64 = 640.0;
/// Up to this many stops have numbers, names and arrows.
const MOST_LABELS: usize = 60;
/// Past this many, the dots would hide the line.
const MOST_DOTS: usize = 3000;

/// Returns the height of the page.
pub(super) fn draw(page: &mut Page, answer: &Answer<'_>, map: &Map) -> f64 {
    let (order, wording) = (answer.route.order(), answer.wording());
    let centre = map.on_globe.then(|| central_meridian(map, answer.route.walk()));
    let position = |stop: usize| {
        let [x, y] = map.positions[stop];
        [centre.map_or(x, |centre| (x - centre + 180.0).rem_euclid(360.0) - 180.0), y]
    };
    let walk: Vec<Point> = answer.route.walk().iter().map(|&stop| position(stop)).collect();
    let parts = if map.on_globe { cut_at_date_line(&walk) } else { vec![walk] };
    let frame = Frame::around(&parts.concat(), map.on_globe);
    let is_labelled = order.len() <= MOST_LABELS;
    let weight = (40.0 / (order.len() as f64).sqrt()).clamp(0.5, 2.0);
    for part in &parts {
        let points: Vec<Point> = part.iter().map(|&point| frame.place(point)).collect();
        page.line(&points, weight, false);
        points.windows(2).filter(|_| is_labelled).for_each(|step| page.arrow(step[0], step[1]));
    }
    let places: Vec<Point> = order.iter().map(|&stop| frame.place(position(stop))).collect();
    // Backwards, so that the start lies on top.
    for (index, (&stop, &place)) in order.iter().zip(&places).enumerate().rev() {
        match index {
            _ if is_labelled => page.badge(place, index + 1, &wording.mention(stop)),
            0 => page.dot(place, 5.0, START, &wording.mention(stop)),
            _ if order.len() <= MOST_DOTS => {
                page.dot(place, 1.5 * weight, LINE, &wording.mention(stop))
            }
            _ => {}
        }
    }
    if is_labelled && answer.stops.names.is_some() {
        label(page, &places, order.iter().map(|&stop| wording.name(stop)));
    }
    TOP + frame.height + 2.0 * MARGIN
}

/// The longitude opposite the widest gap between the stops, which is where the map is cut.
fn central_meridian(map: &Map, stops: &[usize]) -> f64 {
    let mut longitudes: Vec<f64> =
        stops.iter().map(|&stop| map.positions[stop][0].rem_euclid(360.0)).collect();
    longitudes.sort_by(f64::total_cmp);
    longitudes.extend(longitudes.first().map(|first| first + 360.0));
    let widest = longitudes.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    widest.map_or(0.0, |gap| gap[0].midpoint(gap[1]) + 180.0)
}

/// Writes each name on the first side of its stop where it covers no stop or name, if there is one.
fn label(page: &mut Page, places: &[Point], names: impl Iterator<Item = String>) {
    let mut taken: Vec<[f64; 4]> =
        places.iter().map(|[x, y]| [x - 10.0, y - 10.0, x + 10.0, y + 10.0]).collect();
    for (&[x, y], name) in places.iter().zip(names) {
        let (name, width) = fitted(&name, 150.0);
        let sides = [
            ("start", x + 14.0, y + 4.0, 0.0),
            ("end", x - 14.0, y + 4.0, 1.0),
            ("middle", x, y - 15.0, 0.5),
            ("middle", x, y + 24.0, 0.5),
        ];
        for (anchor, x, y, share) in sides {
            let area = [x - share * width, y - 11.0, x + (1.0 - share) * width, y + 3.0];
            let overlaps = |other: &[f64; 4]| {
                (0..2).all(|axis| area[axis] < other[axis + 2] && other[axis] < area[axis + 2])
            };
            if area[0] > 0.0 && area[2] < WIDTH && !taken.iter().any(overlaps) {
                page.label([x, y], anchor, &name);
                taken.push(area);
                break;
            }
        }
    }
}

/// Fits positions into the page, true to shape at their middle.
struct Frame {
    middle: Point,
    /// Pixels to a unit, across and up.
    zoom: Point,
    height: f64,
}

impl Frame {
    fn around(points: &[Point], on_globe: bool) -> Self {
        let corner = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
        };
        let (low, high) = (corner(f64::min), corner(f64::max));
        let middle = [0, 1].map(|axis| low[axis].midpoint(high[axis]));
        let squeeze = if on_globe { middle[1].to_radians().cos().max(0.05) } else { 1.0 };
        let (across, up) = ((high[0] - low[0]) * squeeze, high[1] - low[1]);
        let zoom = ((WIDTH - 2.0 * MARGIN) / across).min(MOST_HEIGHT / up);
        let zoom = if zoom.is_finite() { zoom } else { 1.0 };
        Self { middle, zoom: [zoom * squeeze, zoom], height: (up * zoom).min(MOST_HEIGHT) }
    }

    fn place(&self, [x, y]: Point) -> Point {
        let centre = TOP + MARGIN + self.height / 2.0;
        [
            WIDTH / 2.0 + (x - self.middle[0]) * self.zoom[0],
            centre - (y - self.middle[1]) * self.zoom[1],
        ]
    }
}
