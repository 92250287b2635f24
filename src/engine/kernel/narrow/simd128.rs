//! The vector operations in WebAssembly's SIMD.

use std::arch::wasm32::*;

use crate::engine::{Kernel, kernel::lanes::Gates};

pub(in crate::engine) const KERNEL: Kernel = Kernel::Simd128;

/// Two words of 64 bits.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Vector(v128);

impl Vector {
    #[inline(always)]
    pub fn new([low, high]: [u64; 2]) -> Self {
        Self(u64x2(low, high))
    }

    #[inline(always)]
    pub fn words(self) -> [u64; 2] {
        [u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0)]
    }

    #[inline(always)]
    pub fn swap_words(self) -> Self {
        Self(u64x2_shuffle::<1, 0>(self.0, self.0))
    }

    #[inline(always)]
    pub fn shift_left(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    pub fn shift_right(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }

    /// Each byte picks one of the table's 64.
    #[inline(always)]
    pub fn look_up_in(self, table: [Self; 4]) -> Self {
        // A swizzle gives zero for an index past 15.
        let quarter = |i: usize| {
            Self(u8x16_swizzle(table[i].0, u8x16_sub(self.0, u8x16_splat(16 * i as u8))))
        };
        quarter(0).or(quarter(1)).or(quarter(2).or(quarter(3)))
    }

    /// Each byte becomes all ones if it has the bit that its byte of `numbers` names, or else zero.
    #[inline(always)]
    pub fn test_bits(self, numbers: Self) -> Self {
        let powers = u64x2_splat(u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
        let bits = u8x16_swizzle(powers, numbers.0);
        Self(u8x16_eq(v128_and(self.0, bits), bits))
    }
}

impl Gates for Vector {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(v128_xor(self.0, other.0))
    }

    #[inline(always)]
    fn west(self) -> Self {
        self.shift_left(1)
    }

    #[inline(always)]
    fn east(self) -> Self {
        self.shift_right(1)
    }
}
