//! The legal turns from each state, with what they cost.

use tercet_runtime::threads;

use crate::bans::{Bans, State};
use crate::network::{Lane, Network};
use crate::profile::{BOARDING, Obstacle, habits};
use crate::{Measure, Mode, Settings};

/// A bend of less than this many right angles is no turn.
const SLIGHT: f32 = 0.25;

/// The way from the start of one lane to the start of the next.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub to: State,
    /// The cost, and in the top bit whether the turn leaves a zone.
    packed: u32,
}

impl Turn {
    const LEAVES: u32 = 1 << 31;

    /// `None` if it is banned.
    fn new(
        network: &Network,
        bans: &Bans,
        settings: Settings,
        from: State,
        next: Lane,
    ) -> Option<Self> {
        let (to, lane) = (bans.turn(from, next)?, bans.lane(from));
        let delay = match settings.measure {
            Measure::Time => delay(network, settings.mode, lane, next),
            Measure::Distance => 0,
        };
        Some(Self { to, packed: network.cost(lane, settings.measure) + delay })
    }

    pub fn cost(self) -> u32 {
        self.packed & !Self::LEAVES
    }

    pub fn leaves_zone(self) -> bool {
        self.packed & Self::LEAVES != 0
    }

    pub fn mark_as_leaving(&mut self) {
        self.packed |= Self::LEAVES;
    }
}

pub(crate) struct Graph {
    pub bans: Bans,
    turns: Vec<Turn>,
    /// Where each state's turns begin.
    firsts: Vec<u32>,
}

impl Graph {
    /// `None` if the junctions have more turns than any real map's, which takes hundreds of roads
    /// at one node.
    pub fn new(network: &Network, bans: Bans, settings: Settings, threads: usize) -> Option<Self> {
        const CHUNK: usize = 1 << 16;
        let states = bans.state_count();
        let exits = |state: usize| network.exits(network.end(bans.lane(state as State)));
        let most: usize = (0..states).map(|state| exits(state).len()).sum();
        if most > (1_000_000 + 10 * states).min(u32::MAX as usize) {
            return None;
        }
        let turns_of = |state: usize, turns: &mut Vec<Turn>| {
            let from = bans.lane(state as State);
            if network.is_open(from) {
                let turn = |next| Turn::new(network, &bans, settings, state as State, next);
                turns.extend(ways_on(network, from).filter_map(turn));
            }
        };
        let (mut turns, mut firsts) = (Vec::with_capacity(most), Vec::with_capacity(states + 1));
        firsts.push(0);
        // A few chunks at a time, so that the turns are never held twice.
        for start in (0..states).step_by(4 * threads * CHUNK) {
            let chunks = (start..states.min(start + 4 * threads * CHUNK)).step_by(CHUNK);
            let parts = threads::map(threads, chunks, |first| {
                let (mut turns, mut ends) = (Vec::new(), Vec::new());
                for state in first..states.min(first + CHUNK) {
                    turns_of(state, &mut turns);
                    ends.push(turns.len() as u32);
                }
                (turns, ends)
            });
            for (own, ends) in parts {
                firsts.extend(ends.iter().map(|end| turns.len() as u32 + end));
                turns.extend(own);
            }
        }
        Some(Self { bans, turns, firsts })
    }

    /// Lets one turn round at the end of each state that `is_trapped`. A street is a dead end too if
    /// its ways on are all banned, or lead off the map for good.
    pub fn free(
        &mut self,
        network: &Network,
        settings: Settings,
        is_trapped: impl Fn(State) -> bool,
    ) {
        let u_turn = |state: State| {
            let lane = self.bans.lane(state);
            let is_new = network.is_open(lane)
                && network.is_open(lane ^ 1)
                && ways_on(network, lane).all(|next| next != lane ^ 1);
            is_new.then(|| {
                Some((state, Turn::new(network, &self.bans, settings, state, lane ^ 1)?))
            })?
        };
        let trapped = (0..self.state_count() as State).filter(|&state| is_trapped(state));
        let mut added: Vec<(State, Turn)> = trapped.filter_map(u_turn).collect();
        // From the back, each state's turns move up by the number of those that are added before them.
        let (mut end, mut later) = (self.turns.len(), self.firsts.len());
        self.turns.extend(added.iter().map(|&(_, turn)| turn));
        while let Some((state, turn)) = added.pop() {
            let (next, shift) = (state as usize + 1, added.len() + 1);
            let start = self.firsts[next] as usize;
            self.turns.copy_within(start..end, start + shift);
            self.turns[start + shift - 1] = turn;
            self.firsts[next..later].iter_mut().for_each(|first| *first += shift as u32);
            (end, later) = (start, next);
        }
    }

    pub fn state_count(&self) -> usize {
        self.firsts.len() - 1
    }

    pub fn turns(&self, state: State) -> &[Turn] {
        &self.turns[self.firsts[state as usize] as usize..self.firsts[state as usize + 1] as usize]
    }

    pub fn turns_mut(&mut self, state: State) -> &mut [Turn] {
        let [first, end] = [0, 1].map(|next| self.firsts[state as usize + next] as usize);
        &mut self.turns[first..end]
    }
}

/// The lanes that may follow `from`, but for bans. One turns round only where there is no way on,
/// or none for through traffic.
fn ways_on(network: &Network, from: Lane) -> impl Iterator<Item = Lane> {
    let (junction, back) = (network.end(from), from ^ 1);
    let exits = network.exits(junction).iter().copied();
    let is_closed = network.obstacles[junction as usize] == Obstacle::Closed;
    let is_local = |lane| network.passage(lane).is_local;
    let is_dead_end = exits.clone().all(|next| next == back || (is_local(next) && !is_local(from)));
    exits.filter(move |&next| if next == back { is_closed || is_dead_end } else { !is_closed })
}

/// The milliseconds lost between two lanes.
pub(crate) fn delay(network: &Network, mode: Mode, from: Lane, to: Lane) -> u32 {
    let (habits, junction) = (habits(mode), network.end(from));
    let mut seconds = match network.angle(from, to).abs() {
        _ if to == from ^ 1 => habits.u_turn,
        angle if angle > SLIGHT && is_a_junction(network, junction, from, to) => {
            habits.turn * angle
        }
        _ => 0.0,
    };
    if network.obstacles[junction as usize] == Obstacle::Halt {
        seconds += habits.halt;
    }
    if network.passage(to).is_ferry && !network.passage(from).is_ferry {
        seconds += BOARDING;
    }
    (1000.0 * seconds) as u32
}

/// Whether there is another way to take, and not just a bend where two of the map's ways meet.
fn is_a_junction(network: &Network, junction: u32, from: Lane, to: Lane) -> bool {
    network.exits(junction).iter().any(|&other| other != to && other != from ^ 1)
}
