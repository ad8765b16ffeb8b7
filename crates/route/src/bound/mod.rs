//! The lower bound of Held and Karp (1971), for problems too large for the linear programme.
//!
//! A tour is a *1-tree*: a spanning tree of the nodes but node 0, and two edges at node 0. Prices on
//! the nodes change all tours alike, but not all 1-trees, so they are moved until the cheapest
//! 1-tree is as dear as can be. With asymmetric costs a node has one price for leaving and one for
//! entering, and an edge is the cheaper of its two arcs.
//!
//! The prices are moved on a sparse graph. Only a 1-tree over all pairs, in whole numbers, counts as
//! a bound, and its edges then join the sparse graph.

mod clusters;
mod prices;
mod space;
mod tree;

use tercet_runtime::watch::Watch;

use crate::least::Least;
use crate::problem::{Potentials, Problem};
use clusters::Clusters;
use prices::{Link, Prices};
use space::Space;

/// The edges at each node that the sparse graph takes.
const NEIGHBOURS: usize = 5;
/// The steps of each pass, and the size of its first and last one in moats. The short pass makes a
/// good bound come early.
const PASSES: [(usize, f64, f64); 2] = [(100, 0.15, 0.01), (700, 0.05, 0.002)];
const STEPS_PER_BOUND: usize = 25;
/// The weight of the past in the direction of a step, which damps zigzags.
const MEMORY: f64 = 0.5;

/// An ascent that can be run in slices.
pub(crate) struct Ascent<'a> {
    problem: &'a Problem,
    space: Space<'a>,
    prices: Prices,
    links: Vec<Link>,
    clusters: Clusters,
    /// A running mean of the arcs that each node lacks, leaving and entering.
    lacks: [Vec<f64>; 2],
    steps: usize,
    bound: i64,
    /// Work done and not yet asked for, roughly in nanoseconds.
    work: u64,
}

impl<'a> Ascent<'a> {
    /// Finds the first bound, unless the watch stops it. `potentials` are the first prices of a
    /// problem that is not symmetric.
    pub(crate) fn new(
        problem: &'a Problem,
        potentials: &Potentials,
        watch: &Watch,
    ) -> Option<Self> {
        let nodes = problem.nodes();
        let scale = ((1 << 59) / problem.missing()).clamp(1, 1024);
        let scaled = |&price: &i64| price.clamp(-problem.missing(), problem.missing()) * scale;
        let scaled = |prices: &[i64]| prices.iter().map(scaled).collect();
        let prices =
            Prices { scale, leave: scaled(&potentials.leave), enter: scaled(&potentials.enter) };
        let (mut space, mut work) = (Space::new(problem), 0);
        let links = tree::over_all(&mut space, &prices, &mut work, watch)?;
        let length = |link: &Link| {
            (link.costs[0].min(link.costs[1]), link.ends[0] as usize, link.ends[1] as usize)
        };
        let clusters = Clusters::new(nodes, links.iter().map(length).collect());
        let bound = prices.bound(&prices.one_tree(problem, &links));
        let lacks = [vec![0.0; nodes], vec![0.0; nodes]];
        Some(Self { problem, space, prices, links, clusters, lacks, steps: 0, bound, work })
    }

    /// No tour is shorter than this.
    pub(crate) fn bound(&self) -> i64 {
        self.bound
    }

    /// Whether the first pass is over, which brings most of the gain.
    pub(crate) fn is_warm(&self) -> bool {
        self.steps >= PASSES[0].0
    }

    /// The prices, rounded to whole costs.
    pub(crate) fn potentials(&self) -> Potentials {
        let whole = |prices: &[i64]| prices.iter().map(|price| price / self.prices.scale).collect();
        Potentials { leave: whole(&self.prices.leave), enter: whole(&self.prices.enter) }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.step_size().is_none()
    }

    /// Goes on for `work` units of about a microsecond, or until it is finished or must stop.
    pub(crate) fn run(&mut self, work: u64, watch: &Watch) {
        let work = work.saturating_mul(1000);
        while self.work < work
            && !watch.must_stop()
            && let Some(size) = self.step_size()
        {
            if self.steps.is_multiple_of(4 * STEPS_PER_BOUND) {
                self.add_neighbours(watch);
            }
            self.step(size);
            self.steps += 1;
            if self.steps.is_multiple_of(STEPS_PER_BOUND) {
                self.evaluate(watch);
            }
        }
        self.work = self.work.saturating_sub(work);
    }

    /// Falls from the first size of the current pass to its last.
    fn step_size(&self) -> Option<f64> {
        let mut step = self.steps;
        for (length, first, last) in PASSES {
            if step < length {
                let done = step as f64 / length as f64;
                return Some(first / (1.0 + (first / last - 1.0) * done.powi(2)));
            }
            step -= length;
        }
        None
    }

    fn step(&mut self, size: f64) {
        let problem = self.problem;
        let tree = tree::within(&self.links, &self.prices, problem.nodes());
        self.work += 35 * self.links.len() as u64;
        let [leaving, entering] = &mut self.lacks;
        for lack in leaving.iter_mut().chain(entering.iter_mut()) {
            *lack = MEMORY * *lack + (1.0 - MEMORY);
        }
        for (from, to, _) in self.prices.one_tree(problem, &tree) {
            leaving[from] -= 1.0 - MEMORY;
            entering[to] -= 1.0 - MEMORY;
        }
        let limit = problem.missing() * self.prices.scale;
        let shift = |prices: &mut [i64], lacks: &[f64]| {
            for (price, change) in prices.iter_mut().zip(self.clusters.direction(lacks)) {
                *price = price.saturating_add((size * change) as i64).clamp(-limit, limit);
            }
        };
        if problem.is_symmetric() {
            let lacks: Vec<f64> = leaving.iter().zip(&*entering).map(|(a, b)| a + b).collect();
            shift(&mut self.prices.leave, &lacks);
            self.prices.enter.clone_from(&self.prices.leave);
        } else {
            shift(&mut self.prices.leave, leaving);
            shift(&mut self.prices.enter, entering);
        }
    }

