//! The base case: 64x64 cells advanced up to 16 generations, giving the middle 32x32. The same
//! instructions advance an island's [`Bitmap`].

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bitmap;
mod blocks;
mod counting;
mod evolve;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod folded;
mod lanes;
mod learnt;
mod lookup;
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod narrow;
mod patches;
mod portable;
mod rows;
mod sliced;
mod walls;

use std::fmt;

pub(super) use bitmap::{Area, Bitmap, Stepper};
pub(super) use counting::{Block, Counter};
use lanes::Work;
use learnt::Learnt;
pub(super) use learnt::SpareLearnt;
use lookup::Lookup;
use rows::RowWork;

use super::{Error, Universe, leaf::Leaf, store::Serial};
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

    /// Conway's rule, for as many of the first squares as are quicker folded. Gives their number.
    #[inline(always)]
    fn run_folded(self, quads: &[[&Leaf; 4]], generations: u32, middles: &mut [Leaf]) -> usize {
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

    #[inline(always)]
    fn run_by_rows<W: RowWork>(self, table: &RowTable, work: W) -> W::Output {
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
    fn has_quick_rows(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => avx512::BytePermutes::new().is_some(),
            _ => false,
        }
    }

    /// Whether that is quicker than the circuit of a rule that is not decided by counts.
    #[inline(always)]
    fn prefers_rows(self, quad: [&Leaf; 4]) -> bool {
        !matches!(self, Self::Portable) || rows::is_sparse(quad)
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
    learnt: Option<Box<Learnt>>,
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
            learnt: None,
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

    /// As `evolve`, for several squares, which is quicker.
    #[inline(always)]
    pub fn evolve_each(&mut self, quads: &[[&Leaf; 4]], generations: u32, middles: &mut [Leaf]) {
        let done =
            if self.is_life { self.backend.run_folded(quads, generations, middles) } else { 0 };
        for (&quad, middle) in quads.iter().zip(middles).skip(done) {
            *middle = self.evolve(quad, generations);
        }
    }

    /// As `evolve_each`, for squares whose parts are likely to come again.
    #[inline(always)]
    pub fn evolve_learning(&mut self, quads: &[[&Leaf; 4]], generations: u32, to: &mut [Leaf]) {
        if self.is_life || generations < MAX_GENERATIONS || !self.evolve_by_patches(quads, to) {
            self.evolve_each(quads, generations, to);
        }
    }

    /// False, with nothing done, where remembering does not pay.
    fn evolve_by_patches(&mut self, quads: &[[&Leaf; 4]], middles: &mut [Leaf]) -> bool {
        let table = match self.rule.program(|| false) {
            Program::TwoState(Transition::General(..)) if self.backend.has_quick_rows() => {
                return false;
            }
            Program::TwoState(Transition::General(_, table) | Transition::Counted(_, table)) => {
                table
            }
            _ => return false,
        };
        let Learnt { patches, room, .. } =
            &mut **self.learnt.get_or_insert_with(|| self.universe.take_learnt(&self.rule));
        let task = patches.task(quads, middles, room);
        task.map(|task| self.backend.run_by_rows(table, task)).is_some()
    }

    fn evolve_other(
        &mut self,
        quad: [&Leaf; 4],
        walls: Option<[&Leaf; 4]>,
        generations: u32,
    ) -> Leaf {
        let transitions = match self.rule.program(|| false) {
            Program::TwoState(Transition::General(_, table))
                if walls.is_none() && self.backend.prefers_rows(quad) =>
            {
                return self.backend.run_by_rows(table, rows::Task { quad, generations });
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

    /// As `evolve`, for each of any rule's planes. `serials` are those of a square of the store.
    pub fn evolve_planes(
        &mut self,
        quads: &[[&Leaf; 4]],
        serials: Option<[Serial; 4]>,
        generations: u32,
        middles: &mut [Leaf],
    ) {
        debug_assert!(generations <= MAX_GENERATIONS && quads.len() == self.rule.planes());
        match self.rule.has_walls() {
            true => self.evolve_within_walls(quads, serials, generations, middles),
            false => self.evolve_states(quads, serials, generations, middles),
        }
    }

    #[inline]
    fn evolve_states(
        &mut self,
        quads: &[[&Leaf; 4]],
        serials: Option<[Serial; 4]>,
        generations: u32,
        middles: &mut [Leaf],
    ) {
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
                let Learnt { lookup, room, .. } =
                    &mut **self.learnt.get_or_insert_with(|| self.universe.take_learnt(&self.rule));
                let task =
                    lookup::Task { backend: self.backend, diagram, quads, serials, generations };
                lookup.get_or_insert_with(Lookup::new).evolve(task, room, middles)
            }
        }
    }
}

impl Drop for Evolver {
    fn drop(&mut self) {
        if let Some(learnt) = self.learnt.take() {
            self.universe.keep_learnt(&self.rule, learnt);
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
    use std::num::NonZeroUsize;

    use super::*;
    use crate::engine::Options;
    use crate::engine::tests::{
        Dice, kernels,
        naive::{Cells, Naive},
    };

    fn leaf_at(cells: &Cells, left: i64, top: i64) -> Leaf {
        let cell = |x, y| u32::from(cells.contains(&(left + x, top + y as i64))) << x;
        Leaf::from_rows(|y: usize| (0..32).map(|x| cell(x, y)).sum())
    }

    /// Random cells as four leaves, and their middle after `generations`.
    fn case(dice: &mut Dice, naive: &Naive, generations: u32) -> ([Leaf; 4], Leaf) {
        let count = [10, 150, 380, 2000][dice.below(4)];
        let cells: Cells =
            (0..count).map(|_| (dice.below(64) as i64, dice.below(64) as i64)).collect();
        let quad = [(0, 0), (32, 0), (0, 32), (32, 32)].map(|(x, y)| leaf_at(&cells, x, y));
        (quad, leaf_at(&naive.advance(&cells, generations as usize), 16, 16))
    }

    fn evolver_for(naive: &Naive, kernel: Kernel, memory: usize) -> Evolver {
        let options = Options { memory: Some(memory), kernel, threads: NonZeroUsize::new(1) };
        Evolver::new(&Universe::with_options(&options).unwrap(), &naive.rule())
    }

    /// Sparse and dense squares take different paths under some rules.
    #[test]
    fn every_kernel_matches_the_naive_simulator_at_any_density() {
        let kernels = kernels();
        for seed in 0..136 {
            let mut dice = Dice::new(seed);
            let (naive, generations) = (Naive::of_kind(seed / 17, &mut dice), seed as u32 % 17);
            let (quad, expected) = case(&mut dice, &naive, generations);
            for &kernel in &kernels {
                let result =
                    evolver_for(&naive, kernel, 1 << 20).evolve(quad.each_ref(), generations);
                assert_eq!(result, expected, "{kernel}, seed {seed}");
            }
        }
    }

    /// With an odd number of squares, since a kernel may take them in pairs.
    #[test]
    fn squares_taken_together_match_the_naive_simulator() {
        let (mut dice, naive, kernels) = (Dice::new(1), Naive::life(), kernels());
        for generations in 0..=MAX_GENERATIONS {
            let cases = [(); 5].map(|()| case(&mut dice, &naive, generations));
            let quads = cases.each_ref().map(|(quad, _)| quad.each_ref());
            for &kernel in &kernels {
                let mut middles = [Leaf::EMPTY; 5];
                evolver_for(&naive, kernel, 1 << 20).evolve_each(&quads, generations, &mut middles);
                assert_eq!(middles, cases.map(|(_, middle)| middle), "{kernel}, {generations}");
            }
        }
    }

    /// The second round finds what the first has left, in a table that has grown if it had room.
    #[test]
    fn remembered_patches_match_the_naive_simulator() {
        let kernels = kernels();
        for seed in [1, 2, 4, 5] {
            let mut dice = Dice::new(seed);
            let naive = Naive::of_kind(seed, &mut dice);
            let cases = Vec::from_iter((0..21).map(|_| case(&mut dice, &naive, MAX_GENERATIONS)));
            for (&kernel, memory) in kernels.iter().flat_map(|k| [(k, 1 << 20), (k, 64 << 20)]) {
                let mut evolver = evolver_for(&naive, kernel, memory);
                for group in cases.chunks(7).chain(cases.chunks(4)) {
                    let quads = Vec::from_iter(group.iter().map(|(quad, _)| quad.each_ref()));
                    let mut middles = vec![Leaf::EMPTY; group.len()];
                    let is_done = evolver.evolve_by_patches(&quads, &mut middles);
                    assert!(is_done || evolver.backend.has_quick_rows(), "{kernel}, seed {seed}");
                    let expected = group.iter().map(|(_, middle)| middle);
                    assert!(!is_done || middles.iter().eq(expected), "{kernel}, seed {seed}");
                }
            }
        }
    }
}
