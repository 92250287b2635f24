//! Remembered results: from four nodes and a tag to what their middle becomes.
//!
//! The key is the four ids, not the id of a node made of them. Twelve of every thirteen squares
//! that a step looks up are only keys, so they are never interned, and a lookup reads one cache
//! line where a table of nodes would need two, one after the other.

use std::{
    hint::select_unpredictable,
    sync::atomic::{
        AtomicU8, AtomicU32, AtomicU64,
        Ordering::{Acquire, Relaxed, Release},
    },
};

use super::{
    id::Id,
    key::Key,
    table::{Bucket, Table},
    tags::Tag,
};
use crate::engine::threads::Threads;

const WAYS: usize = 3;
/// The most that a count in `Line::counts` can be.
const MOST_HITS: u8 = 3;

#[repr(C, align(64))]
pub(in crate::engine) struct Line {
    mixed: [AtomicU64; WAYS],
    souths: [AtomicU64; WAYS],
    results: [AtomicU32; WAYS],
    /// Zero until the entry is complete.
    tags: [AtomicU8; WAYS],
    /// Two bits each: how many ways are claimed, and then the hits of each way.
    counts: AtomicU8,
}

pub(super) type Memo = Table<Line>;

#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Entry {
    mixed: u64,
    south: u64,
    pub tag: Tag,
    pub result: Id,
    hits: u8,
}

impl Entry {
    pub const RANKS: usize = 16 * (MOST_HITS as usize + 1);

    /// By its hits. Ties are broken evenly over the table, since to keep only one end of that
    /// would leave the end overfull.
    #[inline]
    pub fn rank(&self) -> usize {
        16 * usize::from(self.hits) + self.result.bits() as usize % 16
    }

    #[inline]
    pub fn key(&self) -> Key {
        Key::from_parts(self.mixed, self.south, self.tag)
    }
}

fn claimed(counts: u8) -> usize {
    usize::from(counts & 3)
}

fn hits_shift(way: usize) -> usize {
    2 + 2 * way
}

impl Line {
    #[inline]
    fn fill(&self, way: usize, entry: Entry) {
        self.mixed[way].store(entry.mixed, Relaxed);
        self.souths[way].store(entry.south, Relaxed);
        self.results[way].store(entry.result.bits(), Relaxed);
        self.tags[way].store(entry.tag.0, Release);
    }
}

// SAFETY: zeroes are a line with no entries, and a line is 64 bytes.
unsafe impl Bucket for Line {
    type Entry = Entry;
    const CAPACITY: usize = WAYS;

    #[inline]
    fn len(&self) -> usize {
        claimed(self.counts.load(Relaxed))
    }

    #[inline]
    fn entry(&self, way: usize) -> Entry {
        Entry {
            hits: self.counts.load(Relaxed) >> hits_shift(way) & MOST_HITS,
            mixed: self.mixed[way].load(Relaxed),
            south: self.souths[way].load(Relaxed),
            tag: Tag(self.tags[way].load(Relaxed)),
            result: Id::from_bits(self.results[way].load(Relaxed)),
        }
    }

    #[inline]
    fn hash(entry: &Entry) -> u32 {
        entry.key().hash()
    }

    #[inline]
    fn try_push(&mut self, entry: Entry) -> bool {
        let way = claimed(*self.counts.get_mut());
        if way < WAYS {
            *self.counts.get_mut() += 1 + (entry.hits << hits_shift(way));
            self.fill(way, entry);
        }
        way < WAYS
    }
}

impl Line {
    /// The only way that can have the key, whether it does, and its result. Nothing branches, since
    /// none of that can be predicted. A key that is hidden by another of the same 64-bit hash is
    /// only worked out again.
    #[inline(always)]
    pub(super) fn find(&self, key: &Key) -> (usize, bool, Id) {
        let is_like = |way: usize| self.mixed[way].load(Relaxed) == key.mixed;
        let way = select_unpredictable(is_like(0), 0, 2 - usize::from(is_like(1)));
        let is_found = (self.tags[way].load(Acquire) == key.tag().0)
            & is_like(way)
            & (self.souths[way].load(Relaxed) == key.south);
        (way, is_found, Id::from_bits(self.results[way].load(Relaxed)))
    }

    /// Whether an entry may have run over into the next line.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len() == WAYS
    }

    #[inline(always)]
    pub(super) fn count_hit(&self, way: usize) {
        let counts = self.counts.load(Relaxed);
        if counts >> hits_shift(way) & MOST_HITS < MOST_HITS {
            // A hit that is lost to another thread's write hardly matters.
            let more = counts + (1 << hits_shift(way));
            let _ = self.counts.compare_exchange(counts, more, Relaxed, Relaxed);
        }
    }
}

impl Memo {
    #[inline(always)]
    pub fn get(&self, key: &Key) -> Option<Id> {
        self.get_from(self.home(key.hash()), key, false)
    }

    #[inline(always)]
    pub(super) fn get_from(&self, mut position: usize, key: &Key, counts_hit: bool) -> Option<Id> {
        loop {
            let line = self.bucket(position);
            match line.find(key) {
                (way, true, result) => {
                    if counts_hit {
                        line.count_hit(way);
                    }
                    return Some(result);
                }
                _ if line.is_full() => position = self.next(position),
                _ => return None,
            }
        }
    }

    /// Takes a hit off every entry that has one, so that it stays only while it goes on being used.
    pub fn age(&mut self, threads: Threads) {
        threads.for_each(self.buckets_by_page(), |lines| {
            for line in lines {
                let counts = line.counts.load(Relaxed);
                line.counts.store(counts - ((counts | counts >> 1) & 0b01_01_01_00), Relaxed);
            }
        });
    }

    /// Two threads may insert the same key. They agree on the result, so that is harmless.
    ///
    /// Each factor of 16 in `cost` counts as a hit, so that a dear result outlasts the collections
    /// before its first use.
    #[inline]
    pub fn insert(&self, key: &Key, result: Id, cost: usize) {
        let hits = ((cost | 1).ilog2() as u8 / 4).min(MOST_HITS);
        let mut position = self.home(key.hash());
        loop {
            let line = self.bucket(position);
            let next_way = |counts: u8| {
                (claimed(counts) < WAYS).then(|| counts + 1 + (hits << hits_shift(claimed(counts))))
            };
            if let Ok(counts) = line.counts.fetch_update(Relaxed, Relaxed, next_way) {
                let entry =
                    Entry { mixed: key.mixed, south: key.south, tag: key.tag(), result, hits };
                return line.fill(claimed(counts), entry);
            }
            position = self.next(position);
        }
    }
}
