//! Inputs of the islands puzzle.

use fastrand::Rng;

use super::{MAX_SIDE, Maps};
use crate::puzzle::grid::{Grid, Step};
use crate::puzzle::{Cases, Kind, in_turn, one_of};

impl Cases for Maps {
    const KINDS: &[Kind<Maps>] = &[
        Kind::new("tiny", "one map of up to 4 by 4", 30, tiny),
        Kind::new("few-maps", "two to four small maps", 20, few_maps),
        Kind::new("threads", "thin, winding islands", 20, threads),
        Kind::new("sea", "no land, at each extreme size", 4, sea),
        Kind::new("row", "one row", 4, row),
        Kind::new("column", "one column", 4, column),
        Kind::new("most-islands", "dots: up to 625 islands", 4, most_islands),
        Kind::new("land", "all land, from 4 by 4 to 50 by 50", 7, land),
        Kind::new("spiral", "one long spiral or snake", 4, spiral),
        Kind::new("pattern", "chequers, rings, stripes and combs", 12, pattern),
        Kind::new("many-maps", "up to 120 maps in one file", 4, many_maps),
        Kind::new("largest", "a random map of 50 by 50", 5, largest),
        Kind::new("random", "one to five maps of any size", 100, random),
    ];

    /// One to four small maps.
    fn probe(rng: &mut Rng) -> Maps {
        let maps = rng.usize(1..=4);
        Maps((0..maps).map(|_| small_map(rng, if maps == 1 { 7 } else { 9 })).collect())
    }
}

pub fn small_map(rng: &mut Rng, longest: usize) -> Grid {
    let (height, width) = (rng.usize(2..=longest), rng.usize(2..=longest));
    scattered(rng, height, width)
}

/// Noise of a density at which islands have tangled shapes, or else a thread.
pub fn scattered(rng: &mut Rng, height: usize, width: usize) -> Grid {
    match one_of(rng, &[0, 30, 40, 50]) {
        0 => thread(rng, height, width),
        percent => noise(rng, height, width, percent),
    }
}

pub fn solid(side: usize) -> Grid {
    Grid::from_fn(side, side, |_, _| 1)
}

/// The largest map, with no two land cells touching.
pub fn dots() -> Grid {
    drawn(MAX_SIDE, MAX_SIDE, |row, column| row % 2 == 0 && column % 2 == 0)
}

/// The largest map, with one path of about 50 cells for every two of `rows`. Its bends are cut, so
/// that each cell touches only the one before and the one after.
pub fn snake(rows: usize) -> Grid {
    let last = MAX_SIDE - 1;
    drawn(MAX_SIDE, MAX_SIDE, |row, column| match row % 4 {
        _ if row >= rows => false,
        1 => column == last,
        3 => column == 0,
        _ => (1..last).contains(&column),
    })
}

pub fn drawn(height: usize, width: usize, is_land: impl Fn(usize, usize) -> bool) -> Grid {
    Grid::from_fn(height, width, |row, column| is_land(row, column).into())
}

fn noise(rng: &mut Rng, height: usize, width: usize, percent: u32) -> Grid {
    Grid::from_fn(height, width, |_, _| (rng.u32(..100) < percent).into())
}

/// A path that never touches itself, so a flood fill needs each of its steps.
fn thread(rng: &mut Rng, height: usize, width: usize) -> Grid {
    let mut map = Grid::from_fn(height, width, |_, _| 0);
    let mut head = (rng.usize(..height), rng.usize(..width));
    map[head] = 1;
    for _ in 0..8 * height * width {
        let step: Step = one_of(rng, &super::bugs::DIRECTIONS);
        let Some(next) = map.neighbour(head, step).filter(|&next| map[next] == 0) else { continue };
        let around = super::bugs::DIRECTIONS.iter().filter_map(|&step| map.neighbour(next, step));
        if around.filter(|&cell| map[cell] == 1).count() == 1 {
            (map[next], head) = (1, next);
        }
    }
    map
}

fn tiny(rng: &mut Rng, turn: usize) -> Maps {
    match turn {
        0 => solid(1),
        1 => drawn(1, 1, |_, _| false),
        2 => drawn(2, 2, |row, column| row == column),
        3 => drawn(2, 2, |row, column| row != column),
        _ => {
            let longest = if turn < 14 { 3 } else { 4 };
            let (height, width) = (rng.usize(1..=longest), rng.usize(1..=longest));
            noise(rng, height, width, 50)
        }
    }
    .into()
}

