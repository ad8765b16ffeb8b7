//! All systems of disjoint paths in a small graph, as a decision diagram (Knuth's "simpath", 2011).
//!
//! The arcs are decided one after another. All that matters of the earlier decisions is which
//! ports are free on the *frontier*, the nodes with both decided and open arcs, and which of those
//! ports are the two ends of one path. On a thin graph there are few such states.

use std::ops::Range;

use super::chunk::Arc;
use crate::bits::{GOLDEN, ones_of_word};

/// The most nodes on the frontier.
const SLOTS: usize = 8;
/// How many orders of the nodes are tried.
const ORDERS: usize = 3;

/// A byte for each slot of the frontier. Its low bits name the slot, counted from 1, at which the
/// path starts that ends here, while both its ends are free.
type State = [u8; SLOTS];
const FREE_TO_ENTER: u8 = 0x80;
const FREE_TO_LEAVE: u8 = 0x40;
const START: u8 = 0x0f;

/// The number of the state that follows an arc which cannot be taken, and that of the first.
const DEAD_END: u32 = 0;
const FIRST: usize = 1;

pub(super) struct Diagram {
    /// The arc that each layer decides, and the numbers of its states.
    layers: Vec<(usize, Range<usize>)>,
    /// For each state but the last, the next one without the arc and with it.
    onward: Vec<[u32; 2]>,
    /// The most that the arcs from each state on can weigh.
    values: Vec<f32>,
}

impl Diagram {
    /// There are at most 64 `nodes`. `None` if the graph is too thick for `most` states.
    pub(super) fn new(nodes: usize, arcs: &[Arc], most: usize, work: &mut u64) -> Option<Self> {
        let mut frontier = Frontier::new(nodes, arcs);
        let (mut layers, mut onward) = (Vec::new(), vec![[DEAD_END; 2]]);
        let (mut layer, mut next) = (Layer::default(), Layer::default());
        layer.states.push(State::default());
        for arc in thin_order(nodes, arcs) {
            let decision = frontier.decide(arcs[arc])?;
            let end = onward.len() + layer.states.len();
            layers.push((arc, onward.len()..end));
            next.reset(2 * layer.states.len(), end as u32);
            for &state in &layer.states {
                let (without, with) = decision.outcomes(state);
                onward
                    .push([next.number(without), with.map_or(DEAD_END, |with| next.number(with))]);
            }
            *work += 50 * layer.states.len() as u64;
            if end > most {
                return None;
            }
            std::mem::swap(&mut layer, &mut next);
        }
        let mut values = vec![0.0; onward.len() + 1];
        values[DEAD_END as usize] = f32::NEG_INFINITY;
        Some(Self { layers, onward, values })
    }

    /// Roughly the nanoseconds that [`Diagram::heaviest`] takes.
    pub(super) fn work(&self) -> u64 {
        (2 * self.onward.len() + 20 * self.layers.len()) as u64
    }

    /// The most that a system weighs. It is exact for small whole weights.
    pub(super) fn heaviest(&mut self, weights: &[f32]) -> f32 {
        let values = &mut self.values[..];
        for (arc, states) in self.layers.iter().rev() {
            let weight = weights[*arc];
            for (state, onward) in states.clone().zip(&self.onward[states.clone()]) {
                let (without, with) =
                    (values[onward[0] as usize], values[onward[1] as usize] + weight);
                values[state] = if with > without { with } else { without };
            }
        }
        values[FIRST]
    }

    /// The `arcs` of the heaviest system, after [`Diagram::heaviest`].
    pub(super) fn system(&self, weights: &[f32], arcs: &mut Vec<usize>) {
        arcs.clear();
        let mut state = FIRST;
        for &(arc, _) in &self.layers {
            let [without, with] = self.onward[state].map(|next| next as usize);
            state = without;
            if self.values[with] + weights[arc] >= self.values[without] {
                arcs.push(arc);
                state = with;
            }
        }
    }
}

/// Which node each slot holds, and the open arcs at each node.
struct Frontier {
    slots: [Option<usize>; SLOTS],
    exits: Vec<usize>,
    entries: Vec<usize>,
}

/// What the deciding of one arc does to a state.
struct Decision {
    /// The bytes of the nodes that join the frontier.
    fresh: State,
    /// The slots of the arc's ends.
    from: usize,
    to: usize,
    is_last_exit: bool,
    is_last_entry: bool,
}

impl Frontier {
    fn new(nodes: usize, arcs: &[Arc]) -> Self {
        let (mut exits, mut entries) = (vec![0; nodes], vec![0; nodes]);
        for &(from, to) in arcs {
            exits[from] += 1;
            entries[to] += 1;
        }
        Self { slots: [None; SLOTS], exits, entries }
    }

    /// `None` if no slot is free.
    fn decide(&mut self, (from, to): Arc) -> Option<Decision> {
        let mut fresh = State::default();
        let slots = [self.slot(from, &mut fresh)?, self.slot(to, &mut fresh)?];
        self.exits[from] -= 1;
        self.entries[to] -= 1;
        for (node, slot) in [from, to].into_iter().zip(slots) {
            self.slots[slot].take_if(|_| self.exits[node] + self.entries[node] == 0);
        }
        let (is_last_exit, is_last_entry) = (self.exits[from] == 0, self.entries[to] == 0);
        Some(Decision { fresh, from: slots[0], to: slots[1], is_last_exit, is_last_entry })
    }

