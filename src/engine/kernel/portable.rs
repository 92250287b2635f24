//! The kernel in plain integers, which the compiler vectorises as far as the target allows.

use std::array::from_fn;

use num_traits::PrimInt;

use super::lanes::{BlockLanes, BlockRows, Gates, Lanes, Rows, ShortLanes, Work};
use crate::engine::leaf::Leaf;

pub(super) fn run<W: Work>(work: W) -> W::Output {
    work.run::<Words>()
}

#[derive(Clone, Copy)]
pub(super) struct Words<T = u64, const N: usize = 8>(pub [T; N]);

pub(super) type ShortWords = Words<u32>;
/// Four rows to a word, the first lowest.
pub(super) type BlockWords = Words<u64, 4>;

impl<T: Copy, const N: usize> Words<T, N> {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(T, T) -> T) -> Self {
        Self(from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    fn rotated(self, lanes: usize) -> Self {
        Self(from_fn(|lane| self.0[(lane + lanes) % N]))
    }
}

impl<T: PrimInt, const N: usize> Gates for Words<T, N> {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn west(self) -> Self {
        Self(from_fn(|lane| self.0[lane] << 1))
    }

    #[inline(always)]
    fn east(self) -> Self {
        Self(from_fn(|lane| self.0[lane] >> 1))
    }
}

impl Lanes for Words {
    type Short = ShortWords;
    type Block = BlockWords;

    #[inline(always)]
    fn gather(quad: [&Leaf; 4], index: usize) -> Self {
        Self(from_fn(|lane| {
            let half = |side: usize| quad[lane / 4 * 2 + side].interleaved[4 * index + lane % 4];
            u64::from(half(0)) | u64::from(half(1)) << 32
        }))
    }

    #[inline(always)]
    fn middle(self) -> [u32; 4] {
        from_fn(|lane| (self.0[lane + 2] >> 16) as u32)
    }

    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        Self(rows.0)
    }

    #[inline(always)]
    fn store(self) -> Rows {
        Rows(self.0)
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        self.rotated(7)
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        self.rotated(1)
    }
}

impl ShortLanes for ShortWords {
    #[inline(always)]
    fn load(rows: &[u32; 8]) -> Self {
        Self(*rows)
    }

    #[inline(always)]
    fn store(self) -> [u32; 8] {
        self.0
    }

    #[inline(always)]
    fn west_by<const CELLS: i32>(self) -> Self {
        Self(from_fn(|lane| self.0[lane] >> CELLS))
    }

    #[inline(always)]
    fn east_by<const CELLS: i32>(self) -> Self {
        Self(from_fn(|lane| self.0[lane] << CELLS))
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        self.rotated(7)
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        self.rotated(1)
    }

    #[inline(always)]
    fn with_upper_lanes(self, upper: Self) -> Self {
        Self(from_fn(|lane| if lane < 4 { self.0[lane] } else { upper.0[lane] }))
    }

    #[inline(always)]
    fn framed(self, ends: Self) -> Self {
        let [_, a, b, c, d, e, f, _] = self.0;
        Self([ends.0[6], a, b, c, d, e, f, ends.0[1]])
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        self.and(other).0 != [0; 8]
    }
}

impl BlockWords {
    #[inline(always)]
    pub fn population(self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }
}

impl BlockLanes for BlockWords {
    #[inline(always)]
    fn load(BlockRows(rows): &BlockRows) -> Self {
        let row = |word: usize, y: usize| u64::from(rows[4 * word + y]) << (16 * y);
        Self(from_fn(|word| row(word, 0) | row(word, 1) | row(word, 2) | row(word, 3)))
    }

    #[inline(always)]
    fn store(self) -> BlockRows {
        BlockRows(from_fn(|y| (self.0[y / 4] >> (y % 4 * 16)) as u16))
    }

    #[inline(always)]
    fn followed_by(self, east: Self, first: u32) -> Self {
        let own = (0xFFFF >> first) * 0x0001_0001_0001_0001;
        self.zip(east, |west, east| west >> first & own | east << (16 - first) & !own)
    }

    #[inline(always)]
    fn three_rows<const FROM_TOP: bool>(self, south: Self) -> [Self; 3] {
        let ([_, b, c, d], [e, f, g, _]) = (self.0, south.0);
        let (upper, lower) =
            if FROM_TOP { (self, Self([b, c, d, e])) } else { (Self([d, e, f, g]), south) };
        let from = |row: u32| upper.zip(lower, |a, b| a >> (16 * row) | b << (64 - 16 * row));
        if FROM_TOP { [self, from(1), from(2)] } else { [from(2), from(3), south] }
    }

    #[inline(always)]
    fn live_row_pairs(self) -> u8 {
        let is_live = |pair: usize| (self.0[pair / 2] >> (pair % 2 * 32)) as u32 != 0;
        (0..8).fold(0, |pairs, pair| pairs | u8::from(is_live(pair)) << pair)
    }

    #[inline(always)]
    fn bytes_meeting(bytes: &[u8; 64], bits: u8) -> u64 {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        u64::from_le_bytes(from_fn(|i| {
            let word = u64::from_le_bytes(bytes.as_chunks().0[i]) & (EACH_BYTE * u64::from(bits));
            // The sum carries into the top bit of each byte that has another bit.
            let tops = (((word & (0x7F * EACH_BYTE)) + 0x7F * EACH_BYTE) | word) >> 7 & EACH_BYTE;
            (tops.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        }))
    }
}
