//! One generation of a tile, and the step from it to the next.
//!
//! There are no closures in the step: a closure would not inherit the caller's target features.

use std::array::from_fn;

use super::rules::{BlockRule, middles};
use crate::engine::{
    kernel::{
        lanes::{BlockLanes, BlockRows},
        portable::BlockWords,
    },
    leaf::Leaf,
};

/// Counted from the generation at which the tiles were cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine) enum Parity {
    Even,
    Odd,
}

impl Parity {
    #[inline(always)]
    pub fn after(self, generations: u32) -> Self {
        if (self as u32 + generations).is_multiple_of(2) { Self::Even } else { Self::Odd }
    }
}

/// How many columns a change can spread in a generation, and so how far west the odd sheets are kept.
#[derive(Clone, Copy)]
pub(in crate::engine) enum Reach {
    One = 1,
    Two = 2,
}

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// A bit for each block that is not as it was two generations ago.
#[derive(Clone, Copy, Default)]
struct Changes {
    anywhere: u64,
    /// In the columns that the block beside it reads.
    at_side: u64,
    /// In the two rows that the block above or below it reads.
    at_end: u64,
    at_corner: u64,
}

/// Eight rows of eight blocks.
#[repr(C, align(64))]
pub(in crate::engine) struct Sheet {
    changes: Changes,
    /// The blocks that were loaded, and so need not follow from the other sheet.
    loaded: u64,
    population: Option<u32>,
    blocks: [BlockRows; 64],
}

impl Sheet {
    /// In cells.
    pub const SIDE: usize = 128;
    pub const LEAVES_PER_SIDE: usize = Self::SIDE / Leaf::SIDE;
    pub const BLOCK_SIDE: usize = 16;

    pub(super) const EMPTY: Self = Self {
        changes: Changes { anywhere: 0, at_side: 0, at_end: 0, at_corner: 0 },
        loaded: 0,
        population: Some(0),
        blocks: [BlockRows([0; 16]); 64],
    };

    /// Only into an even sheet, before the first step.
    pub fn load(&mut self, [x, y]: [usize; 2], leaf: &Leaf, reach: Reach) {
        for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let block = BlockRows(from_fn(|y| (leaf.row(16 * row + y) >> (16 * column)) as u16));
            let number = 8 * (2 * y + row) + 2 * x + column;
            self.blocks[number] = block;
            let [all, read] = Differences::of::<_, true>(BlockWords::load(&block), reach);
            let Changes { anywhere, at_side, at_end, at_corner } = &mut self.changes;
            for (bits, pairs) in
                [(anywhere, all), (at_side, read), (at_end, all & 1), (at_corner, read & 1)]
            {
                *bits |= u64::from(pairs != 0) << number;
            }
        }
        (self.loaded, self.population) = (self.changes.anywhere, None);
    }

    /// `sheets` are those of the tiles to the north-west, north and west, and last the tile's own.
    pub fn leaf(sheets: [&Self; 4], parity: Parity, [x, y]: [usize; 2], reach: Reach) -> Leaf {
        let blocks: [BlockRows; 4] = from_fn(|i| {
            let number = 8 * (2 * y + i / 2) + 2 * x + i % 2;
            match parity {
                Parity::Even => sheets[3].blocks[number],
                Parity::Odd => {
                    middles::<BlockWords, false>(inputs::<_, false>(&sheets, number), reach).store()
                }
            }
        });
        if blocks.iter().all(|block| block.0 == [0; 16]) {
            return Leaf::EMPTY;
        }
        let half = |y: usize, side: usize| u32::from(blocks[y / 16 * 2 + side].0[y % 16]);
        Leaf::from_rows(|y| half(y, 0) | half(y, 1) << 16)
    }

    /// A bit for each block that is not as it was two generations ago, in reading order.
    #[inline]
    pub fn changed_blocks(&self) -> u64 {
        self.changes.anywhere
    }

    #[inline(always)]
    pub fn population(&mut self) -> u32 {
        if self.population.is_none() {
            let mut sum = 0;
            for block in &self.blocks {
                sum += BlockWords::load(block).population();
            }
            self.population = Some(sum);
        }
        self.population.unwrap_or_default()
    }

    /// A bit for each column that has a live cell, and for each row.
    pub fn live_lines(&self) -> [u128; 2] {
        let (mut columns, mut rows) = (0, 0);
        for (number, BlockRows(lines)) in self.blocks.iter().enumerate() {
            let live_columns = lines.iter().fold(0, |columns, line| columns | line);
            let live_rows = (0..16).fold(0, |rows, y| rows | u16::from(lines[y] != 0) << y);
            columns |= u128::from(live_columns) << (number % 8 * 16);
            rows |= u128::from(live_rows) << (number / 8 * 16);
        }
        [columns, rows]
    }

    /// Becomes the generation after four sheets in reading order. Its own tile's is the first
    /// if they are even, and otherwise the last.
    #[inline(always)]
    pub(super) fn follow<V: BlockLanes, R: BlockRule<V>, const FROM_EVEN: bool>(
        &mut self,
        sources: &[&Self; 4],
        rule: &R,
    ) {
        let mut awake = woken::<FROM_EVEN>(*sources) | std::mem::take(&mut self.loaded);
        if awake == 0 {
            self.changes = Changes::default();
            return;
        }
        let mut differences = Differences { all: [0; 64], read: [0; 64] };
        while awake != 0 {
            let number = awake.trailing_zeros() as usize % 64;
            awake &= awake - 1;
            let next = rule.next::<FROM_EVEN>(inputs::<V, FROM_EVEN>(sources, number));
            let difference = next.xor(V::load(&self.blocks[number]));
            self.blocks[number] = next.store();
            [differences.all[number], differences.read[number]] = match FROM_EVEN {
                true => Differences::of::<V, false>(difference, R::REACH),
                false => Differences::of::<V, true>(difference, R::REACH),
            };
        }
        let read_pair = if FROM_EVEN { 0x80 } else { 0x01 };
        self.changes = Changes {
            anywhere: V::bytes_meeting(&differences.all, 0xFF),
            at_side: V::bytes_meeting(&differences.read, 0xFF),
            at_end: V::bytes_meeting(&differences.all, read_pair),
            at_corner: V::bytes_meeting(&differences.read, read_pair),
        };
        self.population = None;
    }
}