    fn slot(&mut self, node: usize, fresh: &mut State) -> Option<usize> {
        if let Some(slot) = self.slots.iter().position(|&held| held == Some(node)) {
            return Some(slot);
        }
        let slot = self.slots.iter().position(Option::is_none)?;
        self.slots[slot] = Some(node);
        fresh[slot] = match (self.entries[node] > 0, self.exits[node] > 0) {
            (true, true) => FREE_TO_ENTER | FREE_TO_LEAVE | (slot as u8 + 1),
            (true, false) => FREE_TO_ENTER,
            (false, _) => FREE_TO_LEAVE,
        };
        Some(slot)
    }
}

impl Decision {
    /// The state without the arc, and with it. A port with no open arc left counts as taken, so
    /// that more states are equal, and a slot is all zero by the time that it is given up.
    #[inline(always)]
    fn outcomes(&self, state: State) -> (State, Option<State>) {
        let state: State = std::array::from_fn(|slot| state[slot] | self.fresh[slot]);
        let leave = |state: State| {
            std::array::from_fn(|slot| {
                if slot == self.from { state[slot] & FREE_TO_ENTER } else { state[slot] }
            })
        };
        // The path that started at the arc's head then starts at `start`.
        let enter = |state: State, start: u8| {
            std::array::from_fn(|slot| {
                let byte = if slot == self.to { state[slot] & !FREE_TO_ENTER } else { state[slot] };
                if byte & START == self.to as u8 + 1 { byte & !START | start } else { byte }
            })
        };
        let without = if self.is_last_exit { leave(state) } else { state };
        let without = if self.is_last_entry { enter(without, 0) } else { without };
        let start = state[self.from] & START;
        let fits = state[self.from] & FREE_TO_LEAVE != 0
            && state[self.to] & FREE_TO_ENTER != 0
            && usize::from(start) != self.to + 1;
        (without, fits.then(|| enter(leave(state), start)))
    }
}

/// Distinct states, numbered from `first`.
#[derive(Default)]
struct Layer {
    states: Vec<State>,
    first: u32,
    /// Places in `states`, by open addressing.
    table: Vec<u32>,
}

impl Layer {
    const VACANT: u32 = u32::MAX;

    /// Empties it, and makes room for `most` states.
    fn reset(&mut self, most: usize, first: u32) {
        self.first = first;
        self.states.clear();
        self.table.clear();
        self.table.resize((2 * most).next_power_of_two(), Self::VACANT);
    }

    #[inline(always)]
    fn number(&mut self, state: State) -> u32 {
        let mut at = (u64::from_le_bytes(state).wrapping_mul(GOLDEN)
            >> (64 - self.table.len().ilog2())) as usize;
        loop {
            if self.table[at] == Self::VACANT {
                self.table[at] = self.states.len() as u32;
                self.states.push(state);
            }
            if self.states[self.table[at] as usize] == state {
                return self.first + self.table[at];
            }
            at = (at + 1) & (self.table.len() - 1);
        }
    }
}

/// The arcs in an order that keeps the frontier small.
fn thin_order(nodes: usize, arcs: &[Arc]) -> Vec<usize> {
    let mut neighbours = vec![0_u64; nodes];
    for &(from, to) in arcs {
        neighbours[from] |= 1 << to;
        neighbours[to] |= 1 << from;
    }
    // The last nodes of a chunk lie at its rim.
    let sweeps = (0..nodes).rev().take(ORDERS).map(|first| sweep(&neighbours, first));
    let (ranks, _) = sweeps.min_by_key(|&(_, states)| states).unwrap_or_default();
    let mut order: Vec<usize> = (0..arcs.len()).collect();
    order.sort_by_key(|&arc| {
        let (a, b) = (ranks[arcs[arc].0], ranks[arcs[arc].1]);
        (a.max(b), a.min(b))
    });
    order
}

/// Takes next the node that leaves the least frontier. Returns the rank of each, and a guess at
/// the states.
fn sweep(neighbours: &[u64], first: usize) -> (Vec<usize>, u64) {
    let (mut ranks, mut states) = (vec![0; neighbours.len()], 0);
    let mut left = (u64::MAX >> (64 - neighbours.len())) ^ 1 << first;
    let mut frontier = 1_u64 << first;
    for rank in 1..neighbours.len() {
        let near = ones_of_word(frontier).fold(0, |near, node| near | neighbours[node]) & left;
        let frontier_after = |node: usize| {
            let stays = |&old: &usize| neighbours[old] & left & !(1 << node) != 0;
            ones_of_word(frontier | 1 << node)
                .filter(stays)
                .fold(0_u64, |kept, old| kept | 1 << old)
        };
        let decided = |node: usize| (neighbours[node] & !left).count_ones();
        let key = |&node: &usize| {
            let opened = (neighbours[node] & left & !near).count_ones();
            (frontier_after(node).count_ones(), opened as i32 - decided(node) as i32)
        };
        let node = ones_of_word(if near == 0 { left } else { near }).min_by_key(key).unwrap_or(0);
        states += u64::from(decided(node)) << (2 * frontier.count_ones()).min(40);
        frontier = frontier_after(node);
        left ^= 1 << node;
        ranks[node] = rank;
    }
    (ranks, states)
}
