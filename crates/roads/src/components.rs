//! The strongly connected parts of the graph: states that can all reach each other.

use crate::bans::State;
use crate::graph::Graph;

pub(crate) struct Components {
    /// The part of each state, or [`Self::NONE`].
    pub of: Vec<u32>,
    /// The number of states in each.
    sizes: Vec<u32>,
    pub largest: Option<u32>,
}

impl Components {
    /// For a state that is left out, or to which no way leads back.
    pub const NONE: u32 = u32::MAX;

    /// Among the states that are `kept`, by Tarjan's method (1972) with a stack in place of recursion.
    pub fn new(graph: &Graph, is_kept: impl Fn(State) -> bool) -> Self {
        const NEW: u32 = 0;
        const DONE: u32 = u32::MAX;
        let count = graph.state_count();
        let mut parts = Self { of: vec![Self::NONE; count], sizes: Vec::new(), largest: None };
        // The lowest height on `open` that each state is known to reach, from 1.
        let mut lows: Vec<u32> =
            (0..count as State).map(|state| if is_kept(state) { NEW } else { DONE }).collect();
        // The states without a part yet; the way to the present one, with its height and next turn.
        let (mut open, mut path) = (Vec::new(), Vec::<(State, u32, u32)>::new());
        for root in 0..count as State {
            let mut next = Some(root).filter(|&root| lows[root as usize] == NEW);
            loop {
                if let Some(state) = next.take() {
                    open.push(state);
                    lows[state as usize] = open.len() as u32;
                    path.push((state, open.len() as u32, 0));
                }
                let Some((state, height, done)) = path.last_mut() else { break };
                let (turns, at) = (graph.turns(*state), *state as usize);
                // A turn to a new state is taken up again once that is explored.
                while let Some(turn) = turns.get(*done as usize) {
                    if lows[turn.to as usize] == NEW {
                        next = Some(turn.to);
                        break;
                    }
                    lows[at] = lows[at].min(lows[turn.to as usize]);
                    *done += 1;
                }
                if next.is_some() {
                    continue;
                }
                if lows[at] == *height {
                    let size = open.len() as u32 + 1 - *height;
                    let has_loop = size > 1 || turns.iter().any(|turn| turn.to == *state);
                    let part = if has_loop { parts.sizes.len() as u32 } else { Self::NONE };
                    parts.sizes.extend(has_loop.then_some(size));
                    for member in open.drain(*height as usize - 1..) {
                        (lows[member as usize], parts.of[member as usize]) = (DONE, part);
                    }
                }
                path.pop();
            }
        }
        parts.largest =
            (0..parts.sizes.len() as u32).max_by_key(|&part| parts.sizes[part as usize]);
        parts
    }

    /// For each link, whether one can come and go on it in a part that is `wanted`.
    pub fn links(&self, graph: &Graph, count: usize, is_wanted: impl Fn(u32) -> bool) -> Vec<bool> {
        let mut links = vec![false; count];
        for (state, &part) in (0..).zip(&self.of) {
            if part != Self::NONE && is_wanted(part) {
                links[graph.bans.lane(state) as usize / 2] = true;
            }
        }
        links
    }

    /// Whether a part is a network in its own right: the largest, or that of a large island. Any
    /// other is a yard, or a mistake of the map.
    pub fn is_major(&self, part: u32) -> bool {
        part != Self::NONE && (Some(part) == self.largest || self.sizes[part as usize] >= 1000)
    }
}
