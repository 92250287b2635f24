//! Slots that never move, so that a reader needs no lock.

use std::{
    ptr::{NonNull, null_mut},
    sync::atomic::{
        AtomicPtr,
        Ordering::{Acquire, Relaxed, Release},
    },
};

use parking_lot::Mutex;

use super::{budget::Budget, id::Kind, page::Page};

/// `T` must be valid when all its bytes are zero.
pub(super) struct Arena<T> {
    /// Null where a page is not mapped.
    directory: Box<[AtomicPtr<T>]>,
    pages: Mutex<Vec<Option<Page>>>,
    shift: u32,
}

impl<T> Arena<T> {
    pub fn new(kind: Kind, slots_per_page: usize, budget: &Budget) -> Self {
        let pages = (budget.total / budget.page_bytes).min(kind.max_slots() / slots_per_page - 1);
        Self {
            directory: (0..pages).map(|_| AtomicPtr::new(null_mut())).collect(),
            pages: Mutex::default(),
            shift: slots_per_page.ilog2(),
        }
    }

    pub fn slots_per_page(&self) -> usize {
        1 << self.shift
    }

    pub fn page_bytes(&self) -> usize {
        size_of::<T>() << self.shift
    }

    /// Dangling unless the slot's page is mapped.
    #[inline]
    pub fn address(&self, slot: usize) -> *mut T {
        // Whoever passed on the slot's number has already made its page visible.
        let page = self.directory[slot >> self.shift].load(Relaxed);
        page.wrapping_add(slot & (self.slots_per_page() - 1))
    }

    /// Panics if the slot's page is not mapped.
    #[inline(always)]
    pub fn mapped(&self, slot: usize) -> NonNull<T> {
        // Whoever passed on the slot's number has already made its page visible.
        let page = self.directory[slot >> self.shift].load(Relaxed);
        let page = NonNull::new(page).expect("an id was not held");
        // SAFETY: the offset is less than the slots of a page.
        unsafe { page.add(slot & (self.slots_per_page() - 1)) }
    }

    /// Whether the page is mapped afterwards.
    pub fn map(&self, number: usize, budget: &Budget) -> bool {
        let Some(entry) = self.directory.get(number) else { return false };
        if !entry.load(Acquire).is_null() {
            return true;
        }
        let mut pages = self.pages.lock();
        if entry.load(Acquire).is_null() {
            if !budget.try_charge(self.page_bytes()) {
                return false;
            }
            let Some(page) = Page::new(self.page_bytes()) else {
                budget.refund(self.page_bytes());
                return false;
            };
            entry.store(page.as_ptr(), Release);
            let length = pages.len().max(number + 1);
            pages.resize_with(length, || None);
            pages[number] = Some(page);
        }
        true
    }

    /// # Safety
    /// No slot of a page for which `is_unused` holds may be in use, or be used before it is
    /// mapped again.
    pub unsafe fn unmap(&self, budget: &Budget, is_unused: impl Fn(usize) -> bool) {
        for (number, page) in self.pages.lock().iter_mut().enumerate() {
            if is_unused(number) && page.take().is_some() {
                self.directory[number].store(null_mut(), Release);
                budget.refund(self.page_bytes());
            }
        }
    }

    pub fn mapped_bytes(&self) -> usize {
        self.pages.lock().iter().flatten().count() * self.page_bytes()
    }

    pub fn is_mapped(&self, number: usize) -> bool {
        self.directory.get(number).is_some_and(|page| !page.load(Acquire).is_null())
    }
}
