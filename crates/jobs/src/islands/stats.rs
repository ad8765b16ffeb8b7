//! The table of stats. [`Stats::new`] is the one list of its columns.

use std::io::{self, Write};

use tercet_io::samples::collected;
use tercet_io::{Error, Result};
use tercet_islands::{Columns, Value};
use tercet_raster::geo::{CellArea, Transform};
use tercet_runtime::threads;

/// A thread formats this many rows at a time.
const ROWS_PER_TASK: usize = 1 << 14;
const TASKS_PER_ROUND: usize = 16;

/// A row for each island.
pub struct Stats {
    /// The columns with their headings, in order.
    pub columns: Vec<(&'static str, Column)>,
    rows: usize,
}

/// An entry for each island.
pub enum Column {
    /// Counts and coordinates.
    Whole(Vec<u64>),
    /// Means and sizes.
    Float(Vec<f64>),
    /// Values of cells, exactly.
    Value(Vec<Value>),
}

/// Where an island's area comes from.
pub(super) enum Area {
    /// The engine has summed the areas of its cells.
    Weight,
    /// Its cells, times the area of one at its centroid.
    Cells(CellArea),
}

impl Stats {
    /// The stats of a raster that has no place on a map.
    pub fn unplaced(measures: Columns, is_volume: bool, by_value: bool) -> Result<Self> {
        Self::new(measures, is_volume, by_value, None, None)
    }

    /// Takes over the engine's columns without a copy, and adds those that follow from them.
    pub(super) fn new(
        measures: Columns,
        is_volume: bool,
        by_value: bool,
        area: Option<Area>,
        transform: Option<Transform>,
    ) -> Result<Self> {
        let Columns { cells, min, max, centroid, perimeter, holes, value, weight, .. } = measures;
        let ([x, y, _], rows) = (&centroid, cells.len());
        let mut on_the_map = Vec::new();
        match area {
            Some(Area::Weight) => on_the_map.push(("area_m2", Column::Float(weight))),
            Some(Area::Cells(cell)) => {
                let areas = computed(rows, |row| cells[row] as f64 * cell.at(x[row], y[row]))?;
                on_the_map.push(("area_m2", Column::Float(areas)));
            }
            None => {}
        }
        if let Some(transform) = transform {
            for (axis, name) in ["map_x", "map_y"].into_iter().enumerate() {
                let places = computed(rows, |row| transform.centre(x[row], y[row])[axis])?;
                on_the_map.push((name, Column::Float(places)));
            }
        }

        let axes = if is_volume { 3 } else { 2 };
        let by_axis = |names: [&'static str; 3], all| names.into_iter().zip(all).take(axes);
        let labels = computed(rows, |row| row as u64 + 1)?;
        let mut columns = vec![("label", Column::Whole(labels)), ("cells", Column::Whole(cells))];
        columns.extend(by_axis(["min_x", "min_y", "min_z"], min.map(Column::Whole)));
        columns.extend(by_axis(["max_x", "max_y", "max_z"], max.map(Column::Whole)));
        let centroid = centroid.map(Column::Float);
        columns.extend(by_axis(["centroid_x", "centroid_y", "centroid_z"], centroid));
        if !is_volume {
            columns.push(("perimeter", Column::Whole(perimeter)));
            columns.push(("holes", Column::Whole(holes)));
        }
        if by_value {
            columns.push(("value", Column::Value(value)));
        }
        columns.extend(on_the_map);
        Ok(Self { columns, rows })
    }

    /// One table for the maps of an input. If there are several, each row starts with its map.
    pub(super) fn of_maps(maps: Vec<Self>) -> Result<Self> {
        let mut maps = maps.into_iter();
        let Some(mut all) = maps.next() else {
            return Self::unplaced(Columns::default(), false, false);
        };
        if maps.len() == 0 {
            return Ok(all);
        }
        let mut numbers = computed(all.rows, |_| 1)?;
        for (map, number) in maps.zip(2..) {
            all.rows += map.rows;
            append(&mut numbers, computed(map.rows, |_| number)?)?;
            for ((_, column), (_, more)) in all.columns.iter_mut().zip(map.columns) {
                match (column, more) {
                    (Column::Whole(column), Column::Whole(more)) => append(column, more)?,
                    (Column::Float(column), Column::Float(more)) => append(column, more)?,
                    (Column::Value(column), Column::Value(more)) => append(column, more)?,
                    _ => unreachable!("the maps of one input have the same columns"),
                }
            }
        }
        all.columns.insert(0, ("map", Column::Whole(numbers)));
        Ok(all)
    }

    /// Writes the table, which is formatted on so many `threads`.
    pub fn write_csv(&self, out: &mut dyn Write, threads: usize) -> io::Result<()> {
        let headings: Vec<&str> = self.columns.iter().map(|&(heading, _)| heading).collect();
        writeln!(out, "{}", headings.join(","))?;
        let firsts: Vec<usize> = (0..self.rows).step_by(ROWS_PER_TASK).collect();
        for round in firsts.chunks(TASKS_PER_ROUND) {
            for text in threads::map(threads::resolve(threads), round, |&row| self.rows_from(row)) {
                out.write_all(&text)?;
            }
        }
        Ok(())
    }

    /// A float gets the fewest digits that read back as the same number.
    fn rows_from(&self, first: usize) -> Vec<u8> {
        let (mut text, mut whole, mut float) =
            (Vec::new(), itoa::Buffer::new(), zmij::Buffer::new());
        for row in first..self.rows.min(first + ROWS_PER_TASK) {
            for (_, column) in &self.columns {
                let cell = match column {
                    Column::Whole(numbers) => whole.format(numbers[row]),
                    Column::Float(numbers) => float.format(numbers[row]),
                    Column::Value(values) => match values[row] {
                        Value::Int(value) => whole.format(value),
                        Value::Float(value) if value.fract() == 0.0 && value.abs() < 1e16 => {
                            whole.format(value as i64)
                        }
                        Value::Float(value) => float.format(value),
                    },
                };
                text.extend_from_slice(cell.as_bytes());
                text.push(b',');
            }
            text.pop();
            text.push(b'\n');
        }
        text
    }
}

fn computed<T>(rows: usize, entry: impl Fn(usize) -> T) -> Result<Vec<T>> {
    collected((0..rows).map(entry)).map_err(|_| no_memory())
}

fn append<T>(column: &mut Vec<T>, more: Vec<T>) -> Result<()> {
    column.try_reserve(more.len()).map_err(|_| no_memory())?;
    column.extend(more);
    Ok(())
}

fn no_memory() -> Error {
    Error::unplaced("there is not enough memory for the table of islands").for_lack_of_memory()
}
