//! The length of the sides of cells.

use std::f64::consts::FRAC_PI_2;

use super::Georeference;
use super::graticule::{Graticule, simpson};
use super::system::{Ellipsoid, MapUnit, System};

/// How long the sides of cells are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SideLengths {
    /// The same everywhere: a cell's width and its height.
    Uniform([f64; 2]),
    /// In metres, on the ellipsoid of a grid of longitude and latitude.
    OnEllipsoid(Graticule),
}

impl SideLengths {
    /// The side that leads from the corner `[x, y]` along a row (`axis` 0) or a column (1).
    pub fn at(&self, [x, y]: [f64; 2], axis: usize) -> f64 {
        match self {
            Self::Uniform(lengths) => lengths[axis],
            Self::OnEllipsoid(Graticule { transform, radians, ellipsoid }) => {
                let step = [transform.across, transform.down][axis].map(|angle| angle * radians);
                ellipsoid.length(transform.point(x, y)[1] * radians, step)
            }
        }
    }

    /// Whether all cells of a row are alike.
    pub fn is_even_along_rows(&self) -> bool {
        !matches!(self, Self::OnEllipsoid(grid) if grid.transform.across[1] != 0.0)
    }
}

impl Georeference {
    /// In metres, for the arguments of [`cell_area`](Self::cell_area), which gives the notes.
    pub fn side_lengths(&self, size: [u64; 2], unit: Option<MapUnit>) -> Option<SideLengths> {
        let transform = self.transform?;
        Some(match self.system_or_guess(size, unit)? {
            System::Projected { metres, .. } => SideLengths::Uniform(
                [transform.across, transform.down].map(|[x, y]| x.hypot(y) * metres),
            ),
            System::Geographic { radians, ellipsoid } => {
                SideLengths::OnEllipsoid(Graticule { transform, radians, ellipsoid })
            }
        })
    }
}

impl Ellipsoid {
    /// The length of a line that is straight in longitude and latitude, by Simpson's rule. What
    /// lies beyond a pole has none.
    fn length(self, latitude: f64, [east, north]: [f64; 2]) -> f64 {
        const LONGEST_STEP: f64 = 1e-2;
        let [from, to] = [latitude, latitude + north].map(|at| at.clamp(-FRAC_PI_2, FRAC_PI_2));
        let (squared, north) = (self.flattening * (2.0 - self.flattening), to - from);
        let speed = |share: f64| {
            let (sine, cosine) = (from + share * north).sin_cos();
            let bend = 1.0 - squared * sine * sine;
            (east * cosine).hypot(north * (1.0 - squared) / bend) * self.radius / bend.sqrt()
        };
        let steps = (north.abs() / LONGEST_STEP).ceil().max(1.0);
        simpson(steps as u32, |n| speed(n / steps)) / steps / 6.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_equator_and_a_meridian_have_their_known_lengths() {
        let length = |from, step| Ellipsoid::WGS84.length(from, step);
        assert!((length(0.0, [4.0 * FRAC_PI_2, 0.0]) - 40_075_016.686).abs() < 1e-3);
        assert!((length(FRAC_PI_2, [0.0, -FRAC_PI_2]) - 10_001_965.729).abs() < 1e-3);
        assert!(length(2.0, [1.0, 0.0]) < 1e-6);
    }
}
