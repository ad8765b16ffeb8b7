//! Distances between points.

use crate::Error;
use crate::kdtree::Site;

/// The Earth's mean radius (IUGG).
const EARTH_METRES: f64 = 6_371_008.8;
/// TSPLIB's own radius, which its published optima depend on.
const TSPLIB_EARTH_KILOMETRES: f64 = 6378.388;
#[expect(clippy::approx_constant, reason = "TSPLIB's optima depend on this value of pi")]
const TSPLIB_PI: f64 = 3.141592;

/// How two points give a whole-number cost.
///
/// `Plane` and `Globe` stand for true distances, where no detour is shorter than the direct trip.
/// A route therefore takes none, even if rounding would favour it by a unit, and neither do the
/// routes that its bound speaks of: they also serve stops at one place together.
/// The other metrics are those of TSPLIB (Reinelt 1991), whose
/// rounded values *are* the costs, so there a detour may pay.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Metric {
    /// The straight distance between `[x, y, z]` points, to the nearest unit.
    Plane {
        /// Units of cost in a distance of 1.
        scale: f64,
    },
    /// The great circle between `[latitude, longitude, _]` in degrees, to the nearest unit, on a
    /// sphere of the Earth's mean radius.
    Globe {
        /// Units of cost in a metre.
        scale: f64,
    },
    /// `EUC_2D`: the straight distance, to the nearest whole number.
    Euc2d,
    /// `EUC_3D`.
    Euc3d,
    /// `MAN_2D`: the sum of the distances along the axes.
    Man2d,
    /// `MAN_3D`.
    Man3d,
    /// `MAX_2D`: the largest distance along an axis.
    Max2d,
    /// `MAX_3D`.
    Max3d,
    /// `CEIL_2D`: the straight distance, rounded up.
    Ceil2d,
    /// `ATT`: the straight distance over √10, rounded up.
    Att,
    /// `GEO`: kilometres between `[latitude, longitude, _]`, each written as degrees.minutes.
    Geo,
}

/// Points in the form that their metric is quickest on.
#[derive(Clone, Debug)]
pub(crate) struct Points {
    metric: Metric,
    /// Unit vectors for `Globe`, radians for `Geo`, else as given, with unused axes zero.
    points: Vec<[f64; 3]>,
}

impl Points {
    pub(crate) fn new(mut points: Vec<[f64; 3]>, metric: Metric) -> Result<Self, Error> {
        if let Metric::Plane { scale } | Metric::Globe { scale } = metric
            && !(scale.is_finite() && scale > 0.0)
        {
            return Err(Error::BadScale);
        }
        for (stop, point) in points.iter_mut().enumerate() {
            let [x, y, _] = *point;
            *point = match metric {
                Metric::Plane { .. } | Metric::Euc3d | Metric::Man3d | Metric::Max3d => *point,
                Metric::Globe { .. } if x.abs() > 90.0 => return Err(Error::BadPoint { stop }),
                Metric::Globe { .. } => unit_vector(x.to_radians(), y.to_radians()),
                Metric::Geo => [tsplib_radians(x), tsplib_radians(y), 0.0],
                _ => [x, y, 0.0],
            };
            if !point.iter().all(|coordinate| coordinate.is_finite()) {
                return Err(Error::BadPoint { stop });
            }
        }
        Ok(Self { metric, points })
    }

    /// The points with these indexes, in this order.
    pub(crate) fn select(&self, indexes: impl Iterator<Item = usize>) -> Self {
        Self { metric: self.metric, points: indexes.map(|index| self.points[index]).collect() }
    }

    /// The cost between two different points.
    #[inline]
    pub(crate) fn cost(&self, from: usize, to: usize) -> i64 {
        self.between(self.points[from], self.points[to])
    }

    /// A place in space such that near points are cheap to travel between.
    pub(crate) fn position(&self, index: usize) -> [f64; 3] {
        match (self.metric, self.points[index]) {
            (Metric::Geo, [latitude, longitude, _]) => unit_vector(latitude, longitude),
            (_, point) => point,
        }
    }

