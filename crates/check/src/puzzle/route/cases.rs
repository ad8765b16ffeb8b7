//! Inputs of the route puzzle.
//!
//! Few have nine or ten planets: trying every order of those takes Python a second or more.

use fastrand::Rng;

use super::bugs::Bug;
use super::{MAX_TIME, Trip};
use crate::puzzle::{Bug as _, Cases, Kind, Modelled, in_turn, one_of};

impl Cases for Trip {
    const KINDS: &[Kind<Trip>] = &[
        Kind::new("tiny", "two to four planets, times below 10", 30, tiny),
        Kind::new("free-trips", "many times of 0", 15, free_trips),
        Kind::new("hub", "the best route keeps coming back to one planet", 10, hub),
        Kind::new("chain", "long cheap chains in shuffled order", 20, chain),
        Kind::new("trap", "six planets or fewer, picked to expose a mistake", 60, trap),
        Kind::new("equal", "every time 0, 1 or 1000", 9, equal),
        Kind::new("remote", "one planet far from all others", 4, remote),
        Kind::new("largest", "nine or ten planets", 10, largest),
        Kind::new("random", "up to eight planets, of many shapes", 100, random),
    ];

    /// Three to six planets.
    fn probe(rng: &mut Rng) -> Trip {
        let planets = one_of(rng, &[3, 4, 5, 5, 6, 6, 6]);
        any_shape(rng, planets)
    }
}

/// Every time is drawn from `times`.
pub fn uniform(rng: &mut Rng, planets: usize, times: std::ops::RangeInclusive<i32>) -> Trip {
    Trip::new(planets, rng.usize(..planets), |_, _| rng.i32(times.clone()))
}

/// The last planet is far from a tight cluster, so no bound on the time cuts a search short.
pub fn with_a_remote_planet(rng: &mut Rng, planets: usize) -> Trip {
    Trip::new(planets, 0, |from, to| match from.max(to) + 1 == planets {
        true => rng.i32(900..=MAX_TIME),
        false => rng.i32(5..=30),
    })
}

fn any_shape(rng: &mut Rng, planets: usize) -> Trip {
    match rng.u8(..10) {
        0 | 1 => uniform(rng, planets, 1..=MAX_TIME),
        2 => skewed(rng, planets),
        3 | 4 => with_zeros(rng, planets, MAX_TIME),
        5 => sparse(rng, planets),
        6 => tree(rng, planets),
        _ => looped(rng, planets),
    }
}

/// Times of every order of magnitude.
fn skewed(rng: &mut Rng, planets: usize) -> Trip {
    Trip::new(planets, rng.usize(..planets), |_, _| (rng.i32(0..MAX_TIME) >> rng.u8(..8)) + 1)
}

fn with_zeros(rng: &mut Rng, planets: usize, longest: i32) -> Trip {
    let percent = rng.u8(10..50);
    Trip::new(planets, rng.usize(..planets), |_, _| {
        if rng.u8(..100) < percent { 0 } else { rng.i32(1..=longest) }
    })
}

/// Cheap along `roads`, whose planets are renumbered at random, and dear elsewhere.
fn with_cheap_roads(rng: &mut Rng, planets: usize, start: usize, roads: &[(usize, usize)]) -> Trip {
    let mut names: Vec<usize> = (0..planets).collect();
    rng.shuffle(&mut names);
    let mut trip = Trip::new(planets, names[start], |_, _| rng.i32(600..=MAX_TIME));
    for &(from, to) in roads.iter().filter(|(from, to)| from != to) {
        trip.times[(names[from], names[to])] = rng.i32(1..=30);
    }
    trip
}

fn sparse(rng: &mut Rng, planets: usize) -> Trip {
    let roads: Vec<_> =
        (0..2 * planets).map(|_| (rng.usize(..planets), rng.usize(..planets))).collect();
    with_cheap_roads(rng, planets, 0, &roads)
}

/// Long branches that are cheap both ways, so the route must walk back along some.
fn tree(rng: &mut Rng, planets: usize) -> Trip {
    let parents = (1..planets).map(|planet| (rng.usize(planet.saturating_sub(2)..planet), planet));
    let roads: Vec<_> =
        parents.flat_map(|(parent, planet)| [(parent, planet), (planet, parent)]).collect();
    let start = rng.usize(..planets);
    with_cheap_roads(rng, planets, start, &roads)
}

