//! Garbage collection: marking what is still wanted, and freeing the rest.

use std::{array, sync::atomic::Ordering::Relaxed};

use super::{
    Counts, Halt, Id, Nodes, RESULTS, Store, Tables, id::Kind, marks::Marks, memo::Entry,
    nodes_among, upkeep::Need,
};
use crate::engine::Control;

/// Results are kept only if that leaves this share of the budget free to work in.
const COMFORTABLE_ROOM: f64 = 0.3;
/// With less free than this, nearly all the time would go to collecting.
const LEAST_ROOM: f64 = 0.04;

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
        let node_bytes: usize = Kind::ALL.map(|kind| self.nodes.mapped_bytes(kind)).iter().sum();
        let space =
            (self.budget.available() + table_bytes + node_bytes).saturating_sub(wanted_bytes);
        let room =
            |live| 1.0 - self.bytes_for(tables, live, [0; Kind::COUNT]) as f64 / space as f64;
        let count = |marks: &Marks, results| -> Counts {
            array::from_fn(|i| Kind::ALL.get(i).map_or(results, |&kind| marks.count(kind)))
        };

        let mut marks = self.mark_roots(tables);
        let pinned = Kind::ALL.map(|kind| marks.count(kind) * Nodes::slot_bytes(kind));
        self.pinned_bytes.store(pinned.iter().sum(), Relaxed);
        let results = self.mark_useful_results(tables, &mut marks, control);
        let mut live = count(&marks, results);
        if control.is_cancelled() {
            return Err(Halt::Stopped);
        }
        // A kept result would hide that its id was not held.
        let forgets = need == Need::Exercise && tables.sweeps % 2 == 1;
        if forgets || room(live) < COMFORTABLE_ROOM {
            marks = self.mark_roots(tables);
            live = count(&marks, 0);
        }
        let fits = room(live) >= LEAST_ROOM;

        // Until both tables are purged they refer to dead nodes, so nothing is freed before that.
        let mut room_for_results = live[RESULTS];
        let mut is_kept = |entry: &Entry| {
            let kept =
                room_for_results > 0 && marks.contains(entry.result) && is_reachable(entry, &marks);
            room_for_results -= usize::from(kept);
            kept
        };
        let mapped = Kind::ALL.map(|kind| self.occupied_bytes(&marks, kind));
        let planned = match need {
            Need::Tidying | Need::Exercise => live.map(|count| count * 2),
            _ => self.plan(tables, live, made, mapped, space),
        };
        let planned_nodes = nodes_among(&planned);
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
            Need::Tidying | Need::Exercise | Need::Tag => false,
            // Nothing could be made since the last collection, so another will not help.
            Need::Slots | Need::Index | Need::Memo => {
                made == Counts::default() && live == tables.survivors
            }
        };
        tables.marks = marks;
        tables.granted = live.map(Into::into);
        tables.survivors = live;
        tables.index_load = nodes_among(&live).into();
        tables.quotas.get_mut().clear();
        tables.sweeps += 1;
        self.collections.fetch_add(usize::from(need != Need::Exercise), Relaxed);
        self.settled_bytes.store(self.budget.used(), Relaxed);
        if (fits && !futile) || need == Need::Exercise { Ok(()) } else { Err(Halt::OutOfMemory) }
    }

    fn mark_roots(&self, tables: &Tables) -> Marks {
        let mut marks = tables.marks.blank();
        // Copied, so that making or dropping a pattern on another thread does not wait.
        let roots: Vec<Id> = self.roots.lock().keys().copied().collect();
        let parked = self.parked.lock();
        for &id in roots.iter().chain(parked.iter().flat_map(|held| held.iter())) {
            self.nodes.mark(id, &mut marks);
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
                    self.nodes.mark(entry.result, marks);
                    useful += 1;
                }
            }
        }
        useful
    }
}

#[inline]
fn is_reachable(entry: &Entry, marks: &Marks) -> bool {
    entry.quad().iter().fold(true, |all, &id| all & marks.contains(id))
}
