//! The room's rule, with a place for each bug.

use super::bugs::{Bug, Effect, Fault, InPlace, Intake, Quiet, Tally};
use super::{PURIFIER, Room};
use crate::puzzle::Modelled;
use crate::puzzle::grid::{Cell, Grid, Step};

pub const SIDES: [Step; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The cells of a loop in the wind's order.
pub struct Path {
    pub cells: Vec<Cell>,
    /// The indexes of the first cell, the three corners and the last cell.
    pub landmarks: [usize; 5],
}

/// The upper loop and the lower one.
pub fn loops(room: &Room) -> [Path; 2] {
    let Grid { height, width, .. } = room.amounts;
    let upwards: Vec<usize> = (0..=room.purifier).rev().collect();
    let downwards: Vec<usize> = (room.purifier + 1..height).collect();
    [upwards, downwards].map(|rows| {
        let (right, depth) = (width - 1, rows.len() - 1);
        let cells: Vec<Cell> = (1..=right)
            .map(|column| (rows[0], column))
            .chain(rows[1..].iter().map(|&row| (row, right)))
            .chain((0..right).rev().map(|column| (rows[depth], column)))
            .chain(rows[1..depth].iter().rev().map(|&row| (row, 0)))
            .collect();
        let landmarks = [0, right - 1, right - 1 + depth, 2 * right - 1 + depth, cells.len() - 1];
        Path { cells, landmarks }
    })
}

impl Modelled for Room {
    type Bug = Bug;

    fn predict(&self, bugs: &[Bug]) -> Option<Vec<i64>> {
        let mut model = Model::new(self, bugs);
        for _ in 0..self.seconds {
            let before = model.amounts.clone();
            model.spread(&before);
            let stop = bugs.iter().find_map(|bug| match *bug {
                Bug::StopsWhenQuiet { test, blows_first } => {
                    is_quiet(test, &before, &model.amounts).then_some(blows_first)
                }
                _ => None,
            });
            if stop != Some(false) {
                model.blow();
            }
            if stop.is_some() {
                break;
            }
        }
        Some(vec![model.total()])
    }
}

fn is_quiet(test: Quiet, before: &Grid, after: &Grid) -> bool {
    match test {
        Quiet::NoShareGiven => before.values.iter().all(|&amount| amount < 5),
        Quiet::Unchanged => before == after,
        Quiet::AllBelowFive => after.values.iter().all(|&amount| amount < 5),
    }
}

struct Model<'a> {
    bugs: &'a [Bug],
    amounts: Grid,
    purifier: [Cell; 2],
    paths: [Path; 2],
    /// What each cell of the purifier does with a share, if it takes one.
    intakes: [Option<Intake>; 2],
    /// The dust on its way through each cell of the purifier.
    lingering: [i32; 2],
}

impl<'a> Model<'a> {
    fn new(room: &Room, bugs: &'a [Bug]) -> Self {
        let intake = |index| {
            bugs.iter().find_map(|bug| match *bug {
                Bug::IntoPurifier(cells, intake) if cells.has(index) => Some(intake),
                Bug::ThroughWalls { purifier_too: true } => Some(Intake::Lost),
                _ => None,
            })
        };
        Self {
            bugs,
            amounts: room.amounts.clone(),
            purifier: [(room.purifier, 0), (room.purifier + 1, 0)],
            paths: loops(room),
            intakes: [0, 1].map(intake),
            lingering: [0; 2],
        }
    }

    fn spread(&mut self, before: &Grid) {
        let in_place = self.bugs.iter().find_map(|bug| match *bug {
            Bug::InPlace(form) => Some(form),
            _ => None,
        });
        let cells: Vec<Cell> = match in_place {
            Some(InPlace { scans_columns: true, .. }) => before.cells_by_column().collect(),
            _ => before.cells().collect(),
        };
        for cell in cells {
            let spreads = |intake| matches!(intake, Some(Intake::Kept { spreads: true, .. }));
            if self.in_purifier(cell).is_some_and(|index| !spreads(self.intakes[index])) {
                continue;
            }
            match in_place {
                None => self.give(cell, &SIDES, before[cell] / 5),
                Some(form) if before[cell] < form.listed_from => {}
                Some(InPlace { dwindles: None, .. }) => {
                    self.give(cell, &SIDES, self.amounts[cell] / 5)
                }
                Some(InPlace { dwindles: Some(order), .. }) => {
                    for side in order {
                        self.give(cell, &[SIDES[side]], self.amounts[cell] / 5);
                    }
                }
            }
        }
    }

