//! Room in the tables, granted to workers in batches to keep threads off the shared counters.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{RESULTS, Store, Tables, id::Kind, marks::Claim, upkeep::Need};

const RESULT_BATCH: usize = 64;

/// What a worker may make without asking.
#[derive(Default)]
pub(super) struct Quota {
    pub claims: [Claim; Kind::COUNT],
    pub results: usize,
}

impl Tables {
    /// Free slots for nodes, with room for them in the index.
    pub(super) fn grant_slots(&self, kind: Kind, store: &Store) -> Result<Claim, Need> {
        if !try_add(&self.index_load, Claim::MAX_LEN, self.index.capacity()) {
            return Err(Need::Index);
        }
        let nodes = &store.nodes;
        let map = |slot| nodes.map(kind, slot / nodes.slots_per_page(kind), &store.budget);
        let claim = self.marks.claim(kind, map);
        let slots = claim.map_or(0, Claim::len);
        self.index_load.fetch_sub(Claim::MAX_LEN - slots, Relaxed);
        self.granted[kind as usize].fetch_add(slots, Relaxed);
        claim.ok_or(Need::Slots)
    }

    /// Room in the memo for this many results.
    pub(super) fn grant_results(&self) -> Result<usize, Need> {
        let fits = try_add(&self.granted[RESULTS], RESULT_BATCH, self.memo.capacity());
        fits.then_some(RESULT_BATCH).ok_or(Need::Memo)
    }
}

/// The check and the addition are one step: a probe of an overfilled table would never end.
fn try_add(count: &AtomicUsize, more: usize, capacity: usize) -> bool {
    let add = |count: usize| Some(count + more).filter(|&sum| sum <= capacity);
    count.fetch_update(Relaxed, Relaxed, add).is_ok()
}
