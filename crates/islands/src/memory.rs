//! Allocation that fails with an error, for sizes that come from the input.

use bytemuck::Zeroable;

use crate::error::{Error, Result};

/// Zeros that cost nothing until they are touched.
pub(crate) fn zeroed<T: Zeroable>(len: u64) -> Result<Vec<T>> {
    let len = usize::try_from(len).map_err(|_| Error::OutOfMemory)?;
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory)
}

/// The growing methods of `Vec`, which here report a lack of memory.
pub(crate) trait Grow<T> {
    fn make_room(&mut self, more: usize) -> Result<()>;

    fn try_push(&mut self, item: T) -> Result<()>;

    fn try_extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<()>;

    fn try_resize(&mut self, len: usize, filler: T) -> Result<()>
    where
        T: Clone;

    /// Replaces the contents with `len` copies of `filler`.
    fn refill(&mut self, len: usize, filler: T) -> Result<()>
    where
        T: Clone;
}

impl<T> Grow<T> for Vec<T> {
    #[inline]
    fn make_room(&mut self, more: usize) -> Result<()> {
        self.try_reserve(more).map_err(|_| Error::OutOfMemory)
    }

    #[inline]
    fn try_push(&mut self, item: T) -> Result<()> {
        self.make_room(1)?;
        self.push(item);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        self.make_room(items.len())?;
        self.extend(items);
        Ok(())
    }

    #[inline]
    fn try_resize(&mut self, len: usize, filler: T) -> Result<()>
    where
        T: Clone,
    {
        self.make_room(len.saturating_sub(self.len()))?;
        self.resize(len, filler);
        Ok(())
    }

    #[inline]
    fn refill(&mut self, len: usize, filler: T) -> Result<()>
    where
        T: Clone,
    {
        self.clear();
        self.try_resize(len, filler)
    }
}
