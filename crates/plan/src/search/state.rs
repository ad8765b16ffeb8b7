//! The routes of a part while they change, one step at a time that can be taken back.

use super::part::Part;
use super::route::Route;

/// In place of a route: the customer is left out.
pub(super) const ABSENT: u32 = u32::MAX;
/// In place of a route: the customer is in the queue of this step.
pub(super) const QUEUED: u32 = u32::MAX - 1;

/// Between steps, each route is on time and each served customer follows its predecessors. A route
/// may be overloaded or take a missing road.
pub(super) struct State<'a> {
    pub part: &'a Part<'a>,
    pub routes: Vec<Route>,
    pub route_of: Vec<u32>,
    /// The customers that were left out when the step began.
    pub absent: Vec<usize>,
    /// The customers to insert in this step.
    pub queue: Vec<usize>,
    /// The routes that the step has changed.
    pub touched: Vec<usize>,
    /// The routes that served someone when the step began.
    pub used: Vec<usize>,
    /// The other routes, those with equal frames together.
    pub spare: Vec<Vec<usize>>,
    /// How many routes were not valid when the step began.
    pub invalid: usize,
    /// The travel of all routes when the step began.
    pub cost: i64,
    /// Ticks spent.
    pub work: u64,
    /// What each touched route was.
    saved: Vec<Route>,
    is_touched: Vec<bool>,
    /// Each customer that changed its route in this step, and where it was.
    moves: Vec<(usize, u32)>,
    loaded: Vec<i64>,
}

impl<'a> State<'a> {
    /// `tours` holds feasible customers for the first frames.
    pub(super) fn new(part: &'a Part<'a>, tours: &[Vec<usize>]) -> Self {
        let (customers, routes) = (part.customers.len(), part.frames.len());
        let mut state = Self {
            part,
            routes: vec![Route::default(); routes],
            route_of: vec![ABSENT; customers],
            absent: Vec::new(),
            queue: Vec::new(),
            touched: Vec::new(),
            used: Vec::new(),
            spare: Vec::new(),
            invalid: 0,
            cost: 0,
            work: 0,
            saved: vec![Route::default(); routes],
            is_touched: vec![false; routes],
            moves: Vec::new(),
            loaded: vec![0; customers],
        };
        for (index, frame) in part.frames.iter().enumerate() {
            let tour = tours.get(index).map_or(&[][..], Vec::as_slice);
            state.routes[index].set(part, frame, tour.iter().copied());
            state.set_loads(index);
            state.cost += state.routes[index].cost;
            state.invalid += usize::from(!state.routes[index].is_valid(part));
            for &customer in tour {
                state.route_of[customer] = index as u32;
            }
        }
        state.absent =
            (0..customers).filter(|&customer| state.route_of[customer] == ABSENT).collect();
        state.sort_routes();
        state
    }

    /// The route that serves `customer` now.
    #[inline(always)]
    pub(super) fn serving(&self, customer: usize) -> Option<usize> {
        Some(self.route_of[customer]).filter(|&route| route < QUEUED).map(|route| route as usize)
    }

    pub(super) fn is_touched(&self, route: usize) -> bool {
        self.is_touched[route]
    }

    /// Puts `customer` in the queue. A route that serves it must then be [closed up](Self::close_up).
    pub(super) fn take(&mut self, customer: usize) {
        let place = self.route_of[customer];
        if place == QUEUED {
            return;
        } else if place != ABSENT {
            self.touch(place as usize);
        }
        self.assign(customer, QUEUED);
        self.queue.push(customer);
    }

    /// Drops from `route` the customers that were taken. Returns whether it is still on time, which
    /// only the triangle inequality would ensure.
    pub(super) fn close_up(&mut self, route: usize) -> bool {
        let stays = |&customer: &usize| self.route_of[customer] == route as u32;
        let customers = self.saved[route].customers().filter(stays);
        let is_on_time = self.routes[route].set(self.part, &self.part.frames[route], customers);
        self.set_loads(route);
        self.work += 30 + 6 * self.saved[route].len() as u64;
        is_on_time
    }

