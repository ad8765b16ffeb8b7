//! The few pairs of a customer and its predecessor that the relaxed routes keep together.
//!
//! A route is told apart by the pairs that it has begun and not yet ended (Ropke and Cordeau 2009).
//! So each pair doubles the states, and is added only once the master's routes break it.

use crate::model::Model;

/// A bit for each pair that a route has begun and not ended.
pub(super) type Open = u8;

/// The most customers times sets of open pairs.
const MAX_STATES: usize = 4096;
/// A pair that routes with a smaller share break is not worth its states.
const LEAST_SHARE: f64 = 0.1;

pub(super) struct Pairs {
    count: usize,
    /// For each customer, the pairs that it begins or ends...
    flips: Vec<Open>,
    /// ...and those that it ends.
    ends: Vec<Open>,
}

impl Pairs {
    pub(super) fn new(customers: usize) -> Self {
        Self { count: 0, flips: vec![0; customers], ends: vec![0; customers] }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn states(&self) -> usize {
        self.flips.len() << self.count
    }

    /// The index of being at `customer` with these pairs `open`.
    #[inline]
    pub(super) fn state(&self, open: Open, customer: usize) -> usize {
        usize::from(open) * self.flips.len() + customer
    }

    /// What is open once a route has gone on to `customer`, if it may.
    #[inline]
    pub(super) fn after(&self, open: Open, customer: usize) -> Option<Open> {
        (open & self.flips[customer] == self.ends[customer]).then_some(open ^ self.flips[customer])
    }

    pub(super) fn allow(&self, customers: &[usize]) -> bool {
        customers.iter().try_fold(0, |open, &customer| self.after(open, customer)) == Some(0)
    }

    /// Adds the pair that these routes, each with its share, gain most by breaking, if there is room.
    /// Tells whether it did.
    pub(super) fn add_broken(&mut self, model: &Model, routes: &[(&[usize], f64)]) -> bool {
        if self.count == Open::BITS as usize || 2 * self.states() > MAX_STATES {
            return false;
        }
        let mut worst = (0.0, None);
        for (second, predecessors) in model.predecessors.iter().enumerate() {
            for &first in predecessors {
                let broken = routes.iter().filter(|(walk, _)| !keeps(walk, [first, second]));
                let share: f64 = broken.map(|(_, share)| share).sum();
                let gain = share * (model.travel(first, second) + 1) as f64;
                if share >= LEAST_SHARE && gain > worst.0 {
                    worst = (gain, Some([first, second]));
                }
            }
        }
        let Some([first, second]) = worst.1 else { return false };
        self.flips[first] |= 1 << self.count;
        self.flips[second] |= 1 << self.count;
        self.ends[second] |= 1 << self.count;
        self.count += 1;
        true
    }
}

/// Whether the visits to the `pair` come as its first and then its second, each time.
fn keeps(walk: &[usize], pair: [usize; 2]) -> bool {
    let mut visits = walk.iter().filter(|customer| pair.contains(customer));
    while let Some(&first) = visits.next() {
        if first != pair[0] || visits.next() != Some(&pair[1]) {
            return false;
        }
    }
    true
}
