//! The kernel in plain integers, which the compiler vectorises as far as the target allows.

use std::array::from_fn;

use num_traits::PrimInt;

use super::lanes::{Gates, Lanes, Rows, ShortLanes, Work};
use crate::engine::leaf::Leaf;

pub(super) fn run<W: Work>(work: W) -> W::Output {
    work.run::<Words>()
}

#[derive(Clone, Copy)]
pub(super) struct Words<T = u64>([T; 8]);

pub(super) type ShortWords = Words<u32>;

impl<T: Copy> Words<T> {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(T, T) -> T) -> Self {
        Self(from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }

    #[inline(always)]
    fn rotated(self, lanes: usize) -> Self {
        Self(from_fn(|lane| self.0[(lane + lanes) % 8]))
    }
}

impl<T: PrimInt> Gates for Words<T> {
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
