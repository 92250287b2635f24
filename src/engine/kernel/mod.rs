//! The base case: 64x64 cells advanced up to 16 generations, giving the middle 32x32. The same
//! instructions advance an island's [`Bitmap`], and the blocks of a staggered [`Tile`].

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod bitmap;
mod blocks;
mod bricks;
mod by_count;
mod counting;
mod decay;
mod evolve;
mod evolver;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod folded;
mod lanes;
mod lookup;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod narrow;
mod parity;
mod patches;
mod portable;
mod rows;
mod sliced;
mod staggered;
#[cfg(test)]
mod tests;
mod thread_cache;
mod walls;

pub(super) use backend::Backend;
pub use backend::Kernel;
pub(super) use bitmap::{Bitmap, Stepper};
pub(super) use bricks::{Brick, BrickKernel, BrickStepper, BrickWork, Neighbours, Site};
pub(super) use counting::{Block, Counter};
pub(super) use evolver::Evolver;
pub(super) use staggered::{Parity, Round, Sheet, StaggeredKernel, Tile};
pub(super) use thread_cache::SpareThreadCaches;

/// The most generations that one call can advance, at a cell a generation.
pub(super) const MAX_GENERATIONS: u32 = 16;

/// The most generations that one call can advance under a rule.
pub(super) fn max_generations(rule: &crate::rule::Rule) -> u32 {
    MAX_GENERATIONS / rule.range()
}
