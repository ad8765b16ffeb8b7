//! The one problem that every kind of route is reduced to: the shortest closed tour through all
//! nodes, each visited once.

use tercet_runtime::watch::Watch;

use crate::costs::MAX_TOTAL;
use crate::metric::Points;
use crate::{Error, NO_ROAD, memory};

/// The most nodes of a matrix, which then takes 3.2 GB.
pub(crate) const MAX_MATRIX_NODES: usize = 20_000;
/// Up to this many points, their costs are also kept as a matrix.
const POINTS_IN_A_MATRIX: usize = 1200;

/// Costs between nodes.
///
/// Every pair has a cost, so every order of the nodes is a tour. Two kinds of cost steer a search
/// towards the tours that are routes: a missing arc costs [`Problem::missing`], and the fixed edge
/// costs minus twice that. No other cost is negative, and no tour's length passes ±4·10¹⁸.
pub(crate) struct Problem {
    nodes: usize,
    symmetric: bool,
    /// Row by row, with `missing` on the diagonal. Empty for many points.
    matrix: Vec<i64>,
    points: Option<Points>,
    shape: Shape,
    missing: i64,
    complete: bool,
}

/// What keeps an open route on symmetric costs a symmetric problem.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shape {
    /// Node 0 is no place: it costs nothing to reach from anywhere.
    pub free_node: bool,
    /// Every route uses the edge between nodes 0 and 1.
    pub fixed_edge: bool,
}

/// An order of all nodes, which closes from the last to the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tour {
    pub nodes: Vec<u32>,
    /// The sum of [`Problem::cost`] over its arcs.
    pub length: i64,
}

/// Prices on nodes, from a lower bound. Every tour pays them alike, so
/// `cost(a, b) - leave[a] - enter[b]` ranks arcs far better than the cost does.
/// On a symmetric problem the two lists are equal.
#[derive(Clone, Debug)]
pub(crate) struct Potentials {
    pub leave: Vec<i64>,
    pub enter: Vec<i64>,
}

impl Tour {
    /// Becomes `other`, if that is shorter.
    pub(crate) fn keep_shorter(&mut self, other: &Self) {
        if other.length < self.length {
            self.clone_from(other);
        }
    }
}

impl Potentials {
    pub(crate) fn zero(nodes: usize) -> Self {
        Self { leave: vec![0; nodes], enter: vec![0; nodes] }
    }
}

impl Problem {
    /// A problem with the arcs `cost(from, to)`, which is [`NO_ROAD`] for a missing one.
    /// The watch can stop only a large one.
    pub(crate) fn from_costs(
        nodes: usize,
        shape: Shape,
        watch: &Watch,
        cost: impl Fn(usize, usize) -> u64,
    ) -> Result<Self, Error> {
        const ABSENT: i64 = NO_ROAD as i64;
        if nodes > MAX_MATRIX_NODES {
            return Err(Error::TooManyStops { stops: nodes, limit: MAX_MATRIX_NODES });
        }
        let mut matrix: Vec<i64> = memory::table(nodes, nodes)?;
        let (mut dearest, mut absent) = (0, 0);
        for from in 0..nodes {
            if watch.must_stop_at(from) {
                return Err(Error::stopped(watch));
            }
            matrix.extend((0..nodes).map(|to| match to {
                _ if to == from => ABSENT,
                _ if shape.fixed_edge && from + to == 1 => 0,
                _ if shape.free_node && from.min(to) == 0 => 0,
                _ => cost(from, to) as i64,
            }));
            let row = &matrix[from * nodes..];
            dearest = row.iter().fold(dearest, |dearest, &cost| dearest.max(cost));
            absent += row.iter().filter(|&&cost| cost == ABSENT).count();
        }
        let missing = penalty(nodes, shape, dearest as u64)?;
        let complete = absent == nodes;
        if complete {
            matrix.iter_mut().step_by(nodes + 1).for_each(|cost| *cost = missing);
        } else {
            matrix.iter_mut().filter(|cost| **cost == ABSENT).for_each(|cost| *cost = missing);
        }
        if shape.fixed_edge {
            (matrix[1], matrix[nodes]) = (-2 * missing, -2 * missing);
        }
        // Only symmetric costs get a fixed edge.
        let symmetric =
            shape.fixed_edge || is_symmetric(nodes, watch, |from, to| matrix[from * nodes + to])?;
        Ok(Self { nodes, symmetric, matrix, points: None, shape, missing, complete })
    }

