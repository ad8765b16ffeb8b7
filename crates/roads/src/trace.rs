//! A way's line, length, time and roads.

use crate::earth::{self, Point};
use crate::graph::delay;
use crate::network::{Lane, Network};
use crate::search::Way;
use crate::snap::Spot;
use crate::{Measure, Mode, Track};

/// The track of a `way` between two spots.
pub(crate) fn track(network: &Network, mode: Mode, way: &Way, [from, to]: [Spot; 2]) -> Track {
    let (mut track, mut line) = (Track::default(), vec![from.point]);
    let mut milliseconds = 0.0;
    for (index, &lane) in way.lanes.iter().enumerate() {
        let start = if index == 0 { way.shares[0] } else { 0.0 };
        let end = if index + 1 == way.lanes.len() { way.shares[1] } else { 1.0 };
        // Rounded as the search's offsets are, so that a track has its cost in the table.
        let part = |measure| {
            let cost = f64::from(network.cost(lane, measure));
            (end * cost).round() - (start * cost).round()
        };
        let metres = part(Measure::Distance) / 1000.0;
        track.metres += metres;
        milliseconds += part(Measure::Time);
        if let Some(&next) = way.lanes.get(index + 1) {
            milliseconds += f64::from(delay(network, mode, lane, next));
        }
        let name = &*network.road(lane).name;
        match track.roads.last_mut() {
            _ if name.is_empty() || metres == 0.0 => {}
            Some((last, length)) if last == name => *length += metres,
            _ => track.roads.push((name.into(), metres)),
        }
        let passed = |share, spot| points_passed(network, lane, share, spot);
        let points = passed(start, from)..passed(end, to);
        line.extend(points.map(|index| point_of(network, lane, index)));
    }
    line.push(to.point);
    line.dedup();
    track.line = line.into_iter().map(earth::position).collect();
    track.seconds = milliseconds / 1000.0;
    track
}

/// How many of a lane's points lie before a `share` of it. Between its ends, `spot` is there.
fn points_passed(network: &Network, lane: Lane, share: f64, spot: Spot) -> usize {
    let count = network.line(network.link(lane)).len();
    match share {
        0.0 => 0,
        1.0 => count,
        _ if lane.is_multiple_of(2) => spot.segment + 1,
        _ => count - spot.segment - 1,
    }
}

fn point_of(network: &Network, lane: Lane, index: usize) -> Point {
    let line = network.line(network.link(lane));
    line[if lane.is_multiple_of(2) { index } else { line.len() - 1 - index }]
}
