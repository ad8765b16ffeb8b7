//! The lanes by which a stop is left and reached. A vehicle may do either in any open direction.

use std::collections::HashMap;

use crate::Measure;
use crate::bans::{Bans, State};
use crate::earth;
use crate::network::{Lane, Network};
use crate::profile::Obstacle;
use crate::snap::Spot;
use crate::zones::Zones;

/// A stop within so many metres of a junction is at it, and on all of its roads.
const AT_JUNCTION: f64 = 0.5;

/// A place on a lane.
#[derive(Clone, Copy)]
pub(crate) struct Gate {
    pub state: State,
    pub lane: Lane,
    /// The share of the lane that lies before it.
    pub share: f64,
    /// What that costs.
    pub offset: u32,
}

pub(crate) struct Anchor {
    pub spot: Spot,
    pub junction: Option<u32>,
    /// The zone that it lies within, and not just at the mouth of.
    pub zone: Option<u32>,
    pub departures: Vec<Gate>,
    pub arrivals: Vec<Gate>,
}

pub(crate) fn anchors(
    spots: &[Spot],
    network: &Network,
    bans: &Bans,
    zones: &Zones,
    measure: Measure,
) -> Vec<Anchor> {
    let located: Vec<_> = spots.iter().map(|&spot| locate(spot, network)).collect();
    // The lanes into the stops' junctions, and the further states of any lane.
    let mut entries: HashMap<u32, Vec<Lane>> =
        located.iter().filter_map(|(_, _, junction)| Some(((*junction)?, Vec::new()))).collect();
    let mut is_wanted = vec![false; network.obstacles.len()];
    entries.keys().for_each(|&junction| is_wanted[junction as usize] = true);
    for lane in 0..network.lane_count() as Lane {
        if is_wanted[network.end(lane) as usize] && network.is_open(lane) {
            entries.entry(network.end(lane)).or_default().push(lane);
        }
    }
    let mut further: HashMap<Lane, Vec<State>> = HashMap::new();
    for state in network.lane_count() as State..bans.state_count() as State {
        further.entry(bans.lane(state)).or_default().push(state);
    }

    let gate = |lane: Lane, share: f64| {
        let offset = (share * f64::from(network.cost(lane, measure))).round() as u32;
        Gate { state: lane, lane, share, offset }
    };
    let anchor = |(spot, share, junction): (Spot, f64, Option<u32>)| {
        let (departures, mut arrivals): (Vec<Gate>, Vec<Gate>) = match junction {
            Some(junction) => (
                network.exits(junction).iter().map(|&lane| gate(lane, 0.0)).collect(),
                entries[&junction].iter().map(|&lane| gate(lane, 1.0)).collect(),
            ),
            None => {
                let lanes = [(2 * spot.link, share), (2 * spot.link + 1, 1.0 - share)];
                let open = lanes.into_iter().filter(|&(lane, _)| network.is_open(lane));
                open.map(|(lane, share)| (gate(lane, share), gate(lane, share))).unzip()
            }
        };
        let own_zones: Option<Vec<u32>> =
            departures.iter().chain(&arrivals).map(|gate| zones.of(gate.lane)).collect();
        for plain in arrivals.clone() {
            let states = further.get(&plain.lane).into_iter().flatten();
            arrivals.extend(states.map(|&state| Gate { state, ..plain }));
        }
        let zone = own_zones.and_then(|zones| zones.first().copied());
        Anchor { spot, junction, zone, departures, arrivals }
    };
    located.into_iter().map(anchor).collect()
}

/// The spot, moved onto its junction if it has one, the share of its link before it, and that junction.
fn locate(spot: Spot, network: &Network) -> (Spot, f64, Option<u32>) {
    let link = network.link(2 * spot.link);
    let line = network.line(link);
    let passed = line[..=spot.segment].windows(2).map(|ends| earth::metres(ends[0], ends[1]));
    let before = passed.sum::<f64>() + earth::metres(line[spot.segment], spot.point);
    let length = f64::from(link.millimetres) / 1000.0;
    let end = usize::from(2.0 * before > length);
    // A stop at a barrier stays on its side of it.
    let is_at_junction = before.min(length - before) <= AT_JUNCTION
        && network.obstacles[link.ends[end] as usize] != Obstacle::Closed;
    match is_at_junction {
        true => {
            let (segment, point) = (end * (line.len() - 2), line[end * (line.len() - 1)]);
            (Spot { segment, point, ..spot }, end as f64, Some(link.ends[end]))
        }
        false => (spot, (before / length.max(f64::MIN_POSITIVE)).min(1.0), None),
    }
}
