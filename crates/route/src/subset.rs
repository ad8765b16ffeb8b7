//! The exact subset programme (Bellman 1962; Held and Karp 1962): O(2ⁿ n²) time, O(2ⁿ n) memory.
//!
//! Row `set` of the table holds, for every node `next`, the cheapest way from node 0 through
//! exactly the nodes of `set` and on to `next`. A whole row is computed at once, as a vector.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use tercet_runtime::watch::Watch;

use crate::bits::ones_of_word;
use crate::lane::{Lane, relax};
use crate::problem::{Problem, Tour};
use crate::{Error, NO_ROAD, memory};

/// The most nodes between the two ends.
const MAX_INNER_NODES: usize = 22;
/// A lane for each inner node and one for the end, rounded up to whole vectors.
const LANES: usize = 24;
/// Rows between two looks at the watch. So few are always finished.
const BATCH: usize = 1 << 14;

/// The nodes whose order is open: all but node 0 and the other end of a fixed edge.
pub(crate) fn inner_nodes(problem: &Problem) -> usize {
    problem.nodes() - 1 - usize::from(problem.shape().fixed_edge)
}

/// About how many microseconds [`solve`] takes, if the problem is small enough for it.
pub(crate) fn work(problem: &Problem) -> Option<u64> {
    let inner = inner_nodes(problem);
    (inner <= MAX_INNER_NODES).then(|| (1 << inner) / 12)
}

/// The best route, or `None` if there is none. It fails when time or memory runs out.
pub(crate) fn solve(level: Level, problem: &Problem, watch: &Watch) -> Result<Option<Tour>, Error> {
    let first = problem.nodes() - inner_nodes(problem);
    // The node of each lane. The last is the end: node 1 behind a fixed edge, else node 0.
    let nodes: Vec<usize> = (first..problem.nodes()).chain([first - 1]).collect();
    let row = |from: usize| -> [u64; LANES] {
        let cost = |lane: usize| nodes.get(lane).map(|&to| problem.cost(from, to));
        let real = |cost: &i64| (0..problem.missing()).contains(cost);
        std::array::from_fn(|lane| cost(lane).filter(real).map_or(NO_ROAD, |cost| cost as u64))
    };
    let (start, onward): (_, Vec<_>) = (row(0), (first..problem.nodes()).map(row).collect());
    let dearest = |row: &[u64; LANES]| row.iter().copied().filter(|&cost| cost != NO_ROAD).max();
    let lanes = if u32::holds(onward.iter().chain([&start]).filter_map(dearest).sum()) {
        best_order::<u32>(level, start, &onward, watch)?
    } else {
        best_order::<i64>(level, start, &onward, watch)?
    };
    Ok(lanes.map(|lanes| {
        let inner = lanes.into_iter().map(|lane| nodes[lane]);
        problem.tour(inner.chain((0..first).rev()).map(|node| node as u32).collect())
    }))
}

fn best_order<T: Lane>(
    level: Level,
    start: [u64; LANES],
    onward: &[[u64; LANES]],
    watch: &Watch,
) -> Result<Option<Vec<usize>>, Error> {
    let onward: Vec<_> = onward.iter().map(|row| row.map(T::narrow)).collect();
    let sets = 1 << onward.len();
    let mut table = memory::table(sets, 1)?;
    table.push(start.map(T::narrow));
    while table.len() < sets {
        if table.len() > BATCH && watch.must_stop() {
            return Err(Error::stopped(watch));
        }
        let end = sets.min(table.len() + BATCH);
        dispatch!(level, simd => extend(simd, &mut table, &onward, end));
    }
    Ok(trace_back(&table, &onward))
}

#[simd]
fn extend<S: Simd, T: Lane>(_: S, table: &mut Vec<[T; LANES]>, onward: &[[T; LANES]], end: usize) {
    for set in table.len()..end {
        let mut best = [T::FAR; LANES];
        for last in ones_of_word(set as u64) {
            relax(&mut best, table[set ^ (1 << last)][last], &onward[last]);
        }
        table.push(best);
    }
}

fn trace_back<T: Lane>(table: &[[T; LANES]], onward: &[[T; LANES]]) -> Option<Vec<usize>> {
    let (mut set, mut next) = (table.len() - 1, onward.len());
    if table[set][next] == T::FAR {
        return None;
    }
    let mut order = Vec::new();
    while set != 0 {
        let through = |last: usize| table[set ^ (1 << last)][last].plus(onward[last][next]);
        // Of equal ways the one that ends on the highest node, so that ties come in rising order.
        next = ones_of_word(set as u64).filter(|&last| through(last) == table[set][next]).last()?;
        set ^= 1 << next;
        order.push(next);
    }
    order.reverse();
    Some(order)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Shape;
    use crate::{End, Options, max_cost, plain, testing};

    #[test]
    fn every_instruction_set_agrees_with_the_plain_programme() {
        let mut rng = fastrand::Rng::with_seed(3);
        let options = Options::default().end(End::RoundTrip).revisit(false);
        let (mut routes, mut dead_ends) = (0, 0);
        for stops in (2..=10).cycle().take(300).chain([16, 17, 18]) {
            let at_the_lane_limit = u64::from(u32::FAR) / stops as u64 + rng.u64(..2);
            let dearest = rng.choice([1, 1000, at_the_lane_limit, max_cost(stops)]).unwrap();
            let missing = rng.choice([0.0, 0.6]).unwrap();
            let costs = testing::matrix(&mut rng, stops, dearest, missing, false);
            let expected = plain::shortest(&costs, &options);
            let problem =
                Problem::from_costs(stops, Shape::default(), &Watch::unlimited(), |a, b| {
                    costs.get(a, b)
                })
                .unwrap();
            for level in tercet_runtime::simd::available() {
                let tour = solve(level, &problem, &Watch::unlimited()).unwrap();
                assert!(tour.iter().all(|tour| testing::is_permutation(&tour.nodes, stops)));
                assert_eq!(tour.map(|tour| tour.length as u64), expected);
            }
            *(if expected.is_some() { &mut routes } else { &mut dead_ends }) += 1;
        }
        assert!(routes > 150 && dead_ends > 50, "{routes} routes, {dead_ends} without");
    }
}
