//! A flood fill, and the bugs that people put into it.

use super::{MAX_SIDE, Maps};
use crate::puzzle::Modelled;
use crate::puzzle::grid::{Cell, Grid, Step};
use crate::{Finding, Mistake};

pub const DIRECTIONS: [Step; 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    NoDiagonals,
    /// The fill takes `typed` for `meant`; `(0, 0)` stands for nothing. Where a step works one way
    /// only, the count depends on the order in which islands are found.
    Direction {
        meant: Step,
        typed: Step,
        scans_columns: bool,
    },
    /// Neither this step nor its opposite, as when a union-find skips one of its four neighbours.
    Axis(Step),
    FirstMapOnly,
    KeepsCount,
    KeepsMarks,
    KeepsCountAndMarks,
}

impl crate::puzzle::Bug for Bug {
    fn common() -> Vec<Self> {
        let absent =
            DIRECTIONS.map(|meant| Self::Direction { meant, typed: (0, 0), scans_columns: false });
        let state =
            [Self::FirstMapOnly, Self::KeepsCount, Self::KeepsMarks, Self::KeepsCountAndMarks];
        [Self::NoDiagonals].into_iter().chain(absent).chain(state).collect()
    }

    fn rare() -> Vec<Self> {
        let mut bugs: Vec<Self> = DIRECTIONS[..4].iter().copied().map(Self::Axis).collect();
        for meant in DIRECTIONS {
            bugs.push(Self::Direction { meant, typed: (0, 0), scans_columns: true });
            for typed in [-2, 2].into_iter().flat_map(|far| [(far, meant.1), (meant.0, far)]) {
                for scans_columns in [false, true] {
                    bugs.push(Self::Direction { meant, typed, scans_columns });
                }
            }
        }
        bugs
    }

    fn finding(&self) -> Finding {
        use Mistake::*;
        match *self {
            Self::NoDiagonals => {
                FourNeighbours.found("Land cells that touch only by a corner are not joined.")
            }
            Self::Direction { meant, typed: (0, 0), .. } => {
                MissingDirection.found(format!("The search never steps {}.", in_words(meant)))
            }
            Self::Direction { meant, typed: (down, right), .. } => MissingDirection.found(format!(
                "The step {} is taken as row {down:+}, column {right:+}.",
                in_words(meant)
            )),
            Self::Axis(step) => MissingDirection
                .found(format!("No cell is joined to its neighbour {}.", in_words(step))),
            Self::FirstMapOnly => FirstMapOnly.found("Only the first map is answered."),
            Self::KeepsCount => StaleState.found("The count goes on from the map before."),
            Self::KeepsMarks => {
                StaleState.found("Cells visited in an earlier map still count as visited.")
            }
            Self::KeepsCountAndMarks => StaleState
                .found("The count and the visited marks both survive from the map before."),
        }
    }
}

fn in_words((down, right): Step) -> String {
    const NAMES: [[&str; 3]; 3] =
        [["up-left", "up", "up-right"], ["left", "", "right"], ["down-left", "down", "down-right"]];
    let name = NAMES[(down + 1) as usize][(right + 1) as usize];
    format!("{name} (row {down:+}, column {right:+})")
}

impl Modelled for Maps {
    type Bug = Bug;

    fn predict(&self, bugs: &[Bug]) -> Option<Vec<i64>> {
        let has = |bug| bugs.contains(&bug);
        let steps = steps(bugs);
        let scans_columns =
            bugs.iter().any(|bug| matches!(bug, Bug::Direction { scans_columns: true, .. }));
        let mut visited = [[false; MAX_SIDE]; MAX_SIDE];
        let mut counts: Vec<i64> = Vec::new();
        for map in self.0.iter().take(if has(Bug::FirstMapOnly) { 1 } else { usize::MAX }) {
            if !has(Bug::KeepsMarks) && !has(Bug::KeepsCountAndMarks) {
                visited = [[false; MAX_SIDE]; MAX_SIDE];
            }
            let keeps_count = has(Bug::KeepsCount) || has(Bug::KeepsCountAndMarks);
            let before = counts.last().filter(|_| keeps_count).unwrap_or(&0);
            let is_new_island = |&cell: &Cell| fill(map, cell, &steps, &mut visited);
            let islands = match scans_columns {
                true => map.cells_by_column().filter(is_new_island).count(),
                false => map.cells().filter(is_new_island).count(),
            };
            counts.push(before + islands as i64);
        }
        Some(counts)
    }
}

fn steps(bugs: &[Bug]) -> Vec<Step> {
    let mut steps = DIRECTIONS.to_vec();
    for &bug in bugs {
        match bug {
            Bug::NoDiagonals => steps.retain(|&(down, right)| down == 0 || right == 0),
            Bug::Direction { meant, typed, .. } => {
                steps.retain(|&step| step != meant);
                steps.push(typed);
            }
            Bug::Axis((down, right)) => {
                steps.retain(|&step| step != (down, right) && step != (-down, -right));
            }
            _ => {}
        }
    }
    steps
}

/// Visits all that can be reached from `start`, and tells whether there was any new land.
fn fill(
    map: &Grid,
    start: Cell,
    steps: &[Step],
    visited: &mut [[bool; MAX_SIDE]; MAX_SIDE],
) -> bool {
    let mut claim =
        |cell: Cell| map[cell] == 1 && !std::mem::replace(&mut visited[cell.0][cell.1], true);
    if !claim(start) {
        return false;
    }
    let mut pending = vec![start];
    while let Some(cell) = pending.pop() {
        pending.extend(
            steps.iter().filter_map(|&step| map.neighbour(cell, step)).filter(|&next| claim(next)),
        );
    }
    true
}