    /// A problem with a point for each of its `nodes`. That of a free node is not used.
    pub(crate) fn from_points(nodes: usize, shape: Shape, points: Points) -> Result<Self, Error> {
        if nodes <= POINTS_IN_A_MATRIX {
            let problem = Self::from_costs(nodes, shape, &Watch::unlimited(), |from, to| {
                points.cost(from, to) as u64
            })?;
            return Ok(Self { points: Some(points), ..problem });
        }
        let missing = penalty(nodes, shape, points.cost_limit())?;
        let (matrix, points) = (Vec::new(), Some(points));
        Ok(Self { nodes, symmetric: true, matrix, points, shape, missing, complete: true })
    }

    pub(crate) fn nodes(&self) -> usize {
        self.nodes
    }

    pub(crate) fn is_symmetric(&self) -> bool {
        self.symmetric
    }

    /// The cost of the arc between two different nodes.
    #[inline]
    pub(crate) fn cost(&self, from: usize, to: usize) -> i64 {
        match &self.points {
            Some(points) if self.matrix.is_empty() => match from.min(to) {
                0 if self.shape.fixed_edge && from + to == 1 => -2 * self.missing,
                0 if self.shape.free_node => 0,
                _ => points.cost(from, to),
            },
            _ => self.matrix[from * self.nodes + to],
        }
    }

    /// All costs row by row, unless the nodes are many points.
    pub(crate) fn matrix(&self) -> Option<&[i64]> {
        (!self.matrix.is_empty()).then_some(&self.matrix)
    }

    /// The nodes as points, if they are.
    pub(crate) fn points(&self) -> Option<&Points> {
        self.points.as_ref()
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// The cost of a missing arc, which is above that of any real one.
    pub(crate) fn missing(&self) -> i64 {
        self.missing
    }

    /// Whether no arc is missing.
    pub(crate) fn is_complete(&self) -> bool {
        self.complete
    }

    /// The cost of a route less the length of its tour: what the fixed edge takes off.
    pub(crate) fn offset(&self) -> i64 {
        if self.shape.fixed_edge { 2 * self.missing } else { 0 }
    }

    /// The tour through `nodes`, with its length.
    pub(crate) fn tour(&self, nodes: Vec<u32>) -> Tour {
        let length = arcs(&nodes).map(|(from, to)| self.cost(from, to)).sum();
        Tour { nodes, length }
    }

    /// Whether `tour` uses the fixed edge and no missing arc.
    pub(crate) fn is_route(&self, tour: &Tour) -> bool {
        (self.complete || arcs(&tour.nodes).all(|(from, to)| self.cost(from, to) < self.missing))
            && (!self.shape.fixed_edge || arcs(&tour.nodes).any(|(from, to)| from + to == 1))
    }
}

/// The arcs of the closed tour through `nodes`.
pub(crate) fn arcs(nodes: &[u32]) -> impl Iterator<Item = (usize, usize)> {
    let next = nodes.iter().skip(1).chain(nodes.first());
    nodes.iter().zip(next).map(|(&from, &to)| (from as usize, to as usize))
}

/// Whether `cost(a, b) == cost(b, a)` for all pairs below `nodes`. It goes tile by tile, because
/// one of the two reads runs down a column.
pub(crate) fn is_symmetric<T: Eq>(
    nodes: usize,
    watch: &Watch,
    cost: impl Fn(usize, usize) -> T,
) -> Result<bool, Error> {
    const TILE: usize = 32;
    for top in (0..nodes).step_by(TILE) {
        let rows = top..nodes.min(top + TILE);
        if watch.must_stop_at(top) {
            return Err(Error::stopped(watch));
        } else if (0..rows.end).any(|to| rows.clone().any(|from| cost(from, to) != cost(to, from)))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The cost of a missing arc: more than any route, or as near to that as sums can bear.
fn penalty(nodes: usize, shape: Shape, dearest: u64) -> Result<i64, Error> {
    let places = (nodes - usize::from(shape.free_node)) as u64;
    match dearest.checked_mul(places) {
        Some(total) if total <= MAX_TOTAL => Ok(total.min(2 * MAX_TOTAL / nodes as u64) as i64 + 1),
        _ => Err(Error::TotalTooLarge { limit: MAX_TOTAL }),
    }
}
