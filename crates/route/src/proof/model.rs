//! The variables and degree equations of a problem.
//!
//! An edge joins two *ports*. With symmetric costs a node is one port, which two edges of a tour
//! meet. Otherwise a node has one port to leave by and one to enter by, and one edge meets each.
//! All else in the proof is the same for both.

use crate::problem::{Problem, Tour};

/// An arc; with symmetric costs both ways at once, and then `from < to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edge {
    pub from: u16,
    pub to: u16,
}

impl Edge {
    #[inline]
    pub(super) fn nodes(self) -> (usize, usize) {
        (self.from.into(), self.to.into())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub problem: &'a Problem,
    pub nodes: usize,
    /// The port that a node is entered by, less the node.
    entrance: usize,
    /// Every cost is a multiple of this, and so is every route's.
    pub unit: i64,
    /// No route costs more.
    pub ceiling: i64,
}

impl<'a> Model<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let nodes = problem.nodes();
        let entrance = if problem.is_symmetric() { 0 } else { nodes };
        let mut model = Self { problem, nodes, entrance, unit: 1, ceiling: 0 };
        let (mut unit, mut dearest) = (0, 0);
        for cost in model.edges().map(|edge| model.cost(edge)) {
            dearest = dearest.max(cost);
            if unit != 1 {
                unit = greatest_common_divisor(cost, unit);
            }
        }
        (model.unit, model.ceiling) = (unit.max(1), dearest * nodes as i64);
        model
    }

    /// The model in which the two arcs between two nodes are one edge. Its costs mean nothing.
    pub(super) fn undirected(&self) -> Self {
        Self { entrance: 0, ..*self }
    }

    pub(super) fn is_directed(&self) -> bool {
        self.entrance != 0
    }

    pub(super) fn ports(&self) -> usize {
        self.nodes + self.entrance
    }

    /// How many edges of a tour meet each port.
    pub(super) fn degree(&self) -> usize {
        if self.is_directed() { 1 } else { 2 }
    }

    #[inline]
    pub(super) fn ends(&self, edge: Edge) -> [usize; 2] {
        [edge.from.into(), usize::from(edge.to) + self.entrance]
    }

    pub(super) fn edge(&self, from: usize, to: usize) -> Edge {
        let (from, to) = if self.is_directed() || from < to { (from, to) } else { (to, from) };
        Edge { from: from as u16, to: to as u16 }
    }

    /// The edge that every route uses.
    pub(super) fn fixed_edge(&self) -> Option<Edge> {
        self.problem.shape().fixed_edge.then_some(Edge { from: 0, to: 1 })
    }

    /// The fixed edge is free here, so edges add up to the cost of the route itself.
    #[inline]
    pub(super) fn cost(&self, edge: Edge) -> i64 {
        self.problem.cost(edge.from.into(), edge.to.into()).max(0)
    }

    pub(super) fn exists(&self, edge: Edge) -> bool {
        edge.from != edge.to && self.cost(edge) < self.problem.missing()
    }

    /// Every edge that is not missing, in order.
    pub(super) fn edges(&self) -> impl Iterator<Item = Edge> {
        let nodes = self.nodes as u16;
        let from = move |from| {
            (if self.is_directed() { 0 } else { from + 1 }..nodes).map(move |to| Edge { from, to })
        };
        (0..nodes).flat_map(from).filter(|&edge| self.exists(edge))
    }

    /// The tour that `edges` are, if they are one.
    pub(super) fn tour(&self, edges: impl Iterator<Item = Edge>) -> Option<Tour> {
        let mut onward = vec![Vec::new(); self.nodes];
        for Edge { from, to } in edges {
            onward[usize::from(from)].push(u32::from(to));
            if !self.is_directed() {
                onward[usize::from(to)].push(u32::from(from));
            }
        }
        let (mut nodes, mut seen, mut next) = (Vec::new(), vec![false; self.nodes], Some(0));
        while let Some(node) = next {
            nodes.push(node);
            seen[node as usize] = true;
            next = onward[node as usize].iter().copied().find(|&next| !seen[next as usize]);
        }
        let closes = nodes.len() == self.nodes && onward[*nodes.last()? as usize].contains(&0);
        closes.then(|| self.problem.tour(nodes))
    }
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
