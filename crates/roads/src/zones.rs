//! Roads that are open only to reach a stop, such as those of `access=destination`.
//!
//! Such roads that touch are one *zone*. A way through a zone must leave it, so a search keeps least
//! first the number of zones that it leaves, its start's own aside, and only then the cost.

use std::collections::HashMap;

use crate::bans::State;
use crate::components::Components;
use crate::graph::Graph;
use crate::network::{Lane, Network};

/// The zone of each link that is in one.
pub(crate) struct Zones(Vec<u32>);

impl Zones {
    const NONE: u32 = u32::MAX;

    /// Finds the zones among the links that are `usable`, and marks the turns that leave them.
    pub fn new(network: &Network, graph: &mut Graph, usable: &[bool]) -> Self {
        let is_local = |lane: Lane| network.passage(lane).is_local;
        let mut zones = Self(vec![Self::NONE; network.links.len()]);
        if !network.roads.iter().any(|road| road.passage.is_local) {
            return zones;
        }
        // An open road behind a zone joins it. Else a search for a stop there would first try all
        // of the map, in the hope of leaving no zone.
        let parts = Components::new(graph, |state| {
            let lane = graph.bans.lane(state);
            usable[lane as usize / 2] && !is_local(lane)
        });
        let through = parts.links(graph, usable.len(), |part| parts.is_major(part));
        let is_in_zone = |link: usize| usable[link] && !through[link];

        let mut sets = Sets::default();
        let members = || network.links.iter().enumerate().filter(|(link, _)| is_in_zone(*link));
        for (_, link) in members() {
            sets.join(link.ends);
        }
        for (index, link) in members() {
            zones.0[index] = sets.find(link.ends[0]);
        }
        for state in 0..graph.state_count() as State {
            if zones.of(graph.bans.lane(state)).is_none() {
                continue;
            }
            for index in 0..graph.turns(state).len() {
                if zones.of(graph.bans.lane(graph.turns(state)[index].to)).is_none() {
                    graph.turns_mut(state)[index].mark_as_leaving();
                }
            }
        }
        zones
    }

    pub fn of(&self, lane: Lane) -> Option<u32> {
        Some(self.0[lane as usize / 2]).filter(|&zone| zone != Self::NONE)
    }
}

/// Disjoint sets of junctions: the parent of each that is no root.
#[derive(Default)]
struct Sets(HashMap<u32, u32>);

impl Sets {
    fn find(&mut self, mut junction: u32) -> u32 {
        while let Some(&parent) = self.0.get(&junction) {
            let above = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(junction, above);
            junction = above;
        }
        junction
    }

    fn join(&mut self, junctions: [u32; 2]) {
        let [first, second] = junctions.map(|junction| self.find(junction));
        if first != second {
            self.0.insert(first.max(second), first.min(second));
        }
    }
}
