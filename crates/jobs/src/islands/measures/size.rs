//! Area and boundary, or volume, in a unit of length.

use tercet_io::{Result, message};
use tercet_islands::{Columns, Row, Summary};
use tercet_raster::Calibration;
use tercet_raster::geo::SideLengths;

use super::boundary::Boundary;
use crate::islands::cell::CellSize;
use crate::islands::origin::Opened;
use crate::islands::stats::{Column, computed};
use crate::islands::{Request, notes};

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
    /// In the unit that was asked for, or else in that of the `cell`.
    pub fn new(raster: &Opened<'_>, cell: &CellSize, request: &Request) -> Result<Self> {
        let (input, asked) = (raster.input, request.measuring.unit.as_ref());
        let (cell, own, metres) = own_cell(raster, cell)
            .unwrap_or_else(|| (Cell::Box([1.0; 3]), "cell".to_owned(), None));
        let Some(unit) = asked.filter(|unit| unit.to_string() != own) else {
            return Ok(Self { cell, unit: own, divisor: 1.0 });
        };
        let Some((asked, metres)) = unit.metres().zip(metres) else {
            let error =
                input.error(format!("its sizes are in {own}, which cannot be turned into {unit}"));
            return Err(error.hint(match metres {
                Some(_) => message!("{unit} takes a length, such as cm, whose cube is a ml"),
                None => message!("give {cell_size} too"),
            }));
        };
        Ok(Self { cell, unit: unit.to_string(), divisor: asked / metres })
    }
}

/// The cell, the name of its unit, and the metres in that.
fn own_cell(raster: &Opened<'_>, cell: &CellSize) -> Option<(Cell, String, Option<f64>)> {
    let depth = raster.shape().depth;
    match (cell.on_map, &cell.calibration) {
        (Some(sides), _) if depth.is_none() => Some((Cell::OnMap(sides), "m".into(), Some(1.0))),
        (_, Some(own @ Calibration { cell: [x, y], spacing, unit })) if own.is_whole_for(depth) => {
            if !cell.is_given {
                notes::on_the_size_of_a_voxel(raster);
            }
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
