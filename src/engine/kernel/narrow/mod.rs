//! The kernel for vectors of 128 bits, written once for NEON and WebAssembly.
//!
//! Both are part of their build's target, so nothing is detected and closures may be used.

use std::array::{from_fn, from_mut};

use super::{
    folded::{self, Folded},
    lanes::{Gates, Lanes, Rows, Work},
    portable::{BlockWords, Words},
    rows::{RowLookup, RowWork},
};
use crate::{engine::leaf::Leaf, rule::RowTable};

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "aarch64")]
use neon as processor;
#[cfg(target_family = "wasm")]
mod simd128;
pub(super) use processor::KERNEL;
use processor::Vector;
#[cfg(target_family = "wasm")]
use simd128 as processor;

pub(super) fn run<W: Work>(work: W) -> W::Output {
    work.run::<Registers>()
}

/// Conway's rule.
pub(super) fn run_folded(quad: [&Leaf; 4], generations: u32, middle: &mut Leaf) {
    folded::life::<Vector, 1>(&[quad], generations, from_mut(middle));
}

pub(super) fn run_by_rows<W: RowWork>(table: &RowTable, work: W) -> W::Output {
    work.run(&Table::new(table))
}

#[inline(always)]
fn joined(west: &Leaf, east: &Leaf, slot: usize) -> u64 {
    u64::from(west.interleaved[slot]) | u64::from(east.interleaved[slot]) << 32
}

impl Folded<1> for Vector {
    #[inline(always)]
    fn gather(&[[nw, ne, sw, se]]: &[[&Leaf; 4]; 1], index: usize) -> [Self; 4] {
        // The slots of a leaf's rows, taken backwards, are those of its mirror image.
        Registers::each(|i| {
            let slot = 4 * index + i;
            Self::new([joined(nw, ne, Leaf::SIDE - 1 - slot), joined(sw, se, slot)])
        })
        .0
    }

    #[inline(always)]
    fn middles(rows: [Self; 4]) -> [[u32; 4]; 1] {
        [from_fn(|i| (rows[i].words()[i / 2] >> 16) as u32)]
    }

    #[inline(always)]
    fn across_fold(self) -> Self {
        self.swap_words()
    }
}

/// Register `r` holds lanes `r` and `r + 4`, so moving by one lane changes only one of the four.
#[derive(Clone, Copy)]
struct Registers([Vector; 4]);

impl Registers {
    #[inline(always)]
    fn each(make: impl Fn(usize) -> Vector) -> Self {
        Self([make(0), make(1), make(2), make(3)])
    }
}

impl Gates for Registers {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::each(|r| self.0[r].and(other.0[r]))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::each(|r| self.0[r].or(other.0[r]))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self::each(|r| self.0[r].xor(other.0[r]))
    }

    #[inline(always)]
    fn west(self) -> Self {
        Self::each(|r| self.0[r].west())
    }

    #[inline(always)]
    fn east(self) -> Self {
        Self::each(|r| self.0[r].east())
    }
}

impl Lanes for Registers {
    type Short = super::portable::ShortWords;
    type Block = BlockWords;

    #[inline(always)]
    fn gather([nw, ne, sw, se]: [&Leaf; 4], index: usize) -> Self {
        Self::each(|r| Vector::new([joined(nw, ne, 4 * index + r), joined(sw, se, 4 * index + r)]))
    }

    #[inline(always)]
    fn middle(self) -> [u32; 4] {
        let lane = |lane: usize| (self.0[lane % 4].words()[lane / 4] >> 16) as u32;
        [lane(2), lane(3), lane(4), lane(5)]
    }

    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        // SAFETY: both types are 64 bytes of plain integers.
        Self(unsafe { std::mem::transmute::<Rows, [Vector; 4]>(*rows) })
    }

    #[inline(always)]
    fn store(self) -> Rows {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { std::mem::transmute::<[Vector; 4], Rows>(self.0) }
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([d.swap_words(), a, b, c])
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([b, c, d, a.swap_words()])
    }
}

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

struct Table([Vector; 4]);

impl Table {
    fn new(table: &RowTable) -> Self {
        let (words, _) = table.0.as_chunks();
        Self(from_fn(|i| Vector::new(from_fn(|half| u64::from_le_bytes(words[2 * i + half])))))
    }

    /// All ones in each byte whose triples give a live cell.
    #[inline(always)]
    fn outcomes(&self, above: Vector, level: Vector, below: Vector) -> Vector {
        above.or(level.shift_left(3)).look_up_in(self.0).test_bits(below)
    }
}

impl RowLookup for Table {
    /// Byte `b` of lane `l` is the triple of column `8 * b + l`.
    type Triples = Registers;
    type Block = BlockWords;

    #[inline(always)]
    fn with_table(&self, table: &RowTable) -> Self {
        Self::new(table)
    }

    #[inline(always)]
    fn next_block(&self, halves: [[BlockWords; 3]; 2]) -> BlockWords {
        let mut next = [Vector::new([0; 2]); 2];
        for (i, found) in next.iter_mut().enumerate() {
            for bit in 0..8 {
                let triples = |row: usize| {
                    let Words(words) = halves[bit / 4][row];
                    let rows = Vector::new([words[2 * i], words[2 * i + 1]]);
                    rows.shift_right(bit as u32 % 4).and(Vector::new([7 * EACH_BYTE; 2]))
                };
                let outcomes = self.outcomes(triples(0), triples(1), triples(2));
                *found = found.or(outcomes.and(Vector::new([EACH_BYTE << bit; 2])));
            }
        }
        let ([a, b], [c, d]) = (next[0].words(), next[1].words());
        Words([a, b, c, d])
    }

    #[inline(always)]
    fn triples(&self, row: u64) -> Registers {
        let (first, low_bits) =
            (Vector::new([row << 1, row >> 3]), Vector::new([7 * EACH_BYTE; 2]));
        Registers::each(|r| first.shift_right(r as u32).and(low_bits))
    }

    #[inline(always)]
    fn next(&self, [above, level, below]: [Registers; 3]) -> u64 {
        let Registers([a, b, c, d]) = Registers::each(|r| {
            self.outcomes(above.0[r], level.0[r], below.0[r])
                .and(Vector::new([EACH_BYTE << r, EACH_BYTE << (r + 4)]))
        });
        let [low, high] = a.or(b).or(c.or(d)).words();
        low | high
    }
}
