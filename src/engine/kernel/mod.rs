//! The base case: 64x64 cells advanced up to 16 generations, giving the middle 32x32.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod counting;
mod evolve;
mod lanes;
mod lookup;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod narrow;
mod portable;
mod rows;
mod sliced;
mod walls;

use std::{fmt, sync::Arc};

pub(super) use counting::{Block, Counter};
use lanes::Work;
use lookup::Lookup;
use parking_lot::Mutex;

use super::{Error, Universe, leaf::Leaf};
use crate::rule::{Phase, Program, RowTable, Rule, Transition};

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
    /// 128-bit vectors on 64-bit Arm.
    Neon,
    /// 128-bit vectors in WebAssembly.
    Simd128,
}

impl Kernel {
    /// All but `Auto`, the fastest first.
    pub(super) const REAL: [Self; 5] =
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
pub(super) enum Backend {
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
    fn run<W: Work>(self, work: W) -> W::Output {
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

    /// `None` where the rule's circuit is quicker.
    #[inline(always)]
    fn evolve_by_rows(self, table: &RowTable, quad: [&Leaf; 4], generations: u32) -> Option<Leaf> {
        match self {
            Self::Portable => rows::is_sparse(quad).then(|| rows::evolve(table, quad, generations)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(detected) => Some(detected.evolve(table, quad, generations)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Some(match avx512::BytePermutes::new() {
                Some(detected) => detected.evolve(table, quad, generations),
                None => avx2::Detected::new()?.evolve(table, quad, generations),
            }),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Self::Narrow => Some(narrow::evolve(table, quad, generations)),
        }
    }
}

/// A backend bound to a rule, with the scratch space that one thread needs to run it.
pub(super) struct Evolver {
    backend: Backend,
    rule: Rule,
    /// Of the first generation.
    pub phase: Phase,
    is_life: bool,
    wires: Vec<lanes::Plane>,
    universe: Universe,
    lookup: Option<Box<Lookup>>,
}

impl Evolver {
    pub fn new(universe: &Universe, rule: &Rule) -> Self {
        let program = rule.program(|| false);
        let wires = match program {
            Program::TwoState(transition) | Program::Sliced(transition, _) => {
                evolve::wires_for(transition)
            }
            Program::Alternating(transitions) => transitions
                .map(evolve::wires_for)
                .into_iter()
                .max_by_key(Vec::len)
                .unwrap_or_default(),
            Program::Diagram(_) => Vec::new(),
        };
        Self {
            backend: universe.backend,
            rule: rule.clone(),
            phase: Phase::Even,
            is_life: matches!(program, Program::TwoState(Transition::Life)),
            wires,
            universe: universe.clone(),
            lookup: None,
        }
    }

    pub fn in_phase(mut self, phase: Phase) -> Self {
        self.phase = phase;
        self
    }

    /// The middle of four leaves, given in reading order, after `generations`. The rule must have
    /// two states.
    #[inline(always)]
    pub fn evolve(&mut self, quad: [&Leaf; 4], generations: u32) -> Leaf {
        debug_assert!(generations <= MAX_GENERATIONS);
        match self.is_life {
            true => self.backend.run(evolve::LifeTask { quad, generations }),
            false => self.evolve_other(quad, None, generations),
        }
    }

    fn evolve_other(
        &mut self,
        quad: [&Leaf; 4],
        walls: Option<[&Leaf; 4]>,
        generations: u32,
    ) -> Leaf {
        let transitions = match self.rule.program(|| false) {
            Program::TwoState(Transition::General(_, table))
                if walls.is_none()
                    && let Some(middle) = self.backend.evolve_by_rows(table, quad, generations) =>
            {
                return middle;
            }
            Program::TwoState(transition) => [transition; 2],
            Program::Alternating(transitions) => {
                [self.phase, self.phase.next()].map(|phase| transitions[phase as usize])
            }
            _ => unreachable!("{} has more than one plane", self.rule),
        };
        self.backend.run(evolve::Task {
            quad,
            generations,
            transitions,
            walls,
            wires: &mut self.wires,
        })
    }

    /// As `evolve`, for each of any rule's planes.
    pub fn evolve_planes(&mut self, quads: &[[&Leaf; 4]], generations: u32, middles: &mut [Leaf]) {
        debug_assert!(generations <= MAX_GENERATIONS && quads.len() == self.rule.planes());
        match self.rule.has_walls() {
            true => self.evolve_within_walls(quads, generations, middles),
            false => self.evolve_states(quads, generations, middles),
        }
    }

    #[inline]
    fn evolve_states(&mut self, quads: &[[&Leaf; 4]], generations: u32, middles: &mut [Leaf]) {
        match self.rule.program(|| has_state_past_six(quads)) {
            Program::TwoState(_) | Program::Alternating(_) => {
                middles[0] = self.evolve(quads[0], generations)
            }
            Program::Sliced(transition, layers) => self.backend.run(sliced::Task {
                quads,
                generations,
                transition,
                layers,
                wires: &mut self.wires,
                middles,
            }),
            Program::Diagram(diagram) => {
                let lookup =
                    self.lookup.get_or_insert_with(|| self.universe.take_lookup(&self.rule));
                lookup.evolve(self.backend, diagram, quads, generations, middles)
            }
        }
    }
}

impl Drop for Evolver {
    fn drop(&mut self) {
        if let Some(lookup) = self.lookup.take() {
            let mut spare = self.universe.lookups.lock();
            spare.push((self.rule.clone(), lookup));
            let excess = spare.len().saturating_sub(self.universe.threads.count);
            spare.drain(..excess);
        }
    }
}

/// What finished threads have learnt of their rules, the latest last.
pub(super) type SpareLookups = Arc<Mutex<Vec<(Rule, Box<Lookup>)>>>;

impl Universe {
    fn take_lookup(&self, rule: &Rule) -> Box<Lookup> {
        /// All threads together may take one of these from the budget.
        const BUDGET_PARTS: usize = 8;
        const MAX_BYTES: usize = 256 << 20;
        let mut spare = self.lookups.lock();
        match spare.iter().rposition(|(known, _)| known == rule) {
            Some(position) => spare.remove(position).1,
            None => Lookup::new(
                self.reservation(),
                MAX_BYTES.min(self.memory_budget() / BUDGET_PARTS / self.threads.count),
            ),
        }
    }
}

fn has_state_past_six(quads: &[[&Leaf; 4]]) -> bool {
    let both = |a: &Leaf, b: &Leaf| a.zip_with(b, |a, b| a & b);
    let has_seven = |i: usize| !both(&both(quads[0][i], quads[1][i]), quads[2][i]).is_empty();
    quads[3..].as_flattened().iter().any(|leaf| !leaf.is_empty()) || (0..4).any(has_seven)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Options;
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
                let universe = Universe::with_options(&Options {
                    memory: Some(1 << 20),
                    kernel,
                    threads: None,
                })
                .unwrap();
                let result =
                    Evolver::new(&universe, &naive.rule()).evolve(quad.each_ref(), generations);
                assert_eq!(result, expected, "{kernel}, seed {seed}");
            }
        }
    }
}
