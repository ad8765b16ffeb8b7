//! Union-find on the open pieces, which remembers how each lies relative to the others.
//!
//! A *lap* is one width or height of a wrapped raster. Moving each piece of an island by its laps
//! lays the island out unbroken, unless it *winds* round the world and meets itself.

use super::total::{Laps, Total};
use crate::error::{Error, Result};
use crate::memory::Grow;
use crate::plan::Plan;

/// An open piece. A root stands for all that is joined to it, and is the earliest of them.
#[derive(Clone, Copy)]
pub(super) struct Node {
    parent: u32,
    /// Where it lies relative to its parent.
    laps: Laps,
    /// Its number among all open pieces of the raster.
    pub serial: u64,
    pub key: u64,
    /// Counted only if the strips have sizes.
    pub cells: u64,
    pub is_on_edge: bool,
}

#[derive(Default)]
pub(super) struct Forest {
    nodes: Vec<Node>,
    /// One for each node when measuring; only a root's is up to date.
    totals: Vec<Total>,
    serials: u64,
    by_value: bool,
    winding_is_edge: bool,
    /// If wanted: for each serial, an earlier one of the same island, or itself if there is none.
    pub earlier: Option<Vec<u64>>,
}

impl Forest {
    pub fn new(plan: &Plan<'_>, keeps_earlier: bool) -> Self {
        let (by_value, winding_is_edge) = (plan.by_value, plan.filter.winding_is_edge);
        Self { by_value, winding_is_edge, earlier: keeps_earlier.then(Vec::new), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn plant(
        &mut self,
        key: u64,
        cells: u64,
        is_on_edge: bool,
        total: Option<Total>,
    ) -> Result<()> {
        let parent = u32::try_from(self.nodes.len()).map_err(|_| Error::OutOfMemory)?;
        self.nodes.try_push(Node {
            parent,
            laps: [0; 2],
            serial: self.serials,
            key,
            cells,
            is_on_edge,
        })?;
        if let Some(total) = total {
            self.totals.try_push(total)?;
        }
        if let Some(earlier) = &mut self.earlier {
            earlier.try_push(self.serials)?;
        }
        self.serials += 1;
        Ok(())
    }

    /// Whether the two join if they touch.
    #[inline]
    pub fn are_alike(&self, first: u32, second: u32) -> bool {
        !self.by_value || self.nodes[first as usize].key == self.nodes[second as usize].key
    }

    /// Joins two nodes that touch once the second is moved by `step`.
    #[inline]
    pub fn join(&mut self, first: u32, second: u32, step: Laps) {
        let ((first, first_laps), (second, second_laps)) = (self.find(first), self.find(second));
        let laps = [0, 1].map(|axis| first_laps[axis] + step[axis] - second_laps[axis]);
        if first < second {
            self.graft(first, second, laps);
        } else if second < first {
            self.graft(second, first, laps.map(|laps| -laps));
        } else if laps != [0; 2] {
            self.nodes[first].is_on_edge |= self.winding_is_edge;
            if let Some(total) = self.totals.get_mut(first) {
                total.wind(laps);
            }
        }
    }

    pub fn put_on_edge(&mut self, node: u32) {
        let (root, _) = self.find(node);
        self.nodes[root].is_on_edge = true;
    }

    /// Corrects the measures of a node's island for a contact that its pieces did not know of.
    #[inline]
    pub fn mend(&mut self, node: u32, shared_sides: u32, euler_change: i64) {
        if !self.totals.is_empty() {
            let (root, _) = self.find(node);
            self.totals[root].mend(shared_sides, euler_change);
        }
    }

    /// Keeps only the nodes that `faces` name, with their roots, and renumbers them there. Each
    /// other root is a finished island, and goes to `retire`.
    pub fn prune(
        &mut self,
        mut faces: [&mut [u32]; 2],
        mut retire: impl FnMut(&Node, Option<&Total>) -> Result<()>,
    ) -> Result<()> {
        const UNUSED: u32 = u32::MAX;
        let mut places = Vec::new();
        places.refill(self.nodes.len(), UNUSED)?;
        for &node in faces.iter().flat_map(|face| face.iter()) {
            let (root, laps) = self.find(node);
            let kept = &mut self.nodes[node as usize];
            (kept.parent, kept.laps) = (root as u32, laps);
            (places[node as usize], places[root]) = (0, 0);
        }
        let mut kept = 0;
        for index in 0..self.nodes.len() {
            let node = self.nodes[index];
            let is_root = node.parent as usize == index;
            if places[index] != UNUSED {
                places[index] = kept as u32;
                self.nodes[kept] = Node { parent: places[node.parent as usize], ..node };
                if is_root && !self.totals.is_empty() {
                    self.totals[kept] = self.totals[index];
                }
                kept += 1;
            } else if is_root {
                retire(&node, self.totals.get(index))?;
            }
        }
        self.nodes.truncate(kept);
        self.totals.truncate(kept);
        for node in faces.iter_mut().flat_map(|face| face.iter_mut()) {
            *node = places[*node as usize];
        }
        Ok(())
    }

    /// The root of a node, and where the node lies relative to it. Halves the path.
    #[inline]
    fn find(&mut self, node: u32) -> (usize, Laps) {
        let (mut node, mut laps) = (node as usize, [0; 2]);
        while self.nodes[node].parent as usize != node {
            let parent = self.nodes[self.nodes[node].parent as usize];
            let child = &mut self.nodes[node];
            child.parent = parent.parent;
            child.laps = [0, 1].map(|axis| child.laps[axis] + parent.laps[axis]);
            laps = [0, 1].map(|axis| laps[axis] + child.laps[axis]);
            node = parent.parent as usize;
        }
        (node, laps)
    }

    fn graft(&mut self, root: usize, branch: usize, laps: Laps) {
        debug_assert!(root < branch, "a root is the earliest of its nodes");
        (self.nodes[branch].parent, self.nodes[branch].laps) = (root as u32, laps);
        self.nodes[root].cells += self.nodes[branch].cells;
        self.nodes[root].is_on_edge |= self.nodes[branch].is_on_edge;
        if let Ok([root, branch]) = self.totals.get_disjoint_mut([root, branch]) {
            root.absorb(branch, laps);
        }
        if let Some(earlier) = &mut self.earlier {
            earlier[self.nodes[branch].serial as usize] = self.nodes[root].serial;
        }
    }
}
