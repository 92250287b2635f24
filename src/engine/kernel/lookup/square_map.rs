//! A map from squares, whose lookup reads one cache line and does not branch.

use std::hint::select_unpredictable;

use crate::engine::store::{HUGE_PAGE_BYTES, Zeroable, Zeroed, mix_rows, prefetch, unmix_rows};

const WAYS: usize = 3;
const FIRST_BYTES: usize = 16 << 10;

/// A square's number among those of its size, or for 2x2 cells their states in reading order.
/// Zero is the empty square of every size.
pub(super) type Part = u32;
/// In reading order.
pub(super) type Square = [Part; 4];

#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    /// With the southern parts, it determines the northern ones.
    mixed: u64,
    south: u64,
}

impl Key {
    #[inline(always)]
    pub fn new([nw, ne, sw, se]: Square) -> Self {
        let [north, south] =
            [u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32];
        Self { mixed: mix_rows(north, south), south }
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        let (north, south) = (unmix_rows(self.mixed, self.south), self.south);
        [north as Part, (north >> 32) as Part, south as Part, (south >> 32) as Part]
    }

    #[inline(always)]
    pub fn hash(self) -> u32 {
        (self.mixed >> 32) as u32
    }

    #[inline(always)]
    pub fn is(self, other: Self) -> bool {
        (self.mixed == other.mixed) & (self.south == other.south)
    }
}

/// An unused way maps the empty square to zero, which is always true.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line {
    mixed: [u64; WAYS],
    souths: [u64; WAYS],
    parts: [Part; WAYS],
    used: u16,
    /// The way that is written next.
    oldest: u16,
}

// SAFETY: it is all integers, and aligned to 64.
unsafe impl Zeroable for Line {}

impl Line {
    #[inline(always)]
    fn key(&self, way: usize) -> Key {
        Key { mixed: self.mixed[way], south: self.souths[way] }
    }

    /// The part is meaningless unless the key is found.
    #[inline(always)]
    fn find(&self, key: Key) -> (bool, Part) {
        let is_like = |way: usize| self.mixed[way] == key.mixed;
        let way = select_unpredictable(is_like(0), 0, 2 - usize::from(is_like(1)));
        (self.key(way).is(key), self.parts[way])
    }

    #[inline(always)]
    fn push(&mut self, key: Key, part: Part) {
        let way = usize::from(self.oldest).min(WAYS - 1);
        (self.mixed[way], self.souths[way], self.parts[way]) = (key.mixed, key.south, part);
        self.used = self.used.max(way as u16 + 1);
        self.oldest = select_unpredictable(way == WAYS - 1, 0, way as u16 + 1);
    }
}

/// If it is `EXACT`, a full line runs over into the next. Otherwise it forgets its oldest entry.
pub(super) struct SquareMap<const EXACT: bool> {
    lines: Zeroed<Line>,
    /// The entries that it has been given, less those that were forgotten before it last grew.
    len: usize,
}

impl<const EXACT: bool> SquareMap<EXACT> {
    pub fn new() -> Option<Self> {
        Some(Self { lines: Zeroed::new(FIRST_BYTES)?, len: 0 })
    }

    pub fn bytes(&self) -> usize {
        self.lines.bytes()
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.lines.at_home(key.hash()));
    }

    /// Whether the key is in its home line, and if so its part.
    #[inline(always)]
    pub fn find_at_home(&self, key: Key) -> (bool, Part) {
        self.lines.at_home(key.hash()).find(key)
    }

    /// Adds the key with `part`, unless an exact map has it already. Gives the key's part.
    #[inline(always)]
    pub fn add(&mut self, key: Key, part: Part) -> Part {
        let mut position = self.lines.home(key.hash());
        loop {
            match self.lines[position].find(key) {
                (true, known) if EXACT => return known,
                _ if !EXACT || usize::from(self.lines[position].used) < WAYS => break,
                _ => position = (position + 1) & (self.lines.len() - 1),
            }
        }
        self.lines[position].push(key, part);
        self.len += 1;
        part
    }

    /// The size to grow to before so many entries are added, if they would crowd it.
    #[inline(always)]
    pub fn bytes_wanted_for(&self, more: usize) -> Option<usize> {
        (self.len + more > 2 * self.lines.len())
            .then(|| self.bytes() * if self.bytes() < HUGE_PAGE_BYTES { 4 } else { 2 })
    }

    /// `None`, with nothing changed, if the system has no memory to give.
    #[cold]
    pub fn grow_to(&mut self, bytes: usize) -> Option<()> {
        let larger = Self { lines: Zeroed::new(bytes)?, len: 0 };
        for line in std::mem::replace(self, larger).lines.iter() {
            for way in 0..usize::from(line.used) {
                self.add(line.key(way), line.parts[way]);
            }
        }
        Some(())
    }
}
