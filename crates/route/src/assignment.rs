//! The cheapest way to give each node a successor, and a tour patched from it.
//!
//! Every tour is such an assignment, so it is a lower bound, and a good one on costs that are far
//! from symmetric. It is found by shortest augmenting paths (Jonker and Volgenant 1987), in O(n³)
//! time at worst. Its cycles are joined as Karp (1979) does.

use tercet_runtime::watch::Watch;

use crate::problem::{Potentials, Problem, Tour};

const NOBODY: usize = usize::MAX;

/// An assignment in the making. At all times no arc costs less than the potentials of its ends,
/// and the assigned arcs cost exactly that.
pub(crate) struct Assignment<'a> {
    problem: &'a Problem,
    matrix: &'a [i64],
    pub potentials: Potentials,
    successors: Vec<usize>,
    predecessors: Vec<usize>,
}

/// Nodes whose arcs lead to fewer nodes than they are, which no tour can serve (Hall 1935).
pub(crate) struct Crowd {
    pub nodes: Vec<usize>,
    pub exits: Vec<usize>,
}

impl<'a> Assignment<'a> {
    /// Assigns as many nodes as it can before the watch stops it. `matrix` is that of `problem`.
    pub(crate) fn new(
        problem: &'a Problem,
        matrix: &'a [i64],
        watch: &Watch,
    ) -> Result<Self, Crowd> {
        let nodes = problem.nodes();
        let mut enter = vec![problem.missing(); nodes];
        for (from, row) in matrix.chunks_exact(nodes).enumerate() {
            if watch.must_stop_at(from) {
                enter.fill(-problem.offset());
                break;
            }
            enter.iter_mut().zip(row).for_each(|(least, &cost)| *least = cost.min(*least));
        }
        let potentials = Potentials { leave: vec![0; nodes], enter };
        let (successors, predecessors) = (vec![NOBODY; nodes], vec![NOBODY; nodes]);
        let mut assignment = Self { problem, matrix, potentials, successors, predecessors };
        let mut left: Vec<usize> = (0..nodes).collect();
        left.retain(|&node| watch.must_stop_at(node) || !assignment.assign_cheapest(node));
        for node in left.into_iter().take_while(|_| !watch.must_stop()) {
            assignment.augment(node)?;
        }
        Ok(assignment)
    }

    /// No route is shorter than this.
    pub(crate) fn bound(&self) -> i64 {
        let prices = self.potentials.leave.iter().chain(&self.potentials.enter);
        prices.map(|&price| i128::from(price)).sum::<i128>() as i64
    }

    /// The cycles of a finished assignment, joined into one from the longest down.
    pub(crate) fn patched(&self, watch: &Watch) -> Option<Tour> {
        if self.successors.contains(&NOBODY) {
            return None;
        }
        let mut next = self.successors.clone();
        let mut seen = vec![false; next.len()];
        let mut cycles: Vec<Vec<usize>> =
            (0..next.len()).map(|first| follow(&next, first, &mut seen)).collect();
        cycles.sort_by_key(Vec::len);
        let mut joined = cycles.pop()?;
        for cycle in cycles.iter().rev().take_while(|cycle| !cycle.is_empty()) {
            let cost = |from, to| self.problem.cost(from, to);
            let extra = |&(a, b): &(usize, usize)| {
                cost(a, next[b]) + cost(b, next[a]) - cost(a, next[a]) - cost(b, next[b])
            };
            let pairs = cycle.iter().flat_map(|&a| joined.iter().map(move |&b| (a, b)));
            let (a, b) = pairs.min_by_key(extra)?;
            if watch.must_stop_at(joined.len()) {
                return None;
            }
            next.swap(a, b);
            joined.extend(cycle);
        }
        seen.fill(false);
        let nodes = follow(&next, 0, &mut seen).into_iter().map(|node| node as u32);
        Some(self.problem.tour(nodes.collect()))
    }

    /// The real arcs from `node`, each with its cost less the potential of its head.
    fn arcs(&self, node: usize) -> impl Iterator<Item = (usize, i64)> {
        let nodes = self.problem.nodes();
        let arcs =
            self.matrix[node * nodes..][..nodes].iter().zip(&self.potentials.enter).enumerate();
        let real = arcs.filter(|(_, (cost, _))| **cost < self.problem.missing());
        real.map(|(to, (cost, enter))| (to, cost - enter))
    }