    fn give(&mut self, from: Cell, sides: &[Step], share: i32) {
        let walls_take = self.bugs.iter().any(|bug| matches!(bug, Bug::ThroughWalls { .. }));
        for &side in sides {
            match self.amounts.neighbour(from, side) {
                None if walls_take => {}
                None => continue,
                Some(to) => match self.in_purifier(to).map(|index| self.intakes[index]) {
                    Some(None) => continue,
                    Some(Some(Intake::Lost)) => {}
                    // Dust that a fault copies every second can pass any bound.
                    _ => self.amounts[to] = self.amounts[to].saturating_add(share),
                },
            }
            self.amounts[from] -= share;
        }
    }

    fn in_purifier(&self, cell: Cell) -> Option<usize> {
        self.purifier.iter().position(|&own| own == cell)
    }

    fn blow(&mut self) {
        for (index, path) in self.paths.iter().enumerate() {
            let mut cells = path.cells.clone();
            let (mut blown_in, mut fault) = (0, None);
            if self.bugs.iter().any(|bug| matches!(bug, Bug::Reversed(loops) if loops.has(index))) {
                cells.reverse();
            }
            let old: Vec<i32> = cells.iter().map(|&cell| self.amounts[cell]).collect();
            for bug in self.bugs {
                match *bug {
                    Bug::NotPurified { loops, lingers } if loops.has(index) => {
                        blown_in = old[old.len() - 1];
                        if lingers {
                            std::mem::swap(&mut blown_in, &mut self.lingering[index]);
                        }
                    }
                    Bug::OffByOne(faults) => fault = faults[index],
                    _ => {}
                }
            }
            for (cell, amount) in cells.into_iter().zip(shifted(&old, blown_in, path, fault)) {
                self.amounts[cell] = amount;
            }
        }
    }

    fn total(&self) -> i64 {
        let mut total: i64 = self.amounts.values.iter().copied().map(i64::from).sum();
        for (cell, intake) in self.purifier.into_iter().zip(self.intakes) {
            let held = self.amounts[cell];
            let counted = match intake {
                _ if self.bugs.contains(&Bug::CountsMarks) => held,
                Some(Intake::Kept { tally: Tally::IfPositive, .. }) => held.max(0),
                Some(Intake::Kept { tally: Tally::PlusOne, .. }) => held - PURIFIER,
                _ => 0,
            };
            total += i64::from(counted - held);
        }
        total
    }
}

/// The amounts along a loop after the wind, given those before and what the purifier blows in.
fn shifted(old: &[i32], blown_in: i32, path: &Path, fault: Option<Fault>) -> Vec<i32> {
    let effect_at = |at: usize| {
        let Fault { effect, landmarks, offset } = fault?;
        let mut hit = (0..).zip(path.landmarks).filter(|(bit, _)| landmarks & (1 << bit) != 0);
        hit.any(|(_, landmark)| landmark.checked_add_signed(offset) == Some(at)).then_some(effect)
    };
    let (mut new, mut carried) = (Vec::with_capacity(old.len()), blown_in);
    for (at, &own) in old.iter().enumerate() {
        let (kept, passed_on) = match effect_at(at) {
            None => (carried, own),
            Some(Effect::Stuck) => (own, own),
            Some(Effect::Bypassed) => (own, carried),
            Some(Effect::Emptied) => (0, own),
            Some(Effect::Overtaken) => (new.last().copied().unwrap_or(0), own),
            Some(Effect::Piled) => (own.saturating_add(carried), 0),
        };
        new.push(kept);
        carried = passed_on;
    }
    new
}
