//! Inequalities that every tour satisfies.
//!
//! A tour has at most |S| − 1 edges within a set S of nodes. Add that up for some sets, add the
//! degree equations of some ports (the *handle*), halve, and round both sides down: the result
//! still holds, by construction (Chvátal 1973). Subtour inequalities, blossoms and combs are of
//! this kind, and so are the odd closed alternating trails and lifted cycles of the asymmetric
//! problem (Caprara, Fischetti and Letchford 2000).
//!
//! That *inner* form has an entry for each edge within a set. Four times it, taken from the degree
//! equations, leaves the *outer* form, which has entries only along the borders:
//! `outer(a, b) = weight(a) + weight(b) − 4 inner(a, b)`, and the outer sum is at least `floor`.
//! The linear programme uses the outer form, and pricing the inner one.

use super::model::{Edge, Flow, Model};

/// The outer sum of a subtour inequality counts each edge across the border twice.
pub(super) const TWO_CROSSINGS: i64 = 4;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Cut {
    /// Ports that the inequality treats alike share a class. Class 0 is in no set and no handle.
    classes: Vec<u8>,
    weights: Vec<u8>,
    /// For each pair of classes.
    inner: Vec<u8>,
    pub floor: i64,
    is_subtour: bool,
}

impl Cut {
    /// The tour leaves `set`, which is neither empty nor all nodes.
    pub(super) fn subtour(model: &Model, set: &[u16]) -> Self {
        let inside = u8::from(2 * set.len() <= model.nodes);
        let mut classes = vec![1 - inside; model.nodes];
        set.iter().for_each(|&node| classes[usize::from(node)] = inside);
        classes.extend_from_within(..model.ports() - model.nodes);
        Self {
            classes,
            weights: vec![0, 2],
            inner: vec![0, 0, 0, 1],
            floor: TWO_CROSSINGS,
            is_subtour: true,
        }
    }

    /// Half the sum of `sets` and `handle`, unless it is too intricate to store. No set is empty;
    /// that of all nodes stands for "a tour has as many edges as nodes".
    pub(super) fn halved(model: &Model, sets: &[&[u16]], handle: &[bool]) -> Option<Self> {
        const IN_HANDLE: u64 = 1 << 63;
        if sets.len() > 63 {
            return None;
        }
        let mut memberships = vec![0_u64; model.nodes];
        for (bit, set) in sets.iter().enumerate() {
            set.iter().for_each(|&node| memberships[usize::from(node)] |= 1 << bit);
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
        let weights: Vec<u8> =
            kinds.iter().map(|&kind| in_sets(kind) + 2 * in_handle(kind)).collect();
        let row =
            |a: u64| kinds.iter().map(move |&b| (in_sets(a & b) + in_handle(a) + in_handle(b)) / 2);
        let inner = kinds.iter().flat_map(|&kind| row(kind)).collect();

        let within: usize =
            sets.iter().map(|set| set.len() - usize::from(set.len() < model.nodes)).sum();
        let limit = (within + model.degree() * handle.iter().filter(|&&port| port).count()) / 2;
        let weight: usize =
            classes.iter().map(|&class| usize::from(weights[usize::from(class)])).sum();
        let floor = (model.degree() * weight) as i64 - 4 * limit as i64;
        Some(Self { classes, weights, inner, floor, is_subtour: false })
    }

    /// The nodes on the smaller side, if this is a subtour inequality.
    pub(super) fn subtour_set(&self, model: &Model) -> Option<Vec<u16>> {
        let inside = |&node: &u16| self.classes[usize::from(node)] == 1;
        self.is_subtour.then(|| (0..model.nodes as u16).filter(inside).collect())
    }

    /// If this is zero, so is the inner coefficient of every edge at `port`.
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
        self.weight(ends[0]) + self.weight(ends[1]) - 4 * self.inner(ends)
    }

    /// How far the outer sum of `point` falls short.
    pub(super) fn violation(&self, model: &Model, point: &[Flow]) -> f64 {
        let sum: f64 =
            point.iter().map(|&(edge, value)| self.outer(model, edge) as f64 * value).sum();
        self.floor as f64 - sum
    }
}
