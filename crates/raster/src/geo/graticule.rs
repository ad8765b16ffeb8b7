//! What areas and lengths on an ellipsoid share.

use super::Transform;
use super::system::Ellipsoid;

/// A grid of longitude and latitude.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Graticule {
    pub(super) transform: Transform,
    /// In one unit of its coordinates.
    pub(super) radians: f64,
    pub(super) ellipsoid: Ellipsoid,
}

/// Six times the integral of `at` from 0 to `steps`, by Simpson's rule on each step.
pub(super) fn simpson(steps: u32, at: impl Fn(f64) -> f64) -> f64 {
    (0..steps).map(f64::from).map(|n| at(n) + 4.0 * at(n + 0.5) + at(n + 1.0)).sum()
}
