//! Puts the customers of the queue back, each where it adds least.

use fastrand::Rng;

use super::place::{Choice, Place, allowed};
use super::prices::Prices;
use super::state::{QUEUED, State};

/// The most kinds of unused vehicle that are tried for one customer.
const SPARE_KINDS: usize = 6;
/// Without a table, only so many visits on each side of a neighbour are tried.
const REACH: usize = 50;

/// The memory of [`Inserter::recreate`], which is kept between steps.
pub(super) struct Inserter {
    /// The routes to try for the customer in hand.
    candidates: Vec<usize>,
    /// For each route, the last `turn` in which it was a candidate.
    listed_in: Vec<u64>,
    turn: u64,
    /// The customers that wait for their turn, the next one last.
    order: Vec<(i64, usize)>,
    is_waiting: Vec<bool>,
}

impl Inserter {
    pub(super) fn new(state: &State) -> Self {
        Self {
            candidates: vec![0; state.routes.len() + 1],
            listed_in: vec![0; state.routes.len() + 1],
            turn: 0,
            order: Vec::new(),
            is_waiting: vec![false; state.route_of.len()],
        }
    }

    /// Inserts the queue in one of several orders. Returns whether that added less than `allowance`
    /// to the objective; if not, it may stop early, and the step must be undone.
    pub(super) fn recreate(
        &mut self,
        state: &mut State,
        rng: &mut Rng,
        prices: &Prices,
        mut allowance: i64,
    ) -> bool {
        let part = state.part;
        self.sort(state, rng);
        while let Some((_, customer)) = self.order.pop() {
            if !self.is_waiting[customer] {
                continue;
            } else if let Some(first) = self.awaited(state, customer) {
                self.order.extend([(0, customer), (0, first)]);
                continue;
            }
            self.is_waiting[customer] = false;
            let ceiling = if part.is_metric && part.links.is_none() { allowance } else { i64::MAX };
            allowance -= self
                .insert(state, Some(rng), prices, customer, ceiling)
                .unwrap_or(prices.absence(customer));
            if (part.is_metric && allowance <= 0) || is_missed(state, customer) {
                for (_, customer) in self.order.drain(..) {
                    self.is_waiting[customer] = false;
                }
                return false;
            }
        }
        allowance > 0
    }

    /// Inserts all who are left out, in the order of their numbers, with no random choice.
    pub(super) fn construct(&mut self, state: &mut State, prices: &Prices) {
        let links = state.part.links.as_ref();
        // Off the list, they need not be sifted after each step.
        for customer in std::mem::take(&mut state.absent) {
            let group =
                links.map_or(std::slice::from_ref(&customer), |links| links.group(customer));
            if group[0] != customer {
                continue;
            }
            for &member in group {
                state.route_of[member] = QUEUED;
                state.queue.push(member);
                self.is_waiting[member] = true;
            }
            for &member in group {
                if std::mem::take(&mut self.is_waiting[member]) {
                    self.insert(state, None, prices, member, i64::MAX);
                }
            }
            state.commit();
        }
    }

    fn sort(&mut self, state: &mut State, rng: &mut Rng) {
        let part = state.part;
        let rule = rng.u8(..if part.is_timed { knob!(RULES, 15.0) as u8 } else { 11 });
        for &customer in &state.queue {
            let own = &part.customers[customer];
            let urgency = match rule {
                0..4 => rng.i64(..),
                4..8 if own.demand == 0 => rng.i64(..0),
                4..8 => own.demand,
                8..10 => part.remoteness(customer),
                10 => -part.remoteness(customer),
                11..13 => own.open - own.close,
                13 => -own.open,
                _ => own.close,
            };
            self.order.push((urgency, customer));
            self.is_waiting[customer] = true;
        }
        self.order.sort_unstable_by_key(|&(urgency, _)| urgency);
        state.work += 25 * state.queue.len() as u64;
    }

    /// Who must be inserted before `customer`. In a large group that is only its pickup, so that any
    /// other member may choose its place first.
    fn awaited(&self, state: &State, customer: usize) -> Option<usize> {
        let links = state.part.links.as_ref()?;
        let first = match links.group(customer) {
            &[first, _] => Some(first),
            _ => state.part.customers[customer].pickup,
        };
        first.filter(|&first| first != customer && self.is_waiting[first])
    }

