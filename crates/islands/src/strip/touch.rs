//! Which runs of two lines touch, even where one run ends just as the next begins.

use std::ops::Range;

use crate::bits::{self, Ranked, Shift};

/// A stretch of land with its runs. It may span many rows, since each ends in a clear bit.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    land: &'a [u64],
    starts: &'a [u64],
    before: &'a [u32],
}

/// One word of a [`Line`].
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub land: u64,
    pub starts: u64,
    pub before: u32,
}

/// A place where two runs touch. A long contact is reported once for each word that it is in.
pub(crate) struct Touch {
    pub above: usize,
    pub below: usize,
    /// The cell sides that they share in this word.
    pub sides: u32,
    /// Whether this is the first report of this pair.
    pub is_first: bool,
}

impl<'a> Line<'a> {
    #[inline(always)]
    pub(super) fn new(land: &'a [u64], starts: &'a Ranked, words: Range<usize>) -> Self {
        Self {
            land: &land[words.clone()],
            starts: &starts.words[words.clone()],
            before: &starts.before[words],
        }
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.land.len()
    }

    #[inline(always)]
    pub(super) fn part(self, start: usize, len: usize) -> Self {
        Self {
            land: &self.land[start..][..len],
            starts: &self.starts[start..][..len],
            before: &self.before[start..][..len],
        }
    }

    #[inline(always)]
    pub(super) fn word(self, index: usize) -> Word {
        Word { land: self.land[index], starts: self.starts[index], before: self.before[index] }
    }
}

impl Word {
    /// The last run that starts under `mask` or before this word.
    #[inline(always)]
    pub fn run(self, mask: u64) -> usize {
        bits::rank(self.before, self.starts, mask)
    }
}

#[inline(always)]
pub(crate) fn for_each_touch(
    [above, below]: [Line; 2],
    corners: bool,
    mut visit: impl FnMut(Touch),
) {
    let (mut shift_above, mut shift_below) = (Shift::default(), Shift::default());
    for word in 0..above.len() {
        let (above, below) = (above.word(word), below.word(word));
        let (shared, starts) = (above.land & below.land, above.starts | below.starts);
        for bit in bits::each(shared & (starts | 1)) {
            let stop = ((!shared | starts) & !bit.through()).trailing_zeros();
            visit(Touch {
                above: above.run(bit.through()),
                below: below.run(bit.through()),
                sides: stop - bit.index() as u32,
                is_first: starts >> bit.index() & 1 == 1,
            });
        }
        if corners {
            // Two runs share only a corner where one starts just past the end of the other.
            let past_above = shift_above.next(above.land) & (!above.land | above.starts);
            let past_below = shift_below.next(below.land) & (!below.land | below.starts);
            let corner = |above, below| Touch { above, below, sides: 0, is_first: true };
            for bit in bits::each(past_above & below.starts) {
                visit(corner(above.run(bit.before()), below.run(bit.through())));
            }
            for bit in bits::each(past_below & above.starts) {
                visit(corner(above.run(bit.through()), below.run(bit.before())));
            }
        }
    }
}
