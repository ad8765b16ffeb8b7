//! A point as an undirected graph whose nodes are merged into ever fewer groups.

use super::point::Flow;

pub(super) struct Groups {
    /// Empty once the group has been merged into another.
    pub members: Vec<Vec<u16>>,
    /// The group of each node.
    pub of_node: Vec<usize>,
    /// The neighbours of each group, with what passes between the two.
    pub links: Vec<Vec<(usize, f64)>>,
    /// What crosses the border of each group.
    pub borders: Vec<f64>,
}

impl Groups {
    /// Each node is a group, and has that group's number.
    pub(super) fn new(nodes: usize, point: &[Flow]) -> Self {
        let mut groups = Self {
            members: (0..nodes as u16).map(|node| vec![node]).collect(),
            of_node: (0..nodes).collect(),
            links: vec![Vec::new(); nodes],
            borders: vec![2.0; nodes],
        };
        for &(edge, value) in point {
            let (from, to) = edge.nodes();
            groups.link(from, to, value);
            groups.link(to, from, value);
        }
        groups
    }

    /// The groups that have a neighbour.
    pub(super) fn linked(&self) -> Vec<usize> {
        (0..self.links.len()).filter(|&group| !self.links[group].is_empty()).collect()
    }

    pub(super) fn merge(&mut self, kept: usize, gone: usize) {
        self.borders[kept] += self.borders[gone];
        for (other, value) in std::mem::take(&mut self.links[gone]) {
            self.links[other].retain(|link| link.0 != gone);
            if other == kept {
                self.borders[kept] -= 2.0 * value;
            } else {
                self.link(kept, other, value);
                self.link(other, kept, value);
            }
        }
        let members = std::mem::take(&mut self.members[gone]);
        members.iter().for_each(|&node| self.of_node[usize::from(node)] = kept);
        self.members[kept].extend(members);
    }

    fn link(&mut self, from: usize, to: usize, value: f64) {
        match self.links[from].iter_mut().find(|link| link.0 == to) {
            Some(link) => link.1 += value,
            None => self.links[from].push((to, value)),
        }
    }
}