fn few_maps(rng: &mut Rng, turn: usize) -> Maps {
    let mut maps: Vec<Grid> = (0..2 + turn % 3).map(|_| small_map(rng, 3 + turn / 5)).collect();
    // The maps that a wrong test for the closing line takes for it, and a repeat.
    match turn % 5 {
        1 => maps[0] = drawn(1, 1, |_, _| turn.is_multiple_of(2)),
        2 => maps[0] = drawn(2, 2, |_, _| false),
        3 => maps[0] = maps[1].clone(),
        _ => {}
    }
    Maps(maps)
}

fn threads(rng: &mut Rng, turn: usize) -> Maps {
    let side = 4 + turn / 3;
    Maps((0..8).map(|_| thread(rng, side, side)).collect())
}

fn sea(_: &mut Rng, turn: usize) -> Maps {
    let (height, width) =
        in_turn(turn, &[(1, 1), (1, MAX_SIDE), (MAX_SIDE, 1), (MAX_SIDE, MAX_SIDE)]);
    drawn(height, width, |_, _| false).into()
}

fn row(rng: &mut Rng, turn: usize) -> Maps {
    let (width, percent) =
        in_turn(turn, &[(9, 50), (MAX_SIDE, 100), (MAX_SIDE, 50), (MAX_SIDE, 80)]);
    noise(rng, 1, width, percent).into()
}

fn column(rng: &mut Rng, turn: usize) -> Maps {
    row(rng, turn).0[0].transposed().into()
}

fn most_islands(_: &mut Rng, turn: usize) -> Maps {
    let (down, right) = (turn % 2, turn / 2 % 2);
    drawn(MAX_SIDE, MAX_SIDE, |row, column| row % 2 == down && column % 2 == right).into()
}

fn land(_: &mut Rng, turn: usize) -> Maps {
    solid(in_turn(turn, &[4, 8, 12, 18, 25, 33, MAX_SIDE])).into()
}

fn spiral(_: &mut Rng, turn: usize) -> Maps {
    let coil = |side: usize| {
        drawn(side, side, |row, column| {
            let ring = ring_of(row, column, side);
            // Flipping one cell of each ring opens it and joins it to the next.
            ring.is_multiple_of(2) != (row == ring + 1 && column == ring)
        })
    };
    match turn % 4 {
        0 => coil(11),
        1 => coil(MAX_SIDE),
        2 => snake(MAX_SIDE),
        _ => snake(MAX_SIDE).transposed(),
    }
    .into()
}

fn pattern(_: &mut Rng, turn: usize) -> Maps {
    let side = in_turn(turn / 6, &[7, MAX_SIDE]);
    drawn(side, side, |row, column| match turn % 6 {
        0 => (row + column) % 2 == 0,
        1 => ring_of(row, column, side).is_multiple_of(2),
        2 => (row + column) % 3 == 0,
        3 => (row + side - column).is_multiple_of(3),
        4 => column % 2 == 0 || row == side - 1,
        _ => row % 2 == 0 || column == side - 1,
    })
    .into()
}

/// How far a cell of a square is from the nearest edge.
fn ring_of(row: usize, column: usize, side: usize) -> usize {
    row.min(column).min(side - 1 - row).min(side - 1 - column)
}

/// The puzzle sets no limit on the maps, so the cells are kept to what slow programs manage.
fn many_maps(rng: &mut Rng, turn: usize) -> Maps {
    let falling = [MAX_SIDE, 31, 17, 8, 3, 1];
    let mut square = |side| noise(rng, side, side, 40);
    Maps(match turn % 4 {
        0 => falling.into_iter().map(square).collect(),
        1 => falling.into_iter().rev().map(square).collect(),
        2 => (0..3).map(|_| square(MAX_SIDE)).collect(),
        _ => (0..120).map(|_| small_map(rng, 6)).collect(),
    })
}

fn largest(rng: &mut Rng, turn: usize) -> Maps {
    noise(rng, MAX_SIDE, MAX_SIDE, in_turn(turn, &[10, 30, 42, 60, 90])).into()
}

fn random(rng: &mut Rng, _: usize) -> Maps {
    let count = rng.usize(1..=5);
    let map = |_| {
        let longest = one_of(rng, &[5, 10, 10, 20, MAX_SIDE]);
        let (height, width) = (rng.usize(1..=longest), rng.usize(1..=longest));
        match rng.u32(5..125) {
            percent @ ..95 => noise(rng, height, width, percent),
            _ => scattered(rng, height, width),
        }
    };
    Maps((0..count).map(map).collect())
}
