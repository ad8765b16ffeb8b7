//! The size and the key of each island: all that the sieve and the choice of the largest need.

use super::Numbering;
use crate::error::Result;
use crate::measures::insert;
use crate::memory::Grow;
use crate::strip::StripSummary;

/// An entry for each island, in the order of their labels. Keys are 0 unless pieces have some.
#[derive(Default)]
pub(crate) struct Census {
    pub cells: Vec<u64>,
    pub keys: Vec<u64>,
}

/// An island of open pieces: the serial of the first, the cells and the key.
pub(super) type Late = (u64, u64, u64);

impl Census {
    pub(super) fn add_closed_pieces(&mut self, strip: &StripSummary) -> Result<()> {
        for piece in strip.table.closed_pieces() {
            self.cells.try_push(strip.sizes[piece].into())?;
            self.keys.try_push(strip.keys.get(piece).copied().unwrap_or(0))?;
        }
        Ok(())
    }

    /// Puts the islands that were finished late in their places.
    pub(super) fn insert(&mut self, mut late: Vec<Late>, numbering: &Numbering) -> Result<()> {
        late.sort_unstable();
        let (mut places, mut cells, mut keys) = (Vec::new(), Vec::new(), Vec::new());
        for (earlier, &(serial, size, key)) in late.iter().enumerate() {
            places.try_push(numbering.label_of_open(serial) as usize - 1 - earlier)?;
            cells.try_push(size)?;
            keys.try_push(key)?;
        }
        insert(&mut self.cells, &places, &cells)?;
        insert(&mut self.keys, &places, &keys)
    }

    /// The indexes of the `count` largest islands, in rising order. Ties go to the earlier.
    pub fn largest(&self, count: u64) -> Result<Vec<usize>> {
        let mut indexes = Vec::new();
        indexes.try_extend(0..self.cells.len())?;
        if count < indexes.len() as u64 {
            let by_size = |&index: &usize| (std::cmp::Reverse(self.cells[index]), index);
            indexes.select_nth_unstable_by_key(count as usize, by_size);
            indexes.truncate(count as usize);
            indexes.sort_unstable();
        }
        Ok(indexes)
    }
}
