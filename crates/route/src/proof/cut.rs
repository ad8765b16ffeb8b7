//! Inequalities that every tour satisfies.
//!
//! A tour has at most |S| − 1 edges within a set S of nodes. Add that up for some sets, add the
//! degree equations of some ports (the *handle*), halve, and round both sides down: the result
//! still holds, by construction (Chvátal 1973). Subtour inequalities, blossoms and combs are of
//! this kind, and so are the odd closed alternating trails and lifted cycles of the asymmetric
//! problem (Caprara, Fischetti and Letchford 2000). [Local cuts](super::local) are another kind.
//!
//! That *inner* form has an entry for each edge within a set, and its sum is at most `limit`. Four
//! times it, taken from degree equations, leaves the *outer* form:
//! `outer(a, b) = weight(a) + weight(b) − 4 inner(a, b)`, whose sum is at least `floor`. Any weights
//! would do; they are chosen so that a large set has entries only along its border.
//! The linear programme uses the outer form, and pricing the inner one.

use super::model::{Edge, Model};
use super::point::Point;

/// How far the outer sum falls when the inner one rises by 1.
pub(super) const STEP: i64 = 4;
/// The largest weight between two groups: four times it still fits a byte.
pub(super) const MAX_WEIGHT: u8 = 63;
/// A set of up to so many nodes has far fewer columns within it than across its border.
const SMALL: usize = 3;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Cut {
    /// Ports that the inequality treats alike share a class. Class 0 is in no set and no handle.
    classes: Vec<u8>,
    weights: Vec<u8>,
    /// For each pair of classes.
    inner: Vec<u8>,
    limit: usize,
    pub floor: i64,
    /// The nodes from which an edge can have an inner coefficient.
    sources: Vec<u16>,
    is_subtour: bool,
}

impl Cut {
    fn new(
        model: &Model,
        classes: Vec<u8>,
        weights: Vec<u8>,
        inner: Vec<u8>,
        limit: usize,
    ) -> Self {
        let weight: usize =
            classes.iter().map(|&class| usize::from(weights[usize::from(class)])).sum();
        let floor = (model.degree() * weight) as i64 - STEP * limit as i64;
        let sources = (0..model.nodes as u16).filter(|&node| classes[usize::from(node)] != 0);
        let sources = sources.collect();
        Self { classes, weights, inner, limit, floor, sources, is_subtour: false }
    }

    /// The tour leaves `set`, which is neither empty nor all nodes.
    pub(super) fn subtour(model: &Model, set: &[u16]) -> Self {
        let inside = u8::from(2 * set.len() <= model.nodes);
        let mut classes = vec![1 - inside; model.nodes];
        set.iter().for_each(|&node| classes[usize::from(node)] = inside);
        classes.extend_from_within(..model.ports() - model.nodes);
        let size = set.len().min(model.nodes - set.len());
        let weights = vec![0, if size > SMALL { 2 } else { 0 }];
        Self { is_subtour: true, ..Self::new(model, classes, weights, vec![0, 0, 0, 1], size - 1) }
    }

    /// Half the sum of `sets` and `handle`, unless it is too intricate to store. No set is empty;
    /// that of all nodes stands for "a tour has as many edges as nodes".
    pub(super) fn halved(model: &Model, sets: &[&[u16]], handle: &[bool]) -> Option<Self> {
        const IN_HANDLE: u64 = 1 << 63;
        if sets.len() > 63 {
            return None;
        }
        let (mut memberships, mut large) = (vec![0_u64; model.nodes], 0);
        for (bit, set) in sets.iter().enumerate() {
            set.iter().for_each(|&node| memberships[usize::from(node)] |= 1 << bit);
            large |= u64::from(set.len() > SMALL) << bit;
        }
        let (mut kinds, mut classes) = (vec![0], Vec::with_capacity(handle.len()));
        for (&sets, &in_handle) in memberships.iter().cycle().zip(handle) {
            let kind = if in_handle { sets | IN_HANDLE } else { sets };
            let class = kinds.iter().position(|&known| known == kind).unwrap_or(kinds.len());
            if class == kinds.len() {
                kinds.push(kind);
            }
            classes.push(u8::try_from(class).ok()?);
        }
        let in_sets = |kind: u64| (kind & !IN_HANDLE).count_ones() as u8;
        let in_handle = |kind: u64| u8::from(kind & IN_HANDLE != 0);
        let weights = kinds.iter().map(|&kind| in_sets(kind & large) + 2 * in_handle(kind));
        let row =
            |a: u64| kinds.iter().map(move |&b| (in_sets(a & b) + in_handle(a) + in_handle(b)) / 2);
        let inner = kinds.iter().flat_map(|&kind| row(kind)).collect();
        let within: usize =
            sets.iter().map(|set| set.len() - usize::from(set.len() < model.nodes)).sum();
        let limit = (within + model.degree() * handle.iter().filter(|&&port| port).count()) / 2;
        Some(Self::new(model, classes, weights.collect(), inner, limit))
    }

