//! The kernel in AVX-512, where the whole square stays in registers and any function of three
//! bits is one instruction: eleven instructions advance 512 cells.

use std::{arch::x86_64::*, mem::transmute};

use super::{
    avx2,
    lanes::{Gates, Lanes, RowSum, Rows, SquareSum, Work},
    rows::{RowLookup, RowWork},
};
use crate::{engine::leaf::Leaf, rule::RowTable};

/// Proof that the processor has AVX-512 F, BW and VL, and all that the AVX2 kernel needs.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Detected {
    pub(super) avx2: avx2::Detected,
}

impl Detected {
    pub(super) fn new() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl");
        avx2::Detected::new().filter(|_| has_all).map(|avx2| Self { avx2 })
    }

    #[inline]
    pub(super) fn run<W: Work>(self, work: W) -> W::Output {
        #[target_feature(enable = "avx512bw,avx512vl,bmi1,bmi2,popcnt")]
        fn enabled<W: Work>(work: W) -> W::Output {
            work.run::<Zmm>()
        }
        // SAFETY: `self` exists only if those features were detected.
        unsafe { enabled(work) }
    }
}

/// Proof that the processor also permutes bytes, as those since Ice Lake and Zen 4 do.
#[derive(Clone, Copy)]
pub(in crate::engine) struct BytePermutes(());

impl BytePermutes {
    pub(super) fn new() -> Option<Self> {
        Detected::new().filter(|_| is_x86_feature_detected!("avx512vbmi")).map(|_| Self(()))
    }

    #[inline]
    pub(super) fn run_by_rows<W: RowWork>(self, table: &RowTable, work: W) -> W::Output {
        #[target_feature(enable = "avx512vbmi,avx512vl,bmi1,bmi2,popcnt")]
        fn enabled<W: RowWork>(table: &RowTable, work: W) -> W::Output {
            work.run(&ByteTable::new(table))
        }
        // SAFETY: `self` exists only if those features were detected.
        unsafe { enabled(table, work) }
    }
}

/// It is used only by `BytePermutes::run_by_rows`.
struct ByteTable(__m512i);

impl ByteTable {
    #[inline(always)]
    fn new(table: &RowTable) -> Self {
        // SAFETY: any 64 bytes are a valid vector.
        Self(unsafe { transmute::<[u8; 64], __m512i>(table.0) })
    }

    /// The outcomes of the triples that start at bit `FIRST` of each byte.
    #[inline(always)]
    fn outcomes<const FIRST: u32>(&self, [above, level, below]: [__m512i; 3]) -> u64 {
        // SAFETY: VBMI was detected, and it implies the rest. A permute ignores an index's top two bits.
        unsafe {
            let level = _mm512_sll_epi64(level, _mm_cvtsi32_si128(3 - FIRST as i32));
            let above = _mm512_srli_epi64::<FIRST>(above);
            let index = _mm512_ternarylogic_epi64::<0xCA>(_mm512_set1_epi8(7), above, level);
            let bits = _mm512_set1_epi64(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
            _mm512_test_epi8_mask(
                _mm512_permutexvar_epi8(index, self.0),
                _mm512_permutexvar_epi8(_mm512_srli_epi64::<FIRST>(below), bits),
            )
        }
    }
}

impl RowLookup for ByteTable {
    /// A byte for each cell, of which the low three bits count.
    type Triples = __m512i;
    type Block = avx2::Ymm;
    const MOST_FOLLOWED: u32 = 24;

    #[inline(always)]
    fn with_table(&self, table: &RowTable) -> Self {
        Self::new(table)
    }

    #[inline(always)]
    fn next_block(&self, [[a, b, c], [d, e, f]]: [[avx2::Ymm; 3]; 2]) -> avx2::Ymm {
        // SAFETY: VBMI was detected, and it implies the rest.
        unsafe {
            let rows = [
                _mm512_inserti64x4::<1>(_mm512_castsi256_si512(a.0), d.0),
                _mm512_inserti64x4::<1>(_mm512_castsi256_si512(b.0), e.0),
                _mm512_inserti64x4::<1>(_mm512_castsi256_si512(c.0), f.0),
            ];
            let bit = _mm512_inserti64x4::<1>(_mm512_set1_epi8(1), _mm256_set1_epi8(16));
            let first = _mm512_maskz_mov_epi8(self.outcomes::<0>(rows), bit);
            let third =
                _mm512_maskz_mov_epi8(self.outcomes::<2>(rows), _mm512_slli_epi64::<2>(bit));
            let found = _mm512_or_si512(
                _mm512_mask_add_epi8(
                    first,
                    self.outcomes::<1>(rows),
                    first,
                    _mm512_slli_epi64::<1>(bit),
                ),
                _mm512_mask_add_epi8(
                    third,
                    self.outcomes::<3>(rows),
                    third,
                    _mm512_slli_epi64::<3>(bit),
                ),
            );
            let high = _mm512_extracti64x4_epi64::<1>(found);
            avx2::Ymm(_mm256_or_si256(_mm512_castsi512_si256(found), high))
        }
    }

