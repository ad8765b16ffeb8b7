//! The edges that the first linear programme has.

use super::model::{Edge, Model};
use crate::problem::{Potentials, Tour, arcs};

const EDGES_PER_PORT: usize = 5;

/// The cheapest few edges at each port under `potentials`, and those of `tour`, sorted.
pub(super) fn core(model: &Model, potentials: &Potentials, tour: Option<&Tour>) -> Vec<Edge> {
    let few = EDGES_PER_PORT;
    let mut cheapest: Vec<Vec<(i64, u16, Edge)>> = vec![Vec::with_capacity(few + 1); model.ports()];
    for edge in model.edges() {
        let (from, to) = edge.nodes();
        let cost = model.cost(edge) - potentials.leave[from] - potentials.enter[to];
        // Among equals each port prefers other edges, or all would crowd on the first few nodes.
        let offer = (cost, edge.to.wrapping_sub(edge.from).wrapping_mul(40503), edge);
        for port in <[usize; 2]>::from(model.ends(edge)) {
            let list = &mut cheapest[port];
            if list.len() < few || offer < list[few - 1] {
                list.insert(list.partition_point(|known| *known < offer), offer);
                list.truncate(few);
            }
        }
    }
    let mut core: Vec<Edge> = cheapest.into_iter().flatten().map(|(_, _, edge)| edge).collect();
    let of_tour =
        tour.into_iter().flat_map(|tour| arcs(&tour.nodes)).map(|(from, to)| model.edge(from, to));
    core.extend(of_tour.filter(|&edge| model.exists(edge)).chain(model.fixed_edge()));
    core.sort_unstable();
    core.dedup();
    core
}
