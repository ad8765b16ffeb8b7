//! The searches that people write for the best order, right and wrong.

use std::collections::VecDeque;

use crate::puzzle::grid::Grid;

/// Longer than any route, and small enough to add up.
pub const NO_ROAD: i32 = 1 << 24;

/// Where a search keeps the states that it has yet to go on from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Frontier {
    Queue { descending: bool },
    Heap,
    Recursion,
}

/// What a search marks as visited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    /// `[planet][visited set]`
    Planets,
    /// `[from][to][visited set]`, with the set as it is after the leg, or before it. A leg from a
    /// planet to itself, which few searches skip, has a mark of its own but changes no answer.
    Legs { set_before: bool },
}

/// What is searched for: a way from `start` through every planet.
pub struct Goal<'a> {
    pub times: &'a Grid,
    pub start: usize,
    pub returns: bool,
}

/// A probe on its way. `visited` has a bit for each planet.
#[derive(Clone, Copy)]
struct State {
    time: i32,
    planet: usize,
    visited: usize,
    /// The planet and the visited set before the last leg.
    before: (usize, usize),
}

/// Orders the states of equal time in a heap.
type TieBreak = fn(&State) -> (usize, usize);

impl Goal<'_> {
    /// The least time over all orders, by the programme over subsets.
    pub fn best_order(&self) -> i32 {
        let mut best = vec![NO_ROAD; self.planets() << self.planets()];
        best[self.index(self.origin())] = 0;
        let mut least = NO_ROAD;
        for index in 0..best.len() {
            let (visited, planet) = (index / self.planets(), index % self.planets());
            let state = State { time: best[index], planet, visited, before: (planet, visited) };
            if state.time < NO_ROAD {
                least = least.min(self.total(state));
                for next in self.moves(state, false) {
                    best[self.index(next)] = next.time.min(best[self.index(next)]);
                }
            }
        }
        least
    }

    /// The time of always taking the nearest new planet; `None` if two are ever equally near.
    pub fn nearest_first(&self) -> Option<i32> {
        let mut state = self.origin();
        while let Some(nearest) = self.moves(state, false).min_by_key(|next| next.time) {
            if self.moves(state, false).filter(|next| next.time == nearest.time).count() > 1 {
                return None;
            }
            state = nearest;
        }
        Some(self.total(state))
    }

    /// The least time when each state is closed as it is first met; `None` if ties decide it.
    pub fn first_arrivals(&self, frontier: Frontier, marks: Marks, revisits: bool) -> Option<i32> {
        const TIE_BREAKS: [TieBreak; 4] = [
            |state| (state.planet, state.visited),
            |state| (state.visited, state.planet),
            |state| (!state.planet, !state.visited),
            |state| (!state.visited, !state.planet),
        ];
        let time = self.explore(frontier, marks, revisits, TIE_BREAKS[0]);
        let agrees = |&tie_break| self.explore(frontier, marks, revisits, tie_break) == time;
        (frontier != Frontier::Heap || TIE_BREAKS[1..].iter().all(agrees)).then_some(time)
    }

    fn explore(
        &self,
        frontier: Frontier,
        marks: Marks,
        revisits: bool,
        tie_break: TieBreak,
    ) -> i32 {
        let mut is_closed = vec![false; self.planets().pow(2) << self.planets()];
        let mut close = |state| !std::mem::replace(&mut is_closed[self.mark(state, marks)], true);
        let mut pending = VecDeque::from([self.origin()]);
        let mut least = NO_ROAD;
        loop {
            let at = match frontier {
                Frontier::Heap => {
                    (0..pending.len()).min_by_key(|&at| (pending[at].time, tie_break(&pending[at])))
                }
                Frontier::Queue { .. } => Some(0),
                Frontier::Recursion => pending.len().checked_sub(1),
            };
            let Some(state) = at.and_then(|at| pending.remove(at)) else { return least };
            // A recursion closes a state as it enters it, and the others as they store it.
            if !close(state) && frontier == Frontier::Recursion {
                continue;
            }
            least = least.min(self.total(state));
            if self.is_done(state) {
                continue;
            }
            let moves = self.moves(state, revisits);
            match frontier {
                Frontier::Recursion => pending.extend(moves.rev()),
                Frontier::Queue { descending: true } => {
                    pending.extend(moves.rev().filter(|&next| close(next)))
                }
                _ => pending.extend(moves.filter(|&next| close(next))),
            }
        }
    }

    fn planets(&self) -> usize {
        self.times.height
    }

    fn origin(&self) -> State {
        let (planet, visited) = (self.start, 1 << self.start);
        State { time: 0, planet, visited, before: (planet, visited) }
    }

    fn index(&self, state: State) -> usize {
        state.visited * self.planets() + state.planet
    }

    fn mark(&self, state: State, marks: Marks) -> usize {
        let Marks::Legs { set_before } = marks else { return self.index(state) };
        let visited = if set_before { state.before.1 } else { state.visited };
        self.index(State { visited, ..state }) * self.planets() + state.before.0
    }

    fn is_done(&self, state: State) -> bool {
        state.visited + 1 == 1 << self.planets()
    }

    /// The whole time of a route that ends in `state`.
    fn total(&self, state: State) -> i32 {
        match (self.is_done(state), self.returns) {
            (false, _) => NO_ROAD,
            (true, false) => state.time,
            (true, true) => state.time + self.times[(state.planet, self.start)],
        }
    }

    fn moves(&self, from: State, revisits: bool) -> impl DoubleEndedIterator<Item = State> {
        let leg = move |to| self.times[(from.planet, to)];
        let is_open = move |&to: &usize| {
            to != from.planet && leg(to) < NO_ROAD && (revisits || from.visited & (1 << to) == 0)
        };
        let arrive = move |to| State {
            time: from.time + leg(to),
            planet: to,
            visited: from.visited | 1 << to,
            before: (from.planet, from.visited),
        };
        (0..self.planets()).filter(is_open).map(arrive)
    }
}
