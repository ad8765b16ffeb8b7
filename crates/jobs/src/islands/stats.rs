//! The table of stats. [`Stats::new`] lists the columns that it always has, and `measures` the others.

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
    /// The same plain word for all.
    Word(String),
}

/// What a column holds for one island. NaN is no value.
#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    Int(i128),
    Float(f64),
    Word(&'a str),
}

/// Writes entries. A float gets the fewest digits that read back as the same number.
#[derive(Default)]
pub(super) struct Formatter {
    whole: itoa::Buffer,
    float: zmij::Buffer,
}

/// Where an island's area comes from.
pub(super) enum Area {
    /// The engine has summed the areas of its cells.
    Weight,
    /// Its cells, times the area of one at its centroid.
    Cells(CellArea),
}

impl Column {
    #[inline]
    pub(super) fn entry(&self, row: usize) -> Entry<'_> {
        match self {
            Self::Whole(numbers) => Entry::Int(numbers[row].into()),
            Self::Float(numbers) => Entry::Float(numbers[row]),
            Self::Word(word) => Entry::Word(word),
            Self::Value(values) => match values[row] {
                Value::Int(int) => Entry::Int(int),
                Value::Float(float) if float.fract() == 0.0 && float.abs() < 1e16 => {
                    Entry::Int((float as i64).into())
                }
                Value::Float(float) => Entry::Float(float),
            },
        }
    }
}

impl Formatter {
    #[inline]
    pub fn format<'a>(&'a mut self, entry: Entry<'a>) -> &'a str {
        match entry {
            // Much quicker than 128 bits.
            Entry::Int(int) if let Ok(int) = u64::try_from(int) => self.whole.format(int),
            Entry::Int(int) => self.whole.format(int),
            Entry::Float(float) if float.is_nan() => "",
            Entry::Float(float) => self.float.format(float),
            Entry::Word(word) => word,
        }
    }
}

impl Area {
    /// The area of each island. It takes the weights out of `measures`.
    pub fn of_islands(&self, measures: &mut Columns) -> Result<Vec<f64>> {
        let Columns { cells, centroid: [x, y, _], weight, .. } = measures;
        match self {
            Self::Weight => Ok(std::mem::take(weight)),
            Self::Cells(cell) => {
                computed(cells.len(), |row| cells[row] as f64 * cell.at(x[row], y[row]))
            }
        }
    }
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
        areas: Option<Vec<f64>>,
        transform: Option<Transform>,
    ) -> Result<Self> {
        let labels = measures.labels().map_err(|_| no_memory())?;
        let Columns { cells, min, max, centroid, perimeter, holes, value, .. } = measures;
        let ([x, y, _], rows) = (&centroid, cells.len());
        let mut on_the_map = Vec::new();
        on_the_map.extend(areas.map(|areas| ("area_m2", Column::Float(areas))));
        if let Some(transform) = transform {
            for (axis, name) in ["map_x", "map_y"].into_iter().enumerate() {
                let places = computed(rows, |row| transform.centre(x[row], y[row])[axis])?;
                on_the_map.push((name, Column::Float(places)));
            }
        }

        let axes = if is_volume { 3 } else { 2 };
        let by_axis = |names: [&'static str; 3], all| names.into_iter().zip(all).take(axes);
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
                    (Column::Word(_), Column::Word(_)) => {}
                    _ => unreachable!("the maps of one input have the same columns"),
                }
            }
        }
        all.columns.insert(0, ("map", Column::Whole(numbers)));
        Ok(all)
    }

    /// How many islands it has.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Writes the table, which is formatted on so many `threads`.
    pub fn write_csv(&self, out: &mut dyn Write, threads: usize) -> io::Result<()> {
        let headings: Vec<&str> = self.columns.iter().map(|&(heading, _)| heading).collect();
        writeln!(out, "{}", headings.join(","))?;
        self.write_rows(out, "", &headings, threads)
    }

    /// Writes each row as `prefix`, and then its entry under each of `headings` that it has.
    pub(super) fn write_rows(
        &self,
        out: &mut dyn Write,
        prefix: &str,
        headings: &[&str],
        threads: usize,
    ) -> io::Result<()> {
        let column = |heading: &&str| self.columns.iter().find(|(own, _)| own == heading);
        let columns: Vec<_> = headings.iter().map(column).collect();
        let rows_from = |&first: &usize| {
            let (mut text, mut formatter) = (Vec::new(), Formatter::default());
            for row in first..self.rows.min(first + ROWS_PER_TASK) {
                text.extend_from_slice(prefix.as_bytes());
                for column in &columns {
                    if let Some((_, column)) = column {
                        text.extend_from_slice(formatter.format(column.entry(row)).as_bytes());
                    }
                    text.push(b',');
                }
                text.pop();
                text.push(b'\n');
            }
            text
        };
        let firsts: Vec<usize> = (0..self.rows).step_by(ROWS_PER_TASK).collect();
        for round in firsts.chunks(TASKS_PER_ROUND) {
            for text in threads::map(threads::resolve(threads), round, rows_from) {
                out.write_all(&text)?;
            }
        }
        Ok(())
    }
}

pub(super) fn computed<T>(rows: usize, entry: impl Fn(usize) -> T) -> Result<Vec<T>> {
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
