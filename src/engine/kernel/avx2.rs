//! The kernel in AVX2, with eight lanes as a pair of registers.

use std::{arch::x86_64::*, mem::transmute};

use super::lanes::{Lanes, Rows, Work};
use crate::engine::leaf::Leaf;

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Detected(());

impl Detected {
    pub(super) fn new() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline]
    pub(super) fn run<W: Work>(self, work: W) -> W::Output {
        #[target_feature(enable = "avx2")]
        fn enabled<W: Work>(work: W) -> W::Output {
            work.run::<Pair>()
        }
        // SAFETY: `self` exists only if AVX2 was detected.
        unsafe { enabled(work) }
    }
}

/// The even lanes and the odd lanes, so that moving by one lane permutes only one of the two.
///
/// It is used only by `Detected::run`.
#[derive(Clone, Copy)]
struct Pair(__m256i, __m256i);

impl Lanes for Pair {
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
}