    #[inline(always)]
    fn triples(&self, row: u64) -> __m512i {
        const WESTERN_COLUMNS: [u8; 64] = {
            let (mut columns, mut x) = ([0; 64], 1);
            while x < 64 {
                columns[x] = x as u8 - 1;
                x += 1;
            }
            columns
        };
        // SAFETY: VBMI was detected, and any 64 bytes are a valid vector.
        unsafe {
            let columns = transmute::<[u8; 64], __m512i>(WESTERN_COLUMNS);
            _mm512_multishift_epi64_epi8(columns, _mm512_set1_epi64(row as i64))
        }
    }

    #[inline(always)]
    fn next(&self, rows: [__m512i; 3]) -> u64 {
        self.outcomes::<0>(rows)
    }
}

/// It is used only by `Detected::run`.
#[derive(Clone, Copy)]
struct Zmm(__m512i);

/// Bit `4a + 2b + c` of `TRUTH_TABLE`, for each bit of the three inputs.
#[inline(always)]
fn logic<const TRUTH_TABLE: i32>(a: Zmm, b: Zmm, c: Zmm) -> Zmm {
    // SAFETY: AVX-512F was detected.
    Zmm(unsafe { _mm512_ternarylogic_epi64::<TRUTH_TABLE>(a.0, b.0, c.0) })
}

impl Gates for Zmm {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        logic::<0xC0>(self, other, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        logic::<0xFC>(self, other, other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        logic::<0x3C>(self, other, other)
    }

    #[inline(always)]
    fn west(self) -> Self {
        // SAFETY: AVX-512F was detected.
        Self(unsafe { _mm512_slli_epi64::<1>(self.0) })
    }

    #[inline(always)]
    fn east(self) -> Self {
        // SAFETY: AVX-512F was detected.
        Self(unsafe { _mm512_srli_epi64::<1>(self.0) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        logic::<0x30>(self, other, other)
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        (logic::<0x96>(a, b, c), logic::<0xE8>(a, b, c))
    }

    #[inline(always)]
    fn select(self, if_live: Self, if_dead: Self) -> Self {
        logic::<0xCA>(self, if_live, if_dead)
    }

    /// An exhaustive search found these three gates; the evident way takes four.
    #[inline(always)]
    fn life(row: Self, sums: [RowSum<Self>; 3]) -> Self {
        let sum = SquareSum::of(sums);
        let exactly_one = logic::<0x16>(sum.ones, sum.twos[0], sum.fours);
        let doomed = logic::<0xD6>(sum.twos[1], sum.fours, exactly_one);
        logic::<0x54>(sum.ones, row, doomed)
    }
}

impl Lanes for Zmm {
    type Short = avx2::Ymm;
    type Block = avx2::Ymm;

    #[inline(always)]
    fn unpack_row(planes: impl DoubleEndedIterator<Item = u32>) -> [u8; Leaf::SIDE] {
        avx2::Pair::unpack_row(planes)
    }

    #[inline(always)]
    fn pack_row(states: &[u8; Leaf::SIDE], plane: usize) -> u32 {
        avx2::Pair::pack_row(states, plane)
    }

    #[inline(always)]
    fn gather(quad: [&Leaf; 4], index: usize) -> Self {
        let [nw, ne, sw, se] = quad;
        let rows = 4 * index..4 * index + 4;
        // SAFETY: AVX-512F was detected, and each pointer is to a slice of 16 bytes.
        unsafe {
            let west = _mm256_loadu2_m128i(
                sw.interleaved[rows.clone()].as_ptr().cast(),
                nw.interleaved[rows.clone()].as_ptr().cast(),
            );
            let east = _mm256_loadu2_m128i(
                se.interleaved[rows.clone()].as_ptr().cast(),
                ne.interleaved[rows].as_ptr().cast(),
            );
            let alternate =
                _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let (west, east) = (_mm512_castsi256_si512(west), _mm512_castsi256_si512(east));
            Self(_mm512_permutex2var_epi32(west, alternate, east))
        }
    }

    #[inline(always)]
    fn middle(self) -> [u32; 4] {
        // SAFETY: AVX-512F was detected, and any 16 bytes are a valid array.
        unsafe {
            let low_halves = _mm512_setr4_epi32(4, 6, 8, 10);
            let rows = _mm512_permutexvar_epi32(low_halves, _mm512_srli_epi64::<16>(self.0));
            transmute::<__m128i, [u32; 4]>(_mm512_castsi512_si128(rows))
        }
    }

    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        // SAFETY: both types are 64 bytes of plain integers.
        Self(unsafe { transmute::<Rows, __m512i>(*rows) })
    }

    #[inline(always)]
    fn store(self) -> Rows {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<__m512i, Rows>(self.0) }
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        // SAFETY: AVX-512F was detected.
        Self(unsafe { _mm512_alignr_epi64::<7>(self.0, self.0) })
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        // SAFETY: AVX-512F was detected.
        Self(unsafe { _mm512_alignr_epi64::<1>(self.0, self.0) })
    }
}
