//! One pass of the dynamic programme over the visited set and the last node, a layer at a time.

use super::cuts::{Crossing, Cut};
use super::graph::Graph;
use super::layer::{Label, Layer, Link};
use super::prices::Prices;
use super::set::Set;
use super::walks::Walks;

/// What a pass has shown.
pub(super) struct Outcome {
    /// Those of the cheapest tour found, in order.
    pub customers: Option<Vec<usize>>,
    /// If the best tour is within the limit and was missed, one as good has at least this price.
    pub bound: i64,
}

/// A toll that is due on an arc, unless the path makes there the crossing that every tour makes.
#[derive(Clone, Copy)]
struct Toll<const WORDS: usize> {
    /// It is due if some of these are yet to visit (for a last exit) or visited (for a first entry).
    inside: Set<WORDS>,
    crossing: Crossing,
    amount: i64,
}

pub(super) struct Beam<const WORDS: usize> {
    graph: Graph,
    prices: Prices,
    walks: Walks,
    tolls: Vec<Toll<WORDS>>,
    /// The indexes of the tolls of each arc, row by row.
    tolls_of: Vec<Vec<u16>>,
    /// For each node, when it must be left to reach each other one in time, the earliest first.
    deadlines: Vec<Vec<(i64, usize)>>,
    /// The labels from `cursor` on are yet to be extended into `next`.
    labels: Vec<Label<WORDS>>,
    cursor: usize,
    next: Layer<WORDS>,
    history: Vec<Vec<Link>>,
    least_dropped: i64,
}

impl<const WORDS: usize> Beam<WORDS> {
    pub(super) fn new(graph: Graph, prices: Prices, mut walks: Walks, width: usize) -> Self {
        walks.fill(&prices.reduced);
        let mut next = Layer::new(width);
        next.work = 3 * walks.work + 30 * graph.nodes.pow(2) as u64;
        let (mut tolls, mut tolls_of) = (Vec::new(), vec![Vec::new(); graph.nodes.pow(2)]);
        for &(cut, amount) in &prices.cuts {
            let cut = charged_early(&graph, cut);
            for (from, to) in cut.arcs(&graph) {
                tolls_of[from * graph.nodes + to].push(tolls.len() as u16);
                next.work += 10;
            }
            tolls.push(Toll { inside: cut.inside.narrow(), crossing: cut.crossing, amount });
        }
        let deadlines = (0..graph.nodes).map(|node| deadlines(&graph, node)).collect();
        let root = Label {
            visited: Set::of([graph.start]),
            cost: 0,
            time: graph.open[graph.start],
            load: graph.gain[graph.start],
            price: prices.base,
            bound: 0,
            link: Link::new(0, graph.start),
            chain: 0,
        };
        let labels = if root.load <= graph.capacity { vec![root] } else { Vec::new() };
        let (cursor, history, least_dropped) = (0, Vec::new(), i64::MAX);
        Self {
            graph,
            prices,
            walks,
            tolls,
            tolls_of,
            deadlines,
            labels,
            cursor,
            next,
            history,
            least_dropped,
        }
    }

    /// Extends a few hundred labels, leaving out tours with a price above `limit`, which must never
    /// rise. Returns the work done and, at the end of the pass, its outcome.
    pub(super) fn advance(&mut self, limit: i64) -> (u64, Option<Outcome>) {
        let stop = self.labels.len().min(self.cursor + 256);
        (self.cursor..stop).for_each(|index| self.extend(index, limit));
        self.cursor = stop;
        let mut outcome = None;
        if stop == self.labels.len() {
            self.history.push(self.labels.iter().map(|label| label.link).collect());
            self.least_dropped = self.least_dropped.min(self.next.finish(&mut self.labels));
            self.cursor = 0;
            if self.labels.is_empty() || self.history.len() + 1 == self.graph.nodes {
                outcome =
                    Some(Outcome { customers: self.cheapest_tour(), bound: self.least_dropped });
            }
        }
        (std::mem::take(&mut self.next.work), outcome)
    }

    fn extend(&mut self, index: usize, limit: i64) {
        let (graph, label) = (&self.graph, self.labels[index]);
        let from = label.link.node();
        let (durations, reduced) = (&graph.duration[from], &self.prices.reduced[from]);
        let mut work = 30;
        for to in (graph.next[from].narrow() - label.visited).iter() {
            work += 4;
            if !(graph.before[to].narrow() - label.visited).is_empty() {
                continue;
            }
            let time = graph.open[to].max(label.time + durations[to]);
            let load = label.load + graph.gain[to];
            if time > graph.close[to] || load > graph.capacity {
                continue;
            }
            work += 6;
            let visited = label.visited.with(to);
            let reading = self.walks.clock.reading(time, visited);
            let rest = self.walks.cost(to, reading, |next| visited.has(next));
            let most = limit.min(self.next.cutoff - 1) - rest;
            let mut price = label.price + reduced[to];
            if price > most {
                continue;
            }
            let mut missed = self.deadlines[to].iter().take_while(|&&(latest, _)| latest < time);
            if missed.any(|&(_, other)| !visited.has(other)) {
                work += 15;
                continue;
            }
            let tolls = &self.tolls_of[from * graph.nodes + to];
            work += 15 + 2 * tolls.len() as u64;
            for toll in tolls.iter().map(|&toll| &self.tolls[usize::from(toll)]) {
                let witnesses = match toll.crossing {
                    Crossing::LastExit => toll.inside - label.visited,
                    Crossing::FirstEntry => toll.inside & label.visited,
                };
                price += if witnesses.is_empty() { 0 } else { toll.amount };
            }
            if price <= most {
                let (cost, link) = (label.cost + graph.cost[from][to], Link::new(index, to));
                let bound = price + rest;
                self.next.insert(Label { visited, cost, time, load, price, bound, link, chain: 0 });
            }
        }
        self.next.work += work;
    }

    fn cheapest_tour(&self) -> Option<Vec<usize>> {
        let mut link = self.labels.iter().min_by_key(|label| label.cost)?.link;
        let mut tour = Vec::new();
        for links in self.history[1..].iter().rev() {
            link = links[link.parent()];
            tour.push(link.node());
        }
        tour.reverse();
        Some(tour)
    }
}

/// A tour leaves a set as often as it enters it. So where all entries pay, the exits can pay
/// instead, which shows the loss sooner.
fn charged_early(graph: &Graph, cut: Cut) -> Cut {
    let outside = Set::of(0..graph.nodes) - cut.inside;
    if cut.heads == cut.inside && cut.tails.with(graph.end) == outside {
        return Cut { crossing: Crossing::LastExit, tails: cut.inside, heads: outside, ..cut };
    }
    cut
}

fn deadlines(graph: &Graph, node: usize) -> Vec<(i64, usize)> {
    let others = (0..graph.nodes).filter(|&other| other != node && !graph.before[node].has(other));
    let all = others.map(|other| (graph.close[other] - graph.quickest[node][other], other));
    let mut binding: Vec<_> = all.filter(|&(latest, _)| latest < graph.close[node]).collect();
    binding.sort_unstable();
    binding
}
