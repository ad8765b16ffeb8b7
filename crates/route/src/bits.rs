//! A table of bits, row by row.

/// 2⁶⁴ over the golden ratio. The high bits of a word times this are a good hash (Fibonacci hashing).
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone)]
pub(crate) struct BitRows {
    /// Words in a row.
    width: usize,
    words: Vec<u64>,
}

impl BitRows {
    pub(crate) fn new(rows: usize, columns: usize) -> Self {
        let width = columns.div_ceil(64);
        Self { width, words: vec![0; rows * width] }
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.width..][..self.width]
    }

    #[inline]
    pub(crate) fn flip(&mut self, row: usize, column: usize) {
        self.words[row * self.width + column / 64] ^= 1 << (column % 64);
    }

    /// Adds row `source` to row `target`, modulo 2.
    pub(crate) fn add_row(&mut self, target: usize, source: usize) {
        for word in 0..self.width {
            self.words[target * self.width + word] ^= self.words[source * self.width + word];
        }
    }
}

#[inline]
pub(crate) fn flip(words: &mut [u64], position: usize) {
    words[position / 64] ^= 1 << (position % 64);
}

/// Adds `source` to `target`, modulo 2.
#[inline]
pub(crate) fn add(target: &mut [u64], source: &[u64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target ^= source);
}

/// The positions of the set bits, rising: 0b1010 has them at 1 and 3.
#[inline(always)]
pub fn ones_of_word(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

#[inline]
pub(crate) fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    let words = words.iter().enumerate();
    words.flat_map(|(index, &word)| ones_of_word(word).map(move |bit| index * 64 + bit))
}
