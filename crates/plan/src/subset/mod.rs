//! The exact method for few customers and any fleet.
//!
//! A dynamic programme finds the best route for each set of customers and each class of vehicles
//! (Held and Karp 1962). A second one shares the sets among the vehicles, in O(3ⁿ) for each.

mod budget;
mod routes;

use tercet_runtime::watch::Watch;

use crate::model::Model;
use crate::prover::{Known, Prover, Turn};
use crate::solution::{Solution, Tour};
use crate::travel::MISSING;
use budget::Budget;
use routes::Routes;

/// The most customers: the first programme has 2ⁿ n states.
const MAX_CUSTOMERS: usize = 20;
/// The most costs that the second programme keeps.
const MAX_CELLS: usize = 1 << 25;

/// It cannot stop halfway and go on, so it saves up its turns, and then tries.
struct Subsets<'a> {
    model: &'a Model<'a>,
    saved: u64,
    needed: u64,
}

pub(crate) fn prover<'a>(model: &'a Model) -> Option<Box<dyn Prover + 'a>> {
    let is_small = model.customers <= MAX_CUSTOMERS;
    is_small.then(|| Box::new(Subsets { model, saved: 0, needed: 200 << model.customers }) as _)
}

impl Prover for Subsets<'_> {
    fn run(&mut self, known: &mut Known, work: u64, watch: &Watch) -> Turn {
        self.saved += work;
        if self.saved < self.needed {
            return Turn::More;
        }
        // One that has paid for a third of a try is let through: most tries that fail would waste more.
        let budget = 3 * std::mem::take(&mut self.saved);
        self.needed = budget.saturating_mul(2);
        solve(self.model, known, budget, watch)
    }
}

/// Finds and proves the optimum, unless that takes more `work`, or more memory than is allowed.
pub(crate) fn solve(model: &Model, known: &mut Known, work: u64, watch: &Watch) -> Turn {
    if model.customers > MAX_CUSTOMERS {
        return Turn::Spent;
    }
    match optimum(model, &mut Budget::new(work, watch)) {
        Ok(solution) => {
            known.most_served = solution.served();
            known.raise(solution.served(), solution.cost);
            known.best.keep_better(solution);
            Turn::Spent
        }
        Err(turn) => turn,
    }
}

/// One more vehicle of a class, and the least cost of each set with it and those before.
struct Layer {
    class: usize,
    costs: Vec<i64>,
}

fn optimum(model: &Model, budget: &mut Budget) -> Result<Solution, Turn> {
    let sets = 1_usize << model.customers;
    let mut none = vec![MISSING; sets];
    none[0] = 0;
    let (mut layers, mut all_routes) = (vec![Layer { class: 0, costs: none }], Vec::new());
    for (index, class) in model.classes.iter().enumerate() {
        let routes = Routes::new(model, class, budget)?;
        for _ in &class.vehicles {
            let last = &layers[layers.len() - 1].costs;
            let costs = add_vehicle(last, &routes.costs, budget)?;
            if costs == *last {
                break;
            } else if (layers.len() + 3 * all_routes.len()) * sets > MAX_CELLS {
                return Err(Turn::Spent);
            }
            layers.push(Layer { class: index, costs });
        }
        all_routes.push(routes);
    }

    let costs = &layers[layers.len() - 1].costs;
    let served = (0..sets).filter(|&set| costs[set] < MISSING);
    let mut set = served.max_by_key(|&set| (set.count_ones(), -costs[set])).unwrap_or(0);
    let mut solution = Solution { tours: Vec::new(), cost: costs[set] };
    for pair in layers.windows(2).rev() {
        let (before, Layer { class, costs }) = (&pair[0].costs, &pair[1]);
        let routes = &all_routes[*class];
        let is_used =
            |&own: &usize| own & !set == 0 && before[set ^ own] + routes.costs[own] == costs[set];
        if before[set] > costs[set]
            && let Some(own) = (1..=set).find(is_used)
        {
            solution.tours.push(Tour { class: *class, customers: routes.order(own) });
            set ^= own;
        }
    }
    Ok(solution)
}

/// The least cost of each set, if one more vehicle with these `routes` may take a part of it.
fn add_vehicle(fleet: &[i64], routes: &[i64], budget: &mut Budget) -> Result<Vec<i64>, Turn> {
    // The sum is symmetric, so the list with fewer feasible sets leads.
    let feasible = |costs: &[i64]| costs.iter().filter(|&&cost| cost < MISSING).count();
    let (sparse, dense) =
        if feasible(fleet) < feasible(routes) { (fleet, routes) } else { (routes, fleet) };
    let mut costs = vec![MISSING; fleet.len()];
    for (own, &cost) in sparse.iter().enumerate().filter(|&(_, &cost)| cost < MISSING) {
        let others = (fleet.len() - 1) & !own;
        budget.spend(2 << others.count_ones())?;
        let mut rest = others;
        loop {
            costs[own | rest] = costs[own | rest].min(cost + dense[rest]);
            if rest == 0 {
                break;
            }
            rest = (rest - 1) & others;
        }
    }
    Ok(costs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Case, assert_true};

    #[test]
    fn the_optimum_is_that_of_brute_force() {
        let (mut rng, mut partial) = (fastrand::Rng::with_seed(1), 0);
        for index in 0..4000 {
            Case::random(&mut rng, 1 + index % 6, 1 + index / 6 % 3).with_model(|model| {
                let mut known = Known::new(model.customers);
                solve(model, &mut known, u64::MAX, &Watch::unlimited());
                assert!(known.is_proven());
                assert_eq!(assert_true(model, &known), (known.best.served(), known.best.cost));
                partial += usize::from(known.most_served < model.customers);
            });
        }
        assert!((400..3600).contains(&partial), "{partial}");
    }

    #[test]
    fn without_enough_work_nothing_is_claimed() {
        Case::random(&mut fastrand::Rng::with_seed(2), 9, 2).with_model(|model| {
            let mut known = Known::new(model.customers);
            assert_eq!(solve(model, &mut known, 100, &Watch::unlimited()), Turn::More);
            assert_eq!((known.most_served, known.bound_for(9)), (9, 0));
        });
    }
}
