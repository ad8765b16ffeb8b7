//! Allocation that fails with an error, for sizes that come from the input.

use bytemuck::Zeroable;

use crate::error::{Error, Result};

/// Zeros that cost nothing until they are touched.
pub(crate) fn zeroed<T: Zeroable>(len: u64) -> Result<Vec<T>> {
    let len = usize::try_from(len).map_err(|_| Error::OutOfMemory)?;
    let zeros = bytemuck::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory)?;
    prefer_huge_pages(&zeros);
    Ok(zeros)
}

/// Makes room for `more` items in a result that is expected to reach `expected` items. Growing in
/// few steps lets it lie in huge pages; room that stays unused is never touched.
pub(crate) fn make_room_ahead<T: Copy>(
    items: &mut Vec<T>,
    more: usize,
    expected: usize,
) -> Result<()> {
    /// How far a forecast is trusted.
    const MOST_AHEAD: usize = 64;
    let needed = items.len() + more;
    if needed > items.capacity() {
        let hoped = expected.min(needed.saturating_mul(MOST_AHEAD)).max(needed);
        let mut larger = Vec::new();
        larger.make_room(hoped.max(2 * items.len())).or_else(|_| larger.make_room(needed))?;
        prefer_huge_pages(&larger);
        larger.extend_from_slice(items);
        *items = larger;
    }
    Ok(())
}

/// First touching memory in small pages can take longer than all the work that fills it. What lies
/// before the first huge page is mapped at once, which is quicker than page by page.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "there is no safe call for this")]
fn prefer_huge_pages<T>(items: &Vec<T>) {
    const WORTHWHILE_BYTES: usize = 1 << 22;
    const PAGE_BYTES: usize = 1 << 12;
    const HUGE_PAGE_BYTES: usize = 1 << 21;
    let bytes = items.capacity() * size_of::<T>();
    if bytes >= WORTHWHILE_BYTES {
        let offset = items.as_ptr().addr() % PAGE_BYTES;
        let first_page = items.as_ptr().cast_mut().wrapping_byte_sub(offset);
        let head = first_page.addr().wrapping_neg() % HUGE_PAGE_BYTES;
        // SAFETY: this advice changes neither the contents of pages nor the rights to them. If it
        // is refused, nothing happens.
        unsafe {
            libc::madvise(first_page.cast(), offset + bytes, libc::MADV_HUGEPAGE);
            libc::madvise(first_page.cast(), head, libc::MADV_POPULATE_WRITE);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &Vec<T>) {}

/// Asks for the memory that lies some way past `items`, where a scan will soon arrive. The
/// processor does so itself, but stops at each page and whenever the scan pauses.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "there is no safe call for this")]
#[inline(always)]
pub(crate) fn prefetch_ahead<T>(items: &[T]) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    const AHEAD_BYTES: usize = 8192;
    const LINE_BYTES: usize = 64;
    for offset in (0..size_of_val(items)).step_by(LINE_BYTES) {
        let address = items.as_ptr().wrapping_byte_add(AHEAD_BYTES + offset);
        // SAFETY: every x86-64 has the instruction, and it does nothing at a bad address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) };
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn prefetch_ahead<T>(_: &[T]) {}

/// The growing methods of `Vec`, which here report a lack of memory.
pub(crate) trait Grow<T>: AsMut<Vec<T>> {
    #[inline]
    fn make_room(&mut self, more: usize) -> Result<()> {
        self.as_mut().try_reserve(more).map_err(|_| Error::OutOfMemory)
    }

    #[inline]
    fn try_push(&mut self, item: T) -> Result<()> {
        self.make_room(1)?;
        self.as_mut().push(item);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<()> {
        self.make_room(items.len())?;
        self.as_mut().extend(items);
        Ok(())
    }

    #[inline]
    fn try_resize(&mut self, len: usize, filler: T) -> Result<()>
    where
        T: Clone,
    {
        let items = self.as_mut();
        items.make_room(len.saturating_sub(items.len()))?;
        items.resize(len, filler);
        Ok(())
    }

    /// Replaces the contents with `len` copies of `filler`.
    #[inline]
    fn refill(&mut self, len: usize, filler: T) -> Result<()>
    where
        T: Clone,
    {
        self.as_mut().clear();
        self.try_resize(len, filler)
    }
}

impl<T> Grow<T> for Vec<T> {}
