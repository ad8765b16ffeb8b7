//! The rectangle of numbers that every puzzle has, and the ways to make one simpler.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// A step in rows and in columns.
pub type Step = (isize, isize);

/// Past so many cells, changing them one by one would take too long and help no reader.
const FEW_CELLS: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub height: usize,
    pub width: usize,
    pub values: Vec<i32>,
}

impl Grid {
    pub fn from_fn(
        height: usize,
        width: usize,
        mut value: impl FnMut(usize, usize) -> i32,
    ) -> Self {
        let values = (0..height * width).map(|at| value(at / width, at % width)).collect();
        Self { height, width, values }
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    /// Every cell, column by column.
    pub fn cells_by_column(&self) -> impl Iterator<Item = Cell> + use<> {
        let height = self.height;
        (0..self.width).flat_map(move |column| (0..height).map(move |row| (row, column)))
    }

    pub fn rows(&self) -> impl Iterator<Item = &[i32]> {
        self.values.chunks(self.width)
    }

    /// The cell one `step` away, if it is inside.
    pub fn neighbour(&self, (row, column): Cell, (down, right): Step) -> Option<Cell> {
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (row < self.height && column < self.width).then_some((row, column))
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.width, self.height, |row, column| self[(column, row)])
    }

    /// The grid with `rows` and `columns` cut out.
    pub fn without(&self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let old = |new, cut: &Range<usize>| if new < cut.start { new } else { new + cut.len() };
        Self::from_fn(self.height - rows.len(), self.width - columns.len(), |row, column| {
            self[(old(row, &rows), old(column, &columns))]
        })
    }

    /// Copies in which ever smaller groups of the values above `floor` are lowered to it.
    pub fn flattened(&self, floor: i32) -> Vec<Self> {
        let above = self.above(floor);
        let most = if above.len() > FEW_CELLS { 16 } else { usize::MAX };
        let lower = |group: Range<usize>| {
            let mut grid = self.clone();
            above[group].iter().for_each(|&at| grid.values[at] = floor);
            grid
        };
        cuts(0..above.len(), above.len()).into_iter().take(most).map(lower).collect()
    }

    /// Copies with smaller positive values: first all at once, then one at a time.
    pub fn lessened(&self, round_numbers: &[i32]) -> Vec<Self> {
        let positive = self.above(0);
        let mut grids = Vec::new();
        for divisor in [100, 10, 2] {
            let values = self.values.iter().map(|&value| value.min((value / divisor).max(1)));
            grids.push(Self { values: values.collect(), ..*self });
        }
        for &at in positive.iter().filter(|_| positive.len() <= FEW_CELLS) {
            let value = self.values[at];
            let nearby = [value / 2, value - value % 5, if value < 10 { value - 1 } else { value }];
            for &less in
                round_numbers.iter().chain(&nearby).filter(|less| (1..value).contains(less))
            {
                let mut grid = self.clone();
                grid.values[at] = less;
                grids.push(grid);
            }
        }
        grids
    }

    fn above(&self, floor: i32) -> Vec<usize> {
        (0..self.values.len()).filter(|&at| self.values[at] > floor).collect()
    }
}

/// Stretches of `within` to cut out, at most `longest` long, in lengths that halve down to 1.
///
/// For `0..5` and 4: `0..4`, `1..5`, then `0..2`, `2..4`, `3..5`, then each index alone.
pub fn cuts(within: Range<usize>, longest: usize) -> Vec<Range<usize>> {
    let mut cuts = Vec::new();
    let mut length = longest.min(within.len());
    while length > 0 {
        let starts = within.clone().step_by(length).map(|start| start.min(within.end - length));
        cuts.extend(starts.map(|start| start..start + length));
        length /= 2;
    }
    cuts
}

impl Index<Cell> for Grid {
    type Output = i32;

    fn index(&self, (row, column): Cell) -> &i32 {
        &self.values[row * self.width + column]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, (row, column): Cell) -> &mut i32 {
        &mut self.values[row * self.width + column]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().try_for_each(|cell| {
            let end = if cell.1 + 1 == self.width { '\n' } else { ' ' };
            write!(out, "{}{end}", self[cell])
        })
    }
}
