//! A plan as a spanning tree, with prices on the rules that a tree does not keep.
//!
//! Without their last legs, the tours are a tree whose root stands for every start. A customer that
//! is left out hangs from the root too. The priced rules are these: each customer is entered once
//! and left once; the vehicles and the customers left out are limited; and the ring around the depot
//! through each customer is crossed twice by as many vehicles as the load beyond it needs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::network::{Network, SCALE};

/// Stands for a missing arc. It is above every travel time, and safe to scale.
const FAR: i64 = 1 << 44;

/// Scaled prices, and what they make of the arcs.
#[derive(Clone, Default)]
pub(super) struct Prices {
    pub customers: Vec<Price>,
    pub vehicle: i64,
    /// None if all must be served.
    pub leaving_out: Option<i64>,
}

#[derive(Clone, Copy)]
pub(super) struct Price {
    pub enter: i64,
    pub leave: i64,
    /// The reward for crossing all rings between the depot and here.
    pub height: i64,
}

/// Two customers, and the arcs there and back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub ends: [usize; 2],
    pub costs: [i64; 2],
}

impl Edge {
    #[inline]
    pub(super) fn new(network: &Network, a: usize, b: usize) -> Self {
        let [there, back] = network.arcs(a, b);
        if a < b {
            Self { ends: [a, b], costs: [there, back] }
        } else {
            Self { ends: [b, a], costs: [back, there] }
        }
    }
}

/// One part of a relaxed plan.
#[derive(Clone, Copy)]
pub(super) enum Leg {
    First(usize),
    Between(usize, usize),
    Last(usize),
    LeftOut(usize),
}

impl Prices {
    #[inline]
    fn directions(&self, edge: &Edge) -> [i64; 2] {
        let [a, b] = edge.ends.map(|end| &self.customers[end]);
        let [there, back] = edge.costs.map(|c| c.min(FAR) * SCALE - (a.height - b.height).abs());
        [there + a.leave + b.enter, back + b.leave + a.enter]
    }

    #[inline]
    fn of_edge(&self, edge: &Edge) -> i64 {
        let [there, back] = self.directions(edge);
        there.min(back)
    }

    fn of_root_edge(&self, network: &Network, i: usize) -> (i64, Leg) {
        let Price { enter, leave, height } = self.customers[i];
        let first = network.fleet.first[i].min(FAR) * SCALE + self.vehicle + enter - height;
        match self.leaving_out.map(|price| price + enter + leave) {
            Some(left_out) if left_out < first => (left_out, Leg::LeftOut(i)),
            _ => (first, Leg::First(i)),
        }
    }

    /// The last legs that pay, which no rule ties to the tree.
    fn last_legs(&self, network: &Network) -> impl Iterator<Item = (i64, Leg)> {
        let legs = self.customers.iter().zip(&network.fleet.last).enumerate();
        legs.map(|(i, (own, last))| {
            (*last.min(&FAR) * SCALE + own.leave - own.height, Leg::Last(i))
        })
        .filter(|leg| leg.0 < 0)
    }

    /// The cheapest relaxed plan on `edges` alone, by Kruskal's method, with the price of each leg.
    pub(super) fn sparse_plan(&self, network: &Network, edges: &[Edge]) -> Vec<(i64, Leg)> {
        let root = self.customers.len();
        let to_root = (0..root).map(|i| self.of_root_edge(network, i).0);
        let mut order: Vec<(i64, usize)> =
            to_root.chain(edges.iter().map(|edge| self.of_edge(edge))).zip(0..).collect();
        order.sort_unstable_by_key(|entry| entry.0);
        let (mut parents, mut legs) = (Vec::from_iter(0..=root), Vec::with_capacity(2 * root));
        for (price, index) in order {
            let edge = index.checked_sub(root).map(|index| &edges[index]);
            let [a, b] = edge.map_or([index, root], |edge| edge.ends);
            let (top_a, top_b) = (top(&mut parents, a), top(&mut parents, b));
            if top_a != top_b {
                parents[top_a.min(top_b)] = top_a.max(top_b);
                legs.push(match edge {
                    None => self.of_root_edge(network, a),
                    Some(edge) if self.directions(edge)[0] == price => (price, Leg::Between(a, b)),
                    Some(_) => (price, Leg::Between(b, a)),
                });
            }
        }
        legs.extend(self.last_legs(network));
        legs
    }
}

fn top(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}

/// The cheapest relaxed plan on all arcs, by Prim's method, one customer at a time.
pub(super) struct FullTree {
    /// Each customer outside the tree, its cheapest price to join, and at which customer.
    outside: Vec<(usize, i64, Option<usize>)>,
    /// The price of the legs so far.
    pub price: i128,
    /// The edges that the tree took, and some that it might at other prices.
    pub edges: Vec<Edge>,
}

impl FullTree {
    pub(super) fn new(network: &Network, prices: &Prices) -> Self {
        let customers = 0..prices.customers.len();
        Self {
            outside: customers.map(|i| (i, prices.of_root_edge(network, i).0, None)).collect(),
            price: prices.last_legs(network).map(|leg| i128::from(leg.0)).sum(),
            edges: Vec::new(),
        }
    }

    /// Adds a customer. Returns the work, unless all are in.
    pub(super) fn grow(&mut self, network: &Network, prices: &Prices) -> Option<u64> {
        let at = (0..self.outside.len()).min_by_key(|&at| self.outside[at].1)?;
        let (new, price, parent) = self.outside.remove(at);
        self.price += i128::from(price);
        let (mut cheapest, mut work) = ([(i64::MAX, None); 2], 200);
        for (other, least, parent) in &mut self.outside {
            let floor = Edge { ends: [new, *other], costs: [network.floor(new, *other); 2] };
            if network.are_distances && prices.of_edge(&floor) >= cheapest[1].0.max(*least) {
                work += 7;
                continue;
            }
            let price = prices.of_edge(&Edge::new(network, new, *other));
            if price < *least {
                (*least, *parent) = (price, Some(new));
            }
            if price < cheapest[1].0 {
                cheapest[1] = (price, Some(*other));
                cheapest.sort_unstable();
            }
            work += 20;
        }
        let others = cheapest.into_iter().filter_map(|entry| entry.1).chain(parent);
        self.edges.extend(others.map(|other| Edge::new(network, new, other)));
        Some(work)
    }
}

/// For the customers from each place of `order` on, the fewest vehicles that serve all but
/// `left_out` of them.
pub(super) fn vehicles_beyond(network: &Network, order: &[usize], left_out: usize) -> Vec<usize> {
    let (mut heaviest, mut load, mut needs) = (BinaryHeap::new(), 0, vec![0; order.len()]);
    for (&customer, need) in order.iter().zip(&mut needs).rev() {
        heaviest.push(Reverse(network.visits[customer].weight));
        if heaviest.len() > left_out {
            load += heaviest.pop().map_or(0, |lightest| lightest.0);
            *need = network.vehicles_for(load);
        }
    }
    needs
}
