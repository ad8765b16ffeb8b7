//! Crosses solutions by exchanging routes (Nagata and Kobayashi 2010), and keeps them diverse.

use fastrand::Rng;

use crate::model::Model;
use crate::solution::{Solution, Tour};

/// Some neighbouring tours of `donor`, and what they leave of the tours of `base`. A tour that has lost
/// most of its customers goes, so the child serves fewer than its parents.
pub(super) fn cross(model: &Model, base: &Solution, donor: &Solution, rng: &mut Rng) -> Solution {
    let seed = rng.usize(..model.customers);
    let distance = |tour: &Tour| {
        tour.customers.iter().map(|&to| model.travel(seed, to) as f64).sum::<f64>()
            / tour.customers.len() as f64
    };
    let mut tours: Vec<Tour> =
        donor.tours.iter().filter(|tour| !base.tours.contains(tour)).cloned().collect();
    tours.sort_by_cached_key(|tour| distance(tour) as i64);
    tours.truncate(rng.usize(1..=tours.len().div_ceil(2).max(1)));

    let mut spare: Vec<usize> = model.classes.iter().map(|class| class.vehicles.len()).collect();
    let mut is_donated = vec![false; model.customers];
    for tour in &tours {
        spare[tour.class] -= 1;
        for &customer in &tour.customers {
            model.unmet_group(customer, &mut is_donated);
        }
    }
    let mut rests = Vec::new();
    for tour in &base.tours {
        let customers: Vec<usize> =
            tour.customers.iter().copied().filter(|&customer| !is_donated[customer]).collect();
        let kept = customers.len() as f64 / tour.customers.len() as f64;
        if kept > 0.5 && model.evaluate(tour.class, &customers).is_some() {
            rests.push((kept, Tour { class: tour.class, customers }));
        }
    }
    rests.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, tour) in rests {
        if spare[tour.class] > 0 {
            spare[tour.class] -= 1;
            tours.push(tour);
        }
    }
    let cost = tours.iter().filter_map(|tour| model.evaluate(tour.class, &tour.customers)).sum();
    Solution { tours, cost }
}

/// Which of the `members` must go for `child`, if any: one within the `radius`, or else the worst.
/// So no family crowds out the others before it is time.
pub(super) fn displaced<'a>(
    model: &Model,
    members: impl Iterator<Item = &'a Solution> + Clone,
    child: &Solution,
    radius: f64,
) -> Option<usize> {
    let mut next = vec![usize::MAX; model.customers];
    for pair in child.tours.iter().flat_map(|tour| tour.customers.windows(2)) {
        next[pair[0]] = pair[1];
    }
    let is_near = |member: &Solution| {
        let pairs = member.tours.iter().flat_map(|tour| tour.customers.windows(2));
        let broken =
            pairs.filter(|pair| next[pair[0]] != pair[1] && next[pair[1]] != pair[0]).count();
        broken as f64 <= radius * model.customers as f64
    };
    let best_near = members
        .clone()
        .enumerate()
        .filter(|(_, member)| is_near(member))
        .min_by_key(|(_, member)| member.rank());
    let (index, rival) =
        best_near.or_else(|| members.enumerate().max_by_key(|(_, member)| member.rank()))?;
    (child.rank() < rival.rank()).then_some(index)
}
