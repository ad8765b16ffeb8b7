//! Raises the bound of the cheapest walk, with a reward for each visit and a toll for each cut.
//!
//! Trials look only at a core of promising arcs. Now and then a review takes all arcs, and only its
//! bound counts. The multipliers are floats, but they are rounded before use, so that bound is exact.

use super::clock::Clock;
use super::cuts::{Cut, separate};
use super::graph::{Graph, Square};
use super::prices::{CHEAP_ARC, Prices, Scale};
use super::set::Set;
use super::volume::{Multiplier, Volume};
use super::walks::Walks;

/// With the highest reward and the highest price, this keeps reduced prices within 2³⁷ of zero.
const MAX_TOLLS: i64 = 1 << 36;
/// The bound where not even a walk is left.
const NO_TOUR: i64 = i64::MAX / 2;
/// Trials between two searches for cuts, and the most cuts that one adds.
const CUT_INTERVAL: u32 = 20;
const NEW_CUTS: usize = 30;
/// Trials between two reviews, and the arcs from and to each node that one puts in the core.
const REVIEW_INTERVAL: u32 = 40;
const CORE_ARCS: usize = 12;

struct Row {
    cut: Cut,
    arcs: Vec<(u16, u16)>,
}

#[derive(Clone, Copy)]
enum Arcs {
    All,
    Core,
}

pub(super) struct Ascent {
    /// No tour of the graph has a lower price.
    pub bound: i64,
    pub work: u64,
    /// After a review, they are those of the bound.
    pub prices: Prices,
    /// It has a multiplier for each node, then one for each row.
    pub volume: Volume,
    pub all: Walks,
    core: Walks,
    clock_size: u64,
    unreduced: Square<i64>,
    rows: Vec<Row>,
    /// The running mean of the walks.
    flow: Square<f64>,
}

impl Ascent {
    /// It must be reviewed before its first step.
    pub(super) fn new(graph: &Graph, scale: Scale, clock_size: u64) -> Self {
        let unreduced = Square::new(graph.nodes, |from, to| scale.of_arc(graph.cost[from][to]));
        // To begin with, a visit pays for the cheapest way in, and what is left of the way out.
        let mut enter = vec![i64::MAX; graph.nodes];
        graph.arcs().for_each(|(from, to)| enter[to] = enter[to].min(unreduced[from][to]));
        let reward = |node: usize| {
            let leave = graph.next[node].iter().map(|to| unreduced[node][to] - enter[to]).min();
            let reward = leave.filter(|_| enter[node] < i64::MAX).map(|leave| enter[node] + leave);
            Multiplier::of_equation(reward.unwrap_or(0) as f64)
        };
        let clock = Clock::new(graph, clock_size);
        Self {
            bound: i64::MIN / 32,
            work: 0,
            prices: Prices { base: 0, reduced: unreduced.clone(), cuts: Vec::new() },
            volume: Volume::new((0..graph.nodes).map(reward).collect()),
            core: Walks::new(clock.restricted(|_, _| false)),
            all: Walks::new(clock),
            clock_size,
            unreduced,
            rows: Vec::new(),
            flow: Square::new(graph.nodes, |_, _| 0.0),
        }
    }

    /// Tries one step towards the price `limit`.
    pub(super) fn step(&mut self, graph: &mut Graph, limit: i64) {
        let level = self.volume.level.max(0);
        self.volume.propose((limit - level).clamp(level / 100, level / 4) + CHEAP_ARC / 16);
        let (bound, walk) = self.evaluate(graph, Arcs::Core);
        let mut lacks = vec![1.0; graph.nodes];
        walk.iter().for_each(|&node| lacks[node] -= 1.0);
        let uses = |cut: &Cut| walk.windows(2).filter(|arc| cut.has(arc[0], arc[1])).count();
        lacks.extend(self.rows.iter().map(|row| 1.0 - uses(&row.cut) as f64));
        self.work += (walk.len() * (40 + 3 * self.rows.len() / 2)) as u64;

        let share = self.volume.learn(bound, &lacks);
        self.core.clock.arcs.iter().for_each(|arc| self.flow[arc.from][arc.to] *= 1.0 - share);
        walk.windows(2).for_each(|arc| self.flow[arc[0]][arc[1]] += share);
        if self.volume.trials.is_multiple_of(CUT_INTERVAL) {
            self.renew_cuts(graph);
        }
        if self.volume.trials.is_multiple_of(REVIEW_INTERVAL) {
            self.review(graph, limit);
        }
    }

