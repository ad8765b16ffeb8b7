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
/// How many of the shortest rows, and of the shortest columns, are searched for a pivot.
const SEARCHED: usize = 2;
/// Lines of this length and more count as equally long.
const LONG: usize = 63;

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
    /// For each step, the multiples of the pivot's row that were taken from other rows.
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
    Nucleus::new(columns, &rows, &row_open, &column_open).eliminate(&mut steps);
    steps
}

impl Steps {
    fn push(&mut self, pivot: Pivot, rest_of_row: &[Entry], rest_of_column: &[Entry]) {
        self.upper.push(rest_of_row.iter().copied());
        self.lower.push(rest_of_column.iter().map(|&(row, value)| (row, value / pivot.value)));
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

/// The lengths of the rows or of the columns of a nucleus.
struct Lengths {
    of_line: Vec<usize>,
    /// The lines of each length.
    lines: BitRows,
    counts: [usize; LONG + 1],
}

impl Lengths {
    /// All lines are empty.
    fn new(size: usize) -> Self {
        let mut counts = [0; LONG + 1];
        counts[0] = size;
        Self { of_line: vec![0; size], lines: BitRows::new(LONG + 1, size), counts }
    }

    #[inline]
    fn set(&mut self, line: usize, length: usize) {
        let old = std::mem::replace(&mut self.of_line[line], length).min(LONG);
        let new = length.min(LONG);
        self.lines.flip(old, line);
        self.lines.flip(new, line);
        self.counts[old] -= 1;
        self.counts[new] += 1;
    }

    /// A few of the shortest lines that are not empty.
    fn shortest(&self) -> impl Iterator<Item = usize> {
        let lengths = (1..=LONG).filter(|&length| self.counts[length] > 0);
        lengths.flat_map(|length| bits::ones(self.lines.row(length))).take(SEARCHED)
    }
}

/// What peeling leaves. Its rows and columns keep their numbers.
struct Nucleus {
    columns: Vec<Vec<Entry>>,
    /// The columns that each row has entries in.
    rows: Vec<Vec<u32>>,
    column_lengths: Lengths,
    row_lengths: Lengths,
    /// Where each row stands in the column in hand. For other rows it is stale.
    places: Vec<u32>,
}

impl Nucleus {
    fn new(matrix: &Lines, across: &Lines, row_open: &[bool], column_open: &[bool]) -> Self {
        let size = matrix.len();
        let (mut columns, mut rows) = (vec![Vec::new(); size], vec![Vec::new(); size]);
        let (mut column_lengths, mut row_lengths) = (Lengths::new(size), Lengths::new(size));
        for column in (0..size).filter(|&column| column_open[column]) {
            let entries = matrix.get(column);
            columns[column].reserve(entries.len() + 4);
            columns[column].extend(entries.iter().filter(|entry| row_open[entry.0 as usize]));
            column_lengths.set(column, columns[column].len());
        }
        for row in (0..size).filter(|&row| row_open[row]) {
            let entries = across.get(row).iter().map(|entry| entry.0);
            rows[row].reserve(entries.len() + 4);
            rows[row].extend(entries.filter(|&column| column_open[column as usize]));
            row_lengths.set(row, rows[row].len());
        }
        Self { columns, rows, column_lengths, row_lengths, places: vec![0; size] }
    }

    /// Among the stable entries of the shortest lines, the one that can cause the least fill.
    fn choose(&self) -> Option<Pivot> {
        let (mut least_fill, mut best) = (usize::MAX, None);
        let mut consider = |row: usize, column: usize| {
            let entries = &self.columns[column];
            let fill = (self.rows[row].len() - 1) * (entries.len() - 1);
            if fill < least_fill
                && let Some(&(_, value)) = entries.iter().find(|entry| entry.0 as usize == row)
                && entries.iter().all(|entry| value.abs() >= STABLE * entry.1.abs())
            {
                (least_fill, best) = (fill, Some(Pivot { row, column, value }));
            }
        };
        for column in self.column_lengths.shortest() {
            self.columns[column].iter().for_each(|entry| consider(entry.0 as usize, column));
        }
        for row in self.row_lengths.shortest() {
            self.rows[row].iter().for_each(|&column| consider(row, column as usize));
        }
        best
    }

    fn eliminate(mut self, steps: &mut Steps) {
        let mut along: Vec<Entry> = Vec::new();
        while let Some(pivot) = self.choose() {
            let mut down = std::mem::take(&mut self.columns[pivot.column]);
            down.iter().for_each(|entry| remove(&mut self.rows[entry.0 as usize], pivot.column));
            down.retain(|entry| entry.0 as usize != pivot.row);
            along.clear();
            for column in std::mem::take(&mut self.rows[pivot.row]) {
                along.push((column, self.update(column as usize, &pivot, &down)));
            }
            self.column_lengths.set(pivot.column, 0);
            for row in down.iter().map(|entry| entry.0 as usize).chain([pivot.row]) {
                self.row_lengths.set(row, self.rows[row].len());
            }
            steps.push(pivot, &along, &down);
        }
    }

    /// Takes from `column` the multiple of the pivot's column, whose other entries are `down`, that
    /// clears the pivot's row. Returns the entry that it had there.
    fn update(&mut self, column: usize, pivot: &Pivot, down: &[Entry]) -> f64 {
        let (entries, places) = (&mut self.columns[column], &mut self.places[..]);
        entries.iter().zip(0..).for_each(|(entry, place)| places[entry.0 as usize] = place);
        let cleared = places[pivot.row] as usize;
        let multiple = entries[cleared].1 / pivot.value;
        let mut cancels = false;
        for &(row, value) in down {
            match entries.get_mut(places[row as usize] as usize).filter(|entry| entry.0 == row) {
                Some(entry) => {
                    entry.1 -= multiple * value;
                    cancels |= entry.1.abs() < ZERO;
                }
                None => {
                    entries.push((row, -multiple * value));
                    cancels |= (multiple * value).abs() < ZERO;
                    self.rows[row as usize].push(column as u32);
                }
            }
        }
        let (_, leading) = entries.swap_remove(cleared);
        if cancels {
            for (row, _) in entries.extract_if(.., |entry| entry.1.abs() < ZERO) {
                remove(&mut self.rows[row as usize], column);
            }
        }
        self.column_lengths.set(column, entries.len());
        leading
    }
}

fn remove(row: &mut Vec<u32>, column: usize) {
    if let Some(place) = row.iter().position(|&other| other as usize == column) {
        row.swap_remove(place);
    }
}
