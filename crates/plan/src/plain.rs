//! The plain twin: every order of every set of customers, on every vehicle.

use crate::model::Model;

/// For each number of customers, the least cost of a solution that serves exactly so many.
/// Takes O(n!) for each class.
pub(crate) fn least_costs(model: &Model) -> Vec<Option<i64>> {
    let sets = 1_usize << model.customers;
    let mut fleet = vec![None; sets];
    fleet[0] = Some(0);
    for (class, vehicles) in model.classes.iter().map(|class| &class.vehicles).enumerate() {
        let mut alone = vec![None; sets];
        try_orders(model, class, &mut Vec::new(), &mut alone);
        for _ in vehicles.iter().take(model.customers) {
            let share = |set: usize, own: usize| Some(alone[own]? + fleet[set & !own]?);
            let best = |set| {
                (0..=set).filter(|own| own & !set == 0).filter_map(|own| share(set, own)).min()
            };
            fleet = (0..sets).map(best).collect();
        }
    }
    let of_size = |size| (0..sets).filter(move |set| set.count_ones() as usize == size);
    (0..=model.customers).map(|size| of_size(size).filter_map(|set| fleet[set]).min()).collect()
}

/// The most customers that can be served, and the least cost of that.
pub(crate) fn optimum(model: &Model) -> (usize, i64) {
    let costs = least_costs(model).into_iter().enumerate();
    costs.filter_map(|(served, cost)| Some((served, cost?))).next_back().unwrap_or_default()
}

fn try_orders(model: &Model, class: usize, order: &mut Vec<usize>, least: &mut [Option<i64>]) {
    let set: usize = order.iter().map(|customer| 1 << customer).sum();
    least[set] = least[set].into_iter().chain(model.evaluate(class, order)).min();
    for customer in (0..model.customers).filter(|customer| set >> customer & 1 == 0) {
        order.push(customer);
        try_orders(model, class, order, least);
        order.pop();
    }
}
