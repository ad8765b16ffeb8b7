//! Points on the Earth, and the plane that touches it near one of them.

use crate::Position;

/// Longitude and latitude in units of 10⁻⁷ degrees, as OpenStreetMap stores them.
pub(crate) type Point = [i32; 2];

/// The corners of a box: south-west, north-east.
pub(crate) type Area = [Point; 2];

const UNITS_IN_DEGREE: f64 = 1e7;
const FULL_TURN: f64 = 360.0 * UNITS_IN_DEGREE;
/// On the sphere of the Earth's mean radius, which straight lines use too.
const METRES_IN_UNIT: f64 = 6_371_008.8 * std::f64::consts::TAU / FULL_TURN;

pub(crate) fn point([longitude, latitude]: Position) -> Point {
    [wrapped(longitude * UNITS_IN_DEGREE), latitude * UNITS_IN_DEGREE].map(|at| at.round() as i32)
}

pub(crate) fn position(point: Point) -> Position {
    point.map(|at| f64::from(at) / UNITS_IN_DEGREE)
}

/// The length of a segment.
pub(crate) fn metres(from: Point, to: Point) -> f64 {
    let [east, north] = Plane::at([from[0], from[1].midpoint(to[1])]).step(from, to);
    (east * east + north * north).sqrt()
}

/// The direction of a segment, in 256ths of a turn.
pub(crate) fn bearing(from: Point, to: Point) -> u8 {
    let [east, north] = Plane::at(from).step(from, to);
    ((east as f32).atan2(north as f32) * (128.0 / std::f32::consts::PI)).round() as i32 as u8
}

/// The point at this `share` of a segment.
pub(crate) fn between(from: Point, to: Point, share: f64) -> Point {
    let [east, north] = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
    let longitude = wrapped(f64::from(from[0]) + share * wrapped(east));
    [longitude, f64::from(from[1]) + share * north].map(|at| at.round() as i32)
}

pub(crate) fn area_of<'a>(points: impl IntoIterator<Item = &'a Point>) -> Area {
    let [mut low, mut high] = [[i32::MAX; 2], [i32::MIN; 2]];
    for point in points {
        for axis in 0..2 {
            (low[axis], high[axis]) = (low[axis].min(point[axis]), high[axis].max(point[axis]));
        }
    }
    [low, high]
}

/// A key by which near points mostly sort together: the bits of both axes in turn (Morton's order).
pub(crate) fn locality(point: Point) -> u64 {
    let [x, y] = point.map(|at| {
        let mut bits = u64::from(at.cast_unsigned() ^ (1 << 31));
        bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
        bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
        bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
        bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
        (bits | bits << 1) & 0x5555_5555_5555_5555
    });
    x | y << 1
}

/// A difference of longitudes, the short way round.
fn wrapped(units: f64) -> f64 {
    if units.abs() > FULL_TURN / 2.0 { units - FULL_TURN.copysign(units) } else { units }
}

/// Metres east and north of an origin. Within 100 km, that is true to a few parts in a thousand.
#[derive(Clone, Copy)]
pub(crate) struct Plane {
    origin: Point,
    /// The metres in a unit of longitude here.
    across: f64,
}

impl Plane {
    pub fn at(origin: Point) -> Self {
        Self { origin, across: METRES_IN_UNIT * position(origin)[1].to_radians().cos() }
    }

    fn step(self, from: Point, to: Point) -> [f64; 2] {
        let [east, north] = [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]));
        [wrapped(east) * self.across, north * METRES_IN_UNIT]
    }

    /// How far a segment is from the origin, and the share of it that lies before its nearest point.
    pub fn to_segment(self, from: Point, to: Point) -> (f64, f64) {
        let ([x, y], [east, north]) = (self.step(self.origin, from), self.step(from, to));
        let square = east * east + north * north;
        let share =
            if square > 0.0 { (-(x * east + y * north) / square).clamp(0.0, 1.0) } else { 0.0 };
        let [x, y] = [x + share * east, y + share * north];
        ((x * x + y * y).sqrt(), share)
    }

    /// No segment in `area` is nearer to the origin than this.
    pub fn to_area(self, area: Area) -> f64 {
        let [east, north] = self.gaps(area);
        (east * east + north * north).sqrt()
    }

    /// The metres from the origin to `area` along each axis.
    pub fn gaps(self, [low, high]: Area) -> [f64; 2] {
        let [east, north] = [0, 1].map(|axis| {
            let (low, high) = (f64::from(low[axis]), f64::from(high[axis]));
            let from_middle = wrapped(f64::from(self.origin[axis]) - low.midpoint(high));
            // A box as wide as half the world holds a segment that crosses the date line.
            let is_world = high - low > FULL_TURN / 2.0;
            if is_world { 0.0 } else { (from_middle.abs() - (high - low) / 2.0).max(0.0) }
        });
        [east * self.across, north * METRES_IN_UNIT]
    }
}
