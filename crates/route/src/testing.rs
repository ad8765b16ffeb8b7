//! Seeded inputs for the unit tests.

use fastrand::Rng;

use crate::{Costs, NO_ROAD};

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

/// Whether `order` holds each number below `nodes` once.
pub(crate) fn is_permutation(order: &[u32], nodes: usize) -> bool {
    let mut sorted = order.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..nodes as u32)
}
