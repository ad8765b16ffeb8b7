//! The islands puzzle.

mod bugs;
mod cases;
mod experiments;

use std::fmt;

use tercet_io::{Input, counted};
use tercet_table::puzzle::IslandsText;

use super::grid::{Cell, Grid, cuts};
use super::{Pass, Puzzle, Size, Trait, breach};
use crate::Trial;
use crate::trial::judged_lines;

const MAX_SIDE: usize = 50;

/// One map or more, of 0 for sea and 1 for land.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maps(Vec<Grid>);

impl Puzzle for Maps {
    const PASSES: &[Pass<Self>] =
        &[Self::fewer_maps, Self::smaller_maps, Self::all_cropped, Self::less_land];

    const TRAITS: &[Trait<Self>] = &[
        ("two maps or more", |maps| maps.0.len() > 1),
        ("a map that is wider than high (w > h)", |maps| maps.any(|map| map.width > map.height)),
        ("a map that is higher than wide (h > w)", |maps| maps.any(|map| map.height > map.width)),
        ("a map that is not square", |maps| maps.any(|map| map.width != map.height)),
        ("a map of one row", |maps| maps.any(|map| map.height == 1)),
        ("a map of one column", |maps| maps.any(|map| map.width == 1)),
        ("a map of one row or one column", |maps| maps.any(|map| map.width.min(map.height) == 1)),
        ("a side of 10 or more", |maps| maps.any(|map| map.width.max(map.height) >= 10)),
        ("a side of 50", |maps| maps.any(|map| map.width.max(map.height) == MAX_SIDE)),
        ("a map with no land", |maps| maps.any(|map| !map.values.contains(&1))),
        ("land in the first row", |maps| maps.has_land(|_, (row, _)| row == 0)),
        ("land in the last row", |maps| maps.has_land(|map, (row, _)| row + 1 == map.height)),
        ("land in the first column", |maps| maps.has_land(|_, (_, column)| column == 0)),
        ("land in the last column", |maps| maps.has_land(|map, cell| cell.1 + 1 == map.width)),
    ];

    fn numbers(&self) -> usize {
        self.0.iter().map(|map| 2 + map.values.len()).sum::<usize>() + 2
    }

    fn answers(&self) -> Vec<u64> {
        let options = tercet_islands::Options::default().threads(1);
        let count = |map: &Grid| {
            let grid = tercet_islands::Grid::new(&map.values, map.width as _, map.height as _);
            let summary = grid.and_then(|grid| tercet_islands::count(&grid, &options));
            summary.expect("a map within the puzzle limits can be counted").count()
        };
        self.0.iter().map(count).collect()
    }

    fn explain(&self, trial: &Trial) -> Option<String> {
        let missed = self.first_missed(trial);
        let Grid { width, height, values } = &self.0[missed];
        let cells: Vec<u8> = values.iter().map(|&cell| u8::from(cell == 1)).collect();
        let which = if self.0.len() > 1 { format!("Map {}:\n", missed + 1) } else { String::new() };
        Some(
            which + &tercet_draw::islands::explain_map(&cells, *width, *height).unwrap_or_default(),
        )
    }

    fn from_numbers(mut numbers: &[i32]) -> Self {
        let mut maps = Vec::new();
        while let &[width @ (1..), height, ref rest @ ..] = numbers {
            let (width, height) = (width as usize, height as usize);
            maps.push(Grid { height, width, values: rest[..width * height].to_vec() });
            numbers = &rest[width * height..];
        }
        Self(maps)
    }

    fn validate(input: &Input) -> tercet_io::Result<Size> {
        let mut text = IslandsText::open(input)?.with_any_values();
        let (mut maps, mut lines, mut numbers) = (0_u64, 1, 2);
        while let Some(size) = text.next_map()? {
            let side = |name, length| breach(name, length, 1..=MAX_SIDE);
            if let Some(cause) = side("the width", size.width).or(side("the height", size.height)) {
                return Err(text.error(cause));
            }
            while let Some(row) = text.next_row()? {
                let mut cells = row.iter().zip(1..);
                let stray =
                    cells.find_map(|(&cell, at)| Some((breach("a cell", cell, 0..=1)?, at)));
                if let Some((cause, column)) = stray {
                    return Err(text.error(cause).at_column(column));
                }
            }
            maps += 1;
            lines += 1 + size.height;
            numbers += 2 + size.width * size.height;
        }
        if !text.is_closed() {
            return Err(text.error("the closing 0 0 is missing").hint("add it as the last line"));
        }
        Ok(Size { summary: counted(maps, "map"), lines, numbers })
    }
}

impl Maps {
    fn any(&self, holds: impl Fn(&Grid) -> bool) -> bool {
        self.0.iter().any(holds)
    }

    fn has_land(&self, is_there: fn(&Grid, Cell) -> bool) -> bool {
        self.any(|map| map.cells().any(|cell| map[cell] == 1 && is_there(map, cell)))
    }

    /// The index of the first map whose answer is wrong or absent, or else of the last.
    fn first_missed(&self, trial: &Trial) -> usize {
        let pairs = judged_lines(&trial.run.output).zip(trial.test.expected.lines());
        pairs.take_while(|(given, due)| given == due).count().min(self.0.len() - 1)
    }

    fn fewer_maps(&self) -> Vec<Self> {
        let count = self.0.len();
        let without =
            |cut: std::ops::Range<usize>| Self([&self.0[..cut.start], &self.0[cut.end..]].concat());
        cuts(0..count, count - 1).into_iter().map(without).collect()
    }

    fn smaller_maps(&self) -> Vec<Self> {
        self.with_one_map_changed(|map| {
            let rows = cuts(0..map.height, map.height - 1).into_iter().map(|rows| (rows, 0..0));
            let columns =
                cuts(0..map.width, map.width - 1).into_iter().map(|columns| (0..0, columns));
            let mut cuts: Vec<_> = rows.chain(columns).collect();
            cuts.sort_by_key(|(rows, columns)| std::cmp::Reverse(rows.len() + columns.len()));
            cuts.into_iter().map(|(rows, columns)| map.without(rows, columns)).collect()
        })
    }

    /// Every map loses the same row, column or both, which keeps squares square and maps aligned.
    fn all_cropped(&self) -> Vec<Self> {
        let side = self.0.iter().map(|map| map.height.max(map.width)).max().unwrap_or(0);
        let cropped = |at: usize, rows: usize, columns: usize| {
            let cut = |count, side| if at < side && side > 1 { at..at + count } else { 0..0 };
            let crop = |map: &Grid| map.without(cut(rows, map.height), cut(columns, map.width));
            Self(self.0.iter().map(crop).collect())
        };
        (0..side).flat_map(|at| [cropped(at, 1, 1), cropped(at, 1, 0), cropped(at, 0, 1)]).collect()
    }

    fn less_land(&self) -> Vec<Self> {
        self.with_one_map_changed(|map| map.flattened(0))
    }

    fn with_one_map_changed(&self, changes: impl Fn(&Grid) -> Vec<Grid>) -> Vec<Self> {
        const MOST: usize = 400;
        let all = self.0.iter().enumerate().flat_map(|(index, map)| {
            changes(map).into_iter().map(move |changed| {
                let mut maps = self.clone();
                maps.0[index] = changed;
                maps
            })
        });
        all.take(MOST).collect()
    }
}

impl From<Grid> for Maps {
    fn from(map: Grid) -> Self {
        Self(vec![map])
    }
}

impl fmt::Display for Maps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|map| write!(out, "{} {}\n{map}", map.width, map.height))?;
        writeln!(out, "0 0")
    }
}
