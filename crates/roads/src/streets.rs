//! The roads to draw behind a route.

use std::cmp::Reverse;

use crate::earth::{self, Area, Plane, Point};
use crate::network::{GROUP, Link, Network};
use crate::{Rank, Street, Tracks};

/// A page with more would be slow on a phone.
const MOST_POINTS: usize = 150_000;

/// The roads within so many metres of a stop come first, whatever their rank.
const DOORSTEP: f64 = 300.0;

/// The roads of a square that holds the `tracks` with a margin. Where those are too many, it keeps
/// the ones at the `stops`, then the larger ones, and among equals those nearer to a stop.
pub(crate) fn around(network: &Network, tracks: &Tracks, stops: &[Point]) -> Vec<Street> {
    let lines = tracks.legs.values().flat_map(|leg| &leg.line).map(|&at| earth::point(at));
    let area = earth::area_of(&lines.chain(stops.iter().copied()).collect::<Vec<_>>());
    let view = View::around(area);
    let planes: Vec<Plane> = stops.iter().map(|&stop| Plane::at(stop)).collect();
    let mut candidates = Vec::new();
    for (links, &area) in network.links.chunks(GROUP).zip(&network.areas) {
        if !view.meets(area) {
            continue;
        }
        let gap = planes.iter().map(|plane| plane.to_area(area)).fold(f64::MAX, f64::min);
        for link in links.iter().filter(|link| view.meets(earth::area_of(network.line(link)))) {
            let rank = network.roads[link.road as usize].passage.rank;
            candidates.push(((gap > DOORSTEP, Reverse(rank), gap as u32), link));
        }
    }
    candidates.sort_by_key(|candidate| candidate.0);
    let (mut chosen, mut points) = (Vec::new(), 0);
    for (_, link) in candidates {
        points += network.line(link).len();
        if points > MOST_POINTS {
            break;
        }
        chosen.push(link);
    }
    joined(network, chosen)
}

/// One street for each row of links that follow each other on a road.
fn joined(network: &Network, mut links: Vec<&Link>) -> Vec<Street> {
    let rank = |link: &Link| -> Rank { network.roads[link.road as usize].passage.rank };
    links.sort_by_key(|link| (rank(link), link.span));
    let street = |row: &[&Link]| {
        let points = row.iter().flat_map(|link| &network.line(link)[1..]);
        let line = network.line(row[0])[..1].iter().chain(points).map(|&at| earth::position(at));
        let name = network.roads[row[0].road as usize].name.to_string();
        Street { rank: rank(row[0]), name, line: line.collect() }
    };
    links.chunk_by(|a, b| a.span[1] == b.span[0]).map(street).collect()
}

/// A square on the plane.
struct View {
    middle: Plane,
    /// The metres from its middle to a side.
    reach: f64,
}

impl View {
    fn around([low, high]: Area) -> Self {
        let middle = Plane::at([0, 1].map(|axis| low[axis].midpoint(high[axis])));
        let [east, north] = middle.gaps([high, high]);
        Self { middle, reach: 1.3 * east.max(north) + DOORSTEP }
    }

    fn meets(&self, area: Area) -> bool {
        self.middle.gaps(area).iter().all(|&gap| gap <= self.reach)
    }
}
