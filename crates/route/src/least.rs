//! A selection of the k smallest, for a small k.

/// The `room` items with the least keys so far, in order; the earlier of equals.
pub(crate) struct Least<Key, Item> {
    pub items: Vec<(Key, Item)>,
    room: usize,
}

impl<Key: PartialOrd + Copy, Item> Least<Key, Item> {
    pub(crate) fn new(room: usize) -> Self {
        Self { items: Vec::with_capacity(room), room }
    }

    #[inline]
    pub(crate) fn admits(&self, key: Key) -> bool {
        self.items.get(self.room - 1).is_none_or(|last| key < last.0)
    }

    #[inline]
    pub(crate) fn offer(&mut self, key: Key, item: Item) {
        if self.admits(key) {
            self.items.truncate(self.room - 1);
            let at = self.items.iter().rposition(|other| other.0 <= key).map_or(0, |at| at + 1);
            self.items.insert(at, (key, item));
        }
    }
}
