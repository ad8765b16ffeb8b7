//! Raises the Lagrangian bound of the walks by the volume algorithm (Barahona and Anbil 2000).
//!
//! Each customer has a reward for a visit, and each cut a toll. The recent walks are blended into
//! a flow, which gives the direction of the next step and shows violated cuts. The multipliers are
//! floats, but they are rounded before use, so each bound is exact.

use super::clock::Clock;
use super::cuts::{Cut, separate};
use super::graph::{Graph, Square};
use super::prices::{CHEAP_ARC, Prices, Scale};
use super::walks::Walks;

/// With the highest price of an arc, these keep reduced prices within 2³⁷ of zero.
const MAX_REWARD: f64 = (1_u64 << 35) as f64;
const MAX_TOLLS: i64 = 1 << 36;
/// Trials that fail in a row before the pace slows.
const PATIENCE: u32 = 15;
const LEAST_PACE: f64 = 3e-4;
/// Trials between two searches for cuts, and the most cuts that one adds.
const CUT_INTERVAL: u32 = 20;
const NEW_CUTS: usize = 30;

/// A constraint that is priced in: a customer is visited once, or a cut is crossed.
#[derive(Clone, Copy, Default)]
struct Multiplier {
    /// Where the bound was highest.
    best: f64,
    trial: f64,
    /// How far the flow falls short of the constraint.
    lack: f64,
}

struct Row {
    cut: Cut,
    arcs: Vec<(u16, u16)>,
}

pub(super) struct Ascent {
    /// The highest bound on the price of a tour, under the present clock.
    pub bound: i64,
    pub work: u64,
    walks: Walks,
    clock_size: u64,
    /// Those of the last trial.
    pub prices: Prices,
    full: Square<i64>,
    /// One for each node, then one for each row.
    multipliers: Vec<Multiplier>,
    rows: Vec<Row>,
    flow: Square<f64>,
    /// The share of the way to the target that a step aims for.
    pace: f64,
    failures: u32,
    trials: u32,
}

impl Ascent {
    pub(super) fn new(graph: &Graph, scale: Scale, clock_size: u64) -> Self {
        let full = Square::new(graph.nodes, |from, to| scale.of_arc(graph.cost[from][to]));
        let mut rewards = vec![MAX_REWARD; graph.nodes];
        graph.arcs().for_each(|(from, to)| rewards[to] = rewards[to].min(full[from][to] as f64));
        (rewards[graph.start], rewards[graph.end]) = (0.0, 0.0);
        let multiplier = |best| Multiplier { best, trial: best, lack: 0.0 };
        Self {
            bound: 0,
            work: 0,
            walks: Walks::new(Clock::new(graph, clock_size)),
            clock_size,
            prices: Prices { base: 0, reduced: full.clone(), cuts: Vec::new() },
            full,
            multipliers: rewards.into_iter().map(multiplier).collect(),
            rows: Vec::new(),
            flow: Square::new(graph.nodes, |_, _| 0.0),
            pace: 0.1,
            failures: 0,
            trials: 0,
        }
    }

    pub(super) fn has_converged(&self) -> bool {
        self.pace < LEAST_PACE
    }

    /// The work of finding one bound.
    pub(super) fn walk_work(&self) -> u64 {
        self.walks.work
    }

    /// Tries one step towards the price `limit`.
    pub(super) fn step(&mut self, graph: &Graph, limit: i64) {
        let is_free =
            |index: usize, m: &Multiplier| index < graph.nodes || m.best > 0.0 || m.lack > 0.0;
        let free = self.multipliers.iter().enumerate().filter(|(index, m)| is_free(*index, m));
        let norm: f64 = free.map(|(_, m)| m.lack * m.lack).sum();
        let room = (limit - self.bound).min(self.bound / 4).max(self.bound / 100) + CHEAP_ARC / 16;
        let length = self.pace * room as f64 / norm.max(1e-3);
        for (index, m) in self.multipliers.iter_mut().enumerate() {
            let least = if index < graph.nodes { -MAX_REWARD } else { 0.0 };
            m.trial = (m.best + length * m.lack).clamp(least, MAX_REWARD);
        }
        let Some((bound, walk)) = self.evaluate(graph) else { return self.bound = i64::MAX / 2 };
        let agreement = self.blend(graph, &walk);
        if bound > self.bound {
            self.multipliers.iter_mut().for_each(|m| m.best = m.trial);
            (self.bound, self.failures) = (bound, 0);
            if agreement >= 0.0 {
                self.pace = (self.pace * 1.1).min(2.0);
            }
        } else {
            self.failures += 1;
            if self.failures.is_multiple_of(PATIENCE) {
                self.pace *= 0.66;
            }
        }
        self.trials += 1;
        if self.trials.is_multiple_of(CUT_INTERVAL) {
            self.renew_cuts(graph);
        }
    }

