//! The choice of instructions, and the way from it to the code for each.

use std::fmt;

#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
use super::narrow;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use super::{
    lanes::{self, Work},
    portable,
    rows::{self, RowWork},
};
use crate::{
    engine::{Error, leaf::Leaf},
    rule::RowTable,
};

/// Which instructions compute the cells. All give the same results.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this processor has.
    #[default]
    Auto,
    /// Plain integer operations, on any processor.
    Portable,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors with three-input logic on x86-64.
    Avx512,
    /// 128-bit vectors on 64-bit Arm.
    Neon,
    /// 128-bit vectors in WebAssembly.
    Simd128,
}

impl Kernel {
    /// All but `Auto`, the fastest first.
    pub(in crate::engine) const REAL: [Self; 5] =
        [Self::Avx512, Self::Avx2, Self::Neon, Self::Simd128, Self::Portable];
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
            Self::Neon => "NEON",
            Self::Simd128 => "SIMD128",
        })
    }
}

/// A kernel that this processor is known to run.
#[derive(Clone, Copy)]
pub(in crate::engine) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Detected),
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    Narrow,
}

impl Backend {
    pub fn select(kernel: Kernel) -> Result<Self, Error> {
        let backend = match kernel {
            Kernel::Auto => Kernel::REAL.into_iter().find_map(|kernel| Self::select(kernel).ok()),
            Kernel::Portable => Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => avx2::Detected::new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => avx512::Detected::new().map(Self::Avx512),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            narrow::KERNEL => Some(Self::Narrow),
            _ => None,
        };
        backend.ok_or(Error::KernelUnavailable(kernel))
    }

    #[inline(always)]
    pub(super) fn run<W: Work>(self, work: W) -> W::Output {
        match self {
            Self::Portable => portable::run(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => detected.run(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(detected) => detected.run(work),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Self::Narrow => narrow::run(work),
        }
    }

    /// Conway's rule, for as many of the first squares as are quicker folded. Gives their number.
    #[inline(always)]
    pub(super) fn run_folded(
        self,
        quads: &[[&Leaf; 4]],
        generations: u32,
        middles: &mut [Leaf],
    ) -> usize {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => {
                let pairs = quads.as_chunks().0;
                for (quads, middles) in pairs.iter().zip(middles.as_chunks_mut().0) {
                    detected.run_folded(quads, generations, middles);
                }
                2 * pairs.len()
            }
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Self::Narrow => {
                for (&quad, middle) in quads.iter().zip(middles) {
                    narrow::run_folded(quad, generations, middle);
                }
                quads.len()
            }
            _ => 0,
        }
    }

    /// Runs plain code with this kernel's instructions, for the compiler to vectorise. The closure
    /// and all that it calls must be inlined.
    #[inline(always)]
    pub fn vectorise<T>(self, code: impl FnOnce() -> T) -> T {
        struct Plain<F>(F);

        impl<T, F: FnOnce() -> T> Work for Plain<F> {
            type Output = T;

            #[inline(always)]
            fn run<V: lanes::Lanes>(self) -> T {
                self.0()
            }
        }
        self.run(Plain(code))
    }

    /// For plain code that reads what was just stored 32 bytes at a time. A wider load would stall.
    pub fn narrowed(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(detected) => Self::Avx2(detected.avx2),
            _ => self,
        }
    }

    #[inline(always)]
    pub(super) fn run_by_rows<W: RowWork>(self, table: &RowTable, work: W) -> W::Output {
        match self {
            Self::Portable => work.run(table),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => detected.run_by_rows(table, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(detected) => match avx512::BytePermutes::new() {
                Some(detected) => detected.run_by_rows(table, work),
                None => detected.avx2.run_by_rows(table, work),
            },
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Self::Narrow => narrow::run_by_rows(table, work),
        }
    }

    /// Whether computing a sparse square by rows takes no longer than looking up its patches.
    pub(super) fn has_quick_rows(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => avx512::BytePermutes::new().is_some(),
            _ => false,
        }
    }

    /// Whether that is quicker than the circuit of a rule that is not decided by counts.
    #[inline(always)]
    pub(super) fn prefers_rows(self, quad: [&Leaf; 4]) -> bool {
        !matches!(self, Self::Portable) || rows::is_sparse(quad)
    }
}
