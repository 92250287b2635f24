//! The base case of a two-state rule from remembered *patches*: 16x16 cells, whose middle 8x8 is
//! known four generations later. Sixteen generations are at most 126 lookups.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use super::{
    blocks::Block,
    rows::{RowLookup, RowWork},
    thread_cache::CacheBudget,
};
use crate::engine::{
    leaf::{Leaf, set_bits},
    store::{Zeroable, Zeroed, hash_words},
};

/// The sizes that the table goes through, in bytes.
const SIZES: [usize; 3] = [64 << 10, 2 << 20, 8 << 20];
const HIT_EARNS: i32 = Credit::MISS / 4;
const DOING_WITHOUT_EARNS: i32 = Credit::MISS;

/// Whether the cache saves time, counted in cache misses. Hits earn credit and misses spend it.
/// Bypassing the cache earns a little too, so that it is tried again.
struct Credit(i32);

impl Credit {
    /// In sixteenths of a miss.
    const MISS: i32 = 16;
    /// A new cache misses at first, whatever the pattern.
    const MOST: i32 = 8_000 * Self::MISS;

    #[inline(always)]
    fn is_left(&self) -> bool {
        self.0 > 0
    }

    #[inline(always)]
    fn settle(&mut self, earned: i32, misses: u32) {
        self.0 = (self.0 + earned - misses as i32 * Self::MISS).clamp(-Self::MOST / 16, Self::MOST);
    }
}

impl Default for Credit {
    fn default() -> Self {
        Self(Self::MOST)
    }
}

/// Four blocks in reading order.
type Patch = [Block; 4];

/// An all-zero entry is valid: empty stays empty.
#[derive(Clone, Copy)]
struct Entry {
    patch: Patch,
    middle: Block,
}

// SAFETY: it is all integers.
unsafe impl Zeroable for Entry {}

/// Eight rows of eight blocks, and enough after them that no patch is out of bounds.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Square {
    blocks: [Block; 73],
    /// A bit for each block that may have a live cell.
    live: u64,
}

impl Square {
    #[inline(always)]
    fn load(&mut self, quad: [&Leaf; 4]) {
        for quadrant in 0..4 {
            let sixteen = quad[quadrant].to_blocks();
            for y in 0..4 {
                self.blocks[quadrant / 2 * 32 + quadrant % 2 * 4 + 8 * y..][..4]
                    .copy_from_slice(&sixteen[4 * y..][..4]);
            }
        }
        let mut live = 0;
        for i in 0..64 {
            live |= u64::from(self.blocks[i] != 0) << i;
        }
        self.live = live;
    }

    #[inline(always)]
    fn patch_at(&self, corner: usize) -> Patch {
        let blocks = &self.blocks[corner % 64..];
        [blocks[0], blocks[1], blocks[8], blocks[9]]
    }

    #[inline(always)]
    fn answer(&mut self, question: Question, middle: Block) {
        self.blocks[usize::from(question.corner) % 64] = middle;
        self.live |= u64::from(middle != 0) << question.corner;
    }

    #[inline(always)]
    fn first_quarter(&self) -> Leaf {
        let mut sixteen = [0; 16];
        for y in 0..4 {
            sixteen[4 * y..][..4].copy_from_slice(&self.blocks[8 * y..][..4]);
        }
        Leaf::from_blocks(sixteen)
    }
}

/// One patch of one square.
#[derive(Clone, Copy)]
struct Question {
    square: u16,
    corner: u16,
    /// In the table.
    position: u32,
}

#[derive(Default)]
struct Scratch {
    squares: Vec<Square>,
    questions: Vec<Question>,
    missed: Vec<(Question, Patch)>,
}

/// Each patch is kept in the one place that its hash names, until another takes that.
#[derive(Default)]
pub(super) struct Patches {
    table: Option<Zeroed<Entry>>,
    /// The misses since the table last grew.
    misses: usize,
    credit: Credit,
    scratch: Scratch,
}

#[inline(always)]
fn position_of(table: &Zeroed<Entry>, [nw, ne, sw, se]: Patch) -> usize {
    table.home(hash_words([nw ^ se.rotate_left(29), ne ^ sw.rotate_left(29)]) as u32)
}

impl Patches {
    /// Sixteen generations of each square, unless the cache would not save time.
    #[inline(always)]
    pub fn task<'a>(
        &'a mut self,
        quads: &'a [[&'a Leaf; 4]],
        middles: &'a mut [Leaf],
        budget: &mut CacheBudget,
    ) -> Option<Task<'a>> {
        if !self.credit.is_left() {
            self.credit.settle(DOING_WITHOUT_EARNS * quads.len() as i32, 0);
            return None;
        }
        if self.table.as_ref().is_none_or(|table| 2 * self.misses > table.len()) {
            self.grow(budget);
        }
        let Self { table, misses, credit, scratch } = self;
        Some(Task { table: table.as_mut()?, misses, credit, scratch, quads, middles })
    }

    #[cold]
    fn grow(&mut self, budget: &mut CacheBudget) {
        self.misses = 0;
        let bytes = self.table.as_ref().map_or(0, Zeroed::bytes);
        if let Some(&larger) = SIZES.iter().find(|&&size| size > bytes)
            && budget.try_grow_to(bytes + larger)
            && let Some(mut table) = Zeroed::new(larger)
        {
            for &entry in self.table.as_deref().unwrap_or_default() {
                let position = position_of(&table, entry.patch);
                table[position] = entry;
            }
            self.table = Some(table);
        }
    }
}

