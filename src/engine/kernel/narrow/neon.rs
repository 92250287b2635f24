//! The vector operations in NEON.

use std::arch::aarch64::*;

use crate::engine::{Kernel, kernel::lanes::Gates};

pub(in crate::engine) const KERNEL: Kernel = Kernel::Neon;

/// Two words of 64 bits.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Vector(uint64x2_t);

impl Vector {
    #[inline(always)]
    pub fn new([low, high]: [u64; 2]) -> Self {
        // SAFETY: NEON is part of the target.
        unsafe { Self(vcombine_u64(vcreate_u64(low), vcreate_u64(high))) }
    }

    #[inline(always)]
    pub fn words(self) -> [u64; 2] {
        // SAFETY: NEON is part of the target.
        unsafe { [vgetq_lane_u64::<0>(self.0), vgetq_lane_u64::<1>(self.0)] }
    }

    #[inline(always)]
    pub fn swap_words(self) -> Self {
        // SAFETY: NEON is part of the target.
        unsafe { Self(vextq_u64::<1>(self.0, self.0)) }
    }

    #[inline(always)]
    pub fn shift_left(self, bits: u32) -> Self {
        // SAFETY: NEON is part of the target.
        unsafe { Self(vshlq_u64(self.0, vdupq_n_s64(bits.into()))) }
    }

    #[inline(always)]
    pub fn shift_right(self, bits: u32) -> Self {
        // SAFETY: NEON is part of the target.
        unsafe { Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits)))) }
    }

    /// Each byte picks one of the table's 64.
    #[inline(always)]
    pub fn look_up_in(self, table: [Self; 4]) -> Self {
        // SAFETY: NEON is part of the target.
        unsafe {
            let [a, b, c, d] = table.map(|quarter| vreinterpretq_u8_u64(quarter.0));
            let bytes = vqtbl4q_u8(uint8x16x4_t(a, b, c, d), vreinterpretq_u8_u64(self.0));
            Self(vreinterpretq_u64_u8(bytes))
        }
    }

    /// Each byte becomes all ones if it has the bit that its byte of `numbers` names, or else zero.
    #[inline(always)]
    pub fn test_bits(self, numbers: Self) -> Self {
        // SAFETY: NEON is part of the target.
        unsafe {
            let bits = vshlq_u8(vdupq_n_u8(1), vreinterpretq_s8_u64(numbers.0));
            Self(vreinterpretq_u64_u8(vtstq_u8(vreinterpretq_u8_u64(self.0), bits)))
        }
    }
}

impl Gates for Vector {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: NEON is part of the target.
        unsafe { Self(vandq_u64(self.0, other.0)) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: NEON is part of the target.
        unsafe { Self(vorrq_u64(self.0, other.0)) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: NEON is part of the target.
        unsafe { Self(veorq_u64(self.0, other.0)) }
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
