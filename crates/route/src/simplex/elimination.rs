//! Sparse Gaussian elimination of a basis.
//!
//! Most of a basis is triangular, and is peeled off with no arithmetic. The nucleus that remains
//! is eliminated in the order of Markowitz (1957), which keeps the factors sparse.

use super::sparse::{Entry, Lines};
use crate::bits::{self, BitRows};

/// Anything smaller is the rounding error of a cancellation.
const ZERO: f64 = 1e-10;
/// A pivot is at least this share of the largest entry of its column.
const STABLE: f64 = 0.1;

pub(super) struct Pivot {
    pub row: usize,
    pub column: usize,
    pub value: f64,
}

/// The steps of an elimination. A singular matrix has fewer steps than rows.
#[derive(Default)]
pub(super) struct Steps {
    pub pivots: Vec<Pivot>,
    /// For each step, the rest of the pivot's row, by column.
    pub upper: Lines,
    /// The pivot row of each step that changed other rows.
    pub lower_rows: Vec<u32>,
    /// For each of those steps, the multiples of the pivot row that were taken from other rows.
    pub lower: Lines,
}

/// Eliminates the square matrix with these `columns`.
pub(super) fn eliminate(columns: &Lines) -> Steps {
    let size = columns.len();
    let rows = columns.transposed(size);
    let mut steps = Steps::default();
    let (mut row_open, mut column_open) = (vec![true; size], vec![true; size]);
    peel(columns, &rows, &mut column_open, &mut row_open, |column, row, value, rest| {
        steps.push(Pivot { row, column, value }, rest, &[]);
    });
    peel(&rows, columns, &mut row_open, &mut column_open, |row, column, value, rest| {
        steps.push(Pivot { row, column, value }, &[], rest);
    });
    Nucleus::new(columns, &row_open, &column_open).eliminate(&mut steps);
    steps
}

impl Steps {
    fn push(&mut self, pivot: Pivot, rest_of_row: &[Entry], rest_of_column: &[Entry]) {
        self.upper.push(rest_of_row.iter().copied());
        if !rest_of_column.is_empty() {
            self.lower_rows.push(pivot.row as u32);
            self.lower.push(rest_of_column.iter().map(|&(row, value)| (row, value / pivot.value)));
        }
        self.pivots.push(pivot);
    }
}

/// Closes each line that has one open entry, and the line across it, until none is left.
/// `pivot` gets both indexes, the value where they meet, and the rest of the line across.
fn peel(
    lines: &Lines,
    across: &Lines,
    line_open: &mut [bool],
    across_open: &mut [bool],
    mut pivot: impl FnMut(usize, usize, f64, &[Entry]),
) {
    let count = |line| lines.get(line).iter().filter(|entry| across_open[entry.0 as usize]).count();
    let mut counts: Vec<usize> =
        (0..lines.len()).map(|line| if line_open[line] { count(line) } else { 0 }).collect();
    let mut singles: Vec<usize> = (0..lines.len()).filter(|&line| counts[line] == 1).collect();
    let (mut next, mut rest) = (0, Vec::new());
    while let Some(&line) = singles.get(next) {
        next += 1;
        let mut entries = lines.get(line).iter();
        let Some(&(cross, value)) = entries.find(|entry| across_open[entry.0 as usize]) else {
            continue;
        };
        (line_open[line], across_open[cross as usize]) = (false, false);
        rest.clear();
        rest.extend(across.get(cross as usize).iter().filter(|entry| line_open[entry.0 as usize]));
        for &(other, _) in &rest {
            counts[other as usize] -= 1;
            if counts[other as usize] == 1 {
                singles.push(other as usize);
            }
        }
        pivot(line, cross as usize, value, &rest);
    }
}

/// The rows or the columns of a nucleus.
struct Side {
    /// The index of each line in the whole matrix.
    names: Vec<u32>,
    /// Where each line has entries.
    pattern: BitRows,
    counts: Vec<u16>,
}

impl Side {
    fn new(open: &[bool]) -> Self {
        let names: Vec<u32> = (0..open.len() as u32).filter(|&line| open[line as usize]).collect();
        let size = names.len();
        Self { names, pattern: BitRows::new(size, size), counts: vec![0; size] }
    }

    #[inline]
    fn toggle(&mut self, line: usize, position: usize, change: i16) {
        self.pattern.flip(line, position);
        self.counts[line] = self.counts[line].wrapping_add_signed(change);
    }

