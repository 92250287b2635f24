//! Eight lanes as a pair of registers.

use std::{arch::x86_64::*, mem::transmute};

use super::{EACH_BIT, EACH_BYTE, Ymm};
use crate::engine::{
    kernel::lanes::{Gates, Lanes, Rows},
    leaf::Leaf,
};

/// The even lanes and the odd lanes, so that moving by one lane permutes only one of the two.
///
/// It is used only by `Detected::run`, and by the AVX-512 kernel for rows of states.
#[derive(Clone, Copy)]
pub(in crate::engine::kernel) struct Pair(__m256i, __m256i);

impl Gates for Pair {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        unsafe { Self(_mm256_and_si256(self.0, other.0), _mm256_and_si256(self.1, other.1)) }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        unsafe { Self(_mm256_or_si256(self.0, other.0), _mm256_or_si256(self.1, other.1)) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        unsafe { Self(_mm256_xor_si256(self.0, other.0), _mm256_xor_si256(self.1, other.1)) }
    }

    #[inline(always)]
    fn west(self) -> Self {
        // SAFETY: AVX2 was detected.
        unsafe { Self(_mm256_slli_epi64::<1>(self.0), _mm256_slli_epi64::<1>(self.1)) }
    }

    #[inline(always)]
    fn east(self) -> Self {
        // SAFETY: AVX2 was detected.
        unsafe { Self(_mm256_srli_epi64::<1>(self.0), _mm256_srli_epi64::<1>(self.1)) }
    }
}

impl Lanes for Pair {
    type Short = Ymm;
    type Block = Ymm;

    #[inline(always)]
    fn gather(quad: [&Leaf; 4], index: usize) -> Self {
        let [nw, ne, sw, se] = quad;
        let rows = 4 * index..4 * index + 4;
        // SAFETY: AVX2 was detected, and each pointer is to a slice of 16 bytes.
        unsafe {
            let west = _mm256_loadu2_m128i(
                sw.interleaved[rows.clone()].as_ptr().cast(),
                nw.interleaved[rows.clone()].as_ptr().cast(),
            );
            let east = _mm256_loadu2_m128i(
                se.interleaved[rows.clone()].as_ptr().cast(),
                ne.interleaved[rows].as_ptr().cast(),
            );
            Self(
                _mm256_blend_epi32::<0xAA>(west, _mm256_slli_epi64::<32>(east)),
                _mm256_blend_epi32::<0xAA>(_mm256_srli_epi64::<32>(west), east),
            )
        }
    }

    #[inline(always)]
    fn middle(self) -> [u32; 4] {
        // SAFETY: AVX2 was detected, and any 16 bytes are a valid array.
        unsafe {
            let (even, odd) = (_mm256_srli_epi64::<16>(self.0), _mm256_slli_epi64::<16>(self.1));
            let rows = _mm256_permute4x64_epi64::<0b10_01>(_mm256_blend_epi32::<0xAA>(even, odd));
            transmute::<__m128i, [u32; 4]>(_mm256_castsi256_si128(rows))
        }
    }

    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        // SAFETY: both types are 64 bytes of plain integers.
        let [even, odd] = unsafe { transmute::<Rows, [__m256i; 2]>(*rows) };
        Self(even, odd)
    }

    #[inline(always)]
    fn store(self) -> Rows {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<[__m256i; 2], Rows>([self.0, self.1]) }
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_permute4x64_epi64::<0b10_01_00_11>(self.1) }, self.0)
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(self.1, unsafe { _mm256_permute4x64_epi64::<0b00_11_10_01>(self.0) })
    }

    #[inline(always)]
    fn unpack_row(planes: impl DoubleEndedIterator<Item = u32>) -> [u8; Leaf::SIDE] {
        // SAFETY: AVX2 was detected, and any 32 bytes are a valid array.
        unsafe {
            let byte_of = _mm256_setr_epi64x(0, EACH_BYTE, 2 * EACH_BYTE, 3 * EACH_BYTE);
            let (bits, mut states) = (_mm256_set1_epi64x(EACH_BIT), _mm256_setzero_si256());
            for row in planes.rev() {
                let bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(row as i32), byte_of);
                let minus_one_if_set = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, bits), bits);
                states = _mm256_sub_epi8(_mm256_add_epi8(states, states), minus_one_if_set);
            }
            transmute::<__m256i, [u8; Leaf::SIDE]>(states)
        }
    }

    #[inline(always)]
    fn pack_row(states: &[u8; Leaf::SIDE], plane: usize) -> u32 {
        // SAFETY: AVX2 was detected, and any 32 bytes are a valid vector.
        unsafe {
            let states = transmute::<[u8; Leaf::SIDE], __m256i>(*states);
            let to_sign = _mm_cvtsi32_si128(7 - plane as i32);
            _mm256_movemask_epi8(_mm256_sll_epi64(states, to_sign)) as u32
        }
    }
}
