//! Inputs of the dust puzzle.
//!
//! The work of a case is its cells times its seconds. Only one has the most that the limits allow,
//! which takes Python several seconds.

use fastrand::Rng;

use super::model::loops;
use super::{MAX_AMOUNT, MAX_SECONDS, MAX_SIDE, MIN_SIDE, Room, purifier_rows};
use crate::puzzle::grid::Grid;
use crate::puzzle::{Cases, Kind, in_turn, one_of};

impl Cases for Room {
    const KINDS: &[Kind<Room>] = &[
        Kind::new("tiny", "6 by 6, for a few seconds", 30, tiny),
        Kind::new("corner", "dust on one corner or end of a loop", 30, corner),
        Kind::new("quiet", "too little dust to spread", 15, quiet),
        Kind::new("small", "up to 9 by 9, for up to 40 seconds", 30, small),
        Kind::new("equal", "every amount 0, 4, 5 or 1000", 12, equal),
        Kind::new("purifier", "the purifier in its highest or lowest row", 12, purifier),
        Kind::new("longest", "a small room for 1000 seconds", 6, longest),
        Kind::new("largest", "50 by 50, for up to 1000 seconds", 5, largest),
        Kind::new("random", "any size, of many shapes", 100, random),
    ];

    /// A small room that runs long enough for dust to go round a loop.
    fn probe(rng: &mut Rng) -> Room {
        let size =
            if rng.bool() { (MIN_SIDE, MIN_SIDE) } else { (rng.usize(6..=8), rng.usize(6..=8)) };
        let seconds = 1 + (rng.usize(..32) >> rng.u8(..3));
        any_dust(rng, size, seconds)
    }
}

/// `percent` of the cells hold up to `most`.
fn dusty(
    rng: &mut Rng,
    (rows, columns): (usize, usize),
    seconds: usize,
    percent: u8,
    most: i32,
) -> Room {
    let amount = |_, _| if rng.u8(..100) < percent { rng.i32(1..=most) } else { 0 };
    let amounts = Grid::from_fn(rows, columns, amount);
    Room::new(amounts, rng.usize(purifier_rows(rows)), seconds)
}

fn any_dust(rng: &mut Rng, size: (usize, usize), seconds: usize) -> Room {
    let choices = [
        (100, MAX_AMOUNT),
        (100, MAX_AMOUNT),
        (20, MAX_AMOUNT),
        (50, 100),
        (30, 12),
        (70, 6),
        (80, 4),
    ];
    let (percent, most) = one_of(rng, &choices);
    dusty(rng, size, seconds, percent, most)
}

fn level((rows, columns): (usize, usize), purifier: usize, seconds: usize, amount: i32) -> Room {
    Room::new(Grid::from_fn(rows, columns, |_, _| amount), purifier, seconds)
}

fn tiny(rng: &mut Rng, turn: usize) -> Room {
    let (percent, most) = in_turn(turn, &[(15, 30), (50, 30), (100, 99)]);
    dusty(rng, (MIN_SIDE, MIN_SIDE), 1 + turn / 6 % 5, percent, most)
}

/// One speck, for one second less than it needs to reach the purifier, just as long, and longer.
fn corner(rng: &mut Rng, turn: usize) -> Room {
    let mut room = dusty(rng, (7, 7), 1, 0, 1);
    let path = &loops(&room)[turn % 2];
    let at = path.landmarks[turn / 2 % 5];
    room.amounts[path.cells[at]] = rng.i32(1..=4);
    room.seconds = (path.cells.len() - at + turn / 10 % 3 - 1).max(1);
    room
}

fn quiet(rng: &mut Rng, turn: usize) -> Room {
    let size = (MIN_SIDE + turn % 2, MIN_SIDE + turn % 3);
    dusty(rng, size, 1 + 2 * (turn % 15), 60, in_turn(turn, &[4, 4, 4, 6, 9]))
}

fn small(rng: &mut Rng, _: usize) -> Room {
    let (size, seconds) = ((rng.usize(6..=9), rng.usize(6..=9)), rng.usize(1..=40));
    any_dust(rng, size, seconds)
}

fn equal(rng: &mut Rng, turn: usize) -> Room {
    let (side, seconds) = in_turn(turn / 4, &[(MIN_SIDE, 1), (MIN_SIDE, 20), (MAX_SIDE, 3)]);
    let amount = in_turn(turn, &[0, 4, 5, MAX_AMOUNT]);
    level((side, side), rng.usize(purifier_rows(side)), seconds, amount)
}

fn purifier(rng: &mut Rng, turn: usize) -> Room {
    let sizes = [
        (7, 6),
        (10, 7),
        (MAX_SIDE, MIN_SIDE),
        (MIN_SIDE, MAX_SIDE),
        (20, 31),
        (MAX_SIDE, MAX_SIDE),
    ];
    let (rows, columns) = in_turn(turn / 2, &sizes);
    let allowed = purifier_rows(rows);
    let amounts = Grid::from_fn(rows, columns, |_, _| rng.i32(0..=MAX_AMOUNT));
    let seconds = (2 * (rows + columns)).min(40_000 / (rows * columns));
    Room::new(amounts, in_turn(turn, &[allowed.start, allowed.end - 1]), seconds)
}

fn longest(rng: &mut Rng, turn: usize) -> Room {
    let choices = [
        ((6, 6), MAX_SECONDS),
        ((8, 9), 200),
        ((12, 12), 500),
        ((6, MAX_SIDE), MAX_SECONDS),
        ((MAX_SIDE, 6), MAX_SECONDS),
        ((20, 20), MAX_SECONDS - 1),
    ];
    let (size, seconds) = in_turn(turn, &choices);
    dusty(rng, size, seconds, 100, MAX_AMOUNT)
}

fn largest(rng: &mut Rng, turn: usize) -> Room {
    let choices = [
        (1, 100, MAX_AMOUNT),
        (10, 5, MAX_AMOUNT),
        (60, 100, MAX_AMOUNT),
        (160, 50, 6),
        (MAX_SECONDS, 100, MAX_AMOUNT),
    ];
    let (seconds, percent, most) = in_turn(turn, &choices);
    dusty(rng, (MAX_SIDE, MAX_SIDE), seconds, percent, most)
}

fn random(rng: &mut Rng, _: usize) -> Room {
    const MOST_WORK: usize = 20_000;
    let mut side = || {
        let longest = one_of(rng, &[8, 12, 20, MAX_SIDE]);
        rng.usize(MIN_SIDE..=longest)
    };
    let size = (side(), side());
    let seconds = 1 + (rng.usize(..MOST_WORK / (size.0 * size.1)) >> rng.u8(..4));
    any_dust(rng, size, seconds)
}
