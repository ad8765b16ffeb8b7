//! The dust puzzle.

mod bugs;
mod cases;
mod model;

use std::fmt;
use std::ops::{Range, RangeInclusive};

use tercet_io::{Input, counted};
use tercet_table::puzzle::DustText;

use super::grid::{Grid, cuts};
use super::{Pass, Puzzle, Size, Trait, breach};
use crate::Trial;
use crate::puzzle::diagnose::Diagnosable;

const MIN_SIDE: usize = 6;
const MAX_SIDE: usize = 50;
const SIDES: RangeInclusive<usize> = MIN_SIDE..=MAX_SIDE;
const MAX_SECONDS: usize = 1000;
const MAX_AMOUNT: i32 = 1000;
/// The fewest rows above the purifier, and below it.
const MARGIN: usize = 2;
const PURIFIER: i32 = -1;

/// A room, and how long it runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Room {
    /// The amounts, with the purifier's marks.
    amounts: Grid,
    /// The row of the purifier's upper cell.
    purifier: usize,
    seconds: usize,
}

impl Puzzle for Room {
    const PASSES: &[Pass<Self>] =
        &[Self::fewer_seconds, Self::smaller_rooms, Self::less_dust, Self::later_starts];

    const TRAITS: &[Trait<Self>] = &[
        ("more rows than columns (R > C)", |room| room.amounts.height > room.amounts.width),
        ("more columns than rows (C > R)", |room| room.amounts.width > room.amounts.height),
        ("a room that is not square", |room| room.amounts.width != room.amounts.height),
        ("a side of 10 or more", |room| room.amounts.width.max(room.amounts.height) >= 10),
        ("a side of 50", |room| room.amounts.width.max(room.amounts.height) == MAX_SIDE),
        ("T ≥ 2 (it goes wrong from the second second on)", |room| room.seconds >= 2),
        ("T ≥ 3 (it goes wrong from the third second on)", |room| room.seconds >= 3),
        ("T = 1", |room| room.seconds == 1),
        ("T ≥ 100", |room| room.seconds >= 100),
        ("an odd T", |room| room.seconds % 2 == 1),
        ("an even T", |room| room.seconds % 2 == 0),
        ("the purifier in its highest place", |room| room.purifier == MARGIN),
        ("the purifier below its highest place", |room| room.purifier > MARGIN),
        ("the purifier in its lowest place", |room| room.rows_below() == MARGIN),
        ("the purifier above its lowest place", |room| room.rows_below() > MARGIN),
        ("an amount of 5 or more, which spreads", |room| room.most_dust() >= 5),
        ("an amount of 1000", |room| room.most_dust() == MAX_AMOUNT),
    ];

    fn numbers(&self) -> usize {
        3 + self.amounts.values.len()
    }

    fn answers(&self) -> Vec<u64> {
        vec![self.after(self.seconds).total()]
    }

    fn explain(&self, _: &Trial) -> Option<String> {
        const MOST_SECONDS: u64 = 3;
        /// Two grids of so many columns fit a line.
        const MOST_COLUMNS: usize = 8;
        let seconds = self.seconds as u64;
        (self.amounts.width <= MOST_COLUMNS)
            .then(|| tercet_draw::dust::explain_briefly(&self.for_engine(), seconds, MOST_SECONDS))
    }

    fn from_numbers(numbers: &[i32]) -> Self {
        let [height, width, seconds] = [0, 1, 2].map(|at| numbers[at] as usize);
        let amounts = Grid { height, width, values: numbers[3..].to_vec() };
        let purifier = amounts.rows().take_while(|row| row[0] != PURIFIER).count();
        Self { amounts, purifier, seconds }
    }

    fn validate(input: &Input) -> tercet_io::Result<Size> {
        let mut text = DustText::open(input)?;
        let (rows, columns, seconds) = (text.rows, text.columns, text.seconds);
        let header = [
            breach("the number of rows", rows, SIDES),
            breach("the number of columns", columns, SIDES),
            breach("the time", seconds, 1..=MAX_SECONDS),
        ];
        if let Some((at, cause)) = (0..).zip(header).find_map(|(at, cause)| Some((at, cause?))) {
            return Err(text.error_at(at, cause));
        }
        let (mut row, mut purifier) = (0, None);
        while let Some(amounts) = text.next_row()? {
            let complaint = |(at, &amount): (usize, &i64)| match (at, amount == i64::from(PURIFIER))
            {
                (0, is_marked) if is_marked || purifier.is_some_and(|top| top + 1 == row) => {
                    let top = *purifier.get_or_insert(row);
                    Some((at, misplaced_purifier(top, row, rows as usize, is_marked)?.to_owned()))
                }
                (_, true) => Some((at, "the purifier must be in the first column".to_owned())),
                _ => Some((at, breach("an amount", amount, 0..=MAX_AMOUNT as usize)?)),
            };
            if let Some((at, cause)) = amounts.iter().enumerate().find_map(complaint) {
                return Err(text.error_at(at, cause));
            }
            row += 1;
        }
        if purifier.is_none() {
            return Err(input
                .error("there is no purifier")
                .hint("mark two cells of the first column -1"));
        }
        let summary = format!("{rows} rows, {columns} columns, {}", counted(seconds, "second"));
        Ok(Size { summary, lines: 1 + rows, numbers: 3 + rows * columns })
    }
}

