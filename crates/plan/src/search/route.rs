//! One route of a part, with the times and loads that test an insertion in constant time.

use super::part::{Frame, Part};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Visit {
    pub node: usize,
    /// The travel from the visit before.
    pub leg: i64,
    /// The earliest time to leave.
    pub leave: i64,
    /// The latest arrival that keeps this window and all later ones (Savelsbergh 1985).
    pub latest: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Route {
    /// The start, the customers and the end.
    pub visits: Vec<Visit>,
    /// With pickups, the load on leaving each visit.
    pub loads: Vec<i64>,
    /// The largest load.
    pub peak: i64,
    pub capacity: i64,
    pub cost: i64,
}

impl Route {
    /// Makes this the route through `customers`. Returns whether it is on time.
    pub(super) fn set(
        &mut self,
        part: &Part,
        frame: &Frame,
        customers: impl Iterator<Item = usize>,
    ) -> bool {
        self.visits.clear();
        self.visits.push(Visit { node: frame.start, leg: 0, leave: frame.open, latest: 0 });
        (self.capacity, self.cost, self.peak) = (frame.capacity, 0, 0);
        let mut here = frame.start;
        for node in customers {
            let leg = part.legs.get(here, node);
            self.visits.push(Visit { node, leg, leave: 0, latest: 0 });
            self.cost += leg;
            self.peak += part.customers[node].demand;
            here = node;
        }
        let stays_put = self.visits.len() == 1 && frame.class.is_some();
        let leg = if stays_put { 0 } else { part.legs.get(here, frame.end) };
        self.visits.push(Visit { node: frame.end, leg, leave: 0, latest: frame.close });
        self.cost += leg;
        !part.is_timed || self.set_times(part) || stays_put
    }

    /// Adds `customer` before the visit `at`, where it must be on time.
    pub(super) fn insert(&mut self, part: &Part, customer: usize, at: usize) {
        let leg = part.legs.to(customer).get(self.visits[at - 1].node);
        let onward = part.legs.from(customer).get(self.visits[at].node);
        self.cost += leg + onward - self.visits[at].leg;
        self.peak += part.customers[customer].demand;
        self.visits[at].leg = onward;
        self.visits.insert(at, Visit { node: customer, leg, leave: -1, latest: -1 });
        if !part.is_timed {
            return;
        }
        // A change spreads only until a window absorbs it.
        for index in at..self.visits.len() - 1 {
            let leave = self.leave_time(part, index);
            if std::mem::replace(&mut self.visits[index].leave, leave) == leave {
                break;
            }
        }
        for index in (1..=at).rev() {
            let latest = self.latest_time(part, index);
            if std::mem::replace(&mut self.visits[index].latest, latest) == latest {
                break;
            }
        }
    }

    /// With pickups, this must follow each change. `loaded` is zero for each customer, and stays so.
    pub(super) fn set_loads(&mut self, part: &Part, loaded: &mut [i64]) {
        self.loads.clear();
        self.loads.resize(self.visits.len(), 0);
        self.peak = 0;
        // Backwards, each delivery is met before its pickup.
        for index in (1..self.visits.len() - 1).rev() {
            let node = self.visits[index].node;
            let customer = &part.customers[node];
            self.loads[index - 1] =
                self.loads[index] + customer.demand - std::mem::take(&mut loaded[node]);
            self.peak = self.peak.max(self.loads[index - 1]);
            if let Some(pickup) = customer.pickup {
                loaded[pickup] += customer.demand;
            }
        }
    }

    /// The number of customers.
    pub(super) fn len(&self) -> usize {
        self.visits.len() - 2
    }

    pub(super) fn customers(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        nodes(&self.visits[1..self.visits.len() - 1])
    }

    /// The index of the visit to `customer`, which must be on the route.
    pub(super) fn position(&self, customer: usize) -> usize {
        self.visits
            .iter()
            .position(|visit| visit.node == customer)
            .expect("a customer of the route")
    }

    pub(super) fn overload(&self) -> i64 {
        (self.peak - self.capacity).max(0)
    }

    /// Whether it is within its capacity and takes no missing road.
    pub(super) fn is_valid(&self, part: &Part) -> bool {
        let is_gap = |visit: &Visit| visit.leg > part.legs.longest;
        self.overload() == 0 && !(part.legs.has_gaps && self.visits.iter().any(is_gap))
    }

    /// The customer at which it is first late, or the last one if it is late at the end.
    pub(super) fn first_late(&self, part: &Part) -> Option<usize> {
        let visits = &self.visits[1..self.visits.len() - 1];
        let is_late = |visit: &&Visit| {
            let customer = &part.customers[visit.node];
            visit.leave - customer.service > customer.close
        };
        visits.iter().find(is_late).or(visits.last()).map(|visit| visit.node)
    }

    fn set_times(&mut self, part: &Part) -> bool {
        let last = self.visits.len() - 1;
        let mut is_on_time = true;
        for index in 1..last {
            self.visits[index].leave = self.leave_time(part, index);
            self.visits[last - index].latest = self.latest_time(part, last - index);
        }
        for pair in self.visits.windows(2) {
            is_on_time &= pair[0].leave + pair[1].leg <= pair[1].latest;
        }
        is_on_time
    }

    #[inline(always)]
    fn leave_time(&self, part: &Part, index: usize) -> i64 {
        let (visit, before) = (&self.visits[index], &self.visits[index - 1]);
        let customer = &part.customers[visit.node];
        (before.leave + visit.leg).max(customer.open) + customer.service
    }

    #[inline(always)]
    fn latest_time(&self, part: &Part, index: usize) -> i64 {
        let (customer, next) = (&part.customers[self.visits[index].node], &self.visits[index + 1]);
        (next.latest - next.leg - customer.service).min(customer.close)
    }
}

pub(super) fn nodes(visits: &[Visit]) -> impl DoubleEndedIterator<Item = usize> + Clone {
    visits.iter().map(|visit| visit.node)
}
