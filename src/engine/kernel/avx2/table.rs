//! A rule's table, looked up by byte shuffles.

use std::{arch::x86_64::*, mem::transmute};

use super::{EACH_BIT, EACH_BYTE, Ymm};
use crate::{engine::kernel::rows::RowLookup, rule::RowTable};

/// A shuffle picks among 16 bytes. It is used only by `Detected::run_by_rows`.
pub(super) struct QuarteredTable([__m256i; 4]);

impl QuarteredTable {
    #[inline(always)]
    pub fn new(table: &RowTable) -> Self {
        // SAFETY: AVX2 was detected, and any 16 bytes are a valid vector.
        unsafe {
            let [a, b, c, d] = transmute::<[u8; 64], [__m128i; 4]>(table.0);
            Self([
                _mm256_broadcastsi128_si256(a),
                _mm256_broadcastsi128_si256(b),
                _mm256_broadcastsi128_si256(c),
                _mm256_broadcastsi128_si256(d),
            ])
        }
    }

    /// Moves each byte of `found` down a bit, and makes its top bit the outcome of the triples that
    /// start at bit `FIRST`.
    #[inline(always)]
    fn shift_in<const FIRST: i32>(&self, found: __m256i, rows: [Ymm; 3]) -> __m256i {
        let ([Ymm(above), Ymm(level), Ymm(below)], [a, b, c, d]) = (rows, self.0);
        // SAFETY: AVX2 was detected.
        unsafe {
            let low_bits = _mm256_set1_epi8(7);
            let west = _mm256_sll_epi16(level, _mm_cvtsi32_si128(3 - FIRST));
            let centre = _mm256_sll_epi16(level, _mm_cvtsi32_si128(6 - FIRST));
            let east = _mm256_sll_epi16(level, _mm_cvtsi32_si128(5 - FIRST));
            let index = _mm256_or_si256(
                _mm256_and_si256(_mm256_srli_epi16::<FIRST>(above), low_bits),
                _mm256_and_si256(west, _mm256_set1_epi8(8)),
            );
            let byte = _mm256_blendv_epi8(
                _mm256_blendv_epi8(
                    _mm256_shuffle_epi8(a, index),
                    _mm256_shuffle_epi8(b, index),
                    centre,
                ),
                _mm256_blendv_epi8(
                    _mm256_shuffle_epi8(c, index),
                    _mm256_shuffle_epi8(d, index),
                    centre,
                ),
                east,
            );
            let below = _mm256_and_si256(_mm256_srli_epi16::<FIRST>(below), low_bits);
            let wanted = _mm256_shuffle_epi8(_mm256_set1_epi64x(EACH_BIT), below);
            // The lowest bit of `found` is still clear, so the average does not round it up.
            _mm256_avg_epu8(found, _mm256_cmpeq_epi8(_mm256_and_si256(byte, wanted), wanted))
        }
    }

    /// A bit in each byte, which is set if its cell is live next.
    #[inline(always)]
    fn look_up(&self, [above, level, below]: [__m256i; 3], bit: __m256i) -> __m256i {
        // SAFETY: AVX2 was detected.
        unsafe {
            // The level triple's three bits go to the index's 8, its sign, and a blend's choice.
            let west = _mm256_and_si256(_mm256_slli_epi64::<3>(level), _mm256_set1_epi8(8));
            let sign = _mm256_set1_epi8(i8::MIN);
            let centre = _mm256_and_si256(_mm256_slli_epi64::<6>(level), sign);
            let if_dead = _mm256_or_si256(_mm256_or_si256(above, west), centre);
            let if_live = _mm256_xor_si256(if_dead, sign);
            let [a, b, c, d] = self.0;
            // A shuffle gives zero for a negative index.
            let byte = _mm256_blendv_epi8(
                _mm256_or_si256(_mm256_shuffle_epi8(a, if_dead), _mm256_shuffle_epi8(b, if_live)),
                _mm256_or_si256(_mm256_shuffle_epi8(c, if_dead), _mm256_shuffle_epi8(d, if_live)),
                _mm256_slli_epi64::<5>(level),
            );
            let bits = _mm256_set1_epi64x(EACH_BIT);
            let wanted = _mm256_shuffle_epi8(bits, below);
            _mm256_and_si256(_mm256_cmpeq_epi8(_mm256_and_si256(byte, wanted), wanted), bit)
        }
    }
}

impl RowLookup for QuarteredTable {
    /// Byte `b` of the `j`th word is the triple of column `8 * b + j`.
    type Triples = [__m256i; 2];
    type Block = Ymm;

    #[inline(always)]
    fn with_table(&self, table: &RowTable) -> Self {
        Self::new(table)
    }

    #[inline(always)]
    fn next_block(&self, halves: [[Ymm; 3]; 2]) -> Ymm {
        // SAFETY: AVX2 was detected.
        let mut found = unsafe { _mm256_setzero_si256() };
        for rows in halves {
            found = self.shift_in::<0>(found, rows);
            found = self.shift_in::<1>(found, rows);
            found = self.shift_in::<2>(found, rows);
            found = self.shift_in::<3>(found, rows);
        }
        Ymm(found)
    }

    #[inline(always)]
    fn triples(&self, row: u64) -> Self::Triples {
        // SAFETY: AVX2 was detected.
        unsafe {
            let (copies, low_bits) = (_mm256_set1_epi64x(row as i64), _mm256_set1_epi8(7));
            let first = _mm256_sllv_epi64(copies, _mm256_setr_epi64x(1, 0, 0, 0));
            [
                _mm256_and_si256(
                    _mm256_srlv_epi64(first, _mm256_setr_epi64x(0, 0, 1, 2)),
                    low_bits,
                ),
                _mm256_and_si256(
                    _mm256_srlv_epi64(copies, _mm256_setr_epi64x(3, 4, 5, 6)),
                    low_bits,
                ),
            ]
        }
    }

    #[inline(always)]
    fn next(&self, [above, level, below]: [Self::Triples; 3]) -> u64 {
        // SAFETY: AVX2 was detected.
        unsafe {
            let bits =
                _mm256_setr_epi64x(EACH_BYTE, EACH_BYTE << 1, EACH_BYTE << 2, EACH_BYTE << 3);
            let words = _mm256_or_si256(
                self.look_up([above[0], level[0], below[0]], bits),
                self.look_up([above[1], level[1], below[1]], _mm256_slli_epi64::<4>(bits)),
            );
            let pair =
                _mm_or_si128(_mm256_castsi256_si128(words), _mm256_extracti128_si256::<1>(words));
            _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
        }
    }
}