    /// Finds the true bound, deletes the arcs that no tour within `limit` takes, and picks a new core.
    pub(super) fn review(&mut self, graph: &mut Graph, limit: i64) {
        self.volume.multipliers.iter_mut().for_each(|m| m.trial = m.best);
        let (bound, walk) = self.evaluate(graph, Arcs::All);
        let mut ranked = self.all.through_arcs(&self.prices.reduced);
        ranked.sort_unstable_by_key(|&(.., price)| price);
        for &(from, to, _) in ranked.iter().filter(|arc| self.prices.base + arc.2 > limit) {
            graph.next[from].remove(to);
        }
        for row in &mut self.rows {
            row.arcs.retain(|&(from, to)| graph.next[usize::from(from)].has(to.into()));
        }
        self.work += 4 * self.all.work + 100 * ranked.len() as u64;

        // A core that promised more than all arcs allow was too small.
        let promise = self.volume.level - self.bound;
        let core = self.next_core(&ranked, &walk, bound - self.bound < promise - promise / 10);
        let clock = Clock::new(graph, self.clock_size);
        self.core = Walks::new(clock.restricted(|from, to| core[from].has(to)));
        self.all = Walks::new(clock);
        for multiplier in &mut self.volume.multipliers {
            let kept = if bound < self.bound { multiplier.sound } else { multiplier.best };
            (multiplier.trial, multiplier.best, multiplier.sound) = (kept, kept, kept);
        }
        self.bound = self.evaluate(graph, Arcs::All).0;
        self.volume.level = self.bound;
    }

    /// The heads for each node: of the best of the `ranked` arcs, of `walk`, and of the flow.
    fn next_core(&self, ranked: &[(usize, usize, i64)], walk: &[usize], grows: bool) -> Vec<Set> {
        let nodes = self.all.clock.first.len();
        let mut core = vec![Set::EMPTY; nodes];
        let mut add = |from: usize, to| core[from] = core[from].with(to);
        let (mut leaving, mut entering) = (vec![0; nodes], vec![0; nodes]);
        for &(from, to, _) in ranked {
            if leaving[from].min(entering[to]) < CORE_ARCS || self.flow[from][to] > 1e-6 {
                add(from, to);
            }
            leaving[from] += 1;
            entering[to] += 1;
        }
        walk.windows(2).for_each(|arc| add(arc[0], arc[1]));
        if grows {
            self.core.clock.arcs.iter().for_each(|arc| add(arc.from, arc.to));
        }
        core
    }

    /// Sets the prices by the trial multipliers. Returns their bound, and the walk that gives it.
    fn evaluate(&mut self, graph: &Graph, arcs: Arcs) -> (i64, Vec<usize>) {
        let walks = match arcs {
            Arcs::All => &mut self.all,
            Arcs::Core => &mut self.core,
        };
        let (rewards, tolls) = self.volume.multipliers.split_at(graph.nodes);
        let rewards: Vec<i64> = rewards.iter().map(|reward| reward.trial as i64).collect();
        let Prices { base, reduced, cuts } = &mut self.prices;
        for arc in &walks.clock.arcs {
            reduced[arc.from][arc.to] = self.unreduced[arc.from][arc.to] - rewards[arc.to];
        }
        cuts.clear();
        let mut all_tolls = 0;
        for (row, toll) in self.rows.iter().zip(tolls) {
            let toll = (toll.trial as i64).min(MAX_TOLLS - all_tolls);
            if toll > 0 {
                for &(from, to) in &row.arcs {
                    reduced[from.into()][usize::from(to)] -= toll;
                }
                cuts.push((row.cut, toll));
                all_tolls += toll;
                self.work += row.arcs.len() as u64;
            }
        }
        *base = rewards.iter().sum::<i64>() - rewards[graph.start] + all_tolls;
        walks.fill(reduced);
        self.work += walks.work + 5 * walks.clock.arcs.len() as u64;
        walks.cheapest().map_or((NO_TOUR, Vec::new()), |(price, walk)| (*base + price, walk))
    }

    /// Drops the cuts that are idle, and adds violated ones.
    fn renew_cuts(&mut self, graph: &Graph) {
        let multipliers = &mut self.volume.multipliers;
        let tolls = multipliers.split_off(graph.nodes);
        for (row, toll) in std::mem::take(&mut self.rows).into_iter().zip(tolls) {
            if !toll.is_idle() || toll.sound > 0.0 {
                self.rows.push(row);
                multipliers.push(toll);
            }
        }
        let (cuts, work) = separate(graph, &self.flow);
        self.work += work;
        let most = (self.rows.len() + NEW_CUTS).min(4 * graph.nodes);
        for cut in cuts {
            if self.rows.len() < most && self.rows.iter().all(|row| row.cut != cut) {
                let through: f64 = cut.arcs(graph).map(|(from, to)| self.flow[from][to]).sum();
                let arcs = cut.arcs(graph).map(|(from, to)| (from as u16, to as u16)).collect();
                self.rows.push(Row { cut, arcs });
                multipliers.push(Multiplier::of_inequality(1.0 - through));
            }
        }
    }
}
