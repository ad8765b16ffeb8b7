//! The edges that the first linear programme has.

use super::model::{Edge, Model};
use crate::least::Least;
use crate::problem::{Potentials, Tour, arcs};

const EDGES_PER_PORT: usize = 5;

/// The cheapest few edges at each port under `potentials`, and those of `tour`, sorted.
pub(super) fn core(model: &Model, potentials: &Potentials, tour: Option<&Tour>) -> Vec<Edge> {
    let mut cheapest: Vec<_> = (0..model.ports()).map(|_| Least::new(EDGES_PER_PORT)).collect();
    for edge in model.edges() {
        let (from, to) = edge.nodes();
        let cost = model.cost(edge) - potentials.leave[from] - potentials.enter[to];
        // Among equals each port prefers other edges, or all would crowd on the first few nodes.
        let key = (cost, edge.to.wrapping_sub(edge.from).wrapping_mul(40503), edge);
        for port in model.ends(edge) {
            cheapest[port].offer(key, edge);
        }
    }
    let mut core: Vec<Edge> =
        cheapest.iter().flat_map(|few| &few.items).map(|item| item.1).collect();
    let of_tour =
        tour.into_iter().flat_map(|tour| arcs(&tour.nodes)).map(|(from, to)| model.edge(from, to));
    core.extend(of_tour.filter(|&edge| model.exists(edge)).chain(model.fixed_edge()));
    core.sort_unstable();
    core.dedup();
    core
}
