//! Finds violated halved inequalities (see [`Cut`]) by linear algebra modulo 2.
//!
//! Halving gains one half if the right sides add up to an odd number. It loses half the slack of
//! each set used, and half the value of each edge whose coefficient is odd. So call sets and edges
//! *items*, each with that loss, and look for items that lose less than 1 in all, have an odd right
//! side, and leave every other edge even once the right handle is added.
//!
//! Such a handle exists if the items cover each cycle of the point an even number of times. An
//! item is therefore a vector with one bit for each cycle of a basis. The items enter a Gaussian
//! elimination cheapest first, and each that depends on earlier ones names a candidate.
//!
//! For example, take a triangle of edges at ½ with an edge at 1 leaving each corner. The ends of
//! those three edges are three sets with no slack, whose right sides add up to 3. With the triangle
//! as the handle every edge is even and nothing is lost: this is the blossom inequality.

use super::cut::Cut;
use super::model::{Edge, Model};
use super::point::Flow;
use super::subtours::Set;
use crate::bits::{self, BitRows};
use crate::partition::Partition;

/// Candidates that lose more are too weakly violated to be worth a row.
const MOST_LOSS: f64 = 0.9;

pub(super) struct Parity<'a> {
    model: &'a Model<'a>,
    /// The items are these sets, then the edges of the point.
    sets: &'a [Set],
    point: &'a [Flow],
    forest: Forest,
    cycles: usize,
    /// For each item: a bit for each cycle, and then the parity of the right side.
    vectors: BitRows,
    /// Roughly in nanoseconds.
    pub work: u64,
}

/// A spanning forest of the ports: of the point's edges where they reach, else of idle ones.
struct Forest {
    /// Each port but the roots, parents first: the port, its parent, and the edge between them.
    steps: Vec<(usize, usize, usize)>,
    /// Whether each edge of the point is in the forest.
    holds: Vec<bool>,
}

/// Sums of items in echelon form: row `c` has its lowest bit at cycle `c`.
struct Basis {
    /// The first half of a row is its vector, and the second tells which owners add up to that.
    rows: BitRows,
    /// The item that made each row.
    owners: Vec<Option<usize>>,
    sum: Vec<u64>,
}

impl<'a> Parity<'a> {
    /// `idle` are edges outside the point, those likeliest to enter it first.
    pub(super) fn new(model: &'a Model, sets: &'a [Set], point: &'a [Flow], idle: &[Edge]) -> Self {
        let forest = Forest::new(model, point, idle);
        let cycles = forest.holds.iter().filter(|&&held| !held).count();
        let vectors = BitRows::new(sets.len() + point.len(), cycles + 1);
        let work = 100 * point.len() as u64;
        let mut parity = Self { model, sets, point, forest, cycles, vectors, work };
        parity.fill_edge_vectors();
        parity.fill_set_vectors();
        parity
    }

    /// Lists of items that make violated inequalities, each with its loss.
    /// The order of the items is blurred by up to `noise`, so that each call finds others.
    pub(super) fn candidates(
        &mut self,
        noise: f64,
        rng: &mut fastrand::Rng,
    ) -> Vec<(f64, Vec<usize>)> {
        let (mut basis, mut found) = (Basis::new(self.cycles), Vec::new());
        for item in self.cheapest_first(noise, rng) {
            let Some(others) = basis.insert(item, self.vectors.row(item), &mut self.work) else {
                continue;
            };
            let items: Vec<usize> = others.chain([item]).collect();
            let loss = items.iter().map(|&item| self.loss(item)).sum();
            if loss < MOST_LOSS {
                found.push((loss, items));
            }
        }
        found
    }

