//! Prices on the nodes, and what edges and 1-trees weigh under them.

use crate::problem::Problem;

/// Prices in fractions of a cost. With symmetric costs the two lists are equal.
pub(super) struct Prices {
    pub scale: i64,
    pub leave: Vec<i64>,
    pub enter: Vec<i64>,
}

/// An edge with the costs of its two arcs, times the scale.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub ends: [u32; 2],
    pub costs: [i64; 2],
}

impl Prices {
    /// The scaled costs from `a` to `b` and back.
    #[inline]
    pub fn costs(&self, problem: &Problem, a: usize, b: usize) -> [i64; 2] {
        let there = problem.cost(a, b);
        [there, if problem.is_symmetric() { there } else { problem.cost(b, a) }]
            .map(|cost| cost * self.scale)
    }

    pub fn link(&self, problem: &Problem, a: usize, b: usize) -> Link {
        let (a, b) = (a.min(b), a.max(b));
        Link { ends: [a as u32, b as u32], costs: self.costs(problem, a, b) }
    }

    /// The weight of the cheaper arc between two nodes, and whether that is the one back.
    #[inline]
    pub fn weight(&self, a: usize, b: usize, costs: [i64; 2]) -> (i64, bool) {
        let (there, back) =
            (costs[0] - self.leave[a] - self.enter[b], costs[1] - self.leave[b] - self.enter[a]);
        (there.min(back), back < there)
    }

    #[inline]
    pub fn of_link(&self, link: &Link) -> (i64, bool) {
        self.weight(link.ends[0] as usize, link.ends[1] as usize, link.costs)
    }

    /// The arcs `(from, to, weight)` of `tree`, and the cheapest ones out of and into node 0.
    pub fn one_tree(&self, problem: &Problem, tree: &[Link]) -> Vec<(usize, usize, i64)> {
        let arc = |from, to| {
            (from, to, problem.cost(from, to) * self.scale - self.leave[from] - self.enter[to])
        };
        let out = (1..problem.nodes()).map(|to| arc(0, to)).min_by_key(|arc| arc.2);
        let is_free =
            |&from: &usize| !problem.is_symmetric() || out.is_none_or(|out| out.1 != from);
        let back =
            (1..problem.nodes()).filter(is_free).map(|from| arc(from, 0)).min_by_key(|arc| arc.2);
        let directed = tree.iter().map(|link| {
            let (weight, back) = self.of_link(link);
            (link.ends[usize::from(back)] as usize, link.ends[usize::from(!back)] as usize, weight)
        });
        directed.chain(out).chain(back).collect()
    }

    pub fn bound(&self, one_tree: &[(usize, usize, i64)]) -> i64 {
        let terms = one_tree.iter().map(|arc| &arc.2).chain(&self.leave).chain(&self.enter);
        let (total, scale): (i128, i128) =
            (terms.map(|&term| i128::from(term)).sum(), self.scale.into());
        (total + scale - 1).div_euclid(scale).max(i64::MIN.into()) as i64
    }
}
