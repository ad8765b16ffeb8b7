//! The few arcs at each node that moves try to bring into a tour.
//!
//! The nearest nodes alone would never lead out of a cluster. So a list starts with nodes that lie
//! in different directions: the nearest, then the nearest that is not hidden behind one already
//! taken, and so on. As in the Gabriel graph, `w` hides `v` from `u` if the angle at `w` is not
//! acute, which costs alone can tell: uw² + wv² ≤ uv². Nearest nodes fill the rest.

use super::weights::Weights;
use super::work::{TREE_TICKS, Work};
use super::workers::Workers;
use crate::kdtree::{Bounds, KdTree, Query, Site, difference, dot, squared_distance};
use crate::least::Least;

const WIDTH: usize = 10;
/// At most so many of a list are taken for their direction.
const SPREAD: usize = 6;
const NODES_IN_A_JOB: usize = 256;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Candidate {
    pub cost: i64,
    pub node: u32,
}

/// For each node, lists of other nodes, cheapest first.
pub(super) struct Candidates {
    width: usize,
    /// The lists of arcs that leave each node, then, unless costs are symmetric, that enter it.
    lists: Vec<Candidate>,
    entering: usize,
}

impl Candidates {
    /// Takes O(n log n) with a `tree`, else O(n²). `None` if time or memory ran out.
    pub fn new(weights: &Weights, tree: Option<&KdTree>, workers: &mut Workers) -> Option<Self> {
        let nodes = weights.nodes();
        let width = WIDTH.min(nodes - 1);
        let rows = if weights.is_symmetric() { nodes } else { 2 * nodes };
        let mut lists = Vec::new();
        lists.try_reserve_exact(rows * width).ok()?;
        while lists.len() < rows * width && !workers.watch.must_stop() {
            lists.resize((rows * width).min(lists.len() + (1 << 20)), Candidate::default());
        }
        let jobs = lists.chunks_mut(NODES_IN_A_JOB * width).enumerate().collect();
        let watch = workers.watch;
        let job_ticks = (NODES_IN_A_JOB * nodes.min(500) * 8) as u64;
        workers.map(jobs, job_ticks, |(job, lists): (usize, &mut [Candidate]), work| {
            let mut chooser = Chooser { weights, width, chosen: Vec::new(), others: Vec::new() };
            for (row, list) in (job * NODES_IN_A_JOB..).zip(lists.chunks_mut(width)) {
                if work.must_stop() || (row % NODES_IN_A_JOB == 0 && watch.must_stop()) {
                    return;
                }
                chooser.fill(list, row % nodes, row >= nodes, tree, work);
            }
        });
        (!watch.must_stop()).then_some(Self { width, lists, entering: rows - nodes })
    }

    /// The arcs that leave `node`.
    #[inline]
    pub fn leaving(&self, node: u32) -> &[Candidate] {
        &self.lists[node as usize * self.width..][..self.width]
    }

    /// The arcs that enter `node`.
    #[inline]
    pub fn entering(&self, node: u32) -> &[Candidate] {
        &self.lists[(self.entering + node as usize) * self.width..][..self.width]
    }
}

struct Chooser<'a> {
    weights: &'a Weights<'a>,
    width: usize,
    chosen: Vec<u32>,
    /// The cost and the number of each node still in question.
    others: Vec<(i64, u32)>,
}

