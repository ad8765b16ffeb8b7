//! The positions of stops on a page, and their names beside them.

use tercet_stops::{Map, cut_at_date_line};

use crate::page::{Page, Point, TOP, WIDTH, fitted};

const MARGIN: f64 = 40.0;
const MOST_HEIGHT: f64 = 640.0;
/// Past this many stops, their dots would hide the lines.
pub(crate) const MOST_DOTS: usize = 3000;

/// A map that is fitted to the page.
pub(crate) struct Atlas<'a> {
    map: &'a Map,
    /// On the globe, the longitude in the middle.
    centre: Option<f64>,
    frame: Frame,
}

impl<'a> Atlas<'a> {
    /// The map that shows all of `walks`.
    pub fn around(map: &'a Map, walks: &[&[usize]]) -> Self {
        let centre = map.on_globe.then(|| central_meridian(map, &walks.concat()));
        let mut atlas = Self { map, centre, frame: Frame::around(&[], false) };
        let points: Vec<Point> =
            walks.iter().flat_map(|walk| atlas.parts(walk)).flatten().collect();
        atlas.frame = Frame::around(&points, map.on_globe);
        atlas
    }

    /// Where the map ends on the page.
    pub fn bottom(&self) -> f64 {
        TOP + self.frame.height + 2.0 * MARGIN
    }

    pub fn place(&self, stop: usize) -> Point {
        self.frame.place(self.position(stop))
    }

    pub fn draw_walk(&self, page: &mut Page, walk: &[usize], weight: f64, has_arrows: bool) {
        for part in self.parts(walk) {
            let points: Vec<Point> = part.iter().map(|&point| self.frame.place(point)).collect();
            page.line(&points, weight, false);
            for step in points.windows(2).filter(|_| has_arrows) {
                page.arrow(step[0], step[1]);
            }
        }
    }

    fn position(&self, stop: usize) -> Point {
        let [x, y] = self.map.positions[stop];
        [self.centre.map_or(x, |centre| (x - centre + 180.0).rem_euclid(360.0) - 180.0), y]
    }

    fn parts(&self, walk: &[usize]) -> Vec<Vec<Point>> {
        let line: Vec<Point> = walk.iter().map(|&stop| self.position(stop)).collect();
        if self.map.on_globe { cut_at_date_line(&line) } else { vec![line] }
    }
}

/// The width of the lines between so many stops.
pub(crate) fn line_weight(stops: usize) -> f64 {
    (40.0 / (stops as f64).sqrt()).clamp(0.5, 2.0)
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
pub(crate) fn label(page: &mut Page, places: &[Point], names: impl Iterator<Item = String>) {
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
