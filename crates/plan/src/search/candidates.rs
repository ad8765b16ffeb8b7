//! The routes that are tried for a customer.

use super::place::Choice;
use super::state::State;

/// The neighbours whose routes are tried.
const NEAR: usize = 14;

pub(super) struct Candidates {
    list: Vec<usize>,
    /// For each route, and one past the last, the latest `turn` in which it was listed.
    listed_in: Vec<u64>,
    turn: u64,
    /// The most kinds of unused vehicle that are tried for one customer. They take turns.
    spare_kinds: usize,
}

impl Candidates {
    pub(super) fn new(routes: usize, spare_kinds: usize) -> Self {
        Self { list: vec![0; routes + 1], listed_in: vec![0; routes + 1], turn: 0, spare_kinds }
    }

    /// Calls `try_route` for the routes that the step has changed, those of the neighbours of
    /// `customer`, and unused vehicles. Only to save it from being left out are all routes tried.
    #[inline(always)]
    pub(super) fn try_each(
        &mut self,
        state: &State,
        customer: usize,
        choice: &mut Choice,
        try_route: impl Fn(&mut Choice, usize),
    ) {
        let (none, kinds) = (state.routes.len(), state.spare.len());
        self.turn += 1;
        // Which routes are new is past guessing, so the list is made without a branch.
        self.listed_in[none] = self.turn;
        let mut count = 0;
        let mut list = |route: usize| {
            self.list[count] = route;
            count +=
                usize::from(std::mem::replace(&mut self.listed_in[route], self.turn) != self.turn);
        };
        for &route in &state.touched {
            list(route);
        }
        for &other in state.part.neighbours(customer).iter().take(NEAR) {
            list(none.min(state.route_of[usize::from(other)] as usize));
        }
        let skipped = if kinds > self.spare_kinds {
            self.turn as usize * self.spare_kinds % kinds
        } else {
            0
        };
        for alike in
            state.spare[skipped..].iter().chain(&state.spare[..skipped]).take(self.spare_kinds)
        {
            list(alike.iter().copied().find(|&route| !state.is_touched(route)).unwrap_or(none));
        }
        choice.work += 80;

        for &route in &self.list[..count] {
            try_route(choice, route);
        }
        // A lower ceiling comes from a step that has little left to spend, and is lost anyway.
        if choice.place.is_none() && choice.cost > state.part.legs.longest {
            for &route in state.used.iter().filter(|&&route| self.listed_in[route] != self.turn) {
                try_route(choice, route);
            }
            choice.work += 5 * state.used.len() as u64;
        }
    }
}
