//! Area and boundary, or volume, in a unit of length.

use tercet_io::{Result, counted, message};
use tercet_islands::{Columns, Row, Summary};
use tercet_raster::geo::SideLengths;
use tercet_raster::{Calibration, Shape, Unit};

use super::boundary::Boundary;
use crate::islands::Request;
use crate::islands::origin::Opened;
use crate::islands::stats::{Column, computed};

/// How cells become lengths.
pub(in crate::islands) struct Scale {
    cell: Cell,
    unit: String,
    /// The length of `unit`, in that of `cell`.
    divisor: f64,
}

enum Cell {
    /// Its sides along `x`, `y` and `z`.
    Box([f64; 3]),
    /// In metres. Areas are then those on the map.
    OnMap(SideLengths),
}

pub(super) struct Size {
    scale: Scale,
    is_volume: bool,
    /// For cells that are not square. Where they are all alike, it only counts the level sides.
    boundary: Option<Boundary>,
}

impl Scale {
    /// As the user says, or else as the raster does.
    pub fn new(raster: &Opened<'_>, request: &Request) -> Result<Self> {
        let (input, asked) = (raster.input, request.measuring.unit.as_ref());
        let axes = 2 + usize::from(raster.shape().depth.is_some());
        if let Some(sizes) = &request.measuring.cell_size {
            if ![1, axes].contains(&sizes.len()) {
                let (given, kind) = (counted(sizes.len(), "size"), ["grid", "volume"][axes - 2]);
                return Err(input.error(message!(
                    "{cell_size} has {}, but a {} needs {}",
                    given,
                    kind,
                    axes
                )));
            }
            let cell = Cell::Box([0, 1, 2].map(|axis| sizes[axis % sizes.len()]));
            return Ok(Self {
                cell,
                unit: asked.map_or("unit".into(), Unit::to_string),
                divisor: 1.0,
            });
        }
        let (cell, own, metres) = own_cell(raster, request)
            .unwrap_or_else(|| (Cell::Box([1.0; 3]), "cell".to_owned(), None));
        let Some(unit) = asked.filter(|unit| unit.to_string() != own) else {
            return Ok(Self { cell, unit: own, divisor: 1.0 });
        };
        let Some((asked, metres)) = unit.metres().zip(metres) else {
            let error =
                input.error(format!("its sizes are in {own}, which cannot be turned into {unit}"));
            return Err(error.hint(message!("give {cell_size} too")));
        };
        Ok(Self { cell, unit: unit.to_string(), divisor: asked / metres })
    }
}

/// The cell as the raster gives it, the name of its unit, and the metres in that.
fn own_cell(raster: &Opened<'_>, request: &Request) -> Option<(Cell, String, Option<f64>)> {
    let Shape { width, height, depth, .. } = raster.shape();
    let place = raster.georeference();
    let sides =
        place.and_then(|place| place.side_lengths([width, height.unwrap_or(0)], request.map_unit));
    let calibration = raster.file().and_then(|file| file.calibration.as_ref());
    match (sides, calibration) {
        (Some(sides), _) if depth.is_none() => Some((Cell::OnMap(sides), "m".into(), Some(1.0))),
        (_, Some(Calibration { cell: [x, y], spacing, unit }))
            if depth.is_none() || spacing.is_some() =>
        {
            Some((Cell::Box([*x, *y, spacing.unwrap_or(1.0)]), unit.to_string(), unit.metres()))
        }
        (None, None) => None,
        _ => {
            let note = message!(
                "it does not say how far apart its planes are, so volumes count cells; {cell_size} gives all three sizes"
            );
            raster.input.note(note);
            None
        }
    }
}

impl Cell {
    fn sides(&self) -> SideLengths {
        match *self {
            Self::Box([x, y, _]) => SideLengths::Uniform([x, y]),
            Self::OnMap(sides) => sides,
        }
    }
}

impl Size {
    pub fn new(scale: Scale, summary: Summary, wraps: [bool; 2]) -> Result<Self> {
        let is_volume = summary.depth().is_some();
        let summed = match scale.cell.sides() {
            SideLengths::Uniform([x, y]) if is_volume || x == y => None,
            SideLengths::Uniform(_) => Some(SideLengths::Uniform([1.0, 0.0])),
            sides => Some(sides),
        };
        let boundary = summed.map(|sides| Boundary::new(sides, summary, wraps)).transpose()?;
        Ok(Self { scale, is_volume, boundary })
    }

    pub fn needs_rows(&self) -> bool {
        self.boundary.is_some()
    }

    pub fn add(&mut self, row: Row<'_>) {
        if let Some(boundary) = &mut self.boundary {
            boundary.add(row);
        }
    }

    pub fn finish(
        self,
        Columns { cells, perimeter, .. }: &Columns,
        areas: Option<&[f64]>,
    ) -> Result<Vec<(&'static str, Column)>> {
        let (Scale { cell, unit, divisor }, rows) = (self.scale, cells.len());
        let unit = ("unit", Column::Word(unit));
        if let (true, Cell::Box([x, y, z])) = (self.is_volume, &cell) {
            let volumes = computed(rows, |row| cells[row] as f64 * (x * y * z) / divisor.powi(3))?;
            return Ok(vec![("volume", Column::Float(volumes)), unit]);
        }
        let area = |row: usize| match cell {
            Cell::Box([x, y, _]) => cells[row] as f64 * (x * y),
            Cell::OnMap(_) => areas.map_or(f64::NAN, |areas| areas[row]),
        };
        let sums = self.boundary.map(Boundary::finish);
        let boundary =
            |row: usize| match (cell.sides(), sums.as_ref().map_or(0.0, |sums| sums[row])) {
                (SideLengths::Uniform([x, y]), level) => {
                    level * x + (perimeter[row] as f64 - level) * y
                }
                (_, length) => length,
            };
        Ok(vec![
            ("area", Column::Float(computed(rows, |row| area(row) / divisor.powi(2))?)),
            ("boundary", Column::Float(computed(rows, |row| boundary(row) / divisor)?)),
            unit,
        ])
    }
}
