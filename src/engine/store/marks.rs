//! Which slots hold nodes: a collection's marks, which then serve as the list of free slots.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
};

use super::id::{Id, Kind};

/// A bit for each slot of each arena.
pub(super) struct Marks {
    words: [Vec<AtomicU64>; Kind::COUNT],
    /// The next word whose free slots nobody has claimed.
    cursors: [AtomicUsize; Kind::COUNT],
}

/// Up to 64 free slots that one worker has claimed.
#[derive(Clone, Copy, Default)]
pub(super) struct Claim {
    first: u32,
    free: u64,
}

impl Claim {
    pub const MAX_LEN: usize = 64;

    pub fn len(self) -> usize {
        self.free.count_ones() as usize
    }

    #[inline]
    pub fn is_spent(self) -> bool {
        self.free == 0
    }

    #[inline]
    pub fn peek(self) -> u32 {
        self.first + self.free.trailing_zeros()
    }

    #[inline]
    pub fn take(&mut self) {
        self.free &= self.free - 1;
    }
}

impl Marks {
    /// Only the empty node's slots are marked.
    pub fn new(words: [usize; Kind::COUNT]) -> Self {
        let mut words =
            words.map(|length| Vec::from_iter((0..length.max(1)).map(|_| AtomicU64::new(0))));
        for kind in [Kind::Branch, Kind::Leaf] {
            words[kind as usize][0] = 1.into();
        }
        Self { words, cursors: Default::default() }
    }

    /// Blank marks that cover every slot handed out so far.
    pub fn blank(&self) -> Self {
        Self::new(std::array::from_fn(|kind| {
            self.words[kind].len().max(self.cursors[kind].load(Relaxed))
        }))
    }

    #[inline]
    pub fn contains(&self, id: Id) -> bool {
        let word = self.words[id.kind() as usize].get(id.slot() / 64);
        word.is_some_and(|word| word.load(Relaxed) >> (id.slot() % 64) & 1 == 1)
    }

    /// False if it was marked already, by this thread or another.
    #[inline]
    pub fn insert(&self, id: Id) -> bool {
        let (word, bit) = (&self.words[id.kind() as usize][id.slot() / 64], 1 << (id.slot() % 64));
        // Reading first leaves the cache line shared.
        word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.words[kind as usize].iter().map(|word| word.load(Relaxed).count_ones() as usize).sum()
    }

    pub fn slots(&self, kind: Kind) -> usize {
        self.words[kind as usize].len() * 64
    }

    /// `slots` starts and ends on multiples of 64.
    pub fn none_among(&self, kind: Kind, slots: Range<usize>) -> bool {
        let words = self.words[kind as usize].iter().skip(slots.start / 64);
        words.take(slots.len() / 64).all(|word| word.load(Relaxed) == 0)
    }

    /// Lowest slots first, so that the highest pages empty out and can be returned. `map` makes
    /// the page of a slot usable, if there is memory for it.
    pub fn claim(&self, kind: Kind, map: impl Fn(usize) -> bool) -> Option<Claim> {
        let (words, cursor) = (&self.words[kind as usize], &self.cursors[kind as usize]);
        loop {
            let word = cursor.fetch_add(1, Relaxed);
            let free = !words.get(word).map_or(0, |marked| marked.load(Relaxed));
            if free != 0 && map(word * 64) {
                return Some(Claim { first: word as u32 * 64, free });
            }
            if word >= words.len() {
                return None;
            }
        }
    }
}