    /// Among equals small sets come first, which give sparse cuts.
    fn cheapest_first(&self, noise: f64, rng: &mut fastrand::Rng) -> Vec<usize> {
        let size = |item: usize| self.sets.get(item).map_or(0, |set| set.nodes.len()) as f64;
        let has_bits = |item: usize| self.vectors.row(item).iter().any(|&word| word != 0);
        let mut keyed: Vec<(u64, usize)> = (0..self.sets.len() + self.point.len())
            .filter(|&item| self.loss(item) < MOST_LOSS && has_bits(item))
            .map(|item| ((self.loss(item) + 1e-5 * size(item) + noise * rng.f64()).to_bits(), item))
            .collect();
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, item)| item).collect()
    }

    /// The inequality of a candidate.
    pub(super) fn cut(&mut self, items: &[usize], idle: &[Edge]) -> Option<Cut> {
        let model = self.model;
        self.work += 25 * model.ports() as u64;
        let sets: Vec<&[u16]> =
            items.iter().filter_map(|&item| Some(&self.sets.get(item)?.nodes[..])).collect();
        let mut memberships = vec![0_u64; model.nodes];
        for (bit, set) in sets.iter().enumerate().take(64) {
            set.iter().for_each(|&node| memberships[usize::from(node)] |= 1 << bit);
        }
        let mut stays_odd = vec![false; self.point.len() + idle.len()];
        for edge in items.iter().filter_map(|item| item.checked_sub(self.sets.len())) {
            stays_odd[edge] = true;
        }
        let node = |port: usize| if port < model.nodes { port } else { port - model.nodes };
        let mut handle = vec![false; model.ports()];
        for &(port, parent, edge) in &self.forest.steps {
            let shared = (memberships[node(port)] & memberships[node(parent)]).count_ones();
            handle[port] = handle[parent] ^ (shared % 2 == 1) ^ stays_odd[edge];
        }
        if 2 * handle.iter().filter(|&&port| port).count() > handle.len() {
            handle.iter_mut().for_each(|port| *port = !*port);
        }
        Cut::halved(model, &sets, &handle)
    }

    fn loss(&self, item: usize) -> f64 {
        match self.sets.get(item) {
            Some(set) => set.slack.max(0.0),
            None => self.point[item - self.sets.len()].1,
        }
    }

    /// An edge outside the forest closes a cycle of its own. One in it lies on the cycles that
    /// leave its subtree, and when it is odd, puts that subtree in the handle.
    fn fill_edge_vectors(&mut self) {
        let (model, first) = (self.model, self.sets.len());
        let mut subtrees = BitRows::new(model.ports(), self.cycles + 1);
        let closing = (0..self.point.len()).filter(|&edge| !self.forest.holds[edge]);
        for (cycle, edge) in closing.enumerate() {
            let [a, b] = model.ends(self.point[edge].0);
            self.vectors.flip(first + edge, cycle);
            subtrees.flip(a, cycle);
            subtrees.flip(b, cycle);
        }
        if model.degree() == 1 {
            (0..model.ports()).for_each(|port| subtrees.flip(port, self.cycles));
        }
        for &(port, parent, edge) in self.forest.steps.iter().rev() {
            subtrees.add_row(parent, port);
            if edge < self.point.len() {
                self.vectors.row_mut(first + edge).copy_from_slice(subtrees.row(port));
            }
        }
    }

    /// A set is the sum of the edges within it, with a right side of its own.
    fn fill_set_vectors(&mut self) {
        let mut leaving = vec![Vec::new(); self.model.nodes];
        for (index, (edge, _)) in self.point.iter().enumerate() {
            leaving[usize::from(edge.from)].push((usize::from(edge.to), self.sets.len() + index));
        }
        let mut last_set = vec![usize::MAX; self.model.nodes];
        for (item, Set { nodes, .. }) in self.sets.iter().enumerate() {
            nodes.iter().for_each(|&node| last_set[usize::from(node)] = item);
            for &(to, edge) in nodes.iter().flat_map(|&node| &leaving[usize::from(node)]) {
                if last_set[to] == item {
                    self.vectors.add_row(item, edge);
                }
            }
            if (nodes.len() - usize::from(nodes.len() < self.model.nodes)) % 2 == 1 {
                self.vectors.flip(item, self.cycles);
            }
            self.work += 12 * nodes.len() as u64;
        }
    }
}

impl Basis {
    fn new(cycles: usize) -> Self {
        let half = (cycles + 1).div_ceil(64);
        Self {
            rows: BitRows::new(cycles, 128 * half),
            owners: vec![None; cycles],
            sum: vec![0; 2 * half],
        }
    }

    /// Keeps `item` if its cycles are independent of those so far. If they are not, and the right
    /// side comes out odd, returns the items that cancel them.
    fn insert(
        &mut self,
        item: usize,
        vector: &[u64],
        work: &mut u64,
    ) -> Option<impl Iterator<Item = usize>> {
        let half = vector.len();
        self.sum[..half].copy_from_slice(vector);
        self.sum[half..].fill(0);
        *work += 60;
        loop {
            let lowest = bits::ones(&self.sum[..half]).next()?;
            match self.owners.get(lowest) {
                Some(Some(_)) => bits::add(&mut self.sum, self.rows.row(lowest)),
                Some(None) => {
                    self.owners[lowest] = Some(item);
                    bits::flip(&mut self.sum[half..], lowest);
                    self.rows.row_mut(lowest).copy_from_slice(&self.sum);
                    return None;
                }
                // Only the parity of the right side is left.
                None => {
                    return Some(bits::ones(&self.sum[half..]).filter_map(|row| self.owners[row]));
                }
            }
            *work += 10 + half as u64;
        }
    }
}

impl Forest {
    /// Idle edges only decide the handle where the point leaves it open, so that they come out even.
    fn new(model: &Model, point: &[Flow], idle: &[Edge]) -> Self {
        let mut trees = Partition::new(model.ports());
        let mut links = vec![Vec::new(); model.ports()];
        let mut holds = Vec::new();
        for (index, &edge) in point.iter().map(|flow| &flow.0).chain(idle).enumerate() {
            let [a, b] = model.ends(edge);
            holds.push(trees.join(a, b));
            if holds[index] {
                links[a].push((b, index));
                links[b].push((a, index));
            }
        }
        holds.truncate(point.len());
        let (mut steps, mut stack) = (Vec::new(), Vec::new());
        for root in (0..model.ports()).filter(|&port| trees.is_root(port)) {
            stack.push((root, root));
            while let Some((port, parent)) = stack.pop() {
                for &(child, edge) in links[port].iter().filter(|link| link.0 != parent) {
                    steps.push((child, port, edge));
                    stack.push((child, port));
                }
            }
        }
        Self { steps, holds }
    }
}
