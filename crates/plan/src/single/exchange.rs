//! Anneals a tour by swapping two neighbouring stretches of it.
//!
//! The swap keeps the direction of both, so it suits precedence and asymmetric costs (Gambardella
//! and Dorigo 2000). It finds the best tours where the rules are too loose for a beam to see far.

use fastrand::Rng;

use super::graph::Graph;
use super::set::{Set, converse};
use crate::model::UNLIMITED;
use crate::travel::MISSING;

/// The arcs from each node that a swap may bring in by choice.
const CANDIDATES: usize = 24;
/// Kicks for each node while the heat falls. Then it starts again.
const CYCLE: usize = 60;
/// The heat, as a multiple of what the mean arc costs above its floor.
const HOT: f64 = 5.0;
const COLD: f64 = 0.2;
/// The most nodes of a stretch that a kick moves.
const LONGEST_KICK: usize = 60;

#[derive(Clone)]
struct Tour {
    nodes: Vec<usize>,
    positions: Vec<usize>,
    cost: i64,
}

pub(super) struct Exchange {
    /// The cost of the best tour so far.
    pub least: i64,
    pub work: u64,
    graph: Graph,
    /// The cheapest arc into each node. Arcs are compared by what they cost beyond it.
    floors: Vec<i64>,
    /// Their sum.
    floor: i64,
    candidates: Vec<Vec<(usize, i64)>>,
    current: Tour,
    trial: Tour,
    /// Nodes whose arc out is new, and may be worth replacing.
    pending: Vec<usize>,
    kicks: usize,
    rng: Rng,
}

impl Exchange {
    /// Starts from the tour of these `customers`, when it is cool enough to be polished first.
    pub(super) fn new(graph: Graph, customers: &[usize]) -> Self {
        let previous = converse(&graph.next);
        let floor = |to: usize| previous[to].iter().map(|from| graph.cost[from][to]).min();
        let floors: Vec<i64> = (0..graph.nodes).map(|to| floor(to).unwrap_or(0)).collect();
        let nearest = |from: usize| {
            let arcs = graph.next[from].iter().map(|to| (to, graph.cost[from][to] - floors[to]));
            let mut arcs: Vec<_> = arcs.collect();
            arcs.sort_by_key(|&(_, excess)| excess);
            arcs.truncate(CANDIDATES);
            arcs
        };
        let nodes = [&[graph.start], customers, &[graph.end]].concat();
        let mut positions = vec![0; graph.nodes];
        nodes.iter().enumerate().for_each(|(position, &node)| positions[node] = position);
        let cost = nodes.windows(2).map(|arc| graph.cost[arc[0]][arc[1]]).sum();
        let current = Tour { nodes, positions, cost };
        Self {
            least: cost,
            work: 30 * graph.nodes.pow(2) as u64,
            candidates: (0..graph.nodes).map(nearest).collect(),
            floor: floors.iter().sum(),
            floors,
            pending: current.nodes.clone(),
            trial: current.clone(),
            current,
            kicks: CYCLE * graph.nodes * 3 / 4,
            rng: Rng::with_seed(cost as u64),
            graph,
        }
    }

    /// Kicks the tour and descends. Returns the customers, if they cost less than ever before.
    pub(super) fn step(&mut self) -> Option<&[usize]> {
        let nodes = self.graph.nodes;
        self.trial.nodes.copy_from_slice(&self.current.nodes);
        self.trial.positions.copy_from_slice(&self.current.positions);
        self.trial.cost = self.current.cost;
        self.work += 200 + nodes as u64;
        self.kick();
        while let Some(node) = self.pending.pop() {
            if let Some(gaps) = self.find_gain(node) {
                self.swap(gaps);
            }
        }
        self.kicks = (self.kicks + 1) % (CYCLE * nodes);
        let left = 1.0 - self.kicks as f64 / (CYCLE * nodes) as f64;
        let mean_excess = (self.current.cost - self.floor).max(0) as f64 / nodes as f64;
        let heat = mean_excess * (COLD + (HOT - COLD) * left * left * left);
        if (self.trial.cost - self.current.cost) as f64 <= -heat * self.rng.f64().ln() {
            std::mem::swap(&mut self.current, &mut self.trial);
        }
        (self.current.cost < self.least).then(|| {
            self.least = self.current.cost;
            &self.current.nodes[1..nodes - 1]
        })
    }

