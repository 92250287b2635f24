//! Making room: growing a table while the budget allows, and collecting when it does not.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    Halt, RESULTS, Store, Tables,
    table::{Bucket, SPARE_PAGES_PER_PART, Table},
};
use crate::engine::Control;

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
        let page_bytes = self.budget.page_bytes;
        if extra <= pages / 8 || !self.budget.try_charge(extra * page_bytes) {
            return false;
        }
        // The other workers wait meanwhile, so their cores are free. Each part but the first needs
        // spare pages of its own, and one for its strays.
        let affordable = 1 + self.budget.available() / ((SPARE_PAGES_PER_PART + 1) * page_bytes);
        let worthwhile = (pages * page_bytes / LEAST_PART_BYTES).min(pages / 2);
        let parts = self.threads.useful.min(affordable).min(worthwhile).max(1);
        let is_grown = table.rebuild_in_parts(pages + extra, parts, self.threads, keep).is_some();
        if !is_grown {
            self.budget.refund(extra * page_bytes);
        }
        is_grown
    }

    /// Returns how many entries were kept, or `None`, with nothing changed.
    pub(super) fn resize<B: Bucket>(
        &self,
        table: &mut Table<B>,
        pages: usize,
        keep: &mut impl FnMut(&B::Entry) -> bool,
    ) -> Option<usize> {
        let charged = table.pages().max(pages);
        if !self.budget.try_charge((charged - table.pages()) * self.budget.page_bytes) {
            return None;
        }
        let kept = table.rebuild(pages, keep);
        self.budget.refund((charged - table.pages()) * self.budget.page_bytes);
        kept
    }

    fn retire_tags(&self, tables: &mut Tables) -> Result<(), Halt> {
        let retired = self.tags.lock().retire(|stays| {
            let mut dropped = 0;
            let pages = tables.memo.pages();
            let rebuilt = tables.memo.rebuild(pages, |entry| {
                dropped += usize::from(!stays(entry.tag));
                stays(entry.tag)
            });
            *tables.granted[RESULTS].get_mut() -= dropped;
            rebuilt.is_some()
        });
        retired.then_some(()).ok_or(Halt::OutOfMemory)
    }
}