    /// Inserts `customer`, with its partner if it is the first of a pair. Returns what that added to
    /// the objective, or `None` if no place is below the `ceiling`.
    fn insert(
        &mut self,
        state: &mut State,
        mut rng: Option<&mut Rng>,
        prices: &Prices,
        customer: usize,
        ceiling: i64,
    ) -> Option<i64> {
        let part = state.part;
        let mut bound_to = None;
        if let Some(links) = &part.links {
            let is_coming =
                |&other: &usize| state.serving(other).is_some() || self.is_waiting[other];
            if !links.predecessors[customer].iter().all(is_coming) {
                return None;
            }
            bound_to = links.group(customer).iter().find_map(|&member| state.serving(member));
            if let &[first, second] = links.group(customer)
                && first == customer
                && self.is_waiting[second]
            {
                let ceiling = prices.absence(first) + prices.absence(second);
                let pair = [first, second];
                let choice = self.choose(
                    state,
                    rng.as_deref_mut(),
                    customer,
                    ceiling,
                    &|choice, state, route| {
                        choice.try_pair(part, (route, &state.routes[route]), pair);
                    },
                );
                if let Some((cost, Place { route, at, second_at })) = choice {
                    self.is_waiting[second] = false;
                    // One at a time would be late in between, where a detour saves time.
                    let mut customers: Vec<usize> = state.routes[route].customers().collect();
                    customers.insert(second_at - 1, second);
                    customers.insert(at - 1, first);
                    state.replace(route, &customers);
                    return Some(cost);
                }
            }
            // The first of a larger group would choose for all, and only by its own cost.
            if let Some(rng) = rng.as_deref_mut()
                && bound_to.is_none()
                && links.group(customer).len() > 2
                && rng.u8(..3) == 0
            {
                let spare = state.spare.iter().map(|alike| alike[0]);
                bound_to = state
                    .used
                    .iter()
                    .copied()
                    .chain(spare)
                    .nth(rng.usize(..state.used.len() + state.spare.len()));
            }
        }

        let demand = if part.has_pickups { 0 } else { part.customers[customer].demand };
        let try_route = |choice: &mut Choice, state: &State, index: usize| {
            let route = &state.routes[index];
            let surcharge =
                prices.overload((route.peak + demand - route.capacity).clamp(0, demand));
            if surcharge < choice.cost {
                let mut range = allowed(part, route, customer);
                if !part.legs.has_table() && route.len() > 2 * REACH {
                    range = near(state, index, customer, range);
                }
                choice.try_single(part, (index, route), customer, range, surcharge);
            }
        };
        let ceiling = ceiling.min(prices.absence(customer));
        let (cost, place) = match bound_to {
            None => self.choose(state, rng, customer, ceiling, &try_route)?,
            Some(route) => {
                let mut choice = new_choice(rng, ceiling);
                try_route(&mut choice, state, route);
                state.work += choice.work + 3 * state.routes[route].len() as u64;
                (choice.cost, choice.place?)
            }
        };
        state.insert(customer, place.route, place.at);
        Some(cost)
    }

    /// The best place that `try_route` finds in the routes near `customer` and in unused vehicles.
    /// Only to save the customer from being left out does it try all routes.
    #[inline(always)]
    fn choose(
        &mut self,
        state: &mut State,
        mut rng: Option<&mut Rng>,
        customer: usize,
        ceiling: i64,
        try_route: &impl Fn(&mut Choice, &State, usize),
    ) -> Option<(i64, Place)> {
        let (routes, kinds) = (state.routes.len(), state.spare.len());
        self.turn += 1;
        // A neighbour without a route counts as one past the last, which is never listed.
        self.listed_in[routes] = self.turn;
        let mut count = 0;
        let near = state.part.neighbours(customer).iter().take(knob!(NEAR, 20.0) as usize);
        let near = near.map(|&other| routes.min(state.route_of[usize::from(other)] as usize));
        for route in state.touched.iter().copied().chain(near) {
            self.candidates[count] = route;
            count +=
                usize::from(std::mem::replace(&mut self.listed_in[route], self.turn) != self.turn);
        }
        let tried = if rng.is_some() { SPARE_KINDS } else { 20 * SPARE_KINDS };
        let skip = rng.as_mut().filter(|_| kinds > tried).map_or(0, |rng| rng.usize(..kinds));

        let mut choice = new_choice(rng, ceiling);
        for &route in &self.candidates[..count] {
            try_route(&mut choice, state, route);
        }
        for alike in state.spare[skip..].iter().chain(&state.spare[..skip]).take(tried) {
            if let Some(&route) = alike.iter().find(|&&route| !state.is_touched(route)) {
                try_route(&mut choice, state, route);
            }
        }
        if choice.place.is_none() && ceiling > state.part.legs.longest {
            for &route in state.used.iter().filter(|&&route| self.listed_in[route] != self.turn) {
                try_route(&mut choice, state, route);
            }
            choice.work += 3 * state.used.len() as u64;
        }
        state.work += 60 + choice.work;
        Some((choice.cost, choice.place?))
    }
}

fn new_choice(rng: Option<&mut Rng>, ceiling: i64) -> Choice<'_> {
    Choice {
        place: None,
        cost: ceiling,
        work: 0,
        blink: rng.map(|rng| (knob!(BLINK, 100.0) as u32, rng)),
    }
}

/// Whether `customer` stays out, though one that is served must follow it.
fn is_missed(state: &State, customer: usize) -> bool {
    let successors = state.part.links.as_ref().map_or(&[][..], |links| &links.successors[customer]);
    state.serving(customer).is_none()
        && successors.iter().any(|&other| state.serving(other).is_some())
}

/// The part of `range` around the nearest neighbour on the route, or else its end.
fn near(
    state: &State,
    route: usize,
    customer: usize,
    range: std::ops::RangeInclusive<usize>,
) -> std::ops::RangeInclusive<usize> {
    let own = &state.routes[route];
    let mut neighbours = state.part.neighbours(customer).iter().map(|&other| usize::from(other));
    let anchor = neighbours.find(|&other| state.serving(other) == Some(route));
    let (first, last) = range.into_inner();
    let middle = anchor.map_or(last, |anchor| own.position(anchor)).min(last).max(first);
    first.max(middle.saturating_sub(REACH))..=last.min(middle + REACH)
}
