//! A set of nodes, as bits.

use std::ops::{BitAnd, BitOr, Sub};

/// The most nodes that a [`Set`] holds.
pub(super) const MAX_NODES: usize = 512;

/// The beam, which stores millions, takes as few words as the nodes need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Set<const WORDS: usize = { MAX_NODES / 64 }>(pub [u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    pub(super) fn of(nodes: impl IntoIterator<Item = usize>) -> Self {
        nodes.into_iter().fold(Self::EMPTY, Self::with)
    }

    pub(super) fn narrow<const FEWER: usize>(&self) -> Set<FEWER> {
        Set(std::array::from_fn(|word| self.0[word]))
    }

    pub(super) fn with(mut self, node: usize) -> Self {
        self.0[node / 64 % WORDS] |= 1 << (node % 64);
        self
    }

    pub(super) fn remove(&mut self, node: usize) {
        self.0[node / 64] &= !(1 << (node % 64));
    }

    pub(super) fn has(&self, node: usize) -> bool {
        self.0[node / 64 % WORDS] >> (node % 64) & 1 == 1
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let word = self.0[index];
            self.0[index] &= word - 1;
            Some(64 * index + word.trailing_zeros() as usize)
        })
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Sub for Set<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// The relation that holds from `a` to `b` where `rows` holds from `b` to `a`.
pub(super) fn converse(rows: &[Set]) -> Vec<Set> {
    let mut columns = vec![Set::EMPTY; rows.len()];
    for (row, members) in rows.iter().enumerate() {
        members.iter().for_each(|column| columns[column] = columns[column].with(row));
    }
    columns
}