    /// An inequality between disjoint `groups` of nodes, which leave some node out. `between` has a
    /// row of weights for each group, under which no path through all weighs over `limit`.
    ///
    /// A tour may come to a group several times. Each further visit costs it an edge within the
    /// group, so those weigh as much as a visit can gain (Balas and Fischetti 1993).
    pub(super) fn on_groups(
        model: &Model,
        groups: &[&[u16]],
        between: &[u8],
        limit: usize,
    ) -> Self {
        let size = groups.len() + 1;
        let mut inner = vec![0_u8; size * size];
        for (class, row) in (1..).zip(between.chunks_exact(groups.len())) {
            inner[class * size + 1..][..groups.len()].copy_from_slice(row);
        }
        let (mut weights, mut limit) = (vec![0; size], limit);
        for (class, group) in (1..).zip(groups).filter(|(_, group)| group.len() > 1) {
            let mut gain = 0;
            for before in (0..size).filter(|&before| before != class) {
                for after in (0..size).filter(|&after| after != class && after != before) {
                    let detour = inner[before * size + class] + inner[class * size + after];
                    gain = gain.max(detour.saturating_sub(inner[before * size + after]));
                }
            }
            inner[class * size + class] = gain;
            weights[class] = if group.len() > SMALL { 2 * gain } else { 0 };
            limit += usize::from(gain) * (group.len() - 1);
        }
        Self::new(model, classes_of(model, groups), weights, inner, limit)
    }

    /// Counts the edges from one of two disjoint `sides` to the other, and those back if `both_ways`.
    /// It cuts nothing off, and is there for a branch to bound.
    pub(super) fn passage(model: &Model, sides: [&[u16]; 2], both_ways: bool) -> Self {
        let inner = vec![0, 0, 0, 0, 0, 1, 0, u8::from(both_ways), 0];
        Self::new(model, classes_of(model, &sides), vec![0; 3], inner, model.nodes)
    }

    /// This cut of [`Model::undirected`] in `model` itself, where it holds for both arcs of an edge.
    pub(super) fn seen_in(mut self, model: &Model) -> Self {
        self.classes.extend_from_within(..model.ports() - model.nodes);
        self
    }

    /// The nodes on the smaller side, if this is a subtour inequality.
    pub(super) fn subtour_set(&self) -> Option<&[u16]> {
        self.is_subtour.then_some(&self.sources)
    }

    /// If not, the weight of `port` is zero, and so is the inner coefficient of every edge at it.
    #[inline]
    pub(super) fn touches(&self, port: usize) -> bool {
        self.classes[port] != 0
    }

    #[inline]
    pub(super) fn weight(&self, port: usize) -> i64 {
        self.weights[usize::from(self.classes[port])].into()
    }

    #[inline]
    pub(super) fn inner(&self, [a, b]: [usize; 2]) -> i64 {
        self.inner[usize::from(self.classes[a]) * self.weights.len() + usize::from(self.classes[b])]
            .into()
    }

    #[inline]
    pub(super) fn outer(&self, model: &Model, edge: Edge) -> i64 {
        let ends = model.ends(edge);
        self.weight(ends[0]) + self.weight(ends[1]) - STEP * self.inner(ends)
    }

    /// How far the inner sum of `point` passes the limit.
    pub(super) fn violation(&self, model: &Model, point: &Point) -> f64 {
        let mut sum = 0.0;
        for &node in &self.sources {
            for &(edge, value) in point.leaving(node.into()) {
                sum += self.inner(model.ends(edge)) as f64 * value;
            }
        }
        sum - self.limit as f64
    }

    /// Roughly the nanoseconds that [`Cut::violation`] takes.
    pub(super) fn work(&self) -> u64 {
        20 + 10 * self.sources.len() as u64
    }
}

/// Each port has the number of its node's group, counted from 1.
fn classes_of(model: &Model, groups: &[&[u16]]) -> Vec<u8> {
    let mut classes = vec![0; model.nodes];
    for (group, class) in groups.iter().zip(1..) {
        group.iter().for_each(|&node| classes[usize::from(node)] = class);
    }
    classes.extend_from_within(..model.ports() - model.nodes);
    classes
}