    fn evaluate(&mut self, watch: &Watch) {
        if let Some(tree) = tree::over_all(&mut self.space, &self.prices, &mut self.work, watch) {
            self.bound =
                self.bound.max(self.prices.bound(&self.prices.one_tree(self.problem, &tree)));
            self.add_links(tree);
        }
    }

    fn add_neighbours(&mut self, watch: &Watch) {
        self.space.prepare(&self.prices, (0..self.problem.nodes() as u32).collect());
        let (mut links, mut nearest) = (Vec::new(), Least::new(NEIGHBOURS));
        for &from in self.space.nodes.iter().take_while(|_| !watch.must_stop()) {
            let from = from as usize;
            self.work += self.space.search(&self.prices, from, i64::MAX, |to, weight| {
                nearest.offer(weight, to);
                nearest.items.get(NEIGHBOURS - 1).map_or(i64::MAX, |furthest| furthest.0)
            });
            for (_, to) in nearest.items.drain(..) {
                links.push(self.prices.link(self.problem, from, to));
            }
        }
        self.add_links(links);
    }

    fn add_links(&mut self, links: Vec<Link>) {
        self.links.extend(links);
        self.links.sort_by_key(|link| link.ends);
        self.links.dedup();
        self.work += 30 * self.links.len() as u64;
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::metric::Points;
    use crate::problem::Shape;
    use crate::{Metric, testing};

    #[test]
    fn the_bound_is_never_above_the_optimum_and_often_meets_it() {
        let (mut rng, watch) = (Rng::with_seed(7), Watch::unlimited());
        let mut met = 0;
        for nodes in (4..=12).cycle().take(2000) {
            let problem = testing::problem(&mut rng, nodes);
            let mut ascent = Ascent::new(&problem, &Potentials::zero(nodes), &watch).unwrap();
            ascent.run(100, &watch);
            let optimum = testing::optimum(&problem).unwrap_or(i64::MAX);
            assert!(ascent.bound() <= optimum);
            met += usize::from(ascent.bound() == optimum);
        }
        assert!(met > 400, "{met}");
    }

    /// The weight of the minimum spanning tree of all nodes but 0, by Prim.
    fn plain_tree(problem: &Problem, prices: &Prices) -> i64 {
        let mut open: Vec<(i64, usize)> =
            (2..problem.nodes()).map(|node| (i64::MAX, node)).collect();
        let (mut total, mut last) = (0, 1);
        while !open.is_empty() {
            for (weight, node) in &mut open {
                *weight = prices.of_link(&prices.link(problem, last, *node)).0.min(*weight);
            }
            open.sort_unstable();
            let (weight, node) = open.remove(0);
            (total, last) = (total + weight, node);
        }
        total
    }

    #[test]
    fn the_tree_of_points_is_the_plain_one_in_every_metric() {
        use Metric::*;
        let (mut rng, watch) = (Rng::with_seed(8), Watch::unlimited());
        let (plane, globe) = (Plane { scale: 10.0 }, Globe { scale: 0.001 });
        let metrics = [plane, globe, Euc2d, Euc3d, Man2d, Man3d, Max2d, Max3d, Ceil2d, Att, Geo];
        for metric in metrics.repeat(6) {
            let (nodes, spread) = (rng.usize(4..150), rng.choice([0.1, 4.0, 80.0]).unwrap());
            let points = (0..nodes).map(|_| [0; 3].map(|_| rng.f64() * spread)).collect();
            let points = Points::new(points, metric).unwrap();
            let problem = Problem::from_points(nodes, Shape::default(), points).unwrap();
            let leave: Vec<i64> = (0..nodes).map(|_| rng.i64(-80..80)).collect();
            let prices = Prices { scale: 16, enter: leave.clone(), leave };
            let edges = tree::over_all(&mut Space::new(&problem), &prices, &mut 0, &watch).unwrap();
            let weight: i64 = edges.iter().map(|link| prices.of_link(link).0).sum();
            assert_eq!(weight, plain_tree(&problem, &prices));
        }
    }

    #[test]
    fn far_clusters_are_bounded_by_the_round_between_them() {
        let (mut rng, watch) = (Rng::with_seed(9), Watch::unlimited());
        let corner = |node: usize| [(node % 2) as f64 * 1e6, (node / 2 % 2) as f64 * 1e6, 0.0];
        let points = (0..400).map(|node| corner(node).map(|at| at + rng.f64() * 100.0)).collect();
        let points = Points::new(points, Metric::Euc2d).unwrap();
        let problem = Problem::from_points(400, Shape::default(), points).unwrap();
        let mut ascent = Ascent::new(&problem, &Potentials::zero(400), &watch).unwrap();
        ascent.run(u64::MAX, &watch);
        assert!(ascent.bound() > 3_950_000, "{} of about 4,000,000", ascent.bound());
    }
}