    /// The point with this index, for a k-d tree.
    pub(crate) fn site(&self, index: usize) -> Site {
        Site { position: self.position(index), node: index as u32 }
    }

    /// No two points cost less than this if their positions are as far apart on every axis.
    #[inline]
    pub(crate) fn least_cost(&self, from: [f64; 3], to: [f64; 3]) -> i64 {
        let chord = || (0..3).map(|axis| (from[axis] - to[axis]).powi(2)).sum::<f64>().sqrt();
        match self.metric {
            Metric::Globe { scale } => nearest(chord() * EARTH_METRES * scale),
            // Short of 1 by more than the error of the arc cosine.
            Metric::Geo => (chord() * TSPLIB_EARTH_KILOMETRES + 0.99) as i64,
            _ => self.between(from, to),
        }
    }

    /// No two points cost more than this.
    pub(crate) fn cost_limit(&self) -> u64 {
        let corner = |pick: fn(f64, f64) -> f64| {
            let along = |axis: usize| self.points.iter().map(|point| point[axis]).reduce(pick);
            [0, 1, 2].map(|axis| along(axis).unwrap_or(0.0))
        };
        match self.metric {
            Metric::Geo => (TSPLIB_EARTH_KILOMETRES * std::f64::consts::PI) as u64 + 1,
            _ => self.between(corner(f64::min), corner(f64::max)) as u64,
        }
    }

    /// Whether rounding can make a way through a third point cheaper than the direct trip.
    /// Rounding up cannot.
    pub(crate) fn detours_may_pay(&self) -> bool {
        use Metric::{Euc2d, Euc3d, Man2d, Man3d, Max2d, Max3d};
        matches!(self.metric, Euc2d | Euc3d | Man2d | Man3d | Max2d | Max3d)
    }

    /// Inlined by force: a call passes the points through memory, which doubles its time.
    #[inline(always)]
    fn between(&self, from: [f64; 3], to: [f64; 3]) -> i64 {
        let [x, y, z] = [from[0] - to[0], from[1] - to[1], from[2] - to[2]];
        let square = x * x + y * y + z * z;
        match self.metric {
            Metric::Euc2d | Metric::Euc3d => nearest(square.sqrt()),
            Metric::Plane { scale } => nearest(square.sqrt() * scale),
            Metric::Ceil2d => round_up(square.sqrt()),
            Metric::Att => round_up((square / 10.0).sqrt()),
            Metric::Man2d | Metric::Man3d => nearest(x.abs() + y.abs() + z.abs()),
            Metric::Max2d | Metric::Max3d => nearest(x.abs().max(y.abs()).max(z.abs())),
            Metric::Globe { scale } => {
                nearest(angle_of_chord(square.sqrt()) * EARTH_METRES * scale)
            }
            Metric::Geo => {
                let (q1, q2, q3) = (y.cos(), x.cos(), (from[0] + to[0]).cos());
                let cosine = 0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3);
                (TSPLIB_EARTH_KILOMETRES * cosine.clamp(-1.0, 1.0).acos() + 1.0) as i64
            }
        }
    }
}

#[inline]
fn nearest(distance: f64) -> i64 {
    (distance + 0.5) as i64
}

/// `f64::ceil` is a library call on baseline x86-64.
#[inline]
fn round_up(distance: f64) -> i64 {
    let whole = distance as i64;
    whole.saturating_add(i64::from((whole as f64) < distance))
}

fn angle_of_chord(chord: f64) -> f64 {
    2.0 * (chord / 2.0).min(1.0).asin()
}

fn unit_vector(latitude: f64, longitude: f64) -> [f64; 3] {
    [latitude.cos() * longitude.cos(), latitude.cos() * longitude.sin(), latitude.sin()]
}

/// 38.24 means 38° 24′.
fn tsplib_radians(coordinate: f64) -> f64 {
    TSPLIB_PI * (coordinate.trunc() + 5.0 * coordinate.fract() / 3.0) / 180.0
}