    fn entries(&self, line: usize) -> impl Iterator<Item = usize> {
        bits::ones(self.pattern.row(line))
    }

    /// A few of the shortest lines that are not empty.
    fn shortest(&self) -> impl Iterator<Item = usize> {
        // Empty lines wrap around to the top; the signed minimum has a vector instruction everywhere.
        let key = |count: u16| (count.wrapping_sub(1) & 0x7fff) as i16;
        let least = self.counts.iter().map(|&count| key(count)).fold(0x7ffe, i16::min);
        let lines = self.counts.iter().enumerate().filter(move |&(_, &count)| key(count) == least);
        lines.map(|(line, _)| line).take(if least == 0 { 1 } else { 2 })
    }
}

/// What peeling leaves, as a dense table with the pattern of its entries.
struct Nucleus {
    size: usize,
    values: Vec<f64>,
    rows: Side,
    columns: Side,
}

impl Nucleus {
    fn new(matrix: &Lines, row_open: &[bool], column_open: &[bool]) -> Self {
        let (rows, columns) = (Side::new(row_open), Side::new(column_open));
        let size = rows.names.len();
        let mut place = vec![0; row_open.len()];
        rows.names.iter().enumerate().for_each(|(row, &name)| place[name as usize] = row);
        let mut nucleus = Self { size, values: vec![0.0; size * size], rows, columns };
        for column in 0..size {
            for &(row, value) in matrix.get(nucleus.columns.names[column] as usize) {
                if row_open[row as usize] {
                    nucleus.set(place[row as usize], column, value);
                }
            }
        }
        nucleus
    }

    #[inline]
    fn get(&self, row: usize, column: usize) -> f64 {
        self.values[row * self.size + column]
    }

    #[inline]
    fn set(&mut self, row: usize, column: usize, value: f64) {
        let value = if value.abs() < ZERO { 0.0 } else { value };
        let old = std::mem::replace(&mut self.values[row * self.size + column], value);
        let change = i16::from(value != 0.0) - i16::from(old != 0.0);
        if change != 0 {
            self.rows.toggle(row, column, change);
            self.columns.toggle(column, row, change);
        }
    }

    /// Among the stable entries of the shortest lines, the one that can cause the least fill.
    fn choose(&self) -> Option<(usize, usize)> {
        let mut best = (usize::MAX, None);
        let least_pivot = |column: usize| {
            let sizes = self.columns.entries(column).map(|row| self.get(row, column).abs());
            STABLE * sizes.fold(0.0, f64::max)
        };
        let mut consider = |row: usize, column: usize| {
            let others = |side: &Side, line: usize| usize::from(side.counts[line]) - 1;
            let fill = others(&self.rows, row) * others(&self.columns, column);
            if fill < best.0 && self.get(row, column).abs() >= least_pivot(column) {
                best = (fill, Some((row, column)));
            }
        };
        for column in self.columns.shortest() {
            self.columns.entries(column).for_each(|row| consider(row, column));
        }
        for row in self.rows.shortest() {
            self.rows.entries(row).for_each(|column| consider(row, column));
        }
        best.1
    }

    fn eliminate(mut self, steps: &mut Steps) {
        let (mut along, mut down): (Vec<Entry>, Vec<Entry>) = (Vec::new(), Vec::new());
        while let Some((row, column)) = self.choose() {
            let value = self.get(row, column);
            self.set(row, column, 0.0);
            along.clear();
            along.extend(self.rows.entries(row).map(|other| (other as u32, self.get(row, other))));
            down.clear();
            down.extend(
                self.columns.entries(column).map(|other| (other as u32, self.get(other, column))),
            );
            for &(below, leading) in &down {
                let (below, multiple) = (below as usize, leading / value);
                self.set(below, column, 0.0);
                for &(right, entry) in &along {
                    let right = right as usize;
                    self.set(below, right, self.get(below, right) - multiple * entry);
                }
            }
            along.iter().for_each(|&(right, _)| self.set(row, right as usize, 0.0));
            along.iter_mut().for_each(|entry| entry.0 = self.columns.names[entry.0 as usize]);
            down.iter_mut().for_each(|entry| entry.0 = self.rows.names[entry.0 as usize]);
            let (row, column) =
                (self.rows.names[row] as usize, self.columns.names[column] as usize);
            steps.push(Pivot { row, column, value }, &along, &down);
        }
    }
}
