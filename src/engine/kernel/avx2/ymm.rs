//! Cells in one register.

use std::{arch::x86_64::*, mem::transmute};

use crate::engine::{
    kernel::{
        folded::Folded,
        lanes::{BlockLanes, BlockRows, Gates, ShortLanes},
    },
    leaf::Leaf,
};

/// A folded square to each half of the register, eight short rows, or a block.
///
/// It is used only by `Detected::run_folded`, and as the short lanes and the blocks of this kernel and of
/// AVX-512's, where the compiler fuses its gates.
#[derive(Clone, Copy)]
pub(in crate::engine::kernel) struct Ymm(pub __m256i);

impl Gates for Ymm {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn west(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_slli_epi64::<1>(self.0) })
    }

    #[inline(always)]
    fn east(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_srli_epi64::<1>(self.0) })
    }
}

impl Folded<2> for Ymm {
    #[inline(always)]
    fn gather([first, second]: &[[&Leaf; 4]; 2], index: usize) -> [Self; 4] {
        // SAFETY: AVX2 was detected, and each pointer is to an array of 16 bytes.
        unsafe {
            let mut leaves = [_mm256_setzero_si256(); 4];
            for (quadrant, index) in [7 - index, 7 - index, index, index].into_iter().enumerate() {
                leaves[quadrant] = _mm256_loadu2_m128i(
                    second[quadrant].interleaved.as_chunks::<4>().0[index].as_ptr().cast(),
                    first[quadrant].interleaved.as_chunks::<4>().0[index].as_ptr().cast(),
                );
            }
            let [nw, ne, sw, se] = leaves;
            let [far_north, near_north] =
                [_mm256_unpacklo_epi32(nw, ne), _mm256_unpackhi_epi32(nw, ne)];
            let [near_south, far_south] =
                [_mm256_unpacklo_epi32(sw, se), _mm256_unpackhi_epi32(sw, se)];
            [
                Self(_mm256_alignr_epi8::<8>(near_south, near_north)),
                Self(_mm256_blend_epi32::<0xCC>(near_north, near_south)),
                Self(_mm256_alignr_epi8::<8>(far_south, far_north)),
                Self(_mm256_blend_epi32::<0xCC>(far_north, far_south)),
            ]
        }
    }

    #[inline(always)]
    fn middles([a, b, c, d]: [Self; 4]) -> [[u32; 4]; 2] {
        // SAFETY: AVX2 was detected, and any 32 bytes are a valid array.
        unsafe {
            let even = _mm256_srli_epi64::<16>(_mm256_blend_epi32::<0xCC>(a.0, c.0));
            let odd = _mm256_slli_epi64::<16>(_mm256_blend_epi32::<0xCC>(b.0, d.0));
            transmute::<__m256i, [[u32; 4]; 2]>(_mm256_blend_epi32::<0xAA>(even, odd))
        }
    }

    #[inline(always)]
    fn across_fold(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_shuffle_epi32::<0b01_00_11_10>(self.0) })
    }
}

impl ShortLanes for Ymm {
    #[inline(always)]
    fn load(rows: &[u32; 8]) -> Self {
        // SAFETY: both types are 32 bytes of plain integers.
        Self(unsafe { transmute::<[u32; 8], __m256i>(*rows) })
    }

    #[inline(always)]
    fn store(self) -> [u32; 8] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute::<__m256i, [u32; 8]>(self.0) }
    }

    #[inline(always)]
    fn west_by<const CELLS: i32>(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_srli_epi32::<CELLS>(self.0) })
    }

    #[inline(always)]
    fn east_by<const CELLS: i32>(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_slli_epi32::<CELLS>(self.0) })
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6))
        })
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))
        })
    }

    #[inline(always)]
    fn with_upper_lanes(self, upper: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_blend_epi32::<0xF0>(self.0, upper.0) })
    }

    #[inline(always)]
    fn framed(self, ends: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe {
            _mm256_blend_epi32::<0x81>(
                self.0,
                _mm256_permutevar8x32_epi32(ends.0, _mm256_setr_epi32(6, 0, 0, 0, 0, 0, 0, 1)),
            )
        })
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        // SAFETY: AVX2 was detected.
        unsafe { _mm256_testz_si256(self.0, other.0) == 0 }
    }
}

impl BlockLanes for Ymm {
    #[inline(always)]
    fn load(rows: &BlockRows) -> Self {
        // SAFETY: both types are 32 bytes of plain integers.
        Self(unsafe { transmute::<BlockRows, __m256i>(*rows) })
    }

    #[inline(always)]
    fn store(self) -> BlockRows {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute::<__m256i, BlockRows>(self.0) }
    }

    #[inline(always)]
    fn followed_by(self, east: Self, first: u32) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe {
            _mm256_or_si256(
                _mm256_srl_epi16(self.0, _mm_cvtsi32_si128(first as i32)),
                _mm256_sll_epi16(east.0, _mm_cvtsi32_si128(16 - first as i32)),
            )
        })
    }

    #[inline(always)]
    fn three_rows<const FROM_TOP: bool>(self, south: Self) -> [Self; 3] {
        // SAFETY: AVX2 was detected.
        unsafe {
            let between = _mm256_permute2x128_si256::<0x21>(self.0, south.0);
            match FROM_TOP {
                true => [
                    self,
                    Self(_mm256_alignr_epi8::<2>(between, self.0)),
                    Self(_mm256_alignr_epi8::<4>(between, self.0)),
                ],
                false => [
                    Self(_mm256_alignr_epi8::<12>(south.0, between)),
                    Self(_mm256_alignr_epi8::<14>(south.0, between)),
                    south,
                ],
            }
        }
    }

    #[inline(always)]
    fn live_row_pairs(self) -> u8 {
        // SAFETY: AVX2 was detected.
        !unsafe {
            let is_empty = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(is_empty)) as u8
        }
    }

    #[inline(always)]
    fn bytes_meeting(bytes: &[u8; 64], bits: u8) -> u64 {
        // SAFETY: AVX2 was detected, and any 32 bytes are a valid vector.
        unsafe {
            let [low, high] = transmute::<[u8; 64], [__m256i; 2]>(*bytes);
            let (bits, zero) = (_mm256_set1_epi8(bits as i8), _mm256_setzero_si256());
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(low, bits), zero));
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(high, bits), zero));
            !(u64::from(low as u32) | u64::from(high as u32) << 32)
        }
    }
}
