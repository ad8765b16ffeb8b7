//! A tour as an array, changed by reversing paths, with a way back.

/// Reversing a path gives the same ring as reversing all the rest and then reading the array
/// backwards, so only the shorter of the two is ever moved.
#[derive(Clone)]
pub(super) struct Ring {
    order: Vec<u32>,
    positions: Vec<u32>,
    backwards: bool,
    /// The first position and the length of each reversal since the ring was last settled.
    journal: Vec<(u32, u32)>,
}

/// A state that [`Ring::rewind`] can return to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    reversals: usize,
    backwards: bool,
}

impl Ring {
    pub(super) fn new(order: Vec<u32>) -> Self {
        let mut positions = vec![0; order.len()];
        (0..).zip(&order).for_each(|(position, &node)| positions[node as usize] = position);
        Self { order, positions, backwards: false, journal: Vec::new() }
    }

    pub(super) fn nodes(&self) -> Vec<u32> {
        let mut nodes = self.order.clone();
        if self.backwards {
            nodes.reverse();
        }
        nodes
    }

    #[inline]
    pub(super) fn next(&self, node: u32) -> u32 {
        self.beside(node, self.backwards)
    }

    #[inline]
    pub(super) fn previous(&self, node: u32) -> u32 {
        self.beside(node, !self.backwards)
    }

    /// The node so many `steps` on, which are fewer than the nodes.
    pub(super) fn ahead(&self, node: u32, steps: usize) -> u32 {
        let steps = if self.backwards { self.order.len() - steps } else { steps };
        self.order[(self.positions[node as usize] as usize + steps) % self.order.len()]
    }

    /// The number of arcs on the way from `from` on to `to`.
    #[inline]
    pub(super) fn steps(&self, from: u32, to: u32) -> usize {
        let (from, to) = (self.positions[from as usize], self.positions[to as usize]);
        let (from, to) = if self.backwards { (to, from) } else { (from, to) };
        (if to >= from { to - from } else { to + self.order.len() as u32 - from }) as usize
    }

    /// Reverses the whole ring, in O(1).
    pub(super) fn turn(&mut self) {
        self.backwards = !self.backwards;
    }

    /// Reverses the path from `first` on to `last`, and returns how many nodes it had to move.
    pub(super) fn reverse(&mut self, first: u32, last: u32) -> usize {
        let nodes = self.order.len();
        let mut length = self.steps(first, last) + 1;
        let mut start = self.positions[if self.backwards { last } else { first } as usize] as usize;
        if 2 * length > nodes {
            (start, length) = ((start + length) % nodes, nodes - length);
            self.turn();
        }
        self.mirror(start, length);
        self.journal.push((start as u32, length as u32));
        length
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { reversals: self.journal.len(), backwards: self.backwards }
    }

    /// Undoes all since `mark`, and returns how many nodes it had to move.
    pub(super) fn rewind(&mut self, mark: Mark) -> usize {
        let mut moved = 0;
        while self.journal.len() > mark.reversals
            && let Some((start, length)) = self.journal.pop()
        {
            self.mirror(start as usize, length as usize);
            moved += length as usize;
        }
        self.backwards = mark.backwards;
        moved
    }

    /// Gives up all marks.
    pub(super) fn settle(&mut self) {
        self.journal.clear();
    }

    #[inline]
    fn beside(&self, node: u32, below: bool) -> u32 {
        let (position, last) = (self.positions[node as usize] as usize, self.order.len() - 1);
        self.order[match below {
            true if position == 0 => last,
            true => position - 1,
            false if position == last => 0,
            false => position + 1,
        }]
    }

    fn mirror(&mut self, start: usize, length: usize) {
        let nodes = self.order.len();
        let (mut low, mut high) = (start, (start + length + nodes - 1) % nodes);
        for _ in 0..length / 2 {
            let (a, b) = (self.order[low], self.order[high]);
            (self.order[low], self.order[high]) = (b, a);
            self.positions[a as usize] = high as u32;
            self.positions[b as usize] = low as u32;
            low = if low + 1 == nodes { 0 } else { low + 1 };
            high = if high == 0 { nodes - 1 } else { high - 1 };
        }
    }
}
