//! The account of memory that every page and every large buffer is charged to.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{page::HUGE_PAGE_BYTES, table::SPARE_PAGES_PER_PART};

/// What each thread's part of a table spills into while it is rebuilt, with a page for its strays.
const SPARE_PAGES: usize = SPARE_PAGES_PER_PART + 1;
/// Those of the threads but the first may take one part in so many of the budget.
const SPARE_SHARE: usize = 32;

pub(super) struct Budget {
    /// What the user asked for.
    pub total: usize,
    pub page_bytes: usize,
    limit: usize,
    /// How many parts' spare pages are left out of the account.
    spare_parts: usize,
    used: AtomicUsize,
}

impl Budget {
    /// Below this, a page would hold fewer than the 64 leaves that are handed out together.
    pub const MIN: usize = 1 << 20;

    pub fn new(total: usize, threads: usize) -> Self {
        let total = total.max(Self::MIN);
        // Where huge pages would waste too much, small ones waste least.
        let page_bytes = match total / 64 {
            HUGE_PAGE_BYTES.. => HUGE_PAGE_BYTES,
            most => 1 << (most / 4).max(Self::MIN / 64).ilog2(),
        };
        // A collection rebuilds whole pages.
        #[cfg(test)]
        let page_bytes = if crate::engine::tests::collects_always() { 8 << 10 } else { page_bytes };
        let spare_parts = threads.min(1 + total / SPARE_SHARE / (SPARE_PAGES * page_bytes));
        // A collection's bitmaps take a bit for each 16-byte branch, twice over.
        let limit = total - total / 64 - spare_parts * SPARE_PAGES * page_bytes;
        Self { total, page_bytes, limit, spare_parts, used: AtomicUsize::new(0) }
    }

    /// In how many parts at once a table can be rebuilt.
    pub fn affordable_parts(&self) -> usize {
        self.spare_parts + self.available() / (SPARE_PAGES * self.page_bytes)
    }

    #[must_use]
    pub fn try_charge(&self, bytes: usize) -> bool {
        let add = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        self.used.fetch_update(Relaxed, Relaxed, add).is_ok()
    }

    pub fn refund(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn available(&self) -> usize {
        self.limit - self.used()
    }
}

/// A share of the budget for a buffer outside the store.
pub(crate) struct Reservation {
    budget: Arc<Budget>,
    bytes: usize,
}

impl Reservation {
    pub(super) fn new(budget: &Arc<Budget>) -> Self {
        Self { budget: Arc::clone(budget), bytes: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Makes it at least `bytes`, if the budget has them free.
    #[must_use]
    pub fn try_grow_to(&mut self, bytes: usize) -> bool {
        let granted = bytes <= self.bytes || self.budget.try_charge(bytes - self.bytes);
        if granted {
            self.bytes = self.bytes.max(bytes);
        }
        granted
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.refund(self.bytes);
    }
}
