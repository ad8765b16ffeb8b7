//! Turn restrictions as rows of lanes that no way may contain.
//!
//! A ban of two lanes is a missing turn. For a longer one, such as no U-turn across a dual
//! carriageway, the search must remember how it came. So each start of a ban, of two lanes or more,
//! is a *state* beside the plain lanes, as in the automaton of Aho and Corasick (1975).

use std::collections::{HashMap, HashSet};

use crate::network::{Lane, Network, Signs};
use crate::profile::{Restriction, Via};

/// A lane, or from [`Network::lane_count`] on, a lane with those that led to it.
pub(crate) type State = u32;

/// No sign reaches over more links than this.
const MAX_LANES: usize = 64;

pub(crate) struct Bans {
    rows: HashSet<Vec<Lane>>,
    /// Whether any row starts with this lane.
    starts_a_row: Vec<bool>,
    /// The lanes that each further state stands for, and the state of each of those.
    histories: Vec<Vec<Lane>>,
    states: HashMap<Vec<Lane>, State>,
}

impl Bans {
    /// A restriction whose members are missing, closed or not joined end to end binds nobody.
    pub fn new(network: &Network, signs: &Signs) -> Self {
        let (rows, histories, states) = Default::default();
        let starts_a_row = vec![false; network.lane_count()];
        let mut bans = Self { rows, starts_a_row, histories, states };
        let members = Members::new(network, signs);
        for restriction in &signs.restrictions {
            for (&from, &to) in pairs(&restriction.from, &restriction.to) {
                let Some(row) = members.row(restriction, from, to) else { continue };
                if !restriction.is_only {
                    bans.add(&row);
                    continue;
                }
                for step in 1..row.len() {
                    let exits = network.exits(network.end(row[step - 1]));
                    for &other in exits.iter().filter(|&&lane| lane != row[step]) {
                        bans.add(&[&row[..step], &[other]].concat());
                    }
                }
            }
        }
        bans
    }

    fn add(&mut self, row: &[Lane]) {
        self.starts_a_row[row[0] as usize] = true;
        for history in (2..row.len()).map(|length| &row[..length]) {
            if !self.states.contains_key(history) {
                self.states.insert(history.to_vec(), self.state_count() as State);
                self.histories.push(history.to_vec());
            }
        }
        self.rows.insert(row.to_vec());
    }

    pub fn state_count(&self) -> usize {
        self.starts_a_row.len() + self.histories.len()
    }

    /// The lane that one is on in a state.
    pub fn lane(&self, state: State) -> Lane {
        self.history(state).map_or(state, |history| history[history.len() - 1])
    }

    /// The state after turning into `next`, unless that is banned.
    pub fn turn(&self, state: State, next: Lane) -> Option<State> {
        let lanes = match self.history(state) {
            Some(history) => [history, &[next]].concat(),
            None if self.starts_a_row[state as usize] => vec![state, next],
            None => return Some(next),
        };
        let tails = || (0..lanes.len() - 1).map(|first| &lanes[first..]);
        if tails().any(|tail| self.rows.contains(tail)) {
            return None;
        }
        Some(tails().find_map(|tail| self.states.get(tail).copied()).unwrap_or(next))
    }

    fn history(&self, state: State) -> Option<&[Lane]> {
        let index = (state as usize).checked_sub(self.starts_a_row.len())?;
        Some(&self.histories[index])
    }
}

fn pairs<'a>(from: &'a [i64], to: &'a [i64]) -> impl Iterator<Item = (&'a i64, &'a i64)> {
    from.iter().flat_map(move |from| to.iter().map(move |to| (from, to)))
}

/// The roads that restrictions name.
struct Members<'a> {
    network: &'a Network,
    signs: &'a Signs,
    /// The open lanes of each, by its id.
    lanes: HashMap<i64, Vec<Lane>>,
}

impl<'a> Members<'a> {
    fn new(network: &'a Network, signs: &'a Signs) -> Self {
        let mut lanes: HashMap<i64, Vec<Lane>> = HashMap::new();
        for Restriction { from, via, to, .. } in &signs.restrictions {
            let via = if let Via::Ways(ways) = via { &ways[..] } else { &[] };
            lanes.extend(from.iter().chain(via).chain(to).map(|&id| (id, Vec::new())));
        }
        let is_named: Vec<bool> =
            network.roads.iter().map(|road| lanes.contains_key(&road.id)).collect();
        for lane in 0..network.lane_count() as Lane {
            if is_named[network.link(lane).road as usize] && network.is_open(lane) {
                lanes.entry(network.road(lane).id).or_default().push(lane);
            }
        }
        Self { network, signs, lanes }
    }

    /// The lanes from the last of `from` to the first of `to`, if they can be read in just one way.
    fn row(&self, restriction: &Restriction, from: i64, to: i64) -> Option<Vec<Lane>> {
        let mut rows = Vec::new();
        for &first in &self.lanes[&from] {
            let junction = self.network.end(first);
            let before = match &restriction.via {
                Via::Node(id) => {
                    (self.signs.junctions.get(id) == Some(&junction)).then(|| vec![first])
                }
                Via::Ways(ways) => self.follow(first, ways),
            };
            let Some(before) = before else { continue };
            let exits = self.network.exits(self.network.end(before[before.len() - 1]));
            for &last in exits.iter().filter(|&&lane| self.network.road(lane).id == to) {
                rows.push([&before[..], &[last]].concat());
            }
        }
        // Ways should end at the via node. Where one runs on, the sign tells which side is meant.
        if let (Some(angle), Via::Node(_), 2..) = (restriction.angle, &restriction.via, rows.len())
        {
            rows.retain(|row| (self.network.angle(row[0], row[1]) - angle).abs() < 0.75);
        }
        rows.pop().filter(|_| rows.is_empty())
    }

    /// `first`, and the lanes from there over all of `ways`, in whatever order they are listed.
    fn follow(&self, first: Lane, ways: &[i64]) -> Option<Vec<Lane>> {
        let (network, mut row) = (self.network, vec![first]);
        while row.len() < MAX_LANES {
            let is_new = |lane: Lane| row.iter().all(|passed| passed / 2 != lane / 2);
            let exits = network.exits(network.end(row[row.len() - 1])).iter();
            match exits.copied().find(|&lane| ways.contains(&network.road(lane).id) && is_new(lane))
            {
                Some(next) => row.push(next),
                None => {
                    let is_passed =
                        |&id: &i64| row[1..].iter().any(|&lane| network.road(lane).id == id);
                    return ways.iter().all(is_passed).then_some(row);
                }
            }
        }
        None
    }
}