    /// Makes a few random swaps, each near the one before.
    fn kick(&mut self) {
        let end = self.graph.nodes - 1;
        let (mut middle, mut swaps) = (self.rng.usize(1..end), self.rng.u8(1..=6));
        for _ in 0..30 {
            let [left, right] = [(); 2].map(|()| {
                let most = self.rng.usize(1..=LONGEST_KICK);
                self.rng.usize(1..=most)
            });
            let gaps @ [a, b, c] =
                [middle.saturating_sub(left).max(1), middle, end.min(middle + right)];
            let mut work = 30;
            let is_allowed =
                a < b && b < c && self.change(gaps) < MISSING / 2 && self.allows(gaps, &mut work);
            self.work += work;
            if is_allowed {
                self.swap(gaps);
                swaps -= 1;
                if swaps == 0 {
                    return;
                }
            }
            middle = self.rng.usize(a..=c);
        }
    }

    /// A swap that saves cost and replaces the arc from `node`. Of the three arcs of any such swap,
    /// one can go first so that each partial sum is a saving (Lin and Kernighan 1973).
    fn find_gain(&mut self, node: usize) -> Option<[usize; 3]> {
        let Tour { nodes, positions, .. } = &self.trial;
        let excess = |from: usize, to: usize| self.graph.cost[from][to] - self.floors[to];
        let first = positions[node] + 1;
        let (saving, mut work) = (excess(node, *nodes.get(first)?), 20);
        let mut found = None;
        'search: for &(head, cost) in self.candidates[node].iter().take_while(|arc| arc.1 < saving)
        {
            let second = positions[head];
            let tail = nodes[second - 1];
            let saving = saving - cost + excess(tail, head);
            work += 15;
            for &(head, cost) in self.candidates[tail].iter().take_while(|arc| arc.1 < saving) {
                let third = positions[head];
                work += 6;
                let gaps = match (first < second, second < third, third < first) {
                    (true, true, false) => [first, second, third],
                    (false, true, true) => [second, third, first],
                    (true, false, true) => [third, first, second],
                    _ => continue,
                };
                let last = nodes[third - 1];
                let saving = saving - cost + excess(last, head) - excess(last, nodes[first]);
                if saving > 0 && self.allows(gaps, &mut work) {
                    found = Some(gaps);
                    break 'search;
                }
            }
        }
        self.work += work;
        found
    }

    /// What the cost rises by, if the stretches `a..b` and `b..c` swap.
    fn change(&self, [a, b, c]: [usize; 3]) -> i64 {
        let nodes = &self.trial.nodes;
        let arc = |from: usize, to: usize| self.graph.cost[nodes[from - 1]][nodes[to]];
        arc(a, b) + arc(c, a) + arc(b, c) - arc(a, a) - arc(b, b) - arc(c, c)
    }

    /// Whether the rules allow that swap.
    fn allows(&self, [a, b, c]: [usize; 3], work: &mut u64) -> bool {
        let (graph, nodes) = (&self.graph, &self.trial.nodes);
        let later = nodes[a..b].iter().fold(Set::EMPTY, |all, &node| all | graph.after[node]);
        *work += 20 + (c - a) as u64;
        if nodes[b..c].iter().any(|&node| later.has(node)) {
            return false;
        } else if graph.capacity == UNLIMITED && graph.horizon() == 0 {
            return true;
        }
        let mut here = graph.start;
        let (mut time, mut load) = (graph.open[here], graph.gain[here]);
        let order = [&nodes[1..a], &nodes[b..c], &nodes[a..b], &nodes[c..]];
        order.into_iter().flatten().all(|&node| {
            time = graph.open[node].max(time + graph.duration[here][node]);
            (here, load) = (node, load + graph.gain[node]);
            *work += 2;
            time <= graph.close[node] && load <= graph.capacity
        })
    }

    fn swap(&mut self, gaps @ [a, b, c]: [usize; 3]) {
        self.trial.cost += self.change(gaps);
        let Tour { nodes, positions, .. } = &mut self.trial;
        self.pending.extend(gaps.map(|gap| nodes[gap - 1]));
        nodes[a..c].rotate_left(b - a);
        (a..c).for_each(|position| positions[nodes[position]] = position);
        self.work += 50 + 2 * (c - a) as u64;
    }
}
