//! Dijkstra's method from one stop, until all others are reached.

use crate::anchor::{Anchor, Gate};
use crate::bans::State;
use crate::graph::{Graph, Turn};
use crate::network::Lane;
use crate::queue::Queue;
use crate::zones::Zones;

/// The number of zones left, times [`ZONE_LEFT`], and the cost.
type Label = u64;

/// Above the cost of any way: 17 million km, or 500 years.
const ZONE_LEFT: Label = 1 << 44;
const UNREACHED: Label = Label::MAX;

/// The parent of a state that is entered from departure `n` is this, less `n`.
const FIRST_DEPARTURE: State = State::MAX;

/// The memory of one thread's searches.
pub(crate) struct Search<'a> {
    graph: &'a Graph,
    zones: &'a Zones,
    /// The label at the start of each state's lane, with its bits flipped. So fresh memory is
    /// unreached, and a search in one town never touches the pages of the rest of a country.
    labels: Vec<Label>,
    /// Empty unless ways are wanted.
    parents: Vec<State>,
    reached: Vec<State>,
    queue: Queue,
}

/// A way between two stops.
#[derive(Default)]
pub(crate) struct Way {
    pub lanes: Vec<Lane>,
    /// The shares of the first and of the last lane that lie before the stops.
    pub shares: [f64; 2],
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a Graph, zones: &'a Zones, keeps_ways: bool) -> Self {
        let labels = vec![!UNREACHED; graph.state_count()];
        let parents = vec![0; if keeps_ways { labels.len() } else { 0 }];
        Self { graph, zones, labels, parents, reached: Vec::new(), queue: Queue::new() }
    }

    /// Fills `costs` with that of the best way to each of `targets`.
    pub fn costs(&mut self, from: &Anchor, targets: &[Anchor], costs: &mut [u64]) {
        self.run(from, targets);
        for (cost, to) in costs.iter_mut().zip(targets) {
            *cost = self.best(from, to) % ZONE_LEFT;
        }
    }

    /// The way that has that cost. It has no lanes if the stops share a junction.
    pub fn way(&mut self, from: &Anchor, to: &Anchor) -> Way {
        self.run(from, std::slice::from_ref(to));
        let best = self.best(from, to);
        if share_a_junction(from, to) {
            return Way::default();
        } else if let Some((_, [start, end])) = self.direct(from, to).find(|way| way.0 == best) {
            return Way { lanes: vec![start.lane], shares: [start.share, end.share] };
        }
        let end = to.arrivals.iter().find(|gate| self.arrival(from, to, gate) == best);
        let end = end.expect("all stops are in one strongly connected part");
        let (mut lanes, mut state) = (Vec::new(), end.state);
        while (state as usize) < self.labels.len() {
            lanes.push(self.graph.bans.lane(state));
            state = self.parents[state as usize];
        }
        let start = from.departures[(FIRST_DEPARTURE - state) as usize];
        lanes.push(start.lane);
        lanes.reverse();
        Way { lanes, shares: [start.share, end.share] }
    }

    fn run(&mut self, from: &Anchor, targets: &[Anchor]) {
        self.queue.clear();
        for state in self.reached.drain(..) {
            self.labels[state as usize] = !UNREACHED;
        }
        for (index, gate) in (0..).zip(&from.departures) {
            for &turn in self.graph.turns(gate.state) {
                let label = self.step(from, gate.state, turn) - Label::from(gate.offset);
                self.reach(turn.to, label, FIRST_DEPARTURE - index);
            }
        }
        // The targets before `waiting` have their best ways.
        let (mut waiting, mut bucket) = (targets, Vec::new());
        while let Some(floor) = self.queue.take(&mut bucket) {
            let is_open = |to: &Anchor| self.best(from, to) > floor;
            let Some(first) = waiting.iter().position(is_open) else { break };
            waiting = &waiting[first..];
            for &state in &bucket {
                let label = !self.labels[state as usize];
                // Below the floor, it was improved and has been taken from an earlier bucket.
                if label < floor {
                    continue;
                }
                for &turn in self.graph.turns(state) {
                    self.reach(turn.to, label.saturating_add(self.step(from, state, turn)), state);
                }
            }
        }
    }

    fn reach(&mut self, state: State, label: Label, parent: State) {
        let known = !self.labels[state as usize];
        if label < known {
            if known == UNREACHED {
                self.reached.push(state);
            }
            self.labels[state as usize] = !label;
            if let Some(slot) = self.parents.get_mut(state as usize) {
                *slot = parent;
            }
            self.queue.push(label, state);
        }
    }

    fn step(&self, from: &Anchor, state: State, turn: Turn) -> Label {
        let is_foreign =
            turn.leaves_zone() && self.zones.of(self.graph.bans.lane(state)) != from.zone;
        Label::from(turn.cost()) + Label::from(is_foreign) * ZONE_LEFT
    }

    /// The best label that is known at `to`.
    fn best(&self, from: &Anchor, to: &Anchor) -> Label {
        if share_a_junction(from, to) {
            return 0;
        }
        let arrivals = to.arrivals.iter().map(|gate| self.arrival(from, to, gate));
        arrivals.chain(self.direct(from, to).map(|way| way.0)).min().unwrap_or(UNREACHED)
    }

    fn arrival(&self, from: &Anchor, to: &Anchor, gate: &Gate) -> Label {
        let rest = Label::from(gate.offset) + self.leaving_at(from, to, gate);
        (!self.labels[gate.state as usize]).saturating_add(rest)
    }

    /// The ways that stay on one lane.
    fn direct(&self, from: &Anchor, to: &Anchor) -> impl Iterator<Item = (Label, [Gate; 2])> {
        let pairs = from.departures.iter().flat_map(|&a| to.arrivals.iter().map(move |&b| [a, b]));
        let pairs = pairs.filter(|[start, end]| start.lane == end.lane && start.share <= end.share);
        pairs.map(|[start, end]| {
            (Label::from(end.offset - start.offset) + self.leaving_at(from, to, &end), [start, end])
        })
    }

    /// A stop at the mouth of a zone is outside it, so a way that ends there has gone through.
    fn leaving_at(&self, from: &Anchor, to: &Anchor, gate: &Gate) -> Label {
        let zone = self.zones.of(gate.lane);
        Label::from(zone.is_some() && zone != to.zone && zone != from.zone) * ZONE_LEFT
    }
}

fn share_a_junction(from: &Anchor, to: &Anchor) -> bool {
    from.junction.is_some() && from.junction == to.junction
}
