//! The area of cells in square metres.

use std::f64::consts::{FRAC_PI_2, TAU};

use tercet_io::samples::collected;
use tercet_io::{Input, Result, message};

use super::graticule::{Graticule, simpson};
use super::system::{Ellipsoid, MapUnit, System};
use super::{Georeference, Transform};

/// The area of a cell, in square metres.
#[derive(Clone, Debug, PartialEq)]
pub enum CellArea {
    /// The same everywhere, as on a projected map.
    Uniform(f64),
    /// One for each row, which follows a parallel.
    ByRow(Vec<f64>),
    /// Longitude and latitude on a turned grid, where each cell has its own.
    ByPlace(Graticule),
}

impl CellArea {
    /// The area of the cell in column `x` of row `y`.
    pub fn at(&self, x: f64, y: f64) -> f64 {
        match self {
            Self::Uniform(area) => *area,
            Self::ByRow(areas) => areas.get(y.round() as usize).copied().unwrap_or(0.0),
            Self::ByPlace(Graticule { transform, radians, ellipsoid }) => {
                let latitude = (transform.centre(x, y)[1] * radians).clamp(-FRAC_PI_2, FRAC_PI_2);
                ellipsoid.density(latitude) * transform.cell_area() * radians.powi(2)
            }
        }
    }
}

impl Georeference {
    /// The area of the cells of a raster of this width and height, unless it has only control
    /// points. `unit` overrides the file. Notes on `input` tell of any guess or distortion.
    pub fn cell_area(
        &self,
        input: &Input,
        [width, height]: [u64; 2],
        unit: Option<MapUnit>,
    ) -> Result<Option<CellArea>> {
        let Some(transform) = self.transform else {
            input.note(
                "it is placed by control points alone, so islands get no area or map position",
            );
            return Ok(None);
        };
        let size = [width as f64, height as f64];
        let system = unit.map(|unit| unit.0).or(self.system);
        let system = system.unwrap_or_else(|| {
            let (system, name) = guess_system(transform, size);
            input.note(message!(
                "took its map coordinates for {}; if they are not, give {map_unit}",
                name
            ));
            system
        });
        Ok(Some(match system {
            System::Projected { metres, areas } => {
                if let Some(warning) = areas.warning(transform, size, metres) {
                    input.note(format_args!("area_m2 is area on the map, {warning}"));
                }
                CellArea::Uniform(transform.cell_area() * metres * metres)
            }
            System::Geographic { radians, ellipsoid } if transform.across[1] != 0.0 => {
                input.note(
                    "the grid is turned, so each area uses the cell size at the island's centroid",
                );
                CellArea::ByPlace(Graticule { transform, radians, ellipsoid })
            }
            System::Geographic { radians, ellipsoid } => {
                let latitude = |y: usize| transform.point(0.0, y as f64)[1] * radians;
                if [0.5, size[1] - 0.5]
                    .iter()
                    .any(|&y| (transform.point(0.0, y)[1] * radians).abs() > FRAC_PI_2 * 1.001)
                {
                    input.note(message!("rows lie beyond a pole and get no area; if the map is not in degrees, give {map_unit}"));
                }
                let span = (transform.across[0] * radians).abs();
                let area = |y| span * ellipsoid.zone(latitude(y), latitude(y + 1));
                let areas = collected((0..height as usize).map(area)).map_err(|_| {
                    input.error("there is not enough memory for the area of each row")
                })?;
                CellArea::ByRow(areas)
            }
        }))
    }

    /// Whether the rows of a raster of this width and height go round the globe, perhaps with one cell twice.
    pub fn spans_the_globe(&self, [width, height]: [u64; 2], unit: Option<MapUnit>) -> bool {
        let Some((transform, system)) =
            self.transform.zip(self.system_or_guess([width, height], unit))
        else {
            return false;
        };
        let radians = match system {
            System::Geographic { radians, .. } => radians,
            // The width of Mercator's map of the world, and of the equirectangular one.
            System::Projected { metres, .. } => metres / Ellipsoid::WGS84.radius,
        };
        let step = (transform.across[0] * radians).abs();
        (-0.5 * step..1.5 * step).contains(&(step * width as f64 - TAU))
    }

    pub(super) fn system_or_guess(&self, size: [u64; 2], unit: Option<MapUnit>) -> Option<System> {
        let guess = || Some(guess_system(self.transform?, size.map(|side| side as f64)).0);
        unit.map(|unit| unit.0).or(self.system).or_else(guess)
    }
}

/// Degrees, if the raster fits on the globe and has fine cells or goes all the way round.
fn guess_system(transform: Transform, [width, height]: [f64; 2]) -> (System, &'static str) {
    let centres = [transform.centre(0.0, 0.0), transform.centre(width - 1.0, height - 1.0)];
    let fits = centres.iter().all(|[x, y]| (-180.001..=360.001).contains(x) && y.abs() <= 90.001);
    let step = transform.cell_area().sqrt();
    let is_global = (step * width - 360.0).abs() <= step;
    if fits && (step < 1.0 || is_global) {
        (System::DEGREES, "degrees")
    } else {
        (System::in_units_of(1.0), "metres")
    }
}

impl Ellipsoid {
    /// Square metres in a square radian at `latitude`: the two radii of curvature and the cosine.
    fn density(self, latitude: f64) -> f64 {
        let eccentricity_squared = self.flattening * (2.0 - self.flattening);
        let (sine, cosine) = latitude.sin_cos();
        self.radius.powi(2) * (1.0 - eccentricity_squared) * cosine
            / (1.0 - eccentricity_squared * sine * sine).powi(2)
    }

    /// The area between two latitudes, for one radian of longitude.
    ///
    /// Simpson's rule is exact to rounding on steps this small, where the closed form would take
    /// the difference of two nearly equal numbers.
    fn zone(self, from: f64, to: f64) -> f64 {
        const LONGEST_STEP: f64 = 1e-3;
        let [from, to] = [from, to].map(|latitude| latitude.clamp(-FRAC_PI_2, FRAC_PI_2));
        let steps = ((to - from).abs() / LONGEST_STEP).ceil().max(1.0);
        let step = (to - from) / steps;
        (simpson(steps as u32, |n| self.density(from + n * step)) * step / 6.0).abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zones_agree_with_the_closed_form() {
        let Ellipsoid { radius, flattening } = Ellipsoid::WGS84;
        let e = (flattening * (2.0 - flattening)).sqrt();
        let from_equator = |latitude: f64| {
            let sine = latitude.sin();
            radius.powi(2) * (1.0 - e * e) / 2.0
                * (sine / (1.0 - (e * sine).powi(2)) + (e * sine).atanh() / e)
        };
        for [from, to] in [[0.0, 1.0], [-90.0, -89.0], [60.0, 12.5], [45.0, 45.01_f64]] {
            let [from, to] = [from.to_radians(), to.to_radians()];
            let exact = (from_equator(to) - from_equator(from)).abs();
            assert!((Ellipsoid::WGS84.zone(from, to) / exact - 1.0).abs() < 1e-10);
        }
        let square_kilometres = TAU * Ellipsoid::WGS84.zone(-2.0, 2.0) / 1e6;
        assert_eq!(square_kilometres.round(), 510_065_622.0);
    }
}
