//! Puts each stop on the nearest segment from which all others can be reached.

use std::collections::BTreeMap;

use tercet_runtime::threads;

use crate::components::Components;
use crate::earth::{self, Plane, Point};
use crate::graph::Graph;
use crate::network::{GROUP, Network};

/// A tunnel or a motorway counts as so many times as far as it is. So it takes a stop that was
/// put on it, but not the shop above or beside it.
const ALOOFNESS: f64 = 4.0;

/// A point of a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub link: u32,
    /// The segment of the link that it lies on.
    pub segment: usize,
    pub point: Point,
}

/// The stops, all in one part of the map.
pub(crate) struct Snapped {
    pub spots: Vec<Spot>,
    /// Whether each link is in that part.
    pub usable: Vec<bool>,
    /// Where each stop would be if every road would do.
    pub nearest: Vec<Spot>,
}

/// Takes the largest part, unless the one that is nearest to most stops, such as an island, lets them
/// move under half as far. `None` if no road leads back to itself.
pub(crate) fn snap(
    network: &Network,
    graph: &Graph,
    stops: &[Point],
    threads: usize,
) -> Option<Snapped> {
    let (parts, count) = (Components::new(graph, |_| true), network.links.len());
    let (largest, all) = (parts.largest?, vec![true; count]);
    let on_any = threads::map(threads, stops, |&stop| nearest(network, &all, stop));
    let on_any: Vec<Spot> = on_any.into_iter().collect::<Option<_>>()?;
    let mut votes = BTreeMap::from([(largest, 0)]);
    for spot in &on_any {
        let sides = [0, 1].map(|side| parts.of[2 * spot.link as usize + side]);
        let part = if sides.contains(&largest) { largest } else { sides[0].min(sides[1]) };
        *votes.entry(part).or_default() += usize::from(part != Components::NONE);
    }
    let (&favourite, _) = votes.iter().max_by_key(|&(&part, &votes)| (votes, part == largest))?;
    let in_part = |chosen: u32| {
        let usable = parts.links(graph, count, |part| part == chosen);
        let spots = threads::map(threads, stops.iter().zip(&on_any), |(&stop, &spot)| {
            if usable[spot.link as usize] { Some(spot) } else { nearest(network, &usable, stop) }
        });
        let spots: Vec<Spot> = spots.into_iter().collect::<Option<_>>()?;
        let moved = stops.iter().zip(&spots).map(|(&stop, spot)| earth::metres(stop, spot.point));
        Some((moved.sum::<f64>(), Snapped { spots, usable, nearest: on_any.clone() }))
    };
    match (in_part(largest), (favourite != largest).then(|| in_part(favourite)).flatten()) {
        (Some((far, _)), Some((near, island))) if 2.0 * near < far => Some(island),
        (mainland, island) => mainland.or(island).map(|(_, snapped)| snapped),
    }
}

/// Tries the links of the nearest box, and then of each box that may hold a nearer one.
pub(crate) fn nearest(network: &Network, usable: &[bool], stop: Point) -> Option<Spot> {
    let mut search = Nearest { network, plane: Plane::at(stop), best: None };
    let gaps: Vec<f64> = network.areas.iter().map(|&area| search.plane.to_area(area)).collect();
    let first = (0..gaps.len()).min_by(|&a, &b| gaps[a].total_cmp(&gaps[b]))?;
    for group in (first..gaps.len()).chain((0..first).rev()) {
        if search.best.is_none_or(|(metres, _)| gaps[group] <= metres) {
            let links = group * GROUP..usable.len().min((group + 1) * GROUP);
            links.filter(|&link| usable[link]).for_each(|link| search.try_link(link as u32));
        }
    }
    search.best.map(|(_, spot)| spot)
}

/// The nearest spot so far.
pub(crate) struct Nearest<'a> {
    pub network: &'a Network,
    pub plane: Plane,
    pub best: Option<(f64, Spot)>,
}

impl Nearest<'_> {
    pub fn try_link(&mut self, link: u32) {
        let passage = self.network.passage(2 * link);
        if passage.is_ferry {
            return;
        }
        let factor = if passage.is_aloof { ALOOFNESS } else { 1.0 };
        for (segment, ends) in self.network.line(self.network.link(2 * link)).windows(2).enumerate()
        {
            let (metres, share) = self.plane.to_segment(ends[0], ends[1]);
            if self.best.is_none_or(|(least, spot)| (factor * metres, link) < (least, spot.link)) {
                let point = earth::between(ends[0], ends[1], share);
                self.best = Some((factor * metres, Spot { link, segment, point }));
            }
        }
    }
}
