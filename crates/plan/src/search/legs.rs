//! The travel times within a part, laid out for inserting one customer at a time.

use crate::MAX_TIME;
use crate::model::Model;
use crate::travel::MISSING;

/// Past this many nodes, a table costs more than it saves.
const MAX_TABLE_NODES: usize = 1600;

/// A missing road is a leg here too, at the cost [`Legs::gap`]: so a route can be mended step by step.
pub(super) struct Legs<'a> {
    model: &'a Model<'a>,
    /// The model's node for each of the part's.
    pub origins: Vec<usize>,
    /// Row by row; empty for many nodes.
    table: Vec<i64>,
    /// Column by column, unless that is the same.
    transposed: Option<Vec<i64>>,
    /// No real leg is longer. It is at least 1.
    pub longest: i64,
    /// Whether a route may meet a missing road.
    pub has_gaps: bool,
}

/// The legs from one node, or those to it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    legs: &'a Legs<'a>,
    times: &'a [i64],
    node: usize,
    is_outgoing: bool,
}

impl<'a> Legs<'a> {
    pub(super) fn new(model: &'a Model<'a>, origins: Vec<usize>) -> Self {
        let (nodes, longest, has_gaps) =
            (origins.len(), MAX_TIME as i64, !model.ways.are_distances());
        let mut legs =
            Self { model, origins, table: Vec::new(), transposed: None, longest, has_gaps };
        if nodes > MAX_TABLE_NODES {
            return legs;
        }
        let mut table = Vec::with_capacity(nodes * nodes);
        for &from in &legs.origins {
            table.extend(legs.origins.iter().map(|&to| model.travel(from, to)));
        }
        let real = |time: i64| if time == MISSING { 0 } else { time };
        // No route leaves its end. Mirrored, those legs spoil no symmetry.
        for (end, _) in legs.origins.iter().enumerate().filter(|&(_, &node)| model.is_end(node)) {
            for other in 0..nodes {
                table[end * nodes + other] = real(table[other * nodes + end]);
            }
        }
        legs.longest = table.iter().fold(1, |longest, &time| longest.max(real(time)));
        legs.has_gaps = table.contains(&MISSING);
        for time in &mut table {
            *time = legs.gap().min(*time);
        }
        let column = |to: usize| table[to..].iter().step_by(nodes).copied();
        let transposed: Vec<i64> = (0..nodes).flat_map(column).collect();
        legs.transposed = (transposed != table).then_some(transposed);
        legs.table = table;
        legs
    }

    pub(super) fn has_table(&self) -> bool {
        !self.table.is_empty()
    }

    pub(super) fn is_symmetric(&self) -> bool {
        self.has_table() && self.transposed.is_none()
    }

    /// What a missing road costs.
    pub(super) fn gap(&self) -> i64 {
        8 * self.longest
    }

    #[inline(always)]
    pub(super) fn get(&self, from: usize, to: usize) -> i64 {
        match self.table.get(from * self.origins.len() + to) {
            Some(&time) => time,
            None => self.look_up(from, to),
        }
    }

    #[inline(always)]
    pub(super) fn from(&self, node: usize) -> Line<'_> {
        Line { legs: self, times: self.row(&self.table, node), node, is_outgoing: true }
    }

    #[inline(always)]
    pub(super) fn to(&self, node: usize) -> Line<'_> {
        let table = self.transposed.as_ref().unwrap_or(&self.table);
        Line { legs: self, times: self.row(table, node), node, is_outgoing: false }
    }

    #[inline(always)]
    fn row<'t>(&self, table: &'t [i64], node: usize) -> &'t [i64] {
        let nodes = self.origins.len();
        table.get(node * nodes..(node + 1) * nodes).unwrap_or_default()
    }

    #[cold]
    fn look_up(&self, from: usize, to: usize) -> i64 {
        self.model.travel(self.origins[from], self.origins[to]).min(self.gap())
    }
}

impl Line<'_> {
    #[inline(always)]
    pub(super) fn get(&self, other: usize) -> i64 {
        match self.times.get(other) {
            Some(&time) => time,
            None if self.is_outgoing => self.legs.look_up(self.node, other),
            None => self.legs.look_up(other, self.node),
        }
    }
}