/// A one-way chain from whose end each other planet leads back to its start. The route runs the
/// chain once for each of them, so some leg must pass many planets that it has seen.
fn looped(rng: &mut Rng, planets: usize) -> Trip {
    let chain = rng.usize(2..=planets.max(5) - 3);
    let links = (1..chain).map(|planet| (planet - 1, planet));
    let ways_back = (chain..planets).flat_map(|planet| [(chain - 1, planet), (planet, 0)]);
    with_cheap_roads(rng, planets, 0, &links.chain(ways_back).collect::<Vec<_>>())
}

fn tiny(rng: &mut Rng, turn: usize) -> Trip {
    let planets = in_turn(turn / 5, &[2, 3, 3, 3, 4, 4]);
    Trip { start: turn % planets, ..uniform(rng, planets, 1..=9) }
}

fn free_trips(rng: &mut Rng, turn: usize) -> Trip {
    with_zeros(rng, in_turn(turn / 3, &[2, 3, 3, 4, 5]), 9)
}

fn hub(rng: &mut Rng, turn: usize) -> Trip {
    around_a_hub(rng, 3 + turn / 2 % 5, turn % 2)
}

fn around_a_hub(rng: &mut Rng, planets: usize, start: usize) -> Trip {
    let roads: Vec<_> = (1..planets).flat_map(|planet| [(0, planet), (planet, 0)]).collect();
    with_cheap_roads(rng, planets, start, &roads)
}

fn chain(rng: &mut Rng, turn: usize) -> Trip {
    let planets = 4 + turn / 4 % 5;
    if turn.is_multiple_of(4) { line(rng, planets) } else { looped(rng, planets) }
}

/// One chain through every planet, cheap both ways, entered in the middle.
fn line(rng: &mut Rng, planets: usize) -> Trip {
    let roads: Vec<_> =
        (1..planets).flat_map(|planet| [(planet - 1, planet), (planet, planet - 1)]).collect();
    with_cheap_roads(rng, planets, planets / 2, &roads)
}

/// Some bugs show on one random input in thousands, so their models pick the inputs.
fn trap(rng: &mut Rng, turn: usize) -> Trip {
    const MAX_DRAWS: usize = 5000;
    let bug = in_turn(turn, &[Bug::common(), Bug::rare_with_a_trap()].concat());
    let exposing = (0..MAX_DRAWS).map(|_| Trip::probe(rng)).find(|trip| trip.divides(&[bug], &[]));
    exposing.unwrap_or_else(|| Trip::probe(rng))
}

fn equal(rng: &mut Rng, turn: usize) -> Trip {
    let planets = in_turn(turn / 3, &[2, 6, 10]);
    Trip::new(planets, rng.usize(..planets), |_, _| in_turn(turn, &[0, 1, MAX_TIME]))
}

fn remote(rng: &mut Rng, turn: usize) -> Trip {
    with_a_remote_planet(rng, 5 + turn % 4)
}

fn largest(rng: &mut Rng, turn: usize) -> Trip {
    match turn % 10 {
        0 | 1 => any_shape(rng, 9),
        2 | 3 => looped(rng, 9),
        4 => Trip { start: 0, ..uniform(rng, 10, 0..=MAX_TIME) },
        5 => Trip { start: 9, ..skewed(rng, 10) },
        6 => looped(rng, 10),
        7 => around_a_hub(rng, 10, 0),
        8 => line(rng, 10),
        _ => uniform(rng, 10, 900..=MAX_TIME),
    }
}

fn random(rng: &mut Rng, _: usize) -> Trip {
    let planets = rng.usize(2..=8);
    match rng.u8(..8) {
        0 => uniform(rng, planets, 0..=3),
        1 => uniform(rng, planets, MAX_TIME - 2..=MAX_TIME),
        2 => {
            let one_way = any_shape(rng, planets);
            Trip::new(planets, one_way.start, |from, to| {
                one_way.times[(from.min(to), from.max(to))]
            })
        }
        _ => any_shape(rng, planets),
    }
}
