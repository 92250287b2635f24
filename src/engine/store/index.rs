//! The hash-consing table, which finds a node's id from its contents.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{AcqRel, Acquire, Relaxed},
};

use super::{
    id::Id,
    table::{Bucket, Table},
};

/// A hash above an id, or zero. Holding the hash spares reading the nodes that merely collide,
/// and reading any node at all during a resize.
pub(super) struct Slot(AtomicU64);

pub(super) type Index = Table<Slot>;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry(u64);

impl Entry {
    #[inline]
    pub fn id(self) -> Id {
        Id::from_bits(self.0 as u32)
    }
}

// SAFETY: zero is the empty slot, and a slot is eight bytes.
unsafe impl Bucket for Slot {
    type Entry = Entry;
    const CAPACITY: usize = 1;

    #[inline]
    fn len(&self) -> usize {
        usize::from(self.0.load(Relaxed) != 0)
    }

    #[inline]
    fn entry(&self, _way: usize) -> Entry {
        Entry(self.0.load(Relaxed))
    }

    #[inline]
    fn hash(entry: &Entry) -> u32 {
        (entry.0 >> 32) as u32
    }

    #[inline]
    fn try_push(&mut self, entry: Entry) -> bool {
        let vacant = *self.0.get_mut() == 0;
        if vacant {
            *self.0.get_mut() = entry.0;
        }
        vacant
    }
}

impl Index {
    /// The id for which `matches` holds, or else `candidate`, which `write` first fills in.
    #[inline]
    pub fn intern(
        &self,
        hash: u32,
        matches: impl Fn(Id) -> bool,
        candidate: Id,
        write: impl Fn(),
    ) -> Id {
        let mut position = self.home(hash);
        loop {
            let slot = &self.bucket(position).0;
            let mut found = slot.load(Acquire);
            if found == 0 {
                write();
                let entry = u64::from(hash) << 32 | u64::from(candidate.bits());
                match slot.compare_exchange(0, entry, AcqRel, Acquire) {
                    Ok(_) => return candidate,
                    Err(rival) => found = rival,
                }
            }
            let found = Entry(found);
            if Slot::hash(&found) == hash && matches(found.id()) {
                return found.id();
            }
            position = self.next(position);
        }
    }
}
