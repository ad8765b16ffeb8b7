//! An order of the customers in which near ones mostly stand together.
//!
//! It halves them again and again between two that lie far apart, as FastMap does (Faloutsos and
//! Lin 1995). So it needs no coordinates, and only O(n log n) travel times.

use crate::model::Model;

pub(super) fn order(model: &Model) -> Vec<usize> {
    let mut order: Vec<usize> = (0..model.customers).collect();
    arrange(model, model.classes[0].start, &mut order);
    order
}

/// The half that is nearer to the `previous` node comes first.
fn arrange(model: &Model, previous: usize, customers: &mut [usize]) {
    if customers.len() < 2 {
        return;
    }
    let farthest = |from| customers.iter().copied().max_by_key(|&to| model.travel(from, to));
    let last = farthest(previous).unwrap_or(previous);
    let first = farthest(last).unwrap_or(last);
    customers.sort_by_cached_key(|&to| model.travel(first, to) - model.travel(last, to));
    let (near, far) = customers.split_at_mut(customers.len() / 2);
    arrange(model, previous, near);
    arrange(model, near[near.len() - 1], far);
}
