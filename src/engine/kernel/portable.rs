//! The kernel in plain integers, which the compiler vectorises as far as the target allows.

use std::array::from_fn;

use super::lanes::{Gates, Lanes, Rows, Work};
use crate::engine::leaf::Leaf;

pub(super) fn run<W: Work>(work: W) -> W::Output {
    work.run::<Words>()
}

#[derive(Clone, Copy)]
struct Words([u64; 8]);

impl Words {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

impl Gates for Words {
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
        Self(from_fn(|lane| self.0[(lane + 7) % 8]))
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        Self(from_fn(|lane| self.0[(lane + 1) % 8]))
    }
}