    /// Sets the potential of `node`, and assigns it if one of its cheapest arcs is free.
    fn assign_cheapest(&mut self, node: usize) -> bool {
        let least = self.arcs(node).map(|(_, cost)| cost).min().unwrap_or(0);
        self.potentials.leave[node] = least;
        let free =
            self.arcs(node).find(|&(to, cost)| cost == least && self.predecessors[to] == NOBODY);
        let Some((to, _)) = free else { return false };
        (self.successors[node], self.predecessors[to]) = (to, node);
        true
    }

    /// Assigns `first` along the cheapest chain of displacements.
    fn augment(&mut self, first: usize) -> Result<(), Crowd> {
        let nodes = self.problem.nodes();
        let (mut distances, mut tails) = (vec![i64::MAX; nodes], vec![first; nodes]);
        let (mut open, mut closed): (Vec<usize>, Vec<usize>) = ((0..nodes).collect(), Vec::new());
        let (mut tail, mut reach) = (first, 0);
        let mut head = loop {
            let (row, base) =
                (&self.matrix[tail * nodes..][..nodes], reach - self.potentials.leave[tail]);
            let mut nearest = (i64::MAX, 0);
            for (index, &head) in open.iter().enumerate() {
                let distance = base + (row[head] - self.potentials.enter[head]);
                if distance < distances[head] && row[head] < self.problem.missing() {
                    (distances[head], tails[head]) = (distance, tail);
                }
                if distances[head] < nearest.0
                    || (distances[head] == nearest.0 && self.predecessors[head] == NOBODY)
                {
                    nearest = (distances[head], index);
                }
            }
            if nearest.0 == i64::MAX {
                let nodes =
                    closed.iter().map(|&head| self.predecessors[head]).chain([first]).collect();
                return Err(Crowd { nodes, exits: closed });
            }
            let head = open.swap_remove(nearest.1);
            (tail, reach) = (self.predecessors[head], nearest.0);
            if tail == NOBODY {
                break head;
            }
            closed.push(head);
        };
        self.potentials.leave[first] += reach;
        for passed in closed {
            self.potentials.leave[self.predecessors[passed]] += reach - distances[passed];
            self.potentials.enter[passed] -= reach - distances[passed];
        }
        while head != NOBODY {
            self.predecessors[head] = tails[head];
            head = std::mem::replace(&mut self.successors[tails[head]], head);
        }
        Ok(())
    }
}

/// The nodes from `node` on, up to the first that was seen before.
fn follow(next: &[usize], mut node: usize, seen: &mut [bool]) -> Vec<usize> {
    let mut nodes = Vec::new();
    while !std::mem::replace(&mut seen[node], true) {
        nodes.push(node);
        node = next[node];
    }
    nodes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing;

    #[test]
    fn potentials_prove_the_assignment_and_a_crowd_is_one() {
        let mut rng = fastrand::Rng::with_seed(10);
        let (mut assigned, mut crowds) = (0, 0);
        for nodes in (4..=12).cycle().take(3000) {
            let problem = testing::problem(&mut rng, nodes);
            let heads = |from| {
                (0..nodes)
                    .filter(|&to| problem.cost(from, to) < problem.missing())
                    .collect::<Vec<_>>()
            };
            match Assignment::new(&problem, problem.matrix().unwrap(), &Watch::unlimited()) {
                Ok(assignment) => {
                    let Potentials { leave, enter } = &assignment.potentials;
                    for (from, &successor) in assignment.successors.iter().enumerate() {
                        let slack = |to: usize| problem.cost(from, to) - leave[from] - enter[to];
                        assert_eq!(slack(successor), 0);
                        assert!(heads(from).into_iter().all(|to| slack(to) >= 0));
                    }
                    assert!(
                        testing::optimum(&problem).is_none_or(|best| assignment.bound() <= best)
                    );
                    let tour = assignment.patched(&Watch::unlimited()).unwrap();
                    assert!(testing::is_permutation(&tour.nodes, nodes));
                    assigned += 1;
                }
                Err(Crowd { nodes, exits }) => {
                    assert!(exits.len() < nodes.len());
                    assert!(nodes.into_iter().flat_map(heads).all(|to| exits.contains(&to)));
                    crowds += 1;
                }
            }
        }
        assert!(assigned > 2000 && crowds > 100, "{assigned} {crowds}");
    }
}
