//! The cheapest plan that consists of candidates, by depth-first search.

use super::enumeration::{Candidate, Set, members};
use super::network::SCALE;
use crate::prover::Known;
use crate::solution::{Solution, Tour};

/// The choice of a candidate for the customer that has the fewest.
struct Branch {
    uncovered: Set,
    /// Scaled.
    bound: i128,
    /// The candidates that go with those chosen so far.
    open: Vec<usize>,
    /// Those of them for the customer that are yet to be tried, the cheapest last.
    choices: Vec<usize>,
}

pub(super) struct Partition {
    /// With the costs that they add to a bound, the dearest first.
    candidates: Vec<(Candidate, i64)>,
    /// For each class. The last is that of a customer left out.
    limits: Vec<usize>,
    branches: Vec<Branch>,
    /// One for each branch but the last.
    chosen: Vec<usize>,
    /// Only cheaper plans are sought. It falls as they are found.
    pub target: i64,
}

impl Partition {
    pub(super) fn new(
        mut candidates: Vec<(Candidate, i64)>,
        limits: Vec<usize>,
        customers: usize,
        bound: i128,
        target: i64,
    ) -> Self {
        candidates.sort_by_key(|candidate| -candidate.1);
        let all = Vec::from_iter(0..candidates.len());
        let mut partition =
            Self { candidates, limits, branches: Vec::new(), chosen: Vec::new(), target };
        let root = partition.branch(Set::MAX >> (Set::BITS as usize - customers), bound, &all);
        partition.branches.extend(root);
        partition
    }

    /// Tries one choice. Returns the work, unless none is left.
    pub(super) fn advance(&mut self, known: &mut Known) -> Option<u64> {
        self.chosen.truncate(self.branches.len().checked_sub(1)?);
        let Some(choice) = self.branches.last_mut()?.choices.pop() else {
            self.branches.pop();
            return Some(50);
        };
        self.chosen.push(choice);
        let (last, (candidate, cost)) = (self.branches.last()?, &self.candidates[choice]);
        let (uncovered, work) = (last.uncovered & !candidate.set, 600 + 6 * last.open.len() as u64);
        if uncovered == 0 {
            self.report(known);
        } else {
            let next = self.branch(uncovered, last.bound + i128::from(*cost), &last.open);
            self.branches.extend(next);
        }
        Some(work)
    }

    /// None if the `uncovered` cannot be served below the target.
    fn branch(&self, uncovered: Set, bound: i128, earlier: &[usize]) -> Option<Branch> {
        let room = i128::from(self.target - 1) * i128::from(SCALE) - bound;
        let mut spare = self.limits.clone();
        self.chosen.iter().for_each(|&index| spare[self.candidates[index].0.class] -= 1);
        // For each customer, its candidates, and its least part of the cost of one.
        let (mut open, mut options) = (Vec::new(), [(0, i64::MAX); Set::BITS as usize]);
        for &index in earlier {
            let (candidate, cost) = &self.candidates[index];
            if candidate.set & !uncovered == 0
                && i128::from(*cost) <= room
                && spare[candidate.class] > 0
            {
                open.push(index);
                let part = cost / candidate.order.len() as i64;
                for &customer in &candidate.order {
                    let own = &mut options[usize::from(customer)];
                    *own = (own.0 + 1, own.1.min(part));
                }
            }
        }
        let least: i128 = members(uncovered).map(|customer| i128::from(options[customer].1)).sum();
        let customer = members(uncovered).min_by_key(|&customer| options[customer].0)?;
        let holds = |index: &usize| self.candidates[*index].0.set >> customer & 1 == 1;
        let choices = (least <= room).then(|| open.iter().copied().filter(holds).collect())?;
        Some(Branch { uncovered, bound, open, choices })
    }

    fn report(&mut self, known: &mut Known) {
        let chosen = self.chosen.iter().map(|&index| &self.candidates[index].0);
        let tours =
            chosen.clone().filter(|own| own.class + 1 < self.limits.len()).map(|own| Tour {
                class: own.class,
                customers: own.order.iter().map(|&customer| customer.into()).collect(),
            });
        let cost = chosen.map(|own| own.cost).sum();
        known.best.keep_better(Solution { tours: tours.collect(), cost });
        self.target = self.target.min(cost);
    }
}
