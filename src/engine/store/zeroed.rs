//! A slice for a table that is read at random, on huge pages if it is large.

use std::{
    marker::PhantomData,
    ops::{Deref, DerefMut},
    slice,
};

use super::{page::Page, prefetch::prefetch};

/// # Safety
/// All zero bytes must be a valid value, and the alignment must be at most 64.
pub(in crate::engine) unsafe trait Zeroable: Copy {}

pub(in crate::engine) struct Zeroed<T> {
    page: Page,
    len: usize,
    item: PhantomData<T>,
}

impl<T: Zeroable> Zeroed<T> {
    /// `None` if the system has no memory to give. `bytes` is a power of two.
    pub fn new(bytes: usize) -> Option<Self> {
        assert!(bytes >= size_of::<T>());
        Some(Self {
            page: Page::new(bytes)?.written(),
            len: bytes / size_of::<T>(),
            item: PhantomData,
        })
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
        let item = self.page.as_ptr::<T>().wrapping_add(position);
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
        // SAFETY: the page is aligned and holds that many, each of them zeroes or written since.
        unsafe { slice::from_raw_parts(self.page.as_ptr(), self.len) }
    }
}

impl<T: Zeroable> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and the page is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.page.as_ptr(), self.len) }
    }
}
