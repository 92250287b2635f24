//! A map whose lookup reads one cache line, which can be fetched ahead.

use crate::engine::store::{HUGE_PAGE_BYTES, Zeroable, Zeroed, hash_words};

const WAYS: usize = 3;
const FIRST_BYTES: usize = 32 << 10;

/// Zero is the empty square of every size.
pub(super) type Part = u32;
/// In reading order.
pub(super) type Square = [Part; 4];

#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    words: [u64; 2],
    hash: u32,
}

impl Key {
    #[inline(always)]
    pub fn new([nw, ne, sw, se]: Square) -> Self {
        Self::of([u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32])
    }

    #[inline(always)]
    fn of(words: [u64; 2]) -> Self {
        Self { words, hash: hash_words(words) as u32 }
    }

    #[inline(always)]
    pub fn hash(self) -> u32 {
        self.hash
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        let [north, south] = self.words;
        [north as Part, (north >> 32) as Part, south as Part, (south >> 32) as Part]
    }
}

/// An unused way maps the empty square to zero, which is always true.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line {
    keys: [[u64; 2]; WAYS],
    parts: [Part; WAYS],
    used: u32,
}

// SAFETY: it is all integers, and aligned to 64.
unsafe impl Zeroable for Line {}

pub(super) struct SquareMap {
    lines: Zeroed<Line>,
    len: usize,
}

impl SquareMap {
    pub fn new() -> Option<Self> {
        Some(Self { lines: Zeroed::new(FIRST_BYTES)?, len: 0 })
    }

    pub fn bytes(&self) -> usize {
        self.lines.bytes()
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.lines.prefetch(self.lines.home(key.hash));
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Part> {
        let mut position = self.lines.home(key.hash);
        loop {
            let (line, mut matches) = (&self.lines[position], 0u32);
            // Which way matches cannot be predicted, so all are compared without branching.
            for (way, words) in line.keys.iter().enumerate() {
                let difference = (words[0] ^ key.words[0]) | (words[1] ^ key.words[1]);
                matches |= u32::from(difference == 0) << way;
            }
            let found = line.parts.get(matches.trailing_zeros() as usize);
            if found.is_some() || line.used < WAYS as u32 {
                return found.copied();
            }
            position = self.after(position);
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, key: Key, part: Part) {
        let mut position = self.lines.home(key.hash);
        while self.lines[position].used == WAYS as u32 {
            position = self.after(position);
        }
        let line = &mut self.lines[position];
        (line.keys[line.used as usize], line.parts[line.used as usize]) = (key.words, part);
        line.used += 1;
        self.len += 1;
    }

    #[inline(always)]
    fn after(&self, position: usize) -> usize {
        (position + 1) & (self.lines.len() - 1)
    }

    /// Leaves a third of the ways free, which is 512 at least. A base case adds at most 126 entries.
    /// `None` if that takes more bytes than are `granted`, or than the system has.
    #[inline(always)]
    pub fn make_room(&mut self, granted: impl FnOnce(usize) -> bool) -> Option<()> {
        if self.len > 2 * self.lines.len() { self.grow(granted) } else { Some(()) }
    }

    #[cold]
    fn grow(&mut self, granted: impl FnOnce(usize) -> bool) -> Option<()> {
        let bytes = self.bytes() * if self.bytes() < HUGE_PAGE_BYTES { 4 } else { 2 };
        let lines = granted(bytes).then(|| Zeroed::new(bytes))??;
        for line in std::mem::replace(self, Self { lines, len: 0 }).lines.iter() {
            for way in 0..line.used as usize {
                self.insert(Key::of(line.keys[way]), line.parts[way]);
            }
        }
        Some(())
    }
}
