//! The base case: 64x64 cells advanced up to 16 generations, giving the middle 32x32.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod evolve;
mod lanes;
mod portable;
mod sparse;

use std::fmt;

use super::{Error, leaf::Leaf};
use crate::rule::{Rule, Transition};

/// The most generations that one call can advance.
pub(super) const MAX_GENERATIONS: u32 = 16;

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
}

impl Kernel {
    /// All but `Auto`, the fastest first.
    pub(super) const REAL: [Self; 3] = [Self::Avx512, Self::Avx2, Self::Portable];
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        })
    }
}

/// A kernel that this processor is known to run.
#[derive(Clone, Copy)]
pub(super) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Detected),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Detected),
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
            #[cfg(not(target_arch = "x86_64"))]
            Kernel::Avx2 | Kernel::Avx512 => None,
        };
        backend.ok_or(Error::KernelUnavailable(kernel))
    }
}

/// A backend bound to a rule, with the scratch space that one thread needs to run it.
pub(super) struct Evolver {
    backend: Backend,
    rule: Rule,
    wires: Vec<lanes::Plane>,
}

impl Evolver {
    pub fn new(backend: Backend, rule: &Rule) -> Self {
        Self { backend, rule: rule.clone(), wires: evolve::wires_for(rule.transition()) }
    }

    /// The middle of four leaves, given in reading order, after `generations`.
    #[inline]
    pub fn evolve(&mut self, quad: [&Leaf; 4], generations: u32) -> Leaf {
        debug_assert!(generations <= MAX_GENERATIONS);
        if let Transition::General(_, flips) = self.rule.transition()
            && sparse::suits(quad)
        {
            return sparse::evolve(quad, generations, flips);
        }
        let task = evolve::Task {
            quad,
            generations,
            transition: self.rule.transition(),
            wires: &mut self.wires,
        };
        match self.backend {
            Backend::Portable => portable::evolve(task),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(detected) => detected.evolve(task),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(detected) => detected.evolve(task),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::{
        Dice, kernels,
        naive::{Cells, Naive},
    };

    /// Sparse and dense squares take different paths under some rules.
    #[test]
    fn every_kernel_matches_the_naive_simulator_at_any_density() {
        let kernels = kernels();
        for seed in 0..136 {
            let mut dice = Dice::new(seed);
            let (naive, generations) = (Naive::of_kind(seed / 17, &mut dice), seed as u32 % 17);
            let count = [10, 150, 380, 2000][dice.below(4)];
            let cells: Cells =
                (0..count).map(|_| (dice.below(64) as i64, dice.below(64) as i64)).collect();
            let leaf_at = |cells: &Cells, left: i64, top: i64| {
                let cell = |x, y| u32::from(cells.contains(&(left + x, top + y as i64))) << x;
                Leaf::from_rows(|y: usize| (0..32).map(|x| cell(x, y)).sum())
            };
            let quad = [(0, 0), (32, 0), (0, 32), (32, 32)].map(|(x, y)| leaf_at(&cells, x, y));
            let expected = leaf_at(&naive.advance(&cells, generations as usize), 16, 16);
            for &kernel in &kernels {
                let backend = Backend::select(kernel).unwrap();
                let result =
                    Evolver::new(backend, &naive.rule()).evolve(quad.each_ref(), generations);
                assert_eq!(result, expected, "{kernel}, seed {seed}");
            }
        }
    }
}
