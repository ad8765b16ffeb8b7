//! Inserts one customer of the queue, or one pair, where it adds least.

use std::ops::Range;

use fastrand::Rng;

use super::candidates::Candidates;
use super::links::Links;
use super::place::{Choice, Newcomer, Place, allowed};
use super::prices::Prices;
use super::state::State;

/// Without a table, only so many visits on each side of a neighbour are tried.
const REACH: usize = 50;

pub(super) struct Inserter {
    pub prices: Prices,
    /// Whether each customer is in the queue and has not had its turn.
    pub is_waiting: Vec<bool>,
    candidates: Candidates,
}

impl Inserter {
    pub(super) fn new(state: &State, spare_kinds: usize) -> Self {
        Self {
            prices: Prices::new(state.part),
            is_waiting: vec![false; state.route_of.len()],
            candidates: Candidates::new(state.routes.len(), spare_kinds),
        }
    }

    /// Inserts `customer`, with its partner if it is the first of a pair. Returns what that added to
    /// the objective, or `None` if no place is below the `ceiling`. Without `rng` nothing is random.
    pub(super) fn insert(
        &mut self,
        state: &mut State,
        mut rng: Option<&mut Rng>,
        customer: usize,
        ceiling: i64,
    ) -> Option<i64> {
        let mut route = None;
        if let Some(links) = &state.part.links {
            let is_coming =
                |&other: &usize| state.serving(other).is_some() || self.is_waiting[other];
            if !links.predecessors[customer].iter().all(is_coming) {
                return None;
            } else if let &[first, second] = links.group(customer)
                && first == customer
                && self.is_waiting[second]
                && let Some(cost) = self.insert_pair(state, rng.as_deref_mut(), [first, second])
            {
                return Some(cost);
            }
            route = route_of_group(state, links, rng.as_deref_mut(), customer);
        }
        self.insert_single(state, rng, customer, route, ceiling)
    }

    /// Into `route`, or else into any.
    fn insert_single(
        &mut self,
        state: &mut State,
        rng: Option<&mut Rng>,
        customer: usize,
        route: Option<usize>,
        ceiling: i64,
    ) -> Option<i64> {
        let (part, prices) = (state.part, &self.prices);
        let newcomer = Newcomer::new(part, customer);
        let demand = if part.has_pickups { 0 } else { part.customers[customer].demand };
        let is_plain = part.links.is_none() && part.legs.has_table();
        let try_route = |choice: &mut Choice, index: usize| {
            let route = &state.routes[index];
            let overload = (route.peak + demand - route.capacity).min(demand).max(0);
            let surcharge = prices.overload(overload) - prices.bonus_for(route);
            if surcharge < choice.cost {
                let range = if is_plain {
                    1..route.len() + 2
                } else {
                    range_to_try(state, index, customer)
                };
                choice.try_single(&newcomer, (index, route), range, surcharge);
            }
        };
        let mut choice = Choice::new(ceiling.min(prices.absence(customer)), rng);
        match route {
            Some(route) => {
                try_route(&mut choice, route);
                choice.work += 4 * state.routes[route].len() as u64;
            }
            None => self.candidates.try_each(state, customer, &mut choice, try_route),
        }
        state.work += choice.work;
        let Place { route, at, .. } = choice.place?;
        state.insert(customer, route, at);
        Some(choice.cost)
    }

    fn insert_pair(
        &mut self,
        state: &mut State,
        rng: Option<&mut Rng>,
        pair: [usize; 2],
    ) -> Option<i64> {
        let ([first, second], prices) = (pair, &self.prices);
        let mut choice = Choice::new(prices.absence(first) + prices.absence(second), rng);
        self.candidates.try_each(state, first, &mut choice, |choice, index| {
            let route = &state.routes[index];
            choice.try_pair(state.part, (index, route), pair, -prices.bonus_for(route));
        });
        state.work += choice.work;
        let Place { route, at, second_at } = choice.place?;
        // Both at once: the first alone may be late where a detour through the second saves time.
        let mut customers: Vec<usize> = state.routes[route].customers().collect();
        customers.insert(second_at - 1, second);
        customers.insert(at - 1, first);
        state.replace(route, &customers);
        self.is_waiting[second] = false;
        Some(choice.cost)
    }
}

/// The route that serves some of the group of `customer`. The first of a large group would choose for
/// all by its own cost alone, so now and then it is given a random route.
fn route_of_group(
    state: &State,
    links: &Links,
    rng: Option<&mut Rng>,
    customer: usize,
) -> Option<usize> {
    let group = links.group(customer);
    let serving = group.iter().find_map(|&member| state.serving(member));
    let Some(rng) = rng.filter(|_| serving.is_none() && group.len() > 2) else { return serving };
    let mut routes = state.used.iter().copied().chain(state.spare.iter().map(|alike| alike[0]));
    routes.nth(rng.usize(..3 * (state.used.len() + state.spare.len())))
}

/// The visits before which `customer` is allowed. On a long route without a table, only those around
/// its nearest neighbour there, or else the last.
#[inline(never)]
fn range_to_try(state: &State, route: usize, customer: usize) -> Range<usize> {
    let own = &state.routes[route];
    let range = allowed(state.part, own, customer);
    if state.part.legs.has_table() || range.len() <= 2 * REACH {
        return range;
    }
    let mut neighbours = state.part.neighbours(customer).iter().map(|&other| usize::from(other));
    let anchor = neighbours.find(|&other| state.serving(other) == Some(route));
    let middle =
        anchor.map_or(range.end, |anchor| own.position(anchor)).clamp(range.start, range.end);
    range.start.max(middle.saturating_sub(REACH))..range.end.min(middle + REACH)
}