    pub(super) fn insert(&mut self, customer: usize, route: usize, at: usize) {
        self.touch(route);
        self.routes[route].insert(self.part, customer, at);
        self.set_loads(route);
        self.route_of[customer] = route as u32;
        self.work += 30 + self.routes[route].len() as u64;
    }

    /// Gives `route` other customers. Returns whether it is on time; if not, the step must be undone.
    pub(super) fn replace(&mut self, route: usize, customers: &[usize]) -> bool {
        self.touch(route);
        for &customer in customers {
            self.assign(customer, route as u32);
        }
        let frame = &self.part.frames[route];
        let is_on_time = self.routes[route].set(self.part, frame, customers.iter().copied());
        self.set_loads(route);
        self.work += 30 + 8 * customers.len() as u64;
        is_on_time
    }

    /// What the step has added so far to the travel, to the overload, and to the vehicles in use.
    pub(super) fn change(&self) -> (i64, i64, i64) {
        let (mut cost, mut overload, mut vehicles) = (0, 0, 0);
        for &route in &self.touched {
            cost += self.routes[route].cost - self.saved[route].cost;
            overload += self.routes[route].overload() - self.saved[route].overload();
            vehicles +=
                i64::from(self.routes[route].len() > 0) - i64::from(self.saved[route].len() > 0);
        }
        (cost, overload, vehicles)
    }

    /// Ends the step, and keeps it. Whoever is still in the queue is left out.
    pub(super) fn commit(&mut self) {
        let mut is_sorted = true;
        for route in self.touched.drain(..) {
            let (new, old) = (&self.routes[route], &self.saved[route]);
            self.cost += new.cost - old.cost;
            self.invalid += usize::from(old.is_valid(self.part));
            self.invalid -= usize::from(new.is_valid(self.part));
            is_sorted &= (new.len() == 0) == (old.len() == 0);
            self.is_touched[route] = false;
        }
        if self.moves.iter().any(|&(_, place)| place == ABSENT) {
            self.absent.retain(|&customer| self.route_of[customer] == ABSENT);
        }
        for customer in self.queue.drain(..) {
            if self.route_of[customer] == QUEUED {
                self.route_of[customer] = ABSENT;
                self.absent.push(customer);
            }
        }
        self.moves.clear();
        if !is_sorted {
            self.sort_routes();
        }
    }

    /// Ends the step, and takes it back.
    pub(super) fn undo(&mut self) {
        for route in self.touched.drain(..) {
            std::mem::swap(&mut self.routes[route], &mut self.saved[route]);
            self.is_touched[route] = false;
        }
        for (customer, place) in self.moves.drain(..).rev() {
            self.route_of[customer] = place;
        }
        self.queue.clear();
    }

    /// The customers in the queue that were left out before this step.
    pub(super) fn returning(&self) -> impl Iterator<Item = usize> {
        self.moves.iter().filter(|&&(_, place)| place == ABSENT).map(|&(customer, _)| customer)
    }

    fn assign(&mut self, customer: usize, place: u32) {
        let old = std::mem::replace(&mut self.route_of[customer], place);
        if old != place {
            self.moves.push((customer, old));
        }
    }

    fn touch(&mut self, route: usize) {
        if !std::mem::replace(&mut self.is_touched[route], true) {
            self.touched.push(route);
            let (from, to) = (&self.routes[route], &mut self.saved[route]);
            to.visits.clone_from(&from.visits);
            to.loads.clone_from(&from.loads);
            (to.peak, to.capacity, to.cost) = (from.peak, from.capacity, from.cost);
        }
    }

    fn set_loads(&mut self, route: usize) {
        if self.part.has_pickups {
            self.routes[route].set_loads(self.part, &mut self.loaded);
            self.work += 3 * self.routes[route].len() as u64;
        }
    }

    fn sort_routes(&mut self) {
        let frames = &self.part.frames;
        self.used.clear();
        self.spare.clear();
        for (index, route) in self.routes.iter().enumerate() {
            match self.spare.last_mut() {
                _ if route.len() > 0 => self.used.push(index),
                Some(alike) if frames[alike[0]] == frames[index] => alike.push(index),
                _ => self.spare.push(vec![index]),
            }
        }
        self.work += 5 * self.routes.len() as u64;
    }
}