/// For each block, a bit for each pair of rows that has changed: at all, and in the columns
/// that the block beside it reads. Sorting them into `Changes` block by block would take as long as the rule.
#[repr(C, align(64))]
struct Differences {
    all: [u8; 64],
    read: [u8; 64],
}

impl Differences {
    /// An even block's neighbours read its first lines, and an odd block's its last.
    #[inline(always)]
    fn of<V: BlockLanes, const IS_EVEN: bool>(difference: V, reach: Reach) -> [u8; 2] {
        let first = (1u16 << (2 * reach as u32)) - 1;
        let read_columns =
            V::load(&BlockRows([if IS_EVEN { first } else { first.reverse_bits() }; 16]));
        [difference.live_row_pairs(), difference.and(read_columns).live_row_pairs()]
    }
}

/// The blocks of which an input has changed.
#[inline(always)]
fn woken<const FROM_EVEN: bool>([nw, ne, sw, se]: [&Sheet; 4]) -> u64 {
    let (own, beside, over, diagonal) = match FROM_EVEN {
        true => (&nw.changes, &ne.changes, &sw.changes, &se.changes),
        false => (&se.changes, &sw.changes, &ne.changes, &nw.changes),
    };
    let near = own.at_end | from_side::<FROM_EVEN>(own.at_corner, beside.at_corner);
    let far = over.at_end | from_side::<FROM_EVEN>(over.at_corner, diagonal.at_corner);
    let from_end = if FROM_EVEN { near >> 8 | far << 56 } else { near << 8 | far >> 56 };
    own.anywhere | from_side::<FROM_EVEN>(own.at_side, beside.at_side) | from_end
}

/// Each block takes the bit of the one to its east if the sheets are even, and else to its west.
#[inline(always)]
fn from_side<const FROM_EVEN: bool>(own: u64, beside: u64) -> u64 {
    match FROM_EVEN {
        true => own >> 1 & !EAST_COLUMN | beside << 7 & EAST_COLUMN,
        false => own << 1 & !WEST_COLUMN | beside >> 7 & WEST_COLUMN,
    }
}

/// The four blocks that decide a block, in reading order.
#[inline(always)]
fn inputs<V: BlockLanes, const FROM_EVEN: bool>(sheets: &[&Sheet; 4], number: usize) -> [V; 4] {
    let places = const { &input_places(if FROM_EVEN { 0 } else { 7 }) };
    let [nw, ne, sw, se] = &places[number];
    let own = V::load(&sheets[if FROM_EVEN { 0 } else { 3 }].blocks[number]);
    match FROM_EVEN {
        true => [own, block_at(sheets, ne), block_at(sheets, sw), block_at(sheets, se)],
        false => [block_at(sheets, nw), block_at(sheets, ne), block_at(sheets, sw), own],
    }
}

/// For each block, the sheet and the number of each input. The first block's first input is so many
/// blocks east and south in the first sheet.
const fn input_places(first: usize) -> [[[u8; 2]; 4]; 64] {
    let (mut places, mut i) = ([[[0; 2]; 4]; 64], 0);
    while i < 256 {
        let (number, input) = (i / 4, i % 4);
        let (x, y) = (first + number % 8 + input % 2, first + number / 8 + input / 2);
        places[number][input] = [(y / 8 * 2 + x / 8) as u8, (y % 8 * 8 + x % 8) as u8];
        i += 1;
    }
    places
}

#[inline(always)]
fn block_at<V: BlockLanes>(sheets: &[&Sheet; 4], &[sheet, number]: &[u8; 2]) -> V {
    V::load(&sheets[usize::from(sheet) % 4].blocks[usize::from(number) % 64])
}
