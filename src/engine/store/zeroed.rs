//! A slice for a table that is read at random, on huge pages if it is large.

use std::{
    ops::{Deref, DerefMut},
    slice,
    sync::Arc,
};

use super::{
    page::{HUGE_PAGE_BYTES, Page},
    prefetch::prefetch,
};

/// # Safety
/// All zero bytes must be a valid value, and the alignment must be at most 64.
pub(in crate::engine) unsafe trait Zeroable: Copy {}

pub(in crate::engine) struct Zeroed<T> {
    /// Other slices may have other parts of it.
    _page: Arc<Page>,
    start: *mut T,
    len: usize,
}

// SAFETY: it owns its items as a `Box` would.
unsafe impl<T: Send> Send for Zeroed<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Zeroed<T> {}

/// Cuts small slices from a few huge pages, which the system gives and takes back far more quickly
/// than as many small ones. A page is freed with the last of its slices.
pub(in crate::engine) struct Slab {
    /// With how many of its bytes are taken.
    current: Option<(Arc<Page>, usize)>,
    pages_left: usize,
}

impl Slab {
    /// Once it has used so many bytes, each slice gets a page of its own.
    pub fn new(most_bytes: usize) -> Self {
        Self { current: None, pages_left: most_bytes / HUGE_PAGE_BYTES }
    }

    /// As `Zeroed::new`.
    pub fn take<T: Zeroable>(&mut self, bytes: usize) -> Option<Zeroed<T>> {
        let fits = |taken: usize| taken + bytes <= HUGE_PAGE_BYTES;
        if !self.current.as_ref().is_some_and(|&(_, taken)| fits(taken)) {
            if bytes >= HUGE_PAGE_BYTES || self.pages_left == 0 {
                return Zeroed::new(bytes);
            }
            self.current = Some((Arc::new(Page::new(HUGE_PAGE_BYTES)?.written()), 0));
            self.pages_left -= 1;
        }
        let (page, taken) = self.current.as_mut()?;
        let offset = std::mem::replace(taken, (*taken + bytes).next_multiple_of(64));
        Some(Zeroed::within(Arc::clone(page), offset, bytes))
    }
}

impl<T: Zeroable> Zeroed<T> {
    /// `None` if the system has no memory to give. `bytes` is a power of two.
    pub fn new(bytes: usize) -> Option<Self> {
        Some(Self::within(Arc::new(Page::new(bytes)?.written()), 0, bytes))
    }

    /// The bytes must lie within the page, start at a multiple of 64, and be given to no other slice.
    fn within(page: Arc<Page>, offset: usize, bytes: usize) -> Self {
        assert!(bytes >= size_of::<T>());
        let start = page.as_ptr::<T>().wrapping_byte_add(offset);
        Self { _page: page, start, len: bytes / size_of::<T>() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&**self).next_power_of_two()
    }

    /// Positions are in the order of their hashes.
    #[inline(always)]
    pub fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.len as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn at_home(&self, hash: u32) -> &T {
        // SAFETY: a home is a fraction of the length, which is not zero.
        unsafe { self.get_unchecked(self.home(hash)) }
    }

    /// Starts loading the whole item.
    #[inline(always)]
    pub fn prefetch(&self, position: usize) {
        let item = self.start.wrapping_add(position);
        prefetch(item);
        if !size_of::<T>().is_power_of_two() {
            prefetch(item.wrapping_byte_add(size_of::<T>() - 1));
        }
    }
}

impl<T: Zeroable> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: its part of the page is aligned and holds that many, each zeroes or written since.
        unsafe { slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T: Zeroable> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and no other slice has that part, which is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy, PartialEq, Debug)]
    struct Word(usize);

    // SAFETY: it is an integer.
    unsafe impl Zeroable for Word {}

    /// The sizes go past the end of a page, and of the slab.
    #[test]
    fn a_slabs_slices_are_zeroed_aligned_and_apart_and_outlive_it() {
        let mut slab = Slab::new(2 * HUGE_PAGE_BYTES);
        let sizes = [8, 8 << 10, 1 << 20, HUGE_PAGE_BYTES, 512 << 10].repeat(4);
        let mut slices =
            Vec::from_iter(sizes.iter().map(|&bytes| slab.take::<Word>(bytes).unwrap()));
        assert_eq!(slab.pages_left, 0);
        drop(slab);
        for (number, slice) in slices.iter_mut().enumerate() {
            assert_eq!((slice.bytes(), slice.as_ptr().addr() % 64), (sizes[number], 0));
            assert!(slice.iter().all(|&word| word == Word(0)));
            slice.fill(Word(number + 1));
        }
        for (number, slice) in slices.iter().enumerate() {
            assert!(slice.iter().all(|&word| word == Word(number + 1)));
        }
    }
}
