//! The kernel in AVX2, with eight lanes as a pair of registers.

use std::{arch::x86_64::*, mem::transmute};

use super::{
    folded::{self, Folded},
    lanes::{BlockLanes, BlockRows, Gates, Lanes, Rows, ShortLanes, Work},
    rows::{RowLookup, RowWork},
};
use crate::{engine::leaf::Leaf, rule::RowTable};

const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
const EACH_BIT: i64 = i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);

/// Proof that the processor has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Detected(());

impl Detected {
    pub(super) fn new() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }

    #[inline]
    pub(super) fn run<W: Work>(self, work: W) -> W::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<W: Work>(work: W) -> W::Output {
            work.run::<Pair>()
        }
        // SAFETY: `self` exists only if AVX2 was detected.
        unsafe { enabled(work) }
    }

    /// Conway's rule.
    #[inline]
    pub(super) fn run_folded(self, quads: &[[&Leaf; 4]; 2], generations: u32, to: &mut [Leaf; 2]) {
        #[target_feature(enable = "avx2")]
        fn enabled(quads: &[[&Leaf; 4]; 2], generations: u32, middles: &mut [Leaf; 2]) {
            folded::life::<Ymm, 2>(quads, generations, middles);
        }
        // SAFETY: `self` exists only if AVX2 was detected.
        unsafe { enabled(quads, generations, to) }
    }

    #[inline]
    pub(super) fn run_by_rows<W: RowWork>(self, table: &RowTable, work: W) -> W::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<W: RowWork>(table: &RowTable, work: W) -> W::Output {
            work.run(&QuarteredTable::new(table))
        }
        // SAFETY: `self` exists only if AVX2 was detected.
        unsafe { enabled(table, work) }
    }
}

/// A shuffle picks among 16 bytes. It is used only by `Detected::run_by_rows`.
struct QuarteredTable([__m256i; 4]);

impl QuarteredTable {
    #[inline(always)]
    fn new(table: &RowTable) -> Self {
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

/// A folded square to each half of the register, eight short rows, or a block.
///
/// It is used only by `Detected::run_folded`, and as the short lanes and the blocks of this kernel and of
/// AVX-512's, where the compiler fuses its gates.
#[derive(Clone, Copy)]
pub(super) struct Ymm(pub __m256i);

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

/// The even lanes and the odd lanes, so that moving by one lane permutes only one of the two.
///
/// It is used only by `Detected::run`, and by the AVX-512 kernel for rows of states.
#[derive(Clone, Copy)]
pub(super) struct Pair(__m256i, __m256i);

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
