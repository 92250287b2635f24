//! Choosing what a collection keeps, and marking it.

use std::{
    array,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    Counts, Id, Nodes, RESULTS, Store, Tables, id::Kind, marker::Marker, marks::Marks, memo::Entry,
    table::Bucket, upkeep::Need,
};
use crate::engine::Control;

/// Results are kept only if that leaves this share of the budget free to work in.
const COMFORTABLE_ROOM: f64 = 0.3;
/// Where the useful results do not all fit, at most this share of all results is kept.
const KEPT_SHARE: f64 = 0.6;
/// After that, only one collection in this many looks for the useful ones again.
const COLLECTIONS_PER_RETRY: u64 = 8;
/// Ranks are spread evenly over the memo, so a sample of it tells where to cut them.
const LINES_PER_SAMPLE: usize = 16;

pub(super) struct Kept {
    pub marks: Marks,
    pub live: Counts,
    /// If it is crowded, exactly the results of this `Entry::rank` or more stay.
    pub least_rank: usize,
    /// The useful results did not all fit.
    pub is_crowded: bool,
}

impl Store {
    /// `room` is the share of the budget that so many things would leave free.
    pub(super) fn choose_kept(
        &self,
        tables: &Tables,
        need: Need,
        room: impl Fn(Counts) -> f64,
        control: &Control,
    ) -> Kept {
        let count = |marks: &Marks, results| -> Counts {
            array::from_fn(|i| Kind::ALL.get(i).map_or(results, |&kind| marks.count(kind)))
        };
        let is_short = matches!(need, Need::Slots | Need::Index | Need::Memo);
        let is_still_crowded =
            is_short && tables.is_crowded && !tables.sweeps.is_multiple_of(COLLECTIONS_PER_RETRY);
        // A kept result would hide that its id was not held.
        let forgets = need == Need::Exercise && tables.sweeps % 2 == 1;
        if !is_still_crowded && !forgets {
            let marks = self.mark_roots(tables);
            let results = self.mark_useful_results(tables, &marks, control);
            let live = count(&marks, results);
            if room(live) >= COMFORTABLE_ROOM {
                return Kept { marks, live, least_rank: 0, is_crowded: false };
            }
        }
        let all = tables.granted[RESULTS].load(Relaxed);
        let mut most = if is_short { (KEPT_SHARE * all as f64) as usize } else { 0 };
        loop {
            let marks = self.mark_roots(tables);
            let (results, least_rank) = self.mark_most_used_results(tables, &marks, most, control);
            let live = count(&marks, results);
            if results == 0 || room(live) >= COMFORTABLE_ROOM || control.is_cancelled() {
                return Kept { marks, live, least_rank, is_crowded: true };
            }
            most = most.min(results) / 2;
        }
    }

    fn mark_roots(&self, tables: &Tables) -> Marks {
        let marks = tables.marks.blank();
        // SAFETY: the sweep comes later in this same collection.
        let mut marker = unsafe { Marker::new(&self.nodes, &marks) };
        self.roots.lock().keys().for_each(|&id| marker.mark(id));
        self.parked.lock().iter().flat_map(|held| held.iter()).for_each(|&id| marker.mark(id));
        marker.finish_on(self.threads_for(tables.index.pages()));
        let pinned = Kind::ALL.map(|kind| marks.count(kind) * Nodes::slot_bytes(kind));
        self.pinned_bytes.store(pinned.iter().sum(), Relaxed);
        marks
    }

    /// The results worth keeping are those of squares made of live nodes, and the results of
    /// those results: the work that the live patterns will ask for next. Returns their number.
    fn mark_useful_results(&self, tables: &Tables, marks: &Marks, control: &Control) -> usize {
        let is_useful = |entry: &Entry| is_reachable(entry, marks);
        let pass = || self.mark_results(tables, marks, control, is_useful, |entry| [entry.result]);
        pass();
        pass()
    }

    /// Marks up to `most` of the results that were asked for most often, or cost most to find. To
    /// lose them would be to start again from nothing. Returns their number, and the least rank
    /// among them.
    fn mark_most_used_results(
        &self,
        tables: &Tables,
        marks: &Marks,
        most: usize,
        control: &Control,
    ) -> (usize, usize) {
        if most == 0 {
            return (0, Entry::RANKS);
        }
        let mut counts = [0; Entry::RANKS];
        for lines in tables.memo.buckets_by_page() {
            let sample = lines.iter().step_by(LINES_PER_SAMPLE).flat_map(Bucket::entries);
            sample.for_each(|entry| counts[entry.rank()] += LINES_PER_SAMPLE);
        }
        let from = |rank: usize| counts[rank..].iter().sum::<usize>();
        let least = (0..Entry::RANKS).find(|&rank| from(rank) <= most).unwrap_or(Entry::RANKS);
        let ids_of = |entry: &Entry| {
            let [nw, ne, sw, se] = entry.key().quad();
            [nw, ne, sw, se, entry.result]
        };
        (self.mark_results(tables, marks, control, |entry| entry.rank() >= least, ids_of), least)
    }

    /// Marks from some ids of each result that is wanted, and counts those, unless it is cancelled.
    fn mark_results<const IDS: usize>(
        &self,
        tables: &Tables,
        marks: &Marks,
        control: &Control,
        is_wanted: impl Fn(&Entry) -> bool + Sync,
        ids_of: impl Fn(&Entry) -> [Id; IDS] + Sync,
    ) -> usize {
        let pages = tables.memo.buckets_by_page().take_while(|_| !control.is_cancelled());
        let total = AtomicUsize::new(0);
        self.threads_for(tables.memo.pages()).for_each(pages, |lines| {
            // SAFETY: the sweep comes later in this same collection.
            let (mut marker, mut count) = (unsafe { Marker::new(&self.nodes, marks) }, 0);
            Bucket::sift(lines, &is_wanted, |entries| {
                entries.iter().flat_map(&ids_of).for_each(|id| marker.mark(id));
                marker.finish();
                count += entries.len();
            });
            total.fetch_add(count, Relaxed);
        });
        total.into_inner()
    }
}

#[inline(always)]
pub(super) fn is_reachable(entry: &Entry, marks: &Marks) -> bool {
    entry.key().quad().iter().fold(true, |all, &id| all & marks.contains(id))
}
