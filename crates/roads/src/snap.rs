//! Puts each stop on the nearest segment from which all others can be reached.

use tercet_runtime::threads;

use crate::components::Components;
use crate::earth::{self, Plane, Point};
use crate::graph::Graph;
use crate::network::{GROUP, Network};

/// A tunnel or a motorway counts as so many times as far as it is. So it takes a stop that was
/// put on it, but not the shop above or beside it.
const ALOOFNESS: f64 = 4.0;

/// A part of fewer lanes is a yard or a mistake of the map, and no island.
const LEAST_ISLAND: u32 = 1000;

/// A point of a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub link: u32,
    /// The segment of the link that it lies on.
    pub segment: usize,
    pub point: Point,
}

/// The spot of each stop, and whether each link is in the part of the map that they are in. That is
/// the largest, unless most stops are nearer to a large island. `None` if no road leads back to itself.
pub(crate) fn snap(
    network: &Network,
    graph: &Graph,
    stops: &[Point],
    threads: usize,
) -> Option<(Vec<Spot>, Vec<bool>)> {
    let (parts, count) = (Components::new(graph, |_| true), network.links.len());
    let spots_on = |usable: &[bool]| -> Option<Vec<Spot>> {
        threads::map(threads, stops, |&stop| nearest(network, usable, stop)).into_iter().collect()
    };
    let mut chosen = parts.largest()?;
    let is_large = |part: u32| parts.sizes[part as usize] >= LEAST_ISLAND;
    if (0..parts.sizes.len() as u32).any(|part| part != chosen && is_large(part)) {
        let mut votes = vec![0; parts.sizes.len()];
        for Spot { link, .. } in spots_on(&parts.links(graph, count, is_large))? {
            let mut own = [0, 1].map(|side| parts.of[2 * link as usize + side]).into_iter();
            if let Some(part) = own.find(|&part| part != Components::NONE && is_large(part)) {
                votes[part as usize] += 1;
            }
        }
        chosen = (0..votes.len()).max_by_key(|&part| (votes[part], parts.sizes[part]))? as u32;
    }
    let usable = parts.links(graph, count, |part| part == chosen);
    Some((spots_on(&usable)?, usable))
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