pub(super) struct Task<'a> {
    table: &'a mut Zeroed<Entry>,
    misses: &'a mut usize,
    credit: &'a mut Credit,
    scratch: &'a mut Scratch,
    quads: &'a [[&'a Leaf; 4]],
    middles: &'a mut [Leaf],
}

impl RowWork for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: RowLookup>(self, lookup: &L) {
        let Self { table, scratch: Scratch { squares, questions, missed }, quads, .. } = self;
        if squares.len() < quads.len() {
            squares.resize(quads.len(), Square { blocks: [0; _], live: 0 });
            questions.resize(64 * quads.len(), Question { square: 0, corner: 0, position: 0 });
        }
        let (squares, questions) = (&mut squares[..quads.len()], &mut questions[..]);
        for i in 0..quads.len() {
            squares[i].load(quads[i]);
        }
        // Each patch's middle takes the place of its first block, so a square shrinks by one.
        for corners in [0x7F_7F7F_7F7F_7F7F, 0x3F3F_3F3F_3F3F, 0x1F_1F1F_1F1F, 0x0F0F_0F0F] {
            let asked = ask(table, squares, corners, questions);
            for &question in &questions[..asked] {
                let square = &mut squares[usize::from(question.square)];
                let patch = square.patch_at(question.corner.into());
                let (entry, mut difference) = (&table[question.position as usize], 0);
                for i in 0..4 {
                    difference |= entry.patch[i] ^ patch[i];
                }
                match difference {
                    0 => square.answer(question, entry.middle),
                    _ => missed.push((question, patch)),
                }
            }
            for some in missed.chunks(4) {
                let mut four = [[0; 4]; 4];
                for i in 0..some.len() {
                    four[i] = some[i].1;
                }
                for (&(question, patch), middle) in some.iter().zip(advance(lookup, &four)) {
                    squares[usize::from(question.square)].answer(question, middle);
                    table[question.position as usize] = Entry { patch, middle };
                }
            }
            *self.misses += missed.len();
            self.credit.settle((asked - missed.len()) as i32 * HIT_EARNS, missed.len() as u32);
            missed.clear();
        }
        for i in 0..quads.len() {
            self.middles[i] = squares[i].first_quarter();
        }
    }
}

/// Lists the patches at these corners that are not empty, starts to fetch them, and counts them.
#[inline(always)]
fn ask(
    table: &Zeroed<Entry>,
    squares: &mut [Square],
    corners: u64,
    questions: &mut [Question],
) -> usize {
    let mut count = 0;
    for (number, square) in squares.iter_mut().enumerate() {
        let live = std::mem::take(&mut square.live);
        for corner in set_bits((live | live >> 1 | live >> 8 | live >> 9) & corners) {
            let position = position_of(table, square.patch_at(corner));
            table.prefetch(position);
            questions[count] = Question {
                square: number as u16,
                corner: corner as u16,
                position: position as u32,
            };
            count += 1;
        }
    }
    count
}

/// Four patches side by side fill a row of the kernel.
#[inline(always)]
fn advance<L: RowLookup>(lookup: &L, patches: &[Patch; 4]) -> [Block; 4] {
    let mut rows = [0u64; 16];
    for half in 0..2 {
        let mut blocks = [0; 8];
        for x in 0..8 {
            blocks[x] = patches[x / 2][2 * half + x % 2];
        }
        rows[8 * half..][..8].copy_from_slice(&transposed(blocks));
    }
    for margin in 1..=4 {
        let (mut above, mut level) =
            (lookup.triples(rows[margin - 1]), lookup.triples(rows[margin]));
        for y in margin..16 - margin {
            let below = lookup.triples(rows[y + 1]);
            (rows[y], above, level) = (lookup.next([above, level, below]), level, below);
        }
    }
    let mut middle_rows = [0; 8];
    for y in 0..8 {
        middle_rows[y] = rows[y + 4] >> 4;
    }
    let [a, _, b, _, c, _, d, _] = transposed(middle_rows);
    [a, b, c, d]
}

/// Turns eight blocks side by side into their rows, or back.
#[inline(always)]
fn transposed(mut words: [u64; 8]) -> [u64; 8] {
    exchange::<1>(&mut words, 0x00FF_00FF_00FF_00FF);
    exchange::<2>(&mut words, 0xFFFF_0000_FFFF);
    exchange::<4>(&mut words, 0xFFFF_FFFF);
    words
}

/// Exchanges bytes about the diagonal, between words that are `DISTANCE` apart.
#[inline(always)]
fn exchange<const DISTANCE: usize>(words: &mut [u64; 8], mask: u64) {
    for pair in 0..4 {
        let first = pair / DISTANCE * 2 * DISTANCE + pair % DISTANCE;
        let difference = (words[first] >> (8 * DISTANCE) ^ words[first + DISTANCE]) & mask;
        words[first] ^= difference << (8 * DISTANCE);
        words[first + DISTANCE] ^= difference;
    }
}
