//! The kernel in AVX2: detecting it, and running work with its instructions.

mod pair;
mod table;
mod ymm;

pub(super) use pair::Pair;
use table::QuarteredTable;
pub(super) use ymm::Ymm;

use super::{folded, lanes::Work, rows::RowWork};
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
