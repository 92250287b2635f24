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

#[repr(C, align(64))]
pub(super) struct Line {
    quads: [[AtomicU64; 2]; WAYS],
    results: [AtomicU32; WAYS],
    /// Zero until the entry is complete.
    tags: [AtomicU8; WAYS],
    claimed: AtomicU8,
}

pub(super) type Memo = Table<Line>;

#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Key {
    quad: [u64; 2],
    hash: u32,
    tag: u8,
}

impl Key {
    #[inline]
    pub fn new(quad: Quad, tag: Tag) -> Self {
        let quad = pack(quad);
        Self { quad, hash: hash_quad(quad, tag.0), tag: tag.0 }
    }

    #[inline]
    pub fn quad(&self) -> Quad {
        unpack(self.quad)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.quad[0] | self.quad[1] == 0
    }

    #[inline]
    pub fn hash(&self) -> u32 {
        self.hash
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    quad: [u64; 2],
    pub tag: Tag,
    pub result: Id,
}

impl Entry {
    #[inline]
    pub fn quad(&self) -> Quad {
        unpack(self.quad)
    }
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
    fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..WAYS.min(self.claimed.load(Relaxed).into())).map(|way| Entry {
            quad: [0, 1].map(|half| self.quads[way][half].load(Relaxed)),
            tag: Tag(self.tags[way].load(Relaxed)),
            result: Id::from_bits(self.results[way].load(Relaxed)),
        })
    }

    #[inline]
    fn hash(entry: &Entry) -> u32 {
        hash_quad(entry.quad, entry.tag.0)
    }

    #[inline]
    fn try_push(&mut self, entry: Entry) -> bool {
        let way = usize::from(*self.claimed.get_mut());
        if way < WAYS {
            *self.claimed.get_mut() += 1;
            self.fill(way, entry);
        }
        way < WAYS
    }
}

impl Memo {
    #[inline(always)]
    pub fn get(&self, key: &Key) -> Option<Id> {
        let mut position = self.home(key.hash);
        loop {
            let line = self.bucket(position);
            // Which way matches cannot be predicted, so all are compared without branching.
            let mut matches = 0u32;
            for way in 0..WAYS {
                let difference = u64::from(line.tags[way].load(Acquire) ^ key.tag)
                    | (line.quads[way][0].load(Relaxed) ^ key.quad[0])
                    | (line.quads[way][1].load(Relaxed) ^ key.quad[1]);
                matches |= u32::from(difference == 0) << way;
            }
            if let Some(result) = line.results.get(matches.trailing_zeros() as usize) {
                return Some(Id::from_bits(result.load(Relaxed)));
            }
            if usize::from(line.claimed.load(Relaxed)) < WAYS {
                return None;
            }
            position = self.next(position);
        }
    }

    /// Two threads may insert the same key. They agree on the result, so that is harmless.
    #[inline]
    pub fn insert(&self, key: &Key, result: Id) {
        let mut position = self.home(key.hash);
        loop {
            let line = self.bucket(position);
            let next_way = |claimed: u8| (usize::from(claimed) < WAYS).then_some(claimed + 1);
            if let Ok(way) = line.claimed.fetch_update(Relaxed, Relaxed, next_way) {
                return line.fill(way.into(), Entry { quad: key.quad, tag: Tag(key.tag), result });
            }
            position = self.next(position);
        }
    }
}
