//! A map from squares, whose lookup reads one cache line and does not branch.

use std::hint::select_unpredictable;

use crate::engine::store::{
    HUGE_PAGE_BYTES, Slab, Zeroable, Zeroed, mix_rows, prefetch, unmix_rows,
};

const WAYS: usize = 5;
const FIRST_BYTES: usize = 8 << 10;
/// Four parts and a result then fit in twelve bytes. A lookup mostly waits for memory, so the
/// tables' size matters more than the work of packing.
const PART_BITS: u32 = 19;
pub(super) const MOST_PARTS: usize = 1 << PART_BITS;
/// The bits of the south-east part that do not fit in a word with the rest.
const SPILT_BITS: u32 = 4 * PART_BITS - u64::BITS;
const RESULT_BITS: u32 = u32::BITS - SPILT_BITS;

/// A square's number among those of its size, below `MOST_PARTS`, or a cell's state.
/// Zero is the empty square of every size.
pub(super) type Part = u32;
/// In reading order.
pub(super) type Square = [Part; 4];

#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    /// With the spilt bits, it determines the others.
    mixed: u64,
    /// Above `RESULT_BITS` of zeroes. A whole word, since padding is slow to copy.
    spilt: u64,
}

impl Key {
    #[inline(always)]
    pub fn new([nw, ne, sw, se]: Square) -> Self {
        let word = [se >> SPILT_BITS, sw, ne, nw]
            .into_iter()
            .fold(0, |word, part| word << PART_BITS | u64::from(part));
        let spilt = u64::from(se << RESULT_BITS);
        Self { mixed: mix_rows(word, spilt), spilt }
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        let word = unmix_rows(self.mixed, self.spilt);
        let part = |number: u32| (word >> (number * PART_BITS)) as Part % MOST_PARTS as Part;
        [part(0), part(1), part(2), part(3) << SPILT_BITS | self.spilt as Part >> RESULT_BITS]
    }

    #[inline(always)]
    pub fn hash(self) -> u32 {
        (self.mixed >> 32) as u32
    }

    #[inline(always)]
    pub fn is(self, other: Self) -> bool {
        (self.mixed == other.mixed) & (self.spilt == other.spilt)
    }
}

/// An unused way maps the empty square to zero, which is always true.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line {
    mixed: [u64; WAYS],
    /// Each key's spilt bits, above its part.
    tails: [u32; WAYS],
    used: u16,
    /// The way that is written next.
    oldest: u16,
}

// SAFETY: it is all integers, and aligned to 64.
unsafe impl Zeroable for Line {}

impl Line {
    fn entry(&self, way: usize) -> (Key, Part) {
        let part = self.tails[way] % (1 << RESULT_BITS);
        (Key { mixed: self.mixed[way], spilt: (self.tails[way] - part).into() }, part)
    }

    /// The part is meaningless unless the key is found.
    #[inline(always)]
    fn find(&self, key: Key) -> (bool, Part) {
        let mut tail = !key.spilt as u32;
        for way in (0..WAYS).rev() {
            tail = select_unpredictable(self.mixed[way] == key.mixed, self.tails[way], tail);
        }
        let part = tail ^ key.spilt as u32;
        (part < 1 << RESULT_BITS, part)
    }

    #[inline(always)]
    fn push(&mut self, key: Key, part: Part) {
        let way = usize::from(self.oldest).min(WAYS - 1);
        (self.mixed[way], self.tails[way]) = (key.mixed, key.spilt as u32 | part);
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
    pub fn new(slab: &mut Slab) -> Option<Self> {
        Self::with_bytes(FIRST_BYTES, slab)
    }

    fn with_bytes(bytes: usize, slab: &mut Slab) -> Option<Self> {
        let mut map = Self { lines: slab.take(bytes)?, len: 0 };
        // The commonest square must be in its home line.
        map.push(0, Key::default(), 0);
        Some(map)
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

    #[inline(always)]
    fn push(&mut self, position: usize, key: Key, part: Part) {
        self.lines[position].push(key, part);
        self.len += 1;
    }

    /// Adds the key with `part`, unless an exact map has it already. Gives the key's part.
    #[inline(always)]
    pub fn add(&mut self, key: Key, part: Part) -> Part {
        let mut position = self.lines.home(key.hash());
        if EXACT {
            loop {
                match self.lines[position].find(key) {
                    (true, known) => return known,
                    _ if usize::from(self.lines[position].used) < WAYS => break,
                    _ => position = (position + 1) & (self.lines.len() - 1),
                }
            }
        }
        self.push(position, key, part);
        part
    }

    /// The size to grow to before so many entries are added, if they would crowd it.
    #[inline(always)]
    pub fn bytes_wanted_for(&self, more: usize) -> Option<usize> {
        (10 * (self.len + more) > 7 * WAYS * self.lines.len())
            .then(|| self.bytes() * if self.bytes() < HUGE_PAGE_BYTES { 4 } else { 2 })
    }

    /// `None`, with nothing changed, if the system has no memory to give.
    #[cold]
    pub fn grow_to(&mut self, bytes: usize, slab: &mut Slab) -> Option<()> {
        let larger = Self::with_bytes(bytes, slab)?;
        for line in std::mem::replace(self, larger).lines.iter() {
            for way in 0..usize::from(line.used) {
                let (key, part) = line.entry(way);
                self.add(key, part);
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each has one bit of one part, or all the bits but that one.
    fn squares() -> impl Iterator<Item = Square> {
        let most = MOST_PARTS as Part - 1;
        (0..4 * PART_BITS).flat_map(move |bit| {
            let mut square = Square::default();
            square[(bit / PART_BITS) as usize] = 1 << (bit % PART_BITS);
            [square, square.map(|part| part ^ most)]
        })
    }

    #[test]
    fn a_key_keeps_every_bit_of_its_square() {
        squares().for_each(|square| assert_eq!(Key::new(square).square(), square));
    }

    #[test]
    fn an_exact_map_keeps_the_highest_parts_as_it_grows() {
        let mut slab = Slab::new(HUGE_PAGE_BYTES);
        let mut map = SquareMap::<true>::new(&mut slab).unwrap();
        let entries = || squares().map(Key::new).zip((0..MOST_PARTS as Part).rev());
        entries().for_each(|(key, part)| assert_eq!(map.add(key, part), part));
        map.grow_to(4 * map.bytes(), &mut slab).unwrap();
        entries().for_each(|(key, part)| assert_eq!(map.add(key, 1), part));
        assert_eq!(map.find_at_home(Key::new([0; 4])), (true, 0));
    }
}
