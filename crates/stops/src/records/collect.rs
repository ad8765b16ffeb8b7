//! Records, and how they are gathered from fields that come in any order.

use std::collections::{BTreeMap, HashMap};

use tercet_io::{Input, Result, counted, grouped, message, quoted};

use crate::limits::{MAX_FIELDS, MAX_RECORDS, fits_on_globe, push};
use crate::{Format, ReadOptions};

/// Records that each have fields of their own would otherwise take the square of their size.
const MAX_CELLS: usize = 20_000_000;
const MAX_HEADING_BYTES: usize = 1000;

/// Each row is as wide as the headings. A missing value is empty, and numbers are as written.
pub(crate) struct Records {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Only a map file has one.
    pub position: Option<Position>,
}

/// The columns that hold a map file's geometry.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub x: usize,
    pub y: usize,
    /// Whether they are longitude and latitude, in degrees.
    pub on_globe: bool,
}

/// Rows that grow a field at a time.
pub(super) struct Collector<'a> {
    input: &'a Input,
    columns: HashMap<String, usize>,
    records: Records,
    row: Vec<String>,
    /// How many there are of each thing on the map that is no stop.
    left_out: BTreeMap<&'static str, usize>,
    /// The first position that cannot be in degrees.
    off_globe: Option<String>,
    has_points: bool,
}

impl<'a> Collector<'a> {
    pub fn new(input: &'a Input) -> Self {
        let records = Records { headings: Vec::new(), rows: Vec::new(), position: None };
        let (columns, row, left_out) = Default::default();
        Self { input, columns, records, row, left_out, off_globe: None, has_points: false }
    }

    /// For a map file, whose first two columns are the position.
    pub fn for_map(input: &'a Input) -> Self {
        let mut collector = Self::new(input);
        collector.records.headings = vec!["geometry.x".into(), "geometry.y".into()];
        collector
    }

    /// Sets a field of the current row, unless it has a value.
    pub fn set(&mut self, heading: &str, value: &str) -> Result<()> {
        let column = match self.columns.get(heading) {
            Some(&column) => column,
            None => {
                self.check(heading.len(), MAX_HEADING_BYTES, "bytes in the name of a field")?;
                self.check(self.records.headings.len() + 1, MAX_FIELDS, "fields")?;
                self.columns.insert(heading.to_owned(), self.records.headings.len());
                self.records.headings.push(heading.to_owned());
                self.records.headings.len() - 1
            }
        };
        self.put(column, value)
    }

    /// Sets the position of the current row; false if these are not numbers.
    pub fn set_position(&mut self, x: &str, y: &str) -> Result<bool> {
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|value| value.is_finite());
        let (Some(east), Some(north)) = (number(x), number(y)) else { return Ok(false) };
        if !fits_on_globe(&[east, north]) {
            self.off_globe.get_or_insert_with(|| quoted(&format!("{x}, {y}")));
        }
        self.has_points = true;
        self.put(0, x).and(self.put(1, y)).and(Ok(true))
    }

    pub fn end_row(&mut self) -> Result<()> {
        let rows = self.records.rows.len() + 1;
        self.check(rows, MAX_RECORDS, "records")?;
        self.check(rows.saturating_mul(self.records.headings.len()), MAX_CELLS, "cells")?;
        push(self.input, &mut self.records.rows, std::mem::take(&mut self.row))
    }

    /// Counts a `thing` that is no stop, such as a line, and forgets its fields.
    pub fn leave_out(&mut self, thing: &'static str) {
        *self.left_out.entry(thing).or_default() += 1;
        self.row.clear();
    }

    pub fn fits_on_globe(&self) -> bool {
        self.off_globe.is_none()
    }

    pub fn finish(mut self) -> Result<Records> {
        let width = self.records.headings.len();
        if width == 0 {
            return Err(self.input.error("the records have no fields"));
        }
        for row in &mut self.records.rows {
            widen(self.input, row, width)?;
        }
        Ok(self.records)
    }

    /// Positions are degrees if the file says that they are `on_globe`, unless the user differs.
    pub fn finish_map(mut self, options: &ReadOptions, on_globe: bool) -> Result<Records> {
        let left_out = self.left_out.iter().map(|(thing, &count)| counted(count, thing));
        let left_out = left_out.collect::<Vec<_>>().join(", ");
        if !self.has_points {
            let only = if left_out.is_empty() { "" } else { ", only " };
            let error = self.input.error(format!("the map has no points{only}{left_out}"));
            return Err(error.hint("mark each stop with a point or a waypoint"));
        } else if !left_out.is_empty() {
            self.input.note(format_args!("left out {left_out}: a stop is a single point"));
        }
        let on_globe = said_on_globe(options).unwrap_or(on_globe);
        if let (true, Some(position)) = (on_globe, &self.off_globe) {
            let error = self.input.error(format!("{position} is not a longitude and a latitude"));
            return Err(error.hint(message!("are they swapped? For a plane, give {format=points}")));
        }
        self.records.position = Some(Position { x: 0, y: 1, on_globe });
        self.finish()
    }

    fn put(&mut self, column: usize, value: &str) -> Result<()> {
        widen(self.input, &mut self.row, self.records.headings.len())?;
        let cell = &mut self.row[column];
        if cell.is_empty() {
            cell.try_reserve_exact(value.len()).map_err(|_| self.input.no_memory())?;
            cell.push_str(value.trim());
        }
        Ok(())
    }

    fn check(&self, count: usize, limit: usize, things: &str) -> Result<()> {
        if count > limit {
            let cause = format!("the records are past the limit of {} {things}", grouped(limit));
            return Err(self.input.error(cause).hint("save the columns that matter as CSV"));
        }
        Ok(())
    }
}

/// Whether the user says that positions are degrees, or that they are not.
pub(super) fn said_on_globe(options: &ReadOptions) -> Option<bool> {
    match options.format {
        Some(Format::Places) => Some(true),
        Some(Format::Points) => Some(false),
        _ => None,
    }
}

fn widen(input: &Input, row: &mut Vec<String>, width: usize) -> Result<()> {
    row.try_reserve_exact(width - row.len()).map_err(|_| input.no_memory())?;
    row.resize(width, String::new());
    Ok(())
}
