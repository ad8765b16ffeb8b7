//! Where the names of streets may stand.

use std::collections::{BTreeMap, HashMap, HashSet};

use tercet_roads::{Rank, Street, Tracks};

use super::atlas::Atlas;
use super::frame::{between, distance};
use crate::page::Point;

/// In units of the plane. A shorter stretch holds no name at any zoom.
const SHORTEST: f64 = 70.0;
/// A longer stretch also has a sign on each half, for a view that misses its middle.
const LONGEST: f64 = 500.0;
/// How far a stretch may stray from straight, as a share of its length.
const BEND: f64 = 0.07;
const MOST_SIGNS: usize = 2000;

/// A stretch of a street that is straight enough for its name.
pub(crate) struct Sign<'a> {
    pub name: &'a str,
    /// From left to right.
    pub ends: [Point; 2],
    rank: Rank,
}

/// The most useful come first: those of the roads that the route takes, then the larger.
pub(super) fn signs<'a>(atlas: &Atlas<'_>, tracks: &'a Tracks) -> Vec<Sign<'a>> {
    let mut by_name: BTreeMap<&str, Vec<&Street>> = BTreeMap::new();
    for street in tracks.streets.iter().filter(|street| !street.name.is_empty()) {
        by_name.entry(&street.name).or_default().push(street);
    }
    let mut signs = Vec::new();
    for (name, pieces) in by_name {
        for (rank, line) in joined(atlas, &pieces) {
            signs.extend(stretches(&line).into_iter().map(|ends| Sign { name, ends, rank }));
        }
    }
    let roads = tracks.legs.values().flat_map(|track| &track.roads);
    let taken: HashSet<&str> = roads.map(|(name, _)| name.as_str()).collect();
    signs.sort_by_cached_key(|sign| {
        let weight = (1 + sign.rank as u64) * if taken.contains(sign.name) { 4 } else { 1 };
        std::cmp::Reverse(weight * distance(sign.ends[0], sign.ends[1]) as u64)
    });
    signs.truncate(MOST_SIGNS);
    signs
}

/// A map cuts a street wherever one of its tags changes. This joins the `pieces` at their ends.
fn joined(atlas: &Atlas<'_>, pieces: &[&Street]) -> Vec<(Rank, Vec<Point>)> {
    let mut at_end: HashMap<[u64; 2], Vec<usize>> = HashMap::new();
    for (index, Street { line, .. }) in pieces.iter().enumerate() {
        for end in [line[0], line[line.len() - 1]] {
            at_end.entry(end.map(f64::to_bits)).or_default().push(index);
        }
    }
    let (mut is_used, mut lines) = (vec![false; pieces.len()], Vec::new());
    for (first, street) in pieces.iter().enumerate() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut line = street.line.clone();
        for _both_ends in 0..2 {
            while let Some(&end) = line.last()
                && let Some(&next) = at_end[&end.map(f64::to_bits)].iter().find(|&&i| !is_used[i])
            {
                is_used[next] = true;
                match &pieces[next].line {
                    piece if piece[0] == end => line.extend(&piece[1..]),
                    piece => line.extend(piece.iter().rev().skip(1)),
                }
            }
            line.reverse();
        }
        lines.push((street.rank, line.into_iter().map(|end| atlas.point(end)).collect()));
    }
    lines
}

/// Cuts `line` at its sharpest bends until the parts are straight, as Douglas and Peucker do.
fn stretches(line: &[Point]) -> Vec<[Point; 2]> {
    let (mut found, mut open) = (Vec::new(), vec![line]);
    while let Some(part) = open.pop() {
        let (from, to) = (part[0], part[part.len() - 1]);
        let length = distance(from, to);
        let stray = |index: usize| {
            let along =
                (0..2).map(|axis| (part[index][axis] - from[axis]) * (to[axis] - from[axis]));
            let share = along.sum::<f64>() / length.powi(2).max(1.0);
            distance(part[index], between(from, to, share.clamp(0.0, 1.0)))
        };
        let farthest = (1..part.len() - 1).max_by(|&a, &b| stray(a).total_cmp(&stray(b)));
        let is_straight = farthest.is_none_or(|index| stray(index) <= BEND * length);
        if is_straight && length >= SHORTEST {
            found.push(if from[0] <= to[0] { [from, to] } else { [to, from] });
        }
        if let Some(farthest) = farthest.filter(|_| !is_straight || length > LONGEST) {
            let cut = if is_straight { part.len() / 2 } else { farthest };
            open.extend([&part[..=cut], &part[cut..]]);
        }
    }
    found
}
