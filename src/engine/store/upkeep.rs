//! Making room: growing a table while the budget allows, and collecting when it does not.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    Halt, RESULTS, Store, Tables,
    table::{Bucket, Table},
};
use crate::engine::{Control, threads::Threads};

/// Garbage is left alone below this, or below a sixteenth of the budget if that is more.
const TIDY_FROM_BYTES: usize = 256 << 20;

/// Less of a table than this is not worth a thread of its own.
const LEAST_PART_BYTES: usize = 2 << 20;

/// What a worker ran out of.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Need {
    Slots,
    Index,
    Memo,
    Tag,
    Bytes(usize),
    Tidying,
    /// Nothing: the collection is only to test the code around it.
    Exercise,
}

impl Store {
    pub fn is_untidy(&self) -> bool {
        let floor = TIDY_FROM_BYTES.max(self.budget.total / 16);
        self.budget.used() > floor.max(self.settled_bytes.load(Relaxed).saturating_mul(3))
    }

    #[cfg(test)]
    pub fn collect_now(&self) {
        let revision = self.tables.read().revision;
        assert!(self.upkeep(Need::Exercise, revision, &Control::default()).is_ok());
    }

    /// The caller tries again afterwards; `revision` is the one in which it ran out.
    pub(super) fn upkeep(&self, need: Need, revision: u64, control: &Control) -> Result<(), Halt> {
        self.pausing.fetch_add(1, Relaxed);
        let tables = &mut *self.tables.write();
        self.pausing.fetch_sub(1, Relaxed);
        if tables.revision != revision {
            return Ok(());
        }
        tables.revision += 1;
        // A large memo takes seconds to move. Losing the rest of it is better than a late stop.
        let wanted = |_: &_| !control.is_cancelled();
        let grown = match need {
            Need::Index => self.grow(&mut tables.index, |_| true),
            Need::Memo => self.grow(&mut tables.memo, wanted),
            Need::Tag => return self.retire_tags(tables),
            Need::Slots | Need::Bytes(_) | Need::Tidying | Need::Exercise => false,
        };
        if grown { Ok(()) } else { self.collect(tables, need, control) }
    }

    /// Grows a table, near the budget only by its share of what is left.
    fn grow<B: Bucket>(
        &self,
        table: &mut Table<B>,
        keep: impl Fn(&B::Entry) -> bool + Sync,
    ) -> bool {
        let pages = table.pages();
        let share = self.budget.available() as f64 / self.budget.used() as f64;
        // Doubling a large table would leave too much of the memory idle.
        let most = if pages < 8 { 1.0 } else { 0.4 };
        let extra = (pages as f64 * share.min(most)) as usize;
        extra > pages / 8 && self.resize(table, pages + extra, None, keep).is_some()
    }

    /// The workers wait during upkeep, so their cores are free to go through so many pages.
    pub(super) fn threads_for(&self, pages: usize) -> Threads {
        self.threads.at_most(pages * self.budget.page_bytes / LEAST_PART_BYTES)
    }

    /// As `Table::rebuild`, within the budget.
    pub(super) fn resize<B: Bucket>(
        &self,
        table: &mut Table<B>,
        pages: usize,
        most_per_page: Option<usize>,
        keep: impl Fn(&B::Entry) -> bool + Sync,
    ) -> Option<usize> {
        let (old_pages, charged) = (table.pages(), table.pages().max(pages));
        if !self.budget.try_charge((charged - old_pages) * self.budget.page_bytes) {
            return None;
        }
        // With fewer pages on either side, most of a part's entries could belong in another.
        let most_parts = self.budget.affordable_parts().min(old_pages.min(pages) / 2);
        let threads = self.threads_for(old_pages).at_most(most_parts);
        let kept = table.rebuild(pages, threads, most_per_page, keep);
        self.budget.refund((charged - table.pages()) * self.budget.page_bytes);
        kept
    }

    fn retire_tags(&self, tables: &mut Tables) -> Result<(), Halt> {
        let retired = self.tags.lock().retire(|stays| {
            let (memo, granted) = (&mut tables.memo, tables.granted[RESULTS].get_mut());
            // `granted` also counts the room that workers have yet to use, so only what goes is taken off it.
            let before: usize = memo.buckets_by_page().flatten().map(Bucket::len).sum();
            let kept = self.resize(memo, memo.pages(), None, |entry| stays(entry.tag));
            kept.inspect(|kept| *granted -= before - kept).is_some()
        });
        retired.then_some(()).ok_or(Halt::OutOfMemory)
    }
}
