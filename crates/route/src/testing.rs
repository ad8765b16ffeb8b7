//! Seeded inputs for the unit tests.

use fastrand::Rng;
use tercet_runtime::watch::Watch;

use crate::problem::{Problem, Shape, Tour};
use crate::{Costs, NO_ROAD, max_cost, subset};

/// A random matrix that often holds 0 and `dearest`, and lacks the share `missing` of its roads.
pub(crate) fn matrix(
    rng: &mut Rng,
    stops: usize,
    dearest: u64,
    missing: f64,
    symmetric: bool,
) -> Costs {
    let mut costs = Vec::new();
    for cell in 0..stops * stops {
        let (from, to) = (cell / stops, cell % stops);
        costs.push(match rng.u8(..20) {
            _ if symmetric && to < from => costs[to * stops + from],
            _ if rng.f64() < missing => NO_ROAD,
            0 => 0,
            1..=3 => dearest,
            _ => rng.u64(..=dearest),
        });
    }
    Costs::matrix(stops, costs).unwrap()
}

/// A problem of any shape, with ties, free arcs, missing arcs, or huge costs that differ little.
pub(crate) fn problem(rng: &mut Rng, nodes: usize) -> Problem {
    let (symmetric, missing) = (rng.bool(), rng.choice([0.0, 0.0, 0.3, 0.6]).unwrap());
    let huge = max_cost(nodes) / 4;
    let dearest = rng.choice([1, 4, 100, 1 << 30, huge]).unwrap();
    let costs = matrix(rng, nodes, dearest, missing, symmetric);
    // Corners of a small grid add clusters and near symmetry, which need cuts and splits.
    let corners: Vec<[u64; 2]> = (0..nodes).map(|_| [rng.u64(..3), rng.u64(..3)]).collect();
    // Beyond 53 bits the simplex method is blind to small differences, and all ties are tried.
    let step = rng.choice([0, dearest / 2, if nodes <= 7 { huge / 2 } else { 1 << 32 }]).unwrap();
    let apart = |a: usize, b: usize| {
        (0..2).map(|axis| corners[a][axis].abs_diff(corners[b][axis])).sum::<u64>()
    };
    let shape = Shape {
        free_node: symmetric && rng.u8(..3) == 0,
        fixed_edge: symmetric && rng.u8(..3) == 0,
    };
    let cost = |a, b| costs.get(a, b).saturating_add(step * apart(a, b));
    Problem::from_costs(nodes, shape, &Watch::unlimited(), cost).unwrap()
}

fn best_tour(problem: &Problem) -> Option<Tour> {
    subset::solve(tercet_runtime::simd::best(), problem, &Watch::unlimited()).unwrap()
}

/// The length of the best route, by the subset programme.
pub(crate) fn optimum(problem: &Problem) -> Option<i64> {
    best_tour(problem).map(|tour| tour.length)
}

/// A route that is a little longer than the best.
pub(crate) fn near_optimum(rng: &mut Rng, problem: &Problem) -> Option<Tour> {
    let best = best_tour(problem)?;
    let swapped = |_| {
        let mut nodes = best.nodes.clone();
        nodes.swap(rng.usize(..problem.nodes()), rng.usize(..problem.nodes()));
        problem.tour(nodes)
    };
    let worse =
        (0..40).map(swapped).filter(|tour| tour.length > best.length && problem.is_route(tour));
    worse.min_by_key(|tour| tour.length)
}

/// Whether `order` holds each number below `nodes` once.
pub(crate) fn is_permutation(order: &[u32], nodes: usize) -> bool {
    let mut sorted = order.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..nodes as u32)
}
