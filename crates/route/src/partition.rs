//! Disjoint sets (union–find).

pub(crate) struct Partition {
    parents: Vec<u32>,
}

impl Partition {
    pub(crate) fn new(items: usize) -> Self {
        Self { parents: (0..items as u32).collect() }
    }

    /// The item that stands for the set of `item`.
    #[inline]
    pub(crate) fn root(&mut self, mut item: usize) -> usize {
        while !self.is_root(item) {
            self.parents[item] = self.parents[self.parents[item] as usize];
            item = self.parents[item] as usize;
        }
        item
    }

    #[inline]
    pub(crate) fn is_root(&self, item: usize) -> bool {
        self.parents[item] as usize == item
    }

    /// Unites two sets under the lower root, and tells whether they were apart.
    #[inline]
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