impl Diagnosable for Room {}

/// What is wrong with `row` of `rows`, given the purifier's first row and whether this one has -1.
fn misplaced_purifier(
    top: usize,
    row: usize,
    rows: usize,
    is_marked: bool,
) -> Option<&'static str> {
    if !is_marked || row > top + 1 {
        return Some("the purifier must fill exactly two cells, one above the other");
    }
    let is_near_a_wall = !purifier_rows(rows).contains(&top);
    is_near_a_wall.then_some("the puzzle wants two rows or more above and below the purifier")
}

/// Where the purifier's upper cell may be.
fn purifier_rows(rows: usize) -> Range<usize> {
    MARGIN..rows - MARGIN - 1
}

impl Room {
    fn rows_below(&self) -> usize {
        self.amounts.height - self.purifier - 2
    }

    fn most_dust(&self) -> i32 {
        self.amounts.values.iter().copied().max().unwrap_or(0)
    }

    /// The room of `amounts`, with the purifier put over two of them.
    fn new(mut amounts: Grid, purifier: usize, seconds: usize) -> Self {
        (amounts[(purifier, 0)], amounts[(purifier + 1, 0)]) = (PURIFIER, PURIFIER);
        Self { amounts, purifier, seconds }
    }

    fn for_engine(&self) -> tercet_dust::Room {
        tercet_dust::Room::from_rows(self.amounts.rows()).expect("the room is within the limits")
    }

    fn after(&self, seconds: usize) -> tercet_dust::Run {
        let options = tercet_dust::Options::default().seconds(seconds as u64).threads(1);
        tercet_dust::simulate(self.for_engine(), &options).expect("the room is within the limits")
    }

    fn fewer_seconds(&self) -> Vec<Self> {
        let early = (1..=4).filter(|&seconds| seconds < self.seconds);
        let sooner = early.chain(self.time_steps().map(|step| self.seconds - step));
        sooner.map(|seconds| Self { seconds, ..self.clone() }).collect()
    }

    /// The room as it rightly is some seconds on, with that much less time left.
    fn later_starts(&self) -> Vec<Self> {
        let skip = |skipped| {
            let rows = self.after(skipped).room().to_rows();
            let Grid { height, width, .. } = self.amounts;
            let amounts = Grid::from_fn(height, width, |row, column| {
                MAX_AMOUNT.min(rows[row][column] as i32)
            });
            Self { amounts, seconds: self.seconds - skipped, ..*self }
        };
        self.time_steps().map(skip).collect()
    }

    /// All the time but a second, and halves of that down to 1.
    fn time_steps(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.seconds - 1), |step| Some(step / 2))
            .take_while(|&step| step > 0)
    }

    fn smaller_rooms(&self) -> Vec<Self> {
        let Grid { height, width, .. } = self.amounts;
        let below = self.purifier + 2..height;
        let columns = cuts(1..width, width - MIN_SIDE).into_iter().map(|columns| (0..0, columns));
        let rows = cuts(0..self.purifier, self.purifier - MARGIN)
            .into_iter()
            .chain(cuts(below.clone(), below.len() - MARGIN))
            .map(|rows| (rows, 0..0));
        let mut cuts: Vec<_> = columns.chain(rows).collect();
        cuts.sort_by_key(|(rows, columns)| std::cmp::Reverse(rows.len() + columns.len()));
        let cut = |(rows, columns): (Range<usize>, Range<usize>)| Self {
            purifier: self.purifier - if rows.start < self.purifier { rows.len() } else { 0 },
            amounts: self.amounts.without(rows, columns),
            seconds: self.seconds,
        };
        cuts.into_iter().map(cut).collect()
    }

    fn less_dust(&self) -> Vec<Self> {
        let all = self.amounts.flattened(0).into_iter().chain(self.amounts.lessened(&[1, 5, 25]));
        all.map(|amounts| Self { amounts, ..*self }).collect()
    }
}

impl fmt::Display for Room {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Grid { height, width, .. } = self.amounts;
        write!(out, "{height} {width} {}\n{}", self.seconds, self.amounts)
    }
}
