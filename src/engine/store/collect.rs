//! Garbage collection, which also shares out the budget for the work that follows.

use std::{array, sync::atomic::Ordering::Relaxed};

use super::{
    Halt, Id, Nodes, RESULTS, Store, Tables, id::Kind, marks::Marks, memo::Entry, upkeep::Need,
};
use crate::engine::Control;

/// Results are kept only if that leaves this share of the budget free to work in.
const COMFORTABLE_ROOM: f64 = 0.3;
/// With less free than this, nearly all the time would go to collecting.
const LEAST_ROOM: f64 = 0.04;

/// Numbers of branches, leaves and results.
type Counts = [usize; 3];

impl Store {
    pub(super) fn collect(
        &self,
        tables: &mut Tables,
        need: Need,
        control: &Control,
    ) -> Result<(), Halt> {
        let made: Counts =
            array::from_fn(|i| tables.granted[i].get_mut().saturating_sub(tables.survivors[i]));
        let wanted_bytes = if let Need::Bytes(bytes) = need { bytes } else { 0 };
        let table_bytes = (tables.index.pages() + tables.memo.pages()) * self.budget.page_bytes;
        let node_bytes: usize = Kind::BOTH.map(|kind| self.nodes.mapped_bytes(kind)).iter().sum();
        let space =
            (self.budget.available() + table_bytes + node_bytes).saturating_sub(wanted_bytes);
        let room = |live| 1.0 - self.bytes_for(tables, live, [0; 2]) as f64 / space as f64;
        let count =
            |marks: &Marks, results| [marks.count(Kind::Branch), marks.count(Kind::Leaf), results];

        let mut marks = self.mark_roots(tables);
        let pinned = Kind::BOTH.map(|kind| marks.count(kind) * Nodes::slot_bytes(kind));
        self.pinned_bytes.store(pinned[0] + pinned[1], Relaxed);
        let results = self.mark_useful_results(tables, &mut marks, control);
        let mut live = count(&marks, results);
        if control.is_cancelled() {
            return Err(Halt::Stopped);
        }
        if room(live) < COMFORTABLE_ROOM {
            marks = self.mark_roots(tables);
            live = count(&marks, 0);
        }
        let fits = room(live) >= LEAST_ROOM;

        // Until both tables are purged they refer to dead nodes, so nothing is freed before that.
        let mut quota = live[RESULTS];
        let mut is_kept = |entry: &Entry| {
            let kept = quota > 0 && marks.contains(entry.result) && is_reachable(entry, &marks);
            quota -= usize::from(kept);
            kept
        };
        let mapped = Kind::BOTH.map(|kind| self.occupied_bytes(&marks, kind));
        let planned = match need {
            Need::Tidying => live.map(|count| count * 2),
            _ => self.plan(tables, live, made, mapped, space),
        };
        let planned_nodes = planned[0] + planned[1];
        let memo_pages = tables.memo.pages_for(planned[RESULTS]).min(tables.memo.pages());
        let index_pages = tables.index.pages_for(planned_nodes).min(tables.index.pages());
        live[RESULTS] =
            self.resize(&mut tables.memo, memo_pages, &mut is_kept).ok_or(Halt::OutOfMemory)?;
        self.resize(&mut tables.index, index_pages, &mut |entry| marks.contains(entry.id()))
            .ok_or(Halt::OutOfMemory)?;
        // SAFETY: all roots were marked, and `tables` is exclusive, so no worker is running.
        unsafe { self.nodes.sweep(&marks, &self.budget) };

        // Now that the dead nodes' pages are free, a table can take its larger share.
        if tables.index.pages_for(planned_nodes) > index_pages {
            let pages = tables.index.pages_for(planned_nodes);
            self.resize(&mut tables.index, pages, &mut |_| true);
        }
        if tables.memo.pages_for(planned[RESULTS]) > memo_pages {
            let pages = tables.memo.pages_for(planned[RESULTS]);
            self.resize(&mut tables.memo, pages, &mut |_| true);
        }
        let futile = match need {
            Need::Bytes(bytes) => self.budget.available() < bytes,
            Need::Tidying | Need::Tag => false,
            // Nothing could be made since the last collection, so another will not help.
            Need::Slots | Need::Index | Need::Memo => made == [0; 3] && live == tables.survivors,
        };
        tables.marks = marks;
        tables.granted = live.map(Into::into);
        tables.survivors = live;
        tables.allowances.get_mut().clear();
        self.collections.fetch_add(1, Relaxed);
        self.settled_bytes.store(self.budget.used(), Relaxed);
        if fits && !futile { Ok(()) } else { Err(Halt::OutOfMemory) }
    }

    fn mark_roots(&self, tables: &Tables) -> Marks {
        let mut marks = tables.marks.blank();
        // Copied, so that making or dropping a pattern on another thread does not wait.
        let roots: Vec<Id> = self.roots.lock().keys().copied().collect();
        let parked = self.parked.lock();
        for &id in roots.iter().chain(parked.iter().flat_map(|held| held.iter())) {
            marks.mark(id, &self.nodes);
        }
        marks
    }

    /// The results worth keeping are those of squares made of live nodes, and the results of
    /// those results: the work that the live patterns will ask for next. Returns their number.
    fn mark_useful_results(&self, tables: &Tables, marks: &mut Marks, control: &Control) -> usize {
        let mut useful = 0;
        for _pass in 0..2 {
            useful = 0;
            for entry in tables.memo.entries().take_while(|_| !control.is_cancelled()) {
                if is_reachable(&entry, marks) {
                    marks.mark(entry.result, &self.nodes);
                    useful += 1;
                }
            }
        }
        useful
    }

    /// The bytes of the pages that hold a marked node.
    fn occupied_bytes(&self, marks: &Marks, kind: Kind) -> usize {
        let slots = self.nodes.slots_per_page(kind);
        let starts = (0..marks.slots(kind)).step_by(slots);
        let pages = starts.filter(|&start| !marks.none_among(kind, start..start + slots)).count();
        pages * slots * Nodes::slot_bytes(kind)
    }

    fn bytes_for(&self, tables: &Tables, counts: Counts, mapped: [usize; 2]) -> usize {
        let arenas = Kind::BOTH.map(|kind| {
            let slots = counts[kind as usize].next_multiple_of(self.nodes.slots_per_page(kind));
            (slots * Nodes::slot_bytes(kind)).max(mapped[kind as usize])
        });
        let pages =
            tables.index.pages_for(counts[0] + counts[1]) + tables.memo.pages_for(counts[RESULTS]);
        arenas[0] + arenas[1] + pages * self.budget.page_bytes
    }

    /// The most that fits in `space`, if work goes on making things in the same proportions.
    fn plan(
        &self,
        tables: &Tables,
        live: Counts,
        made: Counts,
        mapped: [usize; 2],
        space: usize,
    ) -> Counts {
        // Each kind gets something, in case the work changes character.
        let floor = made.iter().sum::<usize>() / 64 + 1;
        let weights = made.map(|count| (count + floor) as f64);
        let total: f64 = weights.iter().sum();
        let counts = |extra: usize| -> Counts {
            array::from_fn(|i| live[i] + (extra as f64 * weights[i] / total) as usize)
        };
        let mut extra = 0;
        for bit in (0..=space.max(1).ilog2()).rev() {
            if self.bytes_for(tables, counts(extra | 1 << bit), mapped) <= space {
                extra |= 1 << bit;
            }
        }
        counts(extra)
    }
}

#[inline]
fn is_reachable(entry: &Entry, marks: &Marks) -> bool {
    entry.quad().iter().fold(true, |all, &id| all & marks.contains(id))
}
