//! Remembered results: from four nodes and a tag to what their middle becomes.
//!
//! The key is the four ids, not the id of a node made of them. Twelve of every thirteen squares
//! that a step looks up are only keys, so they are never interned, and a lookup reads one cache
//! line where a table of nodes would need two, one after the other.

use std::sync::atomic::{
    AtomicU8, AtomicU32, AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

use super::{
    id::{Id, Quad, hash_quad, pack, unpack},
    table::{Bucket, Table},
    tags::Tag,
};

const WAYS: usize = 3;
/// The most that a count in `Line::counts` can be.
const MOST_HITS: u8 = 3;

#[repr(C, align(64))]
pub(in crate::engine) struct Line {
    quads: [[AtomicU64; 2]; WAYS],
    results: [AtomicU32; WAYS],
    /// Zero until the entry is complete.
    tags: [AtomicU8; WAYS],
    /// Two bits each: how many ways are claimed, and then the hits of each way.
    counts: AtomicU8,
}

pub(super) type Memo = Table<Line>;

#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Key {
    quad: [u64; 2],
    hash: u32,
    /// As wide as the hash, so that a key has no padding, which is slow to copy.
    tag: u32,
}

impl Key {
    #[inline]
    pub fn new(quad: Quad, tag: Tag) -> Self {
        let quad = pack(quad);
        Self { quad, hash: hash_quad(quad, tag.0), tag: tag.0.into() }
    }

    #[inline]
    pub fn quad(&self) -> Quad {
        unpack(self.quad)
    }

    #[inline]
    pub fn hash(&self) -> u32 {
        self.hash
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Entry {
    quad: [u64; 2],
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
    pub fn quad(&self) -> Quad {
        unpack(self.quad)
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
        self.quads[way][0].store(entry.quad[0], Relaxed);
        self.quads[way][1].store(entry.quad[1], Relaxed);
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
            quad: [self.quads[way][0].load(Relaxed), self.quads[way][1].load(Relaxed)],
            tag: Tag(self.tags[way].load(Relaxed)),
            result: Id::from_bits(self.results[way].load(Relaxed)),
        }
    }

    #[inline]
    fn hash(entry: &Entry) -> u32 {
        hash_quad(entry.quad, entry.tag.0)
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
    /// `Err` says whether the entry may have run over into the next line.
    #[inline(always)]
    fn find(&self, quad: [u64; 2], tag: u8, counts_hit: bool) -> Result<Id, bool> {
        // Which way matches cannot be predicted, so all are compared without branching.
        let mut matches = 0u32;
        for way in 0..WAYS {
            let difference = u64::from(self.tags[way].load(Acquire) ^ tag)
                | (self.quads[way][0].load(Relaxed) ^ quad[0])
                | (self.quads[way][1].load(Relaxed) ^ quad[1]);
            matches |= u32::from(difference == 0) << way;
        }
        let way = matches.trailing_zeros() as usize;
        let Some(result) = self.results.get(way) else {
            return Err(claimed(self.counts.load(Relaxed)) == WAYS);
        };
        if counts_hit {
            let counts = self.counts.load(Relaxed);
            if counts >> hits_shift(way) & MOST_HITS < MOST_HITS {
                // A hit that is lost to another thread's write hardly matters.
                let _ = self.counts.compare_exchange(
                    counts,
                    counts + (1 << hits_shift(way)),
                    Relaxed,
                    Relaxed,
                );
            }
        }
        Ok(Id::from_bits(result.load(Relaxed)))
    }
}

impl Memo {
    #[inline(always)]
    pub fn get(&self, key: &Key, counts_hit: bool) -> Option<Id> {
        let mut position = self.home(key.hash);
        loop {
            match self.bucket(position).find(key.quad, key.tag as u8, counts_hit) {
                Err(true) => position = self.next(position),
                found => return found.ok(),
            }
        }
    }

    /// Takes a hit off every entry that has one, so that it stays only while it goes on being used.
    pub fn age(&mut self) {
        for line in self.buckets() {
            let counts = line.counts.load(Relaxed);
            line.counts.store(counts - ((counts | counts >> 1) & 0b01_01_01_00), Relaxed);
        }
    }

    /// Two threads may insert the same key. They agree on the result, so that is harmless.
    ///
    /// Each factor of 16 in `cost` counts as a hit, so that a dear result outlasts the collections
    /// before its first use.
    #[inline]
    pub fn insert(&self, key: &Key, result: Id, cost: usize) {
        let hits = ((cost | 1).ilog2() as u8 / 4).min(MOST_HITS);
        let mut position = self.home(key.hash);
        loop {
            let line = self.bucket(position);
            let next_way = |counts: u8| {
                (claimed(counts) < WAYS).then(|| counts + 1 + (hits << hits_shift(claimed(counts))))
            };
            if let Ok(counts) = line.counts.fetch_update(Relaxed, Relaxed, next_way) {
                let entry = Entry { quad: key.quad, tag: Tag(key.tag as u8), result, hits };
                return line.fill(claimed(counts), entry);
            }
            position = self.next(position);
        }
    }
}
