//! Choosing what a collection keeps, and marking it.

use std::{array, sync::atomic::Ordering::Relaxed};

use super::{
    Counts, Id, Nodes, RESULTS, Store, Tables, id::Kind, marks::Marks, memo::Entry, table::Bucket,
    upkeep::Need,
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
            let mut marks = self.mark_roots(tables);
            let results = self.mark_useful_results(tables, &mut marks, control);
            let live = count(&marks, results);
            if room(live) >= COMFORTABLE_ROOM {
                return Kept { marks, live, least_rank: 0, is_crowded: false };
            }
        }
        let all = tables.granted[RESULTS].load(Relaxed);
        let mut most = if is_short { (KEPT_SHARE * all as f64) as usize } else { 0 };
        loop {
            let mut marks = self.mark_roots(tables);
            let (results, least_rank) = self.mark_most_used_results(tables, &mut marks, most);
            let live = count(&marks, results);
            if results == 0 || room(live) >= COMFORTABLE_ROOM || control.is_cancelled() {
                return Kept { marks, live, least_rank, is_crowded: true };
            }
            most = most.min(results) / 2;
        }
    }

    fn mark_roots(&self, tables: &Tables) -> Marks {
        let mut marks = tables.marks.blank();
        // Copied, so that making or dropping a pattern on another thread does not wait.
        let roots: Vec<Id> = self.roots.lock().keys().copied().collect();
        let parked = self.parked.lock();
        for &id in roots.iter().chain(parked.iter().flat_map(|held| held.iter())) {
            // SAFETY: the sweep comes later in this same collection.
            unsafe { self.nodes.mark(id, &mut marks) };
        }
        let pinned = Kind::ALL.map(|kind| marks.count(kind) * Nodes::slot_bytes(kind));
        self.pinned_bytes.store(pinned.iter().sum(), Relaxed);
        marks
    }

    /// The results worth keeping are those of squares made of live nodes, and the results of
    /// those results: the work that the live patterns will ask for next. Returns their number.
    fn mark_useful_results(&self, tables: &Tables, marks: &mut Marks, control: &Control) -> usize {
        let mut useful = 0;
        for _pass in 0..2 {
            useful = 0;
            for line in tables.memo.buckets().take_while(|_| !control.is_cancelled()) {
                for entry in line.entries() {
                    if is_reachable(&entry, marks) {
                        // SAFETY: the sweep comes later in this same collection.
                        unsafe { self.nodes.mark(entry.result, marks) };
                        useful += 1;
                    }
                }
            }
        }
        useful
    }

    /// Marks up to `most` of the results that were asked for most often, or cost most to find. To
    /// lose them would be to start again from nothing. Returns their number, and the least rank
    /// among them.
    fn mark_most_used_results(
        &self,
        tables: &Tables,
        marks: &mut Marks,
        most: usize,
    ) -> (usize, usize) {
        if most == 0 {
            return (0, Entry::RANKS);
        }
        let mut counts = [0; Entry::RANKS];
        for line in tables.memo.buckets().step_by(LINES_PER_SAMPLE) {
            line.entries().for_each(|entry| counts[entry.rank()] += LINES_PER_SAMPLE);
        }
        let from = |rank: usize| counts[rank..].iter().sum::<usize>();
        let least = (0..Entry::RANKS).find(|&rank| from(rank) <= most).unwrap_or(Entry::RANKS);
        let mut kept = 0;
        for line in tables.memo.buckets() {
            for entry in line.entries().filter(|entry| entry.rank() >= least) {
                for id in entry.quad() {
                    // SAFETY: the sweep comes later in this same collection.
                    unsafe { self.nodes.mark(id, marks) };
                }
                // SAFETY: the sweep comes later in this same collection.
                unsafe { self.nodes.mark(entry.result, marks) };
                kept += 1;
            }
        }
        (kept, least)
    }
}

#[inline(always)]
pub(super) fn is_reachable(entry: &Entry, marks: &Marks) -> bool {
    entry.quad().iter().fold(true, |all, &id| all & marks.contains(id))
}