    /// Leaves the prices and walks of the best multipliers, and deletes the arcs that no tour within
    /// `limit` takes.
    pub(super) fn settle(&mut self, graph: &mut Graph, limit: i64) {
        self.multipliers.iter_mut().for_each(|m| m.trial = m.best);
        self.evaluate(graph);
        for (from, to, price) in self.walks.through_arcs(&self.prices.reduced) {
            if self.prices.base + price > limit {
                graph.next[from].remove(to);
            }
        }
        for row in &mut self.rows {
            row.arcs.retain(|&(from, to)| graph.next[usize::from(from)].has(to.into()));
        }
        self.work += 4 * self.walks.work;
        self.walks = Walks::new(Clock::new(graph, self.clock_size));
        self.bound = self.evaluate(graph).map_or(i64::MAX / 2, |(bound, _)| bound);
    }

    /// The bound under the trial multipliers and the walk that gives it, if there is a walk.
    fn evaluate(&mut self, graph: &Graph) -> Option<(i64, Vec<usize>)> {
        let (rewards, tolls) = self.multipliers.split_at(graph.nodes);
        let rewards: Vec<i64> = rewards.iter().map(|m| m.trial as i64).collect();
        let Prices { base, reduced, cuts } = &mut self.prices;
        for arc in &self.walks.clock.arcs {
            reduced[arc.from][arc.to] = self.full[arc.from][arc.to] - rewards[arc.to];
        }
        cuts.clear();
        let mut all_tolls = 0;
        for (row, toll) in self.rows.iter().zip(tolls) {
            let toll = (toll.trial as i64).min(MAX_TOLLS - all_tolls);
            if toll > 0 {
                row.arcs
                    .iter()
                    .for_each(|&(from, to)| reduced[from.into()][usize::from(to)] -= toll);
                cuts.push((row.cut, toll));
                all_tolls += toll;
                self.work += row.arcs.len() as u64;
            }
        }
        *base = rewards.iter().sum::<i64>() + all_tolls;
        self.walks.fill(reduced);
        self.work += self.walks.work + 5 * self.walks.clock.arcs.len() as u64;
        self.walks.cheapest().map(|(price, walk)| (*base + price, walk))
    }

    /// Blends `walk` into the flow. Returns the product of its direction with that of the flow.
    fn blend(&mut self, graph: &Graph, walk: &[usize]) -> f64 {
        let mut lacks = vec![1.0; graph.nodes];
        walk.iter().for_each(|&node| lacks[node] -= 1.0);
        let crossings =
            |row: &Row| walk.windows(2).filter(|arc| row.cut.has(arc[0], arc[1])).count();
        lacks.extend(self.rows.iter().map(|row| 1.0 - crossings(row) as f64));
        self.work += (walk.len() * (20 + self.rows.len())) as u64;

        let (mut old, mut mixed, mut new) = (0.0, 0.0, 0.0);
        for (m, lack) in self.multipliers.iter().zip(&lacks).filter(|(m, _)| m.trial != 0.0) {
            (old, mixed, new) = (old + m.lack * m.lack, mixed + m.lack * lack, new + lack * lack);
        }
        // The share that makes the blend shortest, within limits.
        let share = ((old - mixed) / (old - 2.0 * mixed + new + 1e-9)).clamp(0.03, 0.15);
        let share = share.max(1.0 / f64::from(self.trials + 1));
        for (m, lack) in self.multipliers.iter_mut().zip(lacks) {
            m.lack += share * (lack - m.lack);
        }
        self.walks.clock.arcs.iter().for_each(|arc| self.flow[arc.from][arc.to] *= 1.0 - share);
        walk.windows(2).for_each(|arc| self.flow[arc[0]][arc[1]] += share);
        mixed
    }

    /// Drops the cuts that are idle, and adds violated ones.
    fn renew_cuts(&mut self, graph: &Graph) {
        let tolls = self.multipliers.split_off(graph.nodes);
        for (row, toll) in std::mem::take(&mut self.rows).into_iter().zip(tolls) {
            if toll.best > 0.0 || toll.lack > 0.0 {
                self.rows.push(row);
                self.multipliers.push(toll);
            }
        }
        let (cuts, work) = separate(graph, &self.flow);
        self.work += work;
        let most = (self.rows.len() + NEW_CUTS).min(4 * graph.nodes);
        for cut in cuts {
            if self.rows.len() < most && self.rows.iter().all(|row| row.cut != cut) {
                let lack = 1.0 - cut.arcs(graph).map(|(from, to)| self.flow[from][to]).sum::<f64>();
                let arcs = cut.arcs(graph).map(|(from, to)| (from as u16, to as u16)).collect();
                self.rows.push(Row { cut, arcs });
                self.multipliers.push(Multiplier { lack, ..Multiplier::default() });
            }
        }
    }
}
