//! Garbage collection: freeing all but what is kept, and sharing out the room.

use std::{array, sync::atomic::Ordering::Relaxed};

use super::{
    Counts, Halt, RESULTS, Store, Tables,
    id::Kind,
    keep::{Kept, is_reachable},
    memo::Entry,
    nodes_among,
    upkeep::Need,
};
use crate::engine::Control;

/// With less free than this, nearly all the time would go to collecting.
const LEAST_ROOM: f64 = 0.04;

impl Store {
    pub(super) fn collect(
        &self,
        tables: &mut Tables,
        need: Need,
        control: &Control,
    ) -> Result<(), Halt> {
        if need != Need::Exercise {
            super::return_gaps();
        }
        let made: Counts =
            array::from_fn(|i| tables.granted[i].get_mut().saturating_sub(tables.survivors[i]));
        let wanted_bytes = if let Need::Bytes(bytes) = need { bytes } else { 0 };
        let table_bytes = (tables.index.pages() + tables.memo.pages()) * self.budget.page_bytes;
        let node_bytes: usize = Kind::ALL.map(|kind| self.nodes.mapped_bytes(kind)).iter().sum();
        let space =
            (self.budget.available() + table_bytes + node_bytes).saturating_sub(wanted_bytes);
        let room =
            |live| 1.0 - self.bytes_for(tables, live, [0; Kind::COUNT]) as f64 / space as f64;

        let Kept { marks, mut live, least_rank, is_crowded } =
            self.choose_kept(tables, need, room, control);
        if control.is_cancelled() {
            return Err(Halt::Stopped);
        }
        let fits = room(live) >= LEAST_ROOM;

        // Until both tables are purged they refer to dead nodes, so nothing is freed before that.
        let is_kept = |entry: &Entry| match is_crowded {
            true => entry.rank() >= least_rank,
            false => marks.contains(entry.result) & is_reachable(entry, &marks),
        };
        // The last pass of marking made more results reachable than it counted, and room is planned by the count.
        let most_per_page = (!is_crowded).then(|| live[RESULTS].div_ceil(tables.memo.pages()));
        let mapped = Kind::ALL.map(|kind| self.occupied_bytes(&marks, kind));
        let planned = match need {
            Need::Tidying | Need::Exercise => live.map(|count| count * 2),
            _ => self.plan(tables, live, made, mapped, space),
        };
        let planned_nodes = nodes_among(&planned);
        let memo_pages = tables.memo.pages_for(planned[RESULTS]).min(tables.memo.pages());
        let index_pages = tables.index.pages_for(planned_nodes).min(tables.index.pages());
        live[RESULTS] = self
            .resize(&mut tables.memo, memo_pages, most_per_page, is_kept)
            .ok_or(Halt::OutOfMemory)?;
        self.resize(&mut tables.index, index_pages, None, |entry| marks.contains(entry.id()))
            .ok_or(Halt::OutOfMemory)?;
        let threads = self.threads_for(node_bytes / self.budget.page_bytes);
        // SAFETY: all roots were marked, and `tables` is exclusive, so no worker is running.
        unsafe { self.nodes.sweep(&marks, &self.budget, threads) };

        // Now that the dead nodes' pages are free, a table can take its larger share.
        if tables.index.pages_for(planned_nodes) > index_pages {
            let pages = tables.index.pages_for(planned_nodes);
            self.resize(&mut tables.index, pages, None, |_| true);
        }
        if tables.memo.pages_for(planned[RESULTS]) > memo_pages {
            let pages = tables.memo.pages_for(planned[RESULTS]);
            self.resize(&mut tables.memo, pages, None, |_| true);
        }
        tables.memo.age(self.threads_for(tables.memo.pages()));
        let futile = match need {
            Need::Bytes(bytes) => self.budget.available() < bytes,
            Need::Tidying | Need::Exercise | Need::Tag => false,
            // Nothing could be made since the last collection, so another will not help.
            Need::Slots | Need::Index | Need::Memo => {
                made == Counts::default() && live == tables.survivors
            }
        };
        (tables.marks, tables.is_crowded) = (marks, is_crowded);
        tables.granted = live.map(Into::into);
        tables.survivors = live;
        tables.index_load = nodes_among(&live).into();
        tables.quotas.get_mut().clear();
        tables.sweeps += 1;
        self.collections.fetch_add(usize::from(need != Need::Exercise), Relaxed);
        self.settled_bytes.store(self.budget.used(), Relaxed);
        if (fits && !futile) || need == Need::Exercise { Ok(()) } else { Err(Halt::OutOfMemory) }
    }
}