impl Chooser<'_> {
    fn fill(
        &mut self,
        list: &mut [Candidate],
        node: usize,
        entering: bool,
        tree: Option<&KdTree>,
        work: &mut Work,
    ) {
        let (weights, problem) = (self.weights, self.weights.problem);
        let cost =
            |near, far| if entering { weights.cost(far, near) } else { weights.cost(near, far) };
        self.chosen.clear();
        let shape = problem.shape();
        if shape.fixed_edge && node < 2 {
            self.take(1 - node as u32);
        }
        if shape.free_node && node != 0 {
            self.take(0);
        }
        match (tree, problem.points()) {
            (Some(tree), Some(points)) if !(shape.free_node && node == 0) => {
                self.choose_in_space(tree, points.site(node), work);
            }
            _ => {
                self.choose_by_cost(node as u32, cost);
                work.add(8 * problem.nodes() + 400);
            }
        }
        for (candidate, &far) in list.iter_mut().zip(&self.chosen) {
            *candidate = Candidate { cost: cost(node as u32, far), node: far };
        }
        list.sort_by_key(|candidate| candidate.cost);
    }

    fn take(&mut self, node: u32) {
        if self.chosen.len() < self.width && !self.chosen.contains(&node) {
            self.chosen.push(node);
        }
    }

    fn choose_by_cost(&mut self, node: u32, cost: impl Fn(u32, u32) -> i64) {
        let mut nearest = Least::new(self.width);
        self.others.clear();
        // Each list starts after its own node, so that ties do not all go to the same few.
        for others in [node + 1..self.weights.nodes() as u32, 0..node] {
            self.others.extend(others.map(|far| (cost(node, far), far)));
        }
        self.others.iter().for_each(|&(cost, far)| nearest.offer(cost, far));
        // A node in the same place would hide all others.
        let real = 1..self.weights.problem.missing();
        self.others.retain(|(cost, _)| real.contains(cost));
        let square = |cost: i64| (cost as f64).powi(2);
        for _ in 0..SPREAD {
            let Some(&(leg, taken)) = self.others.iter().min_by_key(|other| other.0) else { break };
            self.take(taken);
            // As `retain`, but without a branch, which would go either way as often.
            let mut kept = 0;
            for at in 0..self.others.len() {
                let (direct, far) = self.others[at];
                self.others[kept] = (direct, far);
                kept += usize::from(
                    (far != taken) & (square(leg) + square(cost(taken, far)) > square(direct)),
                );
            }
            self.others.truncate(kept);
        }
        nearest.items.iter().for_each(|&(_, far)| self.take(far));
    }

    fn choose_in_space(&mut self, tree: &KdTree, site: Site, work: &mut Work) {
        let mut nearest = Nearest { site, least: Least::new(self.width) };
        work.add(TREE_TICKS * tree.walk(site.position, &mut nearest));
        let mut unhidden = Unhidden { from: site.position, walls: Vec::new(), found: None };
        for _ in 0..SPREAD {
            // The nearest nodes answer most of these questions without a walk.
            for (_, near) in &nearest.least.items {
                unhidden.meet(near);
            }
            if unhidden.found.is_none() {
                work.add(TREE_TICKS * tree.walk(site.position, &mut unhidden));
            }
            let Some((distance, taken)) = unhidden.found.take() else { break };
            unhidden.walls.push((difference(taken.position, site.position), distance));
            self.take(taken.node);
        }
        nearest.least.items.iter().for_each(|(_, site)| self.take(site.node));
        work.add(800);
    }
}

/// The sites nearest to `site`.
struct Nearest {
    site: Site,
    least: Least<f64, Site>,
}

impl Query for Nearest {
    fn enters(&self, _: usize, _: &Bounds, distance: f64) -> bool {
        self.least.admits(distance)
    }

    fn meet(&mut self, site: &Site) {
        if site.node != self.site.node {
            self.least.offer(squared_distance(site.position, self.site.position), *site);
        }
    }
}

/// The nearest site, apart from those at `from` itself, that is behind no wall.
struct Unhidden {
    from: [f64; 3],
    /// Planes through the sites already taken, facing `from`: the way there, and its square.
    walls: Vec<([f64; 3], f64)>,
    found: Option<(f64, Site)>,
}

impl Unhidden {
    fn is_nearer(&self, distance: f64) -> bool {
        self.found.is_none_or(|found| distance < found.0)
    }
}

impl Query for Unhidden {
    fn enters(&self, _: usize, bounds: &Bounds, distance: f64) -> bool {
        let (low, high) = (difference(bounds.low, self.from), difference(bounds.high, self.from));
        let hides = |&(way, square): &([f64; 3], f64)| {
            let least =
                |axis: usize| way[axis] * if way[axis] > 0.0 { low[axis] } else { high[axis] };
            least(0) + least(1) + least(2) >= square
        };
        self.is_nearer(distance)
            && dot(low, low) + dot(high, high) > 0.0
            && !self.walls.iter().any(hides)
    }

    fn meet(&mut self, site: &Site) {
        let offset = difference(site.position, self.from);
        let distance = dot(offset, offset);
        if distance > 0.0
            && self.is_nearer(distance)
            && self.walls.iter().all(|&(way, square)| dot(offset, way) < square)
        {
            self.found = Some((distance, *site));
        }
    }
}
